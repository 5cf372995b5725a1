from bot.slack.blocks import Message
from bot.slack.commands.words import Usage
from bot.slack.office import Caller


def erase(caller: Caller, words: list[str]) -> Message:
    raise Usage
