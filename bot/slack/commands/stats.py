from bot.slack.blocks import Message
from bot.slack.commands.words import Usage
from bot.slack.office import Caller


def stats(caller: Caller, words: list[str]) -> Message:
    raise Usage


def export(caller: Caller, words: list[str]) -> Message:
    raise Usage
