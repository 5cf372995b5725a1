"""Commands that answer "what happened, and why?"."""

from collections.abc import Iterator

from bot.flows.denied import Denied
from bot.flows.privacy.report import erasure_report
from bot.flows.tasks.approvals import find_task, target_of
from bot.flows.team.roles import Role, require
from bot.slack import blocks
from bot.slack.blocks import Block, Markup, Message, bold, clip, code, context, join, note, section
from bot.slack.cards.mail import mail_item, sorted_by
from bot.slack.cards.task import task_state, task_title, way_back
from bot.slack.commands.words import number
from bot.slack.look import Look
from bot.slack.office import Caller
from core.catalogue import entries
from core.tasks import BOT, UNDER_WAY, Action, State
from storage.tables import Attempt, AuditEntry, MailKind, Task
from storage.transaction import Transaction

_LISTED = 20
_SEARCHED = 5000


def why(caller: Caller, words: list[str]) -> Message:
    look = caller.look
    with caller.desk.database.read() as tx:
        mail = tx.mails.find(number(words))
        if mail is None:
            raise Denied("no_such_mail", id=number(words))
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
        found = find_task(tx, number(words))
        checked = look.say("task.seen_in_gmail" if found.thread_id else "task.read_back")
        shown = [_task_line(tx, look, found), context(join([way_back(look, found), checked], " "))]
        if target := target_of(tx, found):
            shown.append(context(look.say("task.target"), target))
        if found.lesson_id:
            shown += blocks.sections(tx.lessons.get(found.lesson_id).text, 5)[0]
        elif found.action in (Action.SEND, Action.PLACE_DRAFT):
            shown += blocks.sections(tx.drafts.text(found.draft_id).text, 5)[0]
        elif found.action is Action.ERASE:
            shown += map(section, erasure_report(tx, look.texts, found))
        shown += map(context, _attempts(tx, look, found))
        return Message(
            task_title(tx, look, found), [*shown, _trail(look, tx.audit.of_task(found.id)[-_LISTED:])]
        )


def audit(caller: Caller, _: list[str]) -> Message:
    require(Role.ADMIN, caller.user, caller.desk.settings)
    with caller.desk.database.read() as tx:
        trail = [entry for entry in tx.audit.latest(_SEARCHED) if _matters(entry)][:_LISTED]
    title = caller.look.say("command.audit" if trail else "command.no_audit")
    return Message(title, [section(title), _trail(caller.look, trail)] if trail else [section(title)])


def _matters(entry: AuditEntry) -> bool:
    """The bot's routine steps would bury the rest. `task` shows those."""
    action, _, state = entry.event.partition(".")
    is_weighty = state == State.COMPLETED and action in (Action.SEND, Action.CHANGE_PHASE, Action.ERASE)
    return entry.actor != BOT or is_weighty or state == State.FAILED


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


def _event(look: Look, event: str) -> Markup:
    """A task's events are named after its action and the state that it reached."""
    action, _, state = event.partition(".")
    if action in set(Action) and state in set(State):
        return join([look.say(f"event.task.{action}"), look.say(f"state.{state}")], ": ")
    return look.say(f"event.{event}") if f"event.{event}" in entries() else code(event)


def _trail(look: Look, trail: list[AuditEntry]) -> Block:
    lines = (
        join(
            [
                look.moment(entry.at),
                look.person(entry.actor),
                _event(look, entry.event),
                entry.task_id and look.say("task.number", id=entry.task_id),
                entry.mail_id and look.say("card.number", id=entry.mail_id),
                clip(look.why(entry.detail), 50),
            ]
        )
        for entry in trail
    )
    return section(join(lines, "\n"))
