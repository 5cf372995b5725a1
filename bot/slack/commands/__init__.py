"""What `/proeftijd` can do. Each command has its usage and its line of help in the catalogue."""

from collections.abc import Callable
from difflib import get_close_matches

from bot.flows.denied import Denied
from bot.slack.blocks import Message, bold, clip, code, context, join, note, section
from bot.slack.commands import audit, erase, inspecting, oncall, roundups, rules, stats, steering
from bot.slack.commands.words import Usage
from bot.slack.ids import COMMAND
from bot.slack.office import Caller

Command = Callable[[Caller, list[str]], Message]

_GROUPS: dict[str, dict[str, Command]] = {
    "safer": {"pause": steering.pause, "demote": steering.demote, "cancel": steering.cancel},
    "looking": {
        "stats": stats.stats,
        "morning": roundups.morning,
        "week": roundups.week,
        "why": inspecting.why,
        "tasks": inspecting.tasks,
        "task": inspecting.task,
        "oncall": oncall.oncall,
        "rules": rules.rules,
        "try": rules.try_sentence,
    },
    "admin": {
        "resume": steering.resume,
        "approve": steering.approve,
        "retry": steering.retry,
        "rollback": steering.rollback,
        "reset": steering.reset,
        "audit": audit.audit,
        "export": stats.export,
        "erase": erase.erase,
    },
}
COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}
_IN_DUTCH = {
    "cijfers": "stats",
    "statistieken": "stats",
    "logboek": "audit",
    "ochtend": "morning",
    "wissen": "erase",
    "hulp": "help",
    "pauze": "pause",
    "stop": "pause",
    "terug": "demote",
    "annuleer": "cancel",
    "hervat": "resume",
    "waarom": "why",
    "taken": "tasks",
    "taak": "task",
    "dienst": "oncall",
    "regels": "rules",
    "probeer": "try",
}


def run_command(caller: Caller, words: list[str]) -> Message:
    look = caller.look
    typed, *arguments = words or ["help"]
    name = _IN_DUTCH.get(typed.lower(), typed.lower())
    if name == "help":
        return _help(caller)
    if name not in COMMANDS:
        nearest = get_close_matches(name, [*COMMANDS, *_IN_DUTCH], n=1) or ["help"]
        return note(
            look.say("command.unknown", typed=code(clip(typed, 40)), nearest=code(f"{COMMAND} {nearest[0]}"))
        )
    try:
        if name not in _GROUPS["safer"]:
            caller.require_colleague()
        return COMMANDS[name](caller, arguments)
    except Usage:
        return note(look.say("command.usage", usage=look.say(f"help.{name}")))
    except Denied as denied:
        return note(look.denial(denied))


def _help(caller: Caller) -> Message:
    look = caller.look
    groups = [
        section(
            join([bold(look.say(f"help.group_{title}")), *(look.say(f"help.{name}") for name in names)], "\n")
        )
        for title, names in _GROUPS.items()
    ]
    if look.settings.company.language == "nl":
        groups.append(context(look.say("help.in_dutch", names=join(map(code, _IN_DUTCH), " "))))
    return Message(look.say("help.intro"), [section(look.say("help.intro")), *groups])
