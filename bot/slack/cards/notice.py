"""Announcements and pages."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Any

from bot.flows.notices import News
from bot.flows.team.handovers import best_person
from bot.flows.today import today
from bot.slack import blocks
from bot.slack.blocks import Block, Markup, Message, bold, clip, context, join, section
from bot.slack.cards.advice import template_advice
from bot.slack.cards.mail import mail_item, mail_line
from bot.slack.cards.weekly import weekly_report
from bot.slack.ids import Click
from bot.slack.look import Look
from core.ladder import Cause, Phase
from core.text import fold_space
from storage.tables import Change, Mail, Notice
from storage.transaction import Transaction

_LISTED = 15
_LATELY = timedelta(days=7)

Body = tuple[Markup, list[Block]]


def notice_card(tx: Transaction, look: Look, notice: Notice) -> Message:
    title, body = _BODIES[News(notice.kind)](tx, look, notice)
    if notice.paged:
        on_call = join(map(look.person, filter(None, [notice.paged, notice.details.get("backup")])), " ")
        title = join(["🚨", on_call, title], " ")
        body.insert(1, _acknowledgement(look, notice))
    return Message(title, [section(title), *body])


def _acknowledgement(look: Look, notice: Notice) -> Block:
    if notice.acknowledged_by:
        return context(look.say("notice.acknowledged", user=look.person(notice.acknowledged_by)))
    return blocks.actions([look.button(Click.ACKNOWLEDGE, notice.id, style="primary")])


def _phase(tx: Transaction, look: Look, notice: Notice) -> Body:
    change = tx.ladder.get_change(notice.change_id)
    old, new = change.old_phase or Phase.SHADOW, change.new_phase or Phase.SHADOW
    direction = "same" if old is new else "up" if new.height > old.height else "down"
    title = look.say(f"notice.phase_{direction}", intent=look.intent(change.intent), phase=look.phase(new))
    cause = look.say(f"cause.{change.cause}", user=look.person(change.made_by))
    paused = new is Phase.SEND and tx.mailbox.paused_by
    body = [
        section(join([cause, look.say("notice.now_send_paused" if paused else f"notice.now_{new}")], " "))
    ]
    if notice.mail_id:
        body += [context(look.say("notice.flagged_mail")), mail_line(tx, look, tx.mails.get(notice.mail_id))]
    if old is Phase.SEND:
        body += _sent_lately(tx, look, change, besides=notice.mail_id)
    number = look.say("task.change", id=change.id)
    if change.rolled_back_at:
        return title, [*body, context(join([number, look.say("notice.rolled_back")]))]
    if change.cause in (Cause.FLAGGED, Cause.DEMOTED):
        question = look.texts(
            "dialog.rollback", id=change.id, intent=look.intent(change.intent), phase=look.phase(old)
        )
        undo = look.confirmed(look.button(Click.ROLLBACK, change.id), question)
        return title, [*body, blocks.divider(), section(look.say("notice.may_roll_back", id=change.id), undo)]
    return title, [*body, context(number)]


def _sent_lately(tx: Transaction, look: Look, change: Change, besides: int | None) -> Iterator[Block]:
    drafts = tx.drafts.sent_automatically(
        change.intent or "", change.old_epoch or 0, change.made_at - _LATELY
    )
    others = [draft for draft in drafts if draft.mail_id != besides]
    yield context(
        look.say("notice.sent_lately", count=len(others)) if others else look.say("notice.sent_nothing")
    )
    yield from (mail_line(tx, look, tx.mails.get(draft.mail_id)) for draft in others[:_LISTED])
    yield from look.more(len(others) - _LISTED)


def _about_a_mail(tx: Transaction, look: Look, notice: Notice) -> Body:
    mail = tx.mails.get(notice.mail_id)
    details = notice.details
    title = look.say(
        f"notice.{notice.kind}",
        intent=look.intent(details.get("intent")),
        why=look.why(details.get("reason")),
    )
    suited = None if notice.paged else best_person(mail, today(tx, look.settings), look.settings)
    return join([title, suited and look.person(suited)], " "), [mail_line(tx, look, mail)]


def _overdue(tx: Transaction, look: Look, notice: Notice) -> Body:
    mails = [tx.mails.get(mail_id) for mail_id in notice.details["mails"][:_LISTED]]
    items = [block for mail in mails for block in mail_item(tx, look, mail)]
    return look.say("notice.overdue"), [*items, *look.more(len(notice.details["mails"]) - len(mails))]


def _by_a_person(_: Transaction, look: Look, notice: Notice) -> Body:
    return look.say(f"notice.{notice.kind}", user=look.person(notice.details["user"])), []


def _alarm(_: Transaction, look: Look, notice: Notice) -> Body:
    alarm = notice.details["alarm"]
    return bold(look.say(f"alarm.{alarm}")), [section(look.say(f"remedy.{alarm}"))]


def _recovered(_: Transaction, look: Look, notice: Notice) -> Body:
    return look.say("notice.recovered", alarm=look.say(f"alarm.{notice.details['alarm']}")), []


def morning(tx: Transaction, look: Look, details: dict[str, Any]) -> Body:
    waiting, skipped = details["unanswered_total"], details["skipped_total"]
    title = look.say("notice.morning", count=waiting) if waiting else look.say("notice.morning_clear")
    body = [
        block for mail_id in details["unanswered"] for block in mail_item(tx, look, tx.mails.get(mail_id))
    ]
    body += look.more(waiting - len(details["unanswered"]))
    if skipped:
        lines = "\n".join(_skipped_line(tx, look, tx.mails.get(mail_id)) for mail_id in details["skipped"])
        body += [blocks.divider(), section(look.say("notice.skipped", count=skipped)), context(lines)]
        body += look.more(skipped - len(details["skipped"]))
    return title, body


def _skipped_line(tx: Transaction, look: Look, mail: Mail) -> str:
    text = tx.mails.text(mail.id)
    return " · ".join(
        filter(None, [look.why(mail.reason), clip(text.address, 60), clip(fold_space(text.subject), 70)])
    )


_BODIES: dict[News, Callable[[Transaction, Look, Notice], Body]] = {
    News.PHASE: _phase,
    News.CUSTOMER_CORRECTED: _about_a_mail,
    News.BOUNCED: _about_a_mail,
    News.NEEDS_PERSON: _about_a_mail,
    News.DRAFT_LEFT: _about_a_mail,
    News.OVERDUE: _overdue,
    News.PAUSED: _by_a_person,
    News.RESUMED: _by_a_person,
    News.TEMPLATE_ADVICE: template_advice,
    News.MORNING: lambda tx, look, notice: morning(tx, look, notice.details),
    News.ALARM: _alarm,
    News.RECOVERED: _recovered,
    News.WEEKLY: lambda tx, look, notice: weekly_report(
        tx, look, date.fromisoformat(notice.details["monday"])
    ),
}
