"""The answers that the team keeps giving by hand, because the knowledge base lacks them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from bot.facts.cues import NEGATION, Cue
from bot.facts.knowledge.terms import ASPECTS, terms
from bot.learning.details import BLANK, Scrubber, without_addressing, without_values
from bot.learning.habits import Marks, Reply, marks_of, new_habits
from core.sentences import sentences

_LONGEST_HEADING = 150
_TRIED = 10
# A courtesy, a promise to look into it, or something done for one customer.
_NO_ANSWER = Cue("""
    ^(hartelijk )?(be)?dankt?, ^(many )?thanks?, ^(leuk|fijn|goed) dat
    ^(goede|leuke|good|great) (vraag|question), (nog|andere|meer|verdere) vragen
    (any|other|more|further) questions, laat ... weten, let (us|me) know
    (hoop|hopen|hope) ... (geholpen|helpt|helps|geinformeerd), (zoek|zoeken) ... uit, uitzoeken, navragen
    vraag ... na, (kom|komen) ... op terug, (kom|komen) (er|hier|daar)op terug, get back to, look into
    doorgestuurd, forwarded, (ik|we|wij) (heb|hebben) ... voor (u|je|jou) ge*, bijlage, attached, excuses
    apolog*
""")


@dataclass(frozen=True)
class AnswerHabit:
    mail_id: int
    question: str
    answer: str
    seen: int
    marks: Marks


@dataclass(frozen=True)
class _Answered:
    reply: Reply
    questions: list[str]
    subject: frozenset[str]
    said: dict[str, frozenset[str]]  # Each sentence that answers something, with its terms.
    denies: bool
    marks: Marks


def answer_habits(
    replies: Sequence[Reply], customers: int, raised: Collection[Marks]
) -> Iterator[AnswerHabit]:
    """`replies` are newest first."""
    for group, marks in new_habits(list(map(_read, replies)), customers, raised, _same_matter):
        scrubber = Scrubber([one.reply for one in group], customers)
        # Question and answer come from one mail, so that erasing its customer finds the whole passage.
        for source, question in _plainest_questions(group, scrubber):
            if answer := _common_answer(source, group, scrubber):
                yield AnswerHabit(source.reply.mail_id, question, " ".join(answer), len(group), marks)
                break


def _read(reply: Reply) -> _Answered:
    written = sentences(reply.asked)
    questions = [sentence for sentence in written if sentence.endswith("?")] or written
    said = {
        one: _terms(one) for one in sentences(reply.sent) if not (_NO_ANSWER.find(one) or one.endswith("?"))
    }
    subject = _terms(" ".join(questions))
    denies = any(NEGATION.find(sentence) for sentence, held in said.items() if held & subject)
    marks = marks_of("", frozenset().union(*said.values()))
    return _Answered(reply, questions, subject - ASPECTS, said, denies, marks)


def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(without_values(text)))


def _same_matter(one: _Answered, other: _Answered) -> bool:
    return bool(one.subject & other.subject) and one.denies == other.denies


def _common_answer(source: _Answered, group: list[_Answered], scrubber: Scrubber) -> list[str]:
    """The sentences that most of the others say too. None, if they differ in a price or another value.

    Customers get a passage as it stands, so it can hold no blank.
    """
    others = [frozenset().union(*one.said.values()) for one in group if one is not source]
    common = [
        without_addressing(scrubber.scrub(sentence, source.reply))
        for sentence, held in source.said.items()
        if held and 2 * sum(2 * len(held & other) >= len(held) for other in others) > len(others)
    ]
    about_the_question = [sentence for sentence in common if _terms(sentence) & source.subject]
    if any(BLANK in sentence for sentence in about_the_question):
        return []
    return [sentence for sentence in common if BLANK not in sentence]


def _plainest_questions(group: list[_Answered], scrubber: Scrubber) -> list[tuple[_Answered, str]]:
    """First those with the fewest words that only their writer used."""
    askers = Counter(term for one in group for term in one.subject)

    def oddness(question: str) -> tuple[int, int]:
        subject = _terms(question) - ASPECTS
        return sum(-1 if 2 * askers[term] > len(group) else 1 for term in subject), len(question)

    asked = ((one, scrubber.scrub(question, one.reply)) for one in group for question in one.questions)
    usable = (pair for pair in asked if BLANK not in pair[1] and len(pair[1]) <= _LONGEST_HEADING)
    return sorted(usable, key=lambda pair: oddness(pair[1]))[:_TRIED]
