"""Which kinds of value the team added, removed, changed or swapped in a draft."""

import re
from collections.abc import Hashable
from datetime import date

from core.values import Kind, Value, ValueSet, date_beside, find_values, visible, weekday_of

_SENTENCE_END = re.compile(r"[.!?;](?: |$)")
_REACH = 40  # Characters on either side of a value that say what it is about.


class _Side:
    """The draft, or the reply."""

    def __init__(self, text: str) -> None:
        self.text = visible(text)
        self.values = find_values(text)
        # "Dinsdag 5 januari" is one fact, so such a weekday is judged with its date.
        self.named_days: dict[Hashable, Value] = {}
        self.facts: list[Value] = []
        for index, value in enumerate(self.values):
            if value.kind is Kind.WEEKDAY and (day := date_beside(self.values, index)):
                self.named_days[day.key] = value
            else:
                self.facts.append(value)

    def setting(self, value: Value) -> set[tuple[str, str]]:
        """The words around a value, within its sentence."""
        before = _SENTENCE_END.split(self.text[max(0, value.start - _REACH) : value.start])[-1]
        after = _SENTENCE_END.split(self.text[value.end : value.end + _REACH])[0]
        words_before, words_after = (re.findall(r"\w+", part.lower()) for part in (before, after))
        return {("before", word) for word in words_before[-4:]} | {
            ("after", word) for word in words_after[:2]
        }


def changed_kinds(draft: str, sent: str, today: date | None) -> set[Kind]:
    old, new = _Side(draft), _Side(sent)
    changed = _missing(old, new) | _missing(new, old)
    if _weekday_changed(old, new, today):
        changed.add(Kind.WEEKDAY)
    return changed | {kind for kind in Kind if kind not in changed and _swapped(kind, old, new)}


def _missing(side: _Side, other: _Side) -> set[Kind]:
    present = ValueSet(other.values)
    return {value.kind for value in side.facts if value not in present}


def _weekday_changed(old: _Side, new: _Side, today: date | None) -> bool:
    """A weekday that only one side puts beside a date changes nothing, unless the calendar disagrees."""
    dates = sorted([*old.facts, *new.facts], key=lambda value: value.detail is not None)
    calendar = {value.key: day for value in dates if (day := weekday_of(value, today)) is not None}
    for key in old.named_days.keys() | new.named_days.keys():
        said = [side.named_days[key].key for side in (old, new) if key in side.named_days]
        if said[0] != (said[1] if len(said) == 2 else calendar.get(key, said[0])):
            return True
    return False


def _swapped(kind: Kind, old: _Side, new: _Side) -> bool:
    """The same values in another order are swapped, unless each took the words around it along."""
    before, after = ([value for value in side.facts if value.kind is kind] for side in (old, new))
    if len(before) != len(after):  # Saying a value once more or once less changes nothing.
        before, after = (list({value.key: value for value in values}.values()) for values in (before, after))
    origins = {value.key: value for value in before}
    for was, now in zip(before, after, strict=False):
        if now.key in origins and now not in ValueSet([was]):
            setting = new.setting(now)
            if len(setting & old.setting(was)) >= len(setting & old.setting(origins[now.key])):
                return True
    return False
