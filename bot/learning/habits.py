"""A habit is much the same thing, done for several different customers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from core.text import digest

LONGEST_TEXT = 3000  # A longer mail or reply is a story of its own, and is left out.
_ALIKE = 0.6

Marks = frozenset[str]  # Digests of words, so that what is remembered of a habit cannot be read.


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What a person sent to a customer. The texts are without salutation, closing and signature."""

    mail_id: int
    address: str
    name: str
    asked: str
    sent: str
    drafted: str = ""


class Instance(Protocol):
    @property
    def reply(self) -> Reply: ...
    @property
    def marks(self) -> Marks: ...


T = TypeVar("T", bound=Instance)


def marks_of(scope: str, words: Iterable[str]) -> Marks:
    return frozenset(digest(scope, word) for word in words)


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Dice's coefficient, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def new_habits(
    instances: Sequence[T], customers: int, raised: Collection[Marks], fits: Callable[[T, T], bool]
) -> Iterator[tuple[list[T], Marks]]:
    """Groups with one instance for each customer, and the marks that most of a group has."""
    with_mark: defaultdict[str, list[int]] = defaultdict(list)
    for number, instance in enumerate(instances):
        for mark in instance.marks:
            with_mark[mark].append(number)
    known, taken = list(raised), set[int]()
    for number, seed in enumerate(instances):
        if number in taken:
            continue
        near = {other for mark in seed.marks for other in with_mark[mark]} - taken
        alike = [
            other
            for other in sorted(near)
            if likeness(seed.marks, instances[other].marks) >= _ALIKE and fits(seed, instances[other])
        ]
        group: dict[str, T] = {}
        for other in alike:
            group.setdefault(instances[other].reply.address, instances[other])
        if len(group) < customers:
            continue
        taken.update(alike)
        counts = Counter(mark for instance in group.values() for mark in instance.marks)
        core = frozenset(mark for mark, count in counts.items() if 2 * count > len(group))
        if core and not any(likeness(one, old) >= _ALIKE for old in known for one in (core, seed.marks)):
            known.append(core)
            yield list(group.values()), core
