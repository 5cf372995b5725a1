"""The parts of the payloads that Slack sends when a person operates a control."""

from collections.abc import Mapping
from typing import Any

from sandbox.server import Json
from sandbox.slack.blocks import controls
from sandbox.slack.workspace import APP_ID, TEAM_ID, Interaction, User


def interactive(kind: str, user: User, interaction: Interaction) -> Json:
    return {
        "type": kind,
        "user": {"id": user.id, "username": user.handle, "name": user.handle, "team_id": user.team_id},
        "team": {"id": TEAM_ID, "domain": "sandbox"},
        "api_app_id": APP_ID,
        "trigger_id": interaction.id,
        "enterprise": None,
        "is_enterprise_install": False,
    }


def find_control(surface: Json, action_id: str, value: str | None, block_id: str | None) -> tuple[str, Json]:
    """The first control that fits, with the id of its block."""
    found = [
        (block["block_id"], control) for block in surface.get("blocks", ()) for control in controls(block)
    ]
    for block, control in found:
        values = [option["value"] for option in control.get("options", ())] or [control.get("value", value)]
        fits = value in (None, *values) or control["type"] == "checkboxes"
        if control["action_id"] == action_id and block_id in (None, block) and fits:
            return block, control
    raise LookupError(
        f"No control {action_id!r} (value {value!r}) among {[c['action_id'] for _, c in found]}"
    )


def state_of(control: Json, given: Any) -> Json:
    """What a control reports: the given value (a list for checkboxes), or else its initial one."""
    kind = control["type"]
    options = {option["value"]: option for option in control.get("options", ())}
    match kind:
        case "button":
            return {key: control[key] for key in ("type", "text", "value", "style") if key in control}
        case "checkboxes":
            ticked = (
                control.get("initial_options", []) if given is None else [options[value] for value in given]
            )
            return {"type": kind, "selected_options": ticked}
        case "plain_text_input" | "users_select" | "datepicker":
            noun = {"plain_text_input": "value", "users_select": "user", "datepicker": "date"}[kind]
            value = control.get(f"initial_{noun}") if given is None else given
            return {"type": kind, noun if noun == "value" else f"selected_{noun}": value or None}
    return {"type": kind, "selected_option": options[given] if given else control.get("initial_option")}


def filled_in(view: Json, values: Mapping[str, Any]) -> Json:
    """The view with its state. `values` go by block id or action id."""
    state: Json = {}
    unused = set(values)
    for block in view["blocks"]:
        if block["type"] == "input":
            control, block_id = block["element"], block["block_id"]
            unused -= {block_id, control["action_id"]}
            entry = state_of(control, values.get(block_id, values.get(control["action_id"])))
            if not block.get("optional") and not any(value for key, value in entry.items() if key != "type"):
                raise ValueError(f"Slack does not submit while {block['label']['text']!r} is empty")
            state[block_id] = {control["action_id"]: entry}
    if unused:
        raise LookupError(f"The dialog has no input {sorted(unused)}")
    return view | {"state": {"values": state}}
