"""Commands that answer "what happened, and why?"."""

from collections.abc import Iterator

from bot.flows.denied import Denied
from bot.flows.privacy.report import erasure_report
from bot.flows.tasks.approvals import find_task, target_of
from bot.slack import blocks
from bot.slack.blocks import Block, Markup, Message, bold, context, join, note, section
from bot.slack.cards.mail import mail_item, sorted_by
from bot.slack.cards.task import task_state, task_title, way_back
from bot.slack.commands.audit import trail_of
from bot.slack.commands.words import MAIL, TASK, number
from bot.slack.look import Look
from bot.slack.office import Caller
from core.tasks import UNDER_WAY, Action, State
from storage.tables import Attempt, MailKind, Task
from storage.transaction import Transaction

_LISTED = 20


def why(caller: Caller, words: list[str]) -> Message:
    look = caller.look
    with caller.desk.database.read() as tx:
        mail = tx.mails.find(number(words, MAIL))
        if mail is None:
            raise Denied("no_such_mail", id=number(words, MAIL))
        title = bold(look.say("card.number", id=mail.id))
        if mail.kind is not MailKind.CUSTOMER:
            return note(join([title, look.say(f"kind.{mail.kind}"), look.why(mail.reason)]))
        decision = join([bold(look.intent(mail.intent)), look.why(mail.reason)])
        shown = [section(title), *mail_item(tx, look, mail), section(decision)]
        if decider := sorted_by(look, mail):
            shown.append(context(decider))
        if detail := tx.mails.text(mail.id).detail:
            shown.append(context(detail))
        if draft := tx.drafts.latest_for(mail.id):
            shown.append(context(look.say("card.facts"), "\n".join(tx.drafts.text(draft.id).facts)))
        replies = [one for one in tx.tasks.of_mail(mail.id) if one.action is not Action.LABEL]
        for one in replies[-5:]:
            shown += [_task_line(tx, look, one), *map(context, _attempts(tx, look, one))]
    return Message(title, shown)


def tasks(caller: Caller, _: list[str]) -> Message:
    look = caller.look
    with caller.desk.database.read() as tx:
        found = tx.tasks.recent(UNDER_WAY | {State.FAILED}, _LISTED + 1)
        title = look.say("command.tasks" if found else "command.no_tasks")
        more = [context(look.say("command.older_tasks"))] if len(found) > _LISTED else []
        return Message(
            title, [section(title), *(_task_line(tx, look, one) for one in found[:_LISTED]), *more]
        )


def task(caller: Caller, words: list[str]) -> Message:
    look = caller.look
    with caller.desk.database.read() as tx:
        found = find_task(tx, number(words, TASK))
        shown = [_task_line(tx, look, found), context(_outlook(tx, look, found))]
        if target := target_of(tx, found):
            shown.append(
                context(look.say("task.target"), look.intent(target) if target == found.intent else target)
            )
        if found.lesson_id:
            shown += blocks.sections(tx.lessons.get(found.lesson_id).text, 5)[0]
        elif found.action in (Action.SEND, Action.PLACE_DRAFT):
            shown += blocks.sections(tx.drafts.text(found.draft_id).text, 5)[0]
        elif found.action is Action.ERASE:
            shown += map(section, erasure_report(tx, look.texts, found))
        shown += map(context, _attempts(tx, look, found))
        return Message(
            task_title(tx, look, found), [*shown, trail_of(look, tx.audit.of_task(found.id)[-_LISTED:])]
        )


def _outlook(tx: Transaction, look: Look, one: Task) -> Markup:
    change = tx.ladder.change_by(one.id)
    if change:
        return (
            look.say("notice.rolled_back")
            if change.rolled_back_at
            else look.say("task.undo_with", id=change.id)
        )
    checked = look.say("task.seen_in_gmail" if one.thread_id else "task.read_back")
    return join([way_back(look, one), one.state in UNDER_WAY and checked], " ")


def _task_line(tx: Transaction, look: Look, one: Task) -> Block:
    return section(join([task_title(tx, look, one), task_state(tx, look, one)], "\n"))


def _attempts(tx: Transaction, look: Look, one: Task) -> Iterator[Markup]:
    for attempt in tx.tasks.attempts(one.id)[-5:]:
        yield join(
            [look.say("task.attempt", at=look.moment(attempt.started_at)), *_findings(look, attempt)], "\n"
        )


def _findings(look: Look, attempt: Attempt) -> list[str]:
    refused = [f"✗ {look.why(reason)}" for reason, verdict in attempt.verdicts.items() if verdict != "passed"]
    passed = len(attempt.verdicts) - len(refused)
    findings = [*refused, look.say("task.checks_passed", count=passed)] if passed else refused
    if attempt.result in set(State):
        return [*findings, look.say(f"state.{attempt.result}")]
    return findings if refused else [*findings, look.why(attempt.result)]
