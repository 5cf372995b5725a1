"""The card on which an admin approves: the exact action, target and text, the risk, and the way back."""

from collections.abc import Iterator

from bot.flows.privacy.report import erasure_report
from bot.flows.tasks.approvals import target_of
from bot.flows.trust.review import standing
from bot.slack import blocks
from bot.slack.blocks import Block, Markup, Message, clip, context, join, section
from bot.slack.cards.diff import word_diff
from bot.slack.cards.mail import mail_line
from bot.slack.ids import Click, Dialog
from bot.slack.look import Look
from core.tasks import UNDOABLE, Action, State
from promotion.evidence import SuggestEvidence
from storage.tables import Task
from storage.transaction import Transaction

_WORST = 3


def task_card(tx: Transaction, look: Look, task: Task) -> Message:
    waiting = task.state is State.AWAITING_APPROVAL
    title = task_title(tx, look, task)
    admins = join(map(look.person, look.settings.admins), " ")
    shown = [section(join([title, look.say("task.asks", admins=admins) if waiting else None], "\n"))]
    if task.action is Action.SEND:
        shown += _send(tx, look, task)
    elif task.action is Action.ERASE:
        shown += _erasure(tx, look, task)
    elif task.lesson_id:
        shown += _lesson(tx, look, task)
    elif waiting:
        shown += _promotion(tx, look, task)
    if waiting:
        shown += [section(risk(tx, look, task)), approval_buttons(tx, look, task)]
    return Message(title, [*shown, context(task_state(tx, look, task))])


def task_title(tx: Transaction, look: Look, task: Task) -> Markup:
    phase = look.phase(task.input["to"]) if task.action is Action.CHANGE_PHASE else ""
    return look.say(
        f"action.{_kind(tx, task)}", intent=look.intent(task.intent), phase=phase, mail=task.mail_id
    )


def task_state(tx: Transaction, look: Look, task: Task) -> Markup:
    change = tx.ladder.change_by(task.id)
    return join(
        [
            look.say("task.number", id=task.id),
            look.say(f"state.{task.state}"),
            look.why(task.reason),
            task.approved_by and look.say("task.approved_by", user=look.person(task.approved_by)),
            change and look.say("task.change", id=change.id),
        ]
    )


def risk(tx: Transaction, look: Look, task: Task) -> Markup:
    return join([look.say(f"risk.{_kind(tx, task)}"), way_back(look, task)], " ")


def way_back(look: Look, task: Task) -> Markup:
    return look.say("task.undoable" if task.action in UNDOABLE else "task.final")


def lesson_dialog(tx: Transaction, look: Look, task: Task) -> Block:
    text = blocks.text_input(
        "text",
        look.texts("dialog.lesson_text"),
        value=tx.lessons.get(task.lesson_id).text,
        hint=look.texts("dialog.lesson_hint"),
    )
    return blocks.modal(
        Dialog.LESSON,
        look.texts("dialog.lesson"),
        [text],
        about=look.ref(task.id, round=task.approval_round).dump(),
        close=look.texts("dialog.back"),
        submit=look.texts("dialog.save"),
    )


def against_limit(look: Look, share: float | None, limit: float) -> Markup:
    return look.say("evidence.against_limit", share=look.share(share), limit=look.share(limit))


def _kind(tx: Transaction, task: Task) -> str:
    if task.takes_label_off:
        return "label_off"
    return tx.lessons.get(task.lesson_id).kind if task.action is Action.TEACH else task.action


def _send(tx: Transaction, look: Look, task: Task) -> Iterator[Block]:
    yield mail_line(tx, look, tx.mails.get(task.mail_id))
    yield context(look.say("task.to"), target_of(tx, task))
    yield from blocks.sections(tx.drafts.text(task.draft_id).text, 30)[0]
    yield context(look.say("task.signed_automatic" if look.settings.sending.say_automatic else "task.signed"))


def _erasure(tx: Transaction, look: Look, task: Task) -> Iterator[Block]:
    if address := target_of(tx, task):
        yield context(look.say("task.target"), address)
    yield from map(section, erasure_report(tx, look.texts, task))


def _lesson(tx: Transaction, look: Look, task: Task) -> Iterator[Block]:
    if seen := task.input.get("seen"):
        yield context(look.say("task.seen", count=seen))
    yield from blocks.sections(tx.lessons.get(task.lesson_id).text, 30)[0]


def _promotion(tx: Transaction, look: Look, task: Task) -> Iterator[Block]:
    rung, rules = tx.ladder.rung(task.intent or ""), look.settings.ladder
    evidence = standing(tx, look.settings, rung).evidence
    if not isinstance(evidence, SuggestEvidence):
        return
    span = {0: "within_a_day", 1: "in_a_day"}.get(evidence.span.days, "in_days")
    figures = {
        "measured": look.say(f"evidence.measured_{span}", count=evidence.measured, days=evidence.span.days),
        "median": against_limit(look, evidence.median, rules.max_median_distance),
        "bad": look.say("evidence.bad_value", bad=evidence.bad, count=evidence.judged),
        "bound": against_limit(look, evidence.bad_share_bound, rules.max_bad_share),
    }
    yield blocks.fields((look.say(f"evidence.{name}"), figure) for name, figure in figures.items())
    if worst := tx.drafts.worst(rung.intent, rung.epoch, _WORST):
        yield from (blocks.divider(), context(look.say("evidence.worst")))
    for draft in worst:
        text = tx.drafts.text(draft.id)
        verdict = look.say(
            "evidence.was_bad" if draft.bad_at else "evidence.was_good", distance=look.share(draft.distance)
        )
        yield section(
            join([look.say("card.number", id=draft.mail_id), verdict]), look.button(Click.OPEN, draft.mail_id)
        )
        yield (text.sent and word_diff(text.text, text.sent, 600)) or section(clip(text.text, 400))
    yield blocks.divider()


def approval_buttons(tx: Transaction, look: Look, task: Task) -> Block:
    ref = look.ref(task.id, target=target_of(tx, task), round=task.approval_round)
    edit = [look.button(Click.EDIT_LESSON, ref)] if task.lesson_id else []
    return blocks.actions(
        [
            look.button(Click.APPROVE, ref, style="primary"),
            *edit,
            look.button(Click.CANCEL, task.id, label="decline"),
        ]
    )
