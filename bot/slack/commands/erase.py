from bot.flows.privacy.requests import ask_to_erase, parse_address
from bot.flows.team.roles import Role, require
from bot.slack.blocks import Message, join, note
from bot.slack.commands.words import Usage
from bot.slack.office import Caller
from core.tasks import State


def erase(caller: Caller, words: list[str]) -> Message:
    """The answer does not repeat the address: a message that only one person sees cannot be updated."""
    require(Role.ADMIN, caller.user, caller.desk.settings)
    if len(words) != 1:
        raise Usage
    with caller.desk.database.write() as tx:
        task = ask_to_erase(tx, parse_address(words[0]), caller.user)
    look = caller.look
    answer = look.say(
        "erasure.asked" if task.state is State.AWAITING_APPROVAL else "erasure.busy", id=task.id
    )
    return note(join([answer, len(caller.office.desks) > 1 and look.say("erasure.this_mailbox")], " "))
