"""Dialogs that take input."""

from collections.abc import Callable
from typing import Any

from slack_bolt import Ack, App

from bot.flows.denied import Denied
from bot.flows.tasks.approvals import reword_lesson
from bot.flows.trust.ratings import explain_rating
from bot.slack import blocks
from bot.slack.ids import Dialog, Ref
from bot.slack.look import Look
from bot.slack.office import Caller, Office

_FIELD = "text"


def register(app: App, office: Office) -> None:
    def listener(store: Callable[[Caller, Ref, str], None]) -> Callable[..., None]:
        def on_submit(ack: Ack, body: dict[str, Any], view: dict[str, Any]) -> None:
            # The acknowledgement comes last here, because it carries the error.
            ref = Ref.model_validate_json(view["private_metadata"])
            text = (view["state"]["values"][_FIELD][_FIELD].get("value") or "").strip()
            if desk := office.by_key(ref.box):
                caller = Caller(office, desk, body["user"]["id"])
                try:
                    store(caller, ref, text)
                except Denied as denied:
                    ack(response_action="errors", errors={_FIELD: caller.look.denial(denied)})
                    return
            ack()

        return on_submit

    app.view(str(Dialog.FEEDBACK))(listener(_store_feedback))
    app.view(str(Dialog.LESSON))(listener(_store_lesson))


def feedback_dialog(look: Look, draft: Ref, demoted: str | None) -> blocks.Block:
    stopped = demoted and look.say("dialog.feedback_demoted", intent=look.intent(demoted))
    return blocks.modal(
        Dialog.FEEDBACK,
        look.texts("dialog.feedback"),
        [
            blocks.section(blocks.join([stopped, look.say("dialog.feedback_done")], "\n")),
            blocks.text_input(_FIELD, look.texts("dialog.feedback_question"), optional=True),
        ],
        about=draft.dump(),
        close=look.texts("dialog.skip"),
        submit=look.texts("dialog.save"),
    )


def _store_feedback(caller: Caller, ref: Ref, text: str) -> None:
    with caller.desk.database.write() as tx:
        explain_rating(tx, ref.id, caller.user, text)


def _store_lesson(caller: Caller, ref: Ref, text: str) -> None:
    caller.require_colleague()
    with caller.desk.database.write() as tx:
        reword_lesson(tx, caller.desk.settings, ref.id, ref.round, text, caller.user)
