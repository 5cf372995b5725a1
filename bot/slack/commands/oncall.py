"""`/proeftijd oncall`: who is on call, and standing in for each other."""

import re
from datetime import date, timedelta
from itertools import groupby

from bot.flows.denied import Denied
from bot.flows.team.oncall import change_rota, duty_on
from bot.flows.today import today
from bot.slack.blocks import Markup, Message, join, section
from bot.slack.commands.words import Usage
from bot.slack.look import Look
from bot.slack.office import Caller
from core.text import fold
from storage.tables import Shift
from storage.transaction import Transaction

_DAYS_SHOWN = 14
_ON_DUTY = {"set": True, "aan": True, "off": False, "vrij": False}
_MENTION = re.compile(r"<@([UW][A-Z0-9_]+)(?:\|[^>]*)?>")
_DAY_FIRST = re.compile(r"(\d{1,2})[-/.](\d{1,2})(?:[-/.](\d{4}))?")
_RELATIVE = {"today": 0, "vandaag": 0, "tomorrow": 1, "morgen": 1}
_BETWEEN = {"t/m", "tot", "to", "until", "-"}


def oncall(caller: Caller, words: list[str]) -> Message:
    changed = [section(_change(caller, words))] if words else []
    with caller.desk.database.read() as tx:
        rota = _rota(tx, caller.look)
    return Message(rota.text, [*changed, *rota.blocks])


def _change(caller: Caller, words: list[str]) -> Markup:
    settings, look = caller.desk.settings, caller.look
    words = _MENTION.sub(r"<@\1>", " ".join(words)).split()
    if len(words) < 2 or words[0].lower() not in _ON_DUTY:
        raise Usage
    user, on_duty = _who(caller, words[1]), _ON_DUTY[words[0].lower()]
    with caller.desk.database.write() as tx:
        now = today(tx, settings)
        days = [_day(word, now) for word in words[2:] if word.lower() not in _BETWEEN] or [now]
        change_rota(
            tx, settings, Shift(user=user, on_duty=on_duty, first_day=days[0], last_day=days[-1]), caller.user
        )
    done = "done.on_duty" if on_duty else "done.off_duty"
    return look.say(done, user=look.person(user), days=look.days(days[0], days[-1]))


def _rota(tx: Transaction, look: Look) -> Message:
    first_day = today(tx, look.settings)
    shifts = tx.notices.shifts_from(first_day)
    days = (first_day + timedelta(days=offset) for offset in range(_DAYS_SHOWN))
    lines = []
    for duty, group in groupby(days, key=lambda day: duty_on(day, look.settings, shifts)):
        run = list(group)
        when = look.days(run[0], run[-1])
        backup = duty.backup and look.say("command.backup", user=look.person(duty.backup))
        lines.append(join([when, look.person(duty.first), backup]))
    title = look.say("command.oncall")
    return Message(title, [section(join([title, *lines], "\n"))])


def _who(caller: Caller, word: str) -> str:
    if word.lower() in ("me", "ik", "mij"):
        return caller.user
    named = [
        p.slack_id for p in caller.desk.settings.team if fold(p.name).split()[0] == fold(word.lstrip("@"))
    ]
    found = _MENTION.findall(word) or named
    if len(found) != 1 or not caller.office.is_colleague(found[0]):
        raise Denied("who")
    return str(found[0])


def _day(word: str, now: date) -> date:
    if word.lower() in _RELATIVE:
        return now + timedelta(days=_RELATIVE[word.lower()])
    try:
        if not (parts := _DAY_FIRST.fullmatch(word)):
            return date.fromisoformat(word)
        day = date(int(parts[3] or now.year), int(parts[2]), int(parts[1]))
        # Without a year, a day that is long past means the next one.
        return day if parts[3] or day > now - timedelta(days=31) else day.replace(year=now.year + 1)
    except ValueError:
        raise Denied("not_a_day", typed=word[:30]) from None
