"""The edits that the team keeps making to one intent's drafts."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.facts.cues import NEGATION
from bot.learning.details import Scrubber, without_addressing, without_values
from bot.learning.habits import Marks, Reply, likeness, marks_of, new_habits
from core.keywords import words
from core.sentences import sentences

_MOST_EDITS = 6  # With more, the reply is another text.
_REWORDED = 0.4


@dataclass(frozen=True)
class Edit:
    """One sentence became another. Either may be empty."""

    old: str
    new: str


@dataclass(frozen=True)
class StyleHabit:
    mail_id: int
    example: str  # A reply with these edits, and with nothing that was written for its customer alone.
    edits: tuple[Edit, ...]
    seen: int
    marks: tuple[Marks, ...]


@dataclass(frozen=True)
class _Made:
    reply: Reply
    edit: Edit
    marks: Marks


def style_habits(
    replies: Sequence[Reply], scope: str, customers: int, raised: Collection[Marks]
) -> Iterator[StyleHabit]:
    """`replies` are newest first. Edits that the team makes together form one habit."""
    made = [_Made(reply, edit, _marks(scope, edit)) for reply in replies for edit in _edits(reply)]
    by_example: defaultdict[Reply, list[tuple[list[_Made], Marks]]] = defaultdict(list)
    for group, marks in new_habits(made, customers, raised, lambda *_: True):
        by_example[group[0].reply].append((group, marks))
    for reply, habits in by_example.items():
        yield _habit(reply, habits, customers)


def _habit(reply: Reply, habits: list[tuple[list[_Made], Marks]], customers: int) -> StyleHabit:
    groups, marks = zip(*habits, strict=True)
    others = {one.reply.address: one.reply for group in groups for one in group}
    scrubber = Scrubber(list(others.values()), customers)
    edits = [group[0].edit for group in groups]
    one_off = {edit.new: edit.old for edit in _edits(reply) if edit not in edits}
    drafted, added = set(map(_wording, sentences(reply.drafted))), {edit.new for edit in edits}
    kept = (one_off.get(sentence, sentence) for sentence in sentences(reply.sent))

    def clean(sentence: str) -> str:
        return without_addressing(scrubber.scrub(sentence, reply))

    return StyleHabit(
        reply.mail_id,
        " ".join(clean(one) for one in kept if one and (one in added or _wording(one) in drafted)),
        tuple(Edit(clean(edit.old), clean(edit.new)) for edit in edits),
        min(map(len, groups)),
        marks,
    )


def _edits(reply: Reply) -> tuple[Edit, ...]:
    """Without another number or an added "niet": those mend a fact, and are no style."""
    drafted, sent = (
        {_wording(sentence): sentence for sentence in sentences(text)} for text in (reply.drafted, reply.sent)
    )
    removed = [wording for wording in drafted if wording not in sent]
    added = [wording for wording in sent if wording not in drafted]
    if max(len(removed), len(added)) > _MOST_EDITS:
        return ()
    edits = []
    for new in added:
        old = max(removed, key=lambda old: likeness(old, new), default=None)
        if old is None or likeness(old, new) < _REWORDED:
            edits.append(Edit("", sent[new]))
            continue
        removed.remove(old)
        if bool(NEGATION.find(drafted[old])) == bool(NEGATION.find(sent[new])):
            edits.append(Edit(drafted[old], sent[new]))
    return (*edits, *(Edit(drafted[old], "") for old in removed))


def _wording(sentence: str) -> frozenset[str]:
    return frozenset(words(without_values(sentence)))


def _marks(scope: str, edit: Edit) -> Marks:
    old, new = _wording(edit.old), _wording(edit.new)
    return marks_of(scope, [*(f"-{word}" for word in old - new), *(f"+{word}" for word in new - old)])
