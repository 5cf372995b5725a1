"""Buttons and menus, on cards, in dialogs and on the App Home."""

from collections.abc import Callable
from typing import Any

from slack_bolt import Ack, App, Respond

from bot.flows.denied import Denied
from bot.flows.mail.corrections import correct_intent
from bot.flows.tasks import approvals
from bot.flows.team import handovers, oncall
from bot.flows.team.roles import Role, require
from bot.flows.trust import ratings
from bot.flows.trust.rollback import roll_back
from bot.slack.blocks import Block, Markup, note
from bot.slack.cards.mail import mail_dialog
from bot.slack.cards.task import lesson_dialog
from bot.slack.ids import Click, Dialog, Ref
from bot.slack.listeners.dialogs import feedback_dialog
from bot.slack.listeners.failure import reporting_failure
from bot.slack.listeners.home import publish_home
from bot.slack.office import Caller, Office
from core.ladder import Phase
from storage.transaction import Transaction

# Each runs in one transaction, and may return a dialog to open, or a refusal that leaves its changes stored.
Handler = Callable[[Transaction, Caller, Ref], Block | Denied | None]


def register(app: App, office: Office) -> None:
    def on_click(ack: Ack, body: dict[str, Any], action: dict[str, Any], respond: Respond) -> None:
        ack()
        if action["action_id"] != Click.GMAIL:
            with reporting_failure(office, body["user"]["id"], respond):
                _handle(office, body, action, respond)

    for click in Click:
        app.action(str(click))(on_click)


def _handle(office: Office, body: dict[str, Any], action: dict[str, Any], respond: Respond) -> None:
    click = Click(action["action_id"])
    ref = Ref.model_validate_json(action.get("value") or action["block_id"])
    if option := action.get("selected_option"):
        ref.target = option["value"]
    if not (desk := office.by_key(ref.box)):
        return
    caller, dialog, refusal = Caller(office, desk, body["user"]["id"]), None, None
    try:
        dialog = _carry_out(click, caller, ref)
    except Denied as denied:
        refusal = caller.look.denial(denied)
    view = body.get("view") or {}
    if view.get("callback_id") == Dialog.MAIL:
        office.slack.views_update(view_id=view["id"], view=dialog or _redrawn(caller, view, refusal))
        if click in _CHANGE_THE_HOME and not refusal:
            publish_home(office, caller.user, desk)
    elif dialog:
        office.slack.views_open(trigger_id=body["trigger_id"], view=dialog)
    elif view.get("type") == "home":
        publish_home(office, caller.user, desk, refusal)
    elif refusal and body.get("response_url"):
        respond(text=refusal, blocks=note(refusal).blocks, response_type="ephemeral", replace_original=False)


def _carry_out(click: Click, caller: Caller, ref: Ref) -> Block | None:
    if click not in _MAKE_IT_SAFER:
        caller.require_colleague()
    with caller.desk.database.write() as tx:
        outcome = _HANDLERS[click](tx, caller, ref)
    if isinstance(outcome, Denied):
        raise outcome
    return outcome


def _redrawn(caller: Caller, view: dict[str, Any], remark: Markup | None) -> Block:
    with caller.desk.database.read() as tx:
        mail = tx.mails.get(Ref.model_validate_json(view["private_metadata"]).id)
        return mail_dialog(tx, caller.look, mail, remark)


def _right(tx: Transaction, caller: Caller, ref: Ref) -> None:
    ratings.rate(tx, caller.desk.settings, ref.id, caller.user, good=True)


def _wrong(tx: Transaction, caller: Caller, ref: Ref) -> Block:
    in_send = [rung for rung in tx.ladder.rungs() if rung.phase is Phase.SEND]
    ratings.rate(tx, caller.desk.settings, ref.id, caller.user, good=False)
    demoted = next((rung.intent for rung in in_send if rung.phase is not Phase.SEND), None)
    return feedback_dialog(caller.look, ref, demoted)


def _other_intent(tx: Transaction, caller: Caller, ref: Ref) -> None:
    correct_intent(
        tx, caller.desk.settings, ref.id, ref.target, caller.user, has_model=caller.desk.brain.has_model
    )


def _open(tx: Transaction, caller: Caller, ref: Ref) -> Block:
    if mail := tx.mails.find(ref.id):
        return mail_dialog(tx, caller.look, mail)
    raise Denied("gone")


def _approve(tx: Transaction, caller: Caller, ref: Ref) -> None:
    approvals.approve(
        tx, caller.desk.settings, approvals.Approval(ref.id, ref.target, ref.round), caller.user
    )


def _edit_lesson(tx: Transaction, caller: Caller, ref: Ref) -> Block:
    require(Role.ADMIN, caller.user, caller.desk.settings)
    return lesson_dialog(tx, caller.look, approvals.awaiting(tx, ref.id, ref.round))


def _retry(tx: Transaction, caller: Caller, ref: Ref) -> None:
    approvals.retry(tx, caller.desk.settings, ref.id, caller.user, retries_seen=ref.round)


def _roll_back(tx: Transaction, caller: Caller, ref: Ref) -> None:
    roll_back(tx, caller.desk.settings, ref.id, caller.user)


def _by_id(flow: Callable[[Transaction, int, str], Denied | None]) -> Handler:
    return lambda tx, caller, ref: flow(tx, ref.id, caller.user)


_HANDLERS: dict[Click, Handler] = {
    Click.RIGHT: _right,
    Click.WRONG: _wrong,
    Click.OTHER_INTENT: _other_intent,
    Click.OPEN: _open,
    Click.CLAIM: _by_id(handovers.claim),
    Click.RELEASE: _by_id(handovers.release),
    Click.CLOSE: _by_id(handovers.close_by_hand),
    Click.APPROVE: _approve,
    Click.EDIT_LESSON: _edit_lesson,
    Click.CANCEL: _by_id(approvals.cancel),
    Click.RETRY: _retry,
    Click.ROLLBACK: _roll_back,
    Click.ACKNOWLEDGE: _by_id(oncall.acknowledge),
    Click.SHOW_MAILBOX: lambda *_: None,  # Any click on the Home puts its mailbox first.
}
# A mail's dialog may lie over the Home, which lists the hand-overs.
_CHANGE_THE_HOME = (Click.CLAIM, Click.RELEASE, Click.CLOSE, Click.OTHER_INTENT)
# Open to anyone who can see the card, and never kept waiting on a question to Slack.
_MAKE_IT_SAFER = (Click.WRONG, Click.CANCEL)
