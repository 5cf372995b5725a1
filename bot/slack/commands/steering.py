"""Commands that change what the bot may do."""

from bot.flows.names import intent_names, spelling
from bot.flows.tasks import approvals
from bot.flows.trust import pausing, phases
from bot.flows.trust.rollback import roll_back
from bot.slack.blocks import Message, note
from bot.slack.commands.words import CHANGE, TASK, Usage, intent, number
from bot.slack.office import Caller
from core.ladder import Phase


def pause(caller: Caller, _: list[str]) -> Message:
    with caller.desk.database.write() as tx:
        pausing.pause(tx, caller.user)
    return note(caller.look.say("done.paused"))


def resume(caller: Caller, _: list[str]) -> Message:
    with caller.desk.database.write() as tx:
        pausing.resume(tx, caller.desk.settings, caller.user)
    return note(caller.look.say("done.resumed"))


def demote(caller: Caller, words: list[str]) -> Message:
    """To Suggest unless Shadow is named, so that typing it twice does not go two steps down."""
    settings, look, to = caller.desk.settings, caller.look, Phase.SUGGEST
    if len(words) > 1 and words[-1].lower() in (Phase.SHADOW, Phase.SUGGEST):
        to = Phase(words.pop().lower())
    name = intent(words, settings)
    with caller.desk.database.write() as tx:
        change = phases.demote(tx, settings, name, to, caller.user)
    return note(look.say("done.demoted", intent=look.intent(name), phase=look.phase(to), id=change.id))


def reset(caller: Caller, words: list[str]) -> Message:
    name = intent(words, caller.desk.settings)
    with caller.desk.database.write() as tx:
        change = phases.reset(tx, caller.desk.settings, name, caller.user)
    return note(caller.look.say("done.reset", intent=caller.look.intent(name), id=change.id))


def approve(caller: Caller, words: list[str]) -> Message:
    if len(words) < 2:
        raise Usage
    typed = " ".join(words[1:])
    approval = approvals.Approval(
        number(words[:1], TASK), intent_names(caller.desk.settings).get(spelling(typed), typed)
    )
    with caller.desk.database.write() as tx:
        approvals.approve(tx, caller.desk.settings, approval, caller.user)
    return note(caller.look.say("done.approved", id=approval.task_id))


def cancel(caller: Caller, words: list[str]) -> Message:
    with caller.desk.database.write() as tx:
        denied = approvals.cancel(tx, number(words, TASK), caller.user)
    if denied:
        raise denied
    return note(caller.look.say("done.cancelled", id=number(words, TASK)))


def retry(caller: Caller, words: list[str]) -> Message:
    with caller.desk.database.write() as tx:
        reason = approvals.retry(tx, caller.desk.settings, number(words, TASK), caller.user)
    return note(caller.look.say("done.retried", id=number(words, TASK), why=caller.look.why(reason)))


def rollback(caller: Caller, words: list[str]) -> Message:
    with caller.desk.database.write() as tx:
        roll_back(tx, caller.desk.settings, number(words, CHANGE), caller.user)
    return note(caller.look.say("done.rolled_back", id=number(words, CHANGE)))
