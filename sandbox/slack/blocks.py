"""Block Kit's limits. Each check yields its problems, with a pointer to the place, as Slack's errors do."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sandbox.server import Json

Problems = Iterator[str]
Check = Callable[[Any, str], Problems]


@dataclass(frozen=True)
class Shape:
    """An object with these fields and no others."""

    required: Mapping[str, Check] = field(default_factory=dict)
    optional: Mapping[str, Check] = field(default_factory=dict)
    rule: Callable[[Json], str | None] = lambda _: None

    def __call__(self, value: Any, at: str) -> Problems:
        if not isinstance(value, dict):
            yield f"must be an object [{at}]"
            return
        checks = {"type": string(50), **self.required, **self.optional}
        problems = [f"missing required field: {name} [{at}]" for name in self.required if name not in value]
        problems += [f"invalid additional property: {name} [{at}]" for name in value if name not in checks]
        problems += [p for name in value if name in checks for p in checks[name](value[name], f"{at}/{name}")]
        # A rule may take the fields' own shapes for granted.
        if not problems and (broken := self.rule(value)):
            problems.append(f"{broken} [{at}]")
        yield from problems


def holds(test: Callable[[Any], bool], problem: str) -> Check:
    return lambda value, at: iter(() if test(value) else (f"{problem} [{at}]",))


def string(most: int, least: int = 1) -> Check:
    return holds(
        lambda v: isinstance(v, str) and least <= len(v) <= most, f"must be {least} to {most} characters"
    )


def among(*choices: str) -> Check:
    return holds(lambda value: value in choices, f"must be one of {', '.join(choices)}")


def many(check: Check, most: int = 10_000, least: int = 1) -> Check:
    def problems(values: Any, at: str) -> Problems:
        if not isinstance(values, list) or not least <= len(values) <= most:
            yield f"must be {least} to {most} items [{at}]"
            return
        for index, value in enumerate(values):
            yield from check(value, f"{at}/{index}")

    return problems


def by_type(shapes: Mapping[str, Check]) -> Check:
    def problems(value: Any, at: str) -> Problems:
        kind = str(value.get("type") if isinstance(value, dict) else None)
        yield from shapes[kind](value, at) if kind in shapes else [f"unsupported type: {kind} [{at}]"]

    return problems


FLAG = holds(lambda value: isinstance(value, bool), "must be a boolean")
NUMBER = holds(lambda value: isinstance(value, int | float), "must be a number")
UP_TO_3000 = holds(lambda value: isinstance(value, int) and 0 <= value <= 3000, "must be 0 to 3000")
ID, URL, ANY_TEXT = string(255), string(3000), string(40_000)
COLOUR = among("primary", "danger")


def _texts(most: int) -> dict[str, Check]:
    return {
        "plain_text": Shape({"text": string(most)}, {"emoji": FLAG}),
        "mrkdwn": Shape({"text": string(most)}, {"verbatim": FLAG}),
    }


def text(most: int) -> Check:
    return by_type(_texts(most))


def plain(most: int) -> Check:
    return by_type({"plain_text": _texts(most)["plain_text"]})


def controls(block: Json) -> list[Json]:
    """The elements of a block that a person can operate."""
    if block["type"] == "actions":
        return list(block["elements"])
    return [block[key] for key in ("accessory", "element") if key in block and block[key]["type"] != "image"]


def _repeated(items: list[Json], key: str) -> str | None:
    counts = Counter(item[key] for item in items if key in item)
    return next((f'`{key}` "{value}" already exists' for value, count in counts.items() if count > 1), None)


def _choice_rule(element: Json) -> str | None:
    initial = (
        [element["initial_option"]] if "initial_option" in element else element.get("initial_options", [])
    )
    if any(option not in element["options"] for option in initial):
        return "an initial option must be one of the options"
    return _repeated(element["options"], "value")


def _chart_rule(chart: Json) -> str | None:
    categories = sorted(chart["axis_config"]["categories"])
    if any(sorted(point["label"] for point in series["data"]) != categories for series in chart["series"]):
        return "each series needs exactly one point for every category"
    return _repeated(chart["series"], "name") or _repeated(chart["series"][0]["data"], "label")


def _blocks_rule(surface: Json) -> str | None:
    blocks = surface["blocks"]
    kinds = Counter(block["type"] for block in blocks)
    if kinds["data_visualization"] > 2:
        return "no more than 2 charts allowed"
    if surface.get("type") == "modal" and kinds["input"] and "submit" not in surface:
        return "must define `submit` to use an input block in modals"
    return _repeated(blocks, "block_id")


_CONFIRM = Shape(
    {"title": plain(100), "text": text(300)}, {"confirm": plain(30), "deny": plain(30), "style": COLOUR}
)
_OPTION = Shape({"text": text(75), "value": string(150)}, {"description": text(75), "url": URL})
_CONTROL: dict[str, Check] = {"action_id": ID, "confirm": _CONFIRM, "focus_on_load": FLAG}
_HINTED = _CONTROL | {"placeholder": plain(150)}
_IMAGE = Shape({"image_url": URL, "alt_text": string(2000)})
_CHOICES: dict[str, Check] = {
    "static_select": Shape(
        {"options": many(_OPTION, 100)}, _HINTED | {"initial_option": _OPTION}, _choice_rule
    ),
    "radio_buttons": Shape(
        {"options": many(_OPTION, 10)}, _CONTROL | {"initial_option": _OPTION}, _choice_rule
    ),
    "checkboxes": Shape(
        {"options": many(_OPTION, 10)}, _CONTROL | {"initial_options": many(_OPTION)}, _choice_rule
    ),
    "users_select": Shape({}, _HINTED | {"initial_user": ID}),
    "datepicker": Shape({}, _HINTED | {"initial_date": string(10, 10)}),
}
_ACTIONS = _CHOICES | {
    "button": Shape(
        {"text": plain(75)},
        _CONTROL | {"value": string(2000), "url": URL, "style": COLOUR, "accessibility_label": string(75)},
    ),
    "overflow": Shape({"options": many(_OPTION, 5)}, _CONTROL, _choice_rule),
}
_TEXT_INPUT = Shape(
    {},
    _HINTED
    | {
        "initial_value": string(3000, 0),
        "multiline": FLAG,
        "min_length": UP_TO_3000,
        "max_length": UP_TO_3000,
    },
)

_STYLED = {"style": Shape({}, dict.fromkeys(("bold", "italic", "strike", "code", "underline"), FLAG))}
_INLINE = by_type(
    {
        "text": Shape({"text": ANY_TEXT}, _STYLED),
        "link": Shape({"url": URL}, _STYLED | {"text": ANY_TEXT}),
        "emoji": Shape({"name": ID}, {"unicode": ID}),
        "user": Shape({"user_id": ID}, _STYLED),
        "usergroup": Shape({"usergroup_id": ID}, _STYLED),
        "channel": Shape({"channel_id": ID}, _STYLED),
        "broadcast": Shape({"range": among("here", "channel", "everyone")}),
        "date": Shape({"timestamp": NUMBER, "format": ID}, {"fallback": ID}),
    }
)
_RUN = Shape({"elements": many(_INLINE)}, {"border": NUMBER})
_RICH = by_type(
    dict.fromkeys(("rich_text_section", "rich_text_quote", "rich_text_preformatted"), _RUN)
    | {
        "rich_text_list": Shape(
            {"style": among("bullet", "ordered"), "elements": many(_RUN)}, {"indent": NUMBER}
        )
    }
)

_POINT = Shape({"label": string(20), "value": NUMBER})
_PLOT = Shape(
    {
        "series": many(Shape({"name": string(20), "data": many(_POINT, 20)}), 12),
        "axis_config": Shape(
            {"categories": many(string(20), 20)}, {"x_label": string(50), "y_label": string(50)}
        ),
    },
    rule=_chart_rule,
)
_CHART = by_type(
    dict.fromkeys(("line", "bar", "area"), _PLOT) | {"pie": Shape({"segments": many(_POINT, 12)})}
)
_CELL = by_type({"raw_text": Shape({"text": ANY_TEXT}), "rich_text": Shape({"elements": many(_RICH)})})

_NAMED = {"block_id": ID}
_BLOCK = by_type(
    {
        "header": Shape({"text": plain(150)}, _NAMED),
        "divider": Shape({}, _NAMED),
        "section": Shape(
            {},
            _NAMED
            | {"text": text(3000), "fields": many(text(2000), 10), "expand": FLAG}
            | {"accessory": by_type(_ACTIONS | {"image": _IMAGE})},
            lambda block: None if "text" in block or "fields" in block else "must define `text` or `fields`",
        ),
        "context": Shape({"elements": many(by_type(_texts(3000) | {"image": _IMAGE}), 10)}, _NAMED),
        "actions": Shape(
            {"elements": many(by_type(_ACTIONS), 25)},
            _NAMED,
            lambda block: _repeated(block["elements"], "action_id"),
        ),
        "input": Shape(
            {"label": plain(2000), "element": by_type(_CHOICES | {"plain_text_input": _TEXT_INPUT})},
            _NAMED | {"hint": plain(2000), "optional": FLAG, "dispatch_action": FLAG},
        ),
        "rich_text": Shape({"elements": many(_RICH)}, _NAMED),
        "markdown": Shape({"text": string(12_000)}, _NAMED),
        "table": Shape(
            {"rows": many(many(_CELL, 20), 100)},
            _NAMED | {"column_settings": many(Shape({}, {"align": ID, "is_wrapped": FLAG}), 20)},
        ),
        "data_visualization": Shape({"title": string(50), "chart": _CHART}, _NAMED),
    }
)

_MESSAGE = Shape({"blocks": many(_BLOCK, 50, 0)}, rule=_blocks_rule)
_VIEW_FIELDS = {"callback_id": string(255, 0), "private_metadata": string(3000, 0), "external_id": ID}
_VIEW = by_type(
    {
        "home": Shape({"blocks": many(_BLOCK, 100, 0)}, _VIEW_FIELDS, _blocks_rule),
        "modal": Shape(
            {"blocks": many(_BLOCK, 100, 0), "title": plain(24)},
            _VIEW_FIELDS
            | {"submit": plain(24), "close": plain(24), "notify_on_close": FLAG, "clear_on_close": FLAG},
            _blocks_rule,
        ),
    }
)


def message_problems(blocks: object) -> list[str]:
    return list(_MESSAGE({"blocks": blocks}, ""))


def view_problems(view: object) -> list[str]:
    return list(_VIEW(view, "/view"))
