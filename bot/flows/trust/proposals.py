"""Studies the team's replies, and brings each habit to an admin once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass

from bot.flows.desk import Desk
from bot.flows.notices import News
from bot.flows.trust import teaching
from bot.learning import AnswerHabit, Marks, Reply, StyleHabit, answer_habits, style_habits
from bot.learning.habits import LONGEST_TEXT
from bot.triage.decision import Reason
from core.handover import NeedsPerson
from core.intents import Route
from core.letter import strip_courtesies
from core.question import Question
from core.text import digest
from storage.tables import Lesson, LessonKind, MailText
from storage.transaction import Transaction

_STUDIED = 300  # The latest so many edited drafts, and as many answers by hand.
_LATEST_SENT = 50  # Workers may finish sent mails out of order, so the very latest does not tell enough.
_KNOWLEDGE_LACKED = ("no_knowledge", "facts_do_not_answer", Reason.LOW_CONFIDENCE)


@dataclass(frozen=True)
class _Style:
    intent: str
    language: str
    habit: StyleHabit


def learn_from_replies(desk: Desk) -> None:
    """Reads, then thinks with no transaction open, then writes."""
    with desk.database.read() as tx:
        bookmark = tx.lessons.bookmark()
        position = digest(
            *map(str, (desk.settings.learning.propose_after, *tx.lessons.latest_sent(_LATEST_SENT)))
        )
        if position == bookmark:
            return
        raised = tx.lessons.raised_habits()
    styles, answers = list(_styles(desk, raised)), list(_answers(desk, raised))
    with desk.database.write() as tx:
        if tx.lessons.bookmark() != bookmark:  # Another bot was first.
            return
        tx.lessons.move_bookmark(position)
        for style in styles:
            if _is_still_there(tx, style.habit.mail_id):
                _raise_style(tx, style, has_model=desk.brain.has_model)
        for intent, habit in answers:
            if _is_still_there(tx, habit.mail_id):
                _raise_answer(tx, intent, habit)


def _styles(desk: Desk, raised: list[Marks]) -> Iterator[_Style]:
    with desk.database.read() as tx:
        edited = tx.lessons.edited_drafts(_STUDIED)
    replies: defaultdict[tuple[str, str], list[Reply]] = defaultdict(list)
    for draft, text, asked in edited:
        if draft.intent in desk.settings.intents:
            replies[draft.intent, text.language] += _reply(desk, asked, text.sent, text.text)
    for (intent, language), own in replies.items():
        habits = style_habits(own, f"{intent}.{language}", desk.settings.learning.propose_after, raised)
        yield from (_Style(intent, language, habit) for habit in habits if habit.example)


def _answers(desk: Desk, raised: list[Marks]) -> Iterator[tuple[str, AnswerHabit]]:
    general = [name for name, intent in desk.settings.intents.items() if intent.route is Route.KNOWLEDGE]
    if not general:
        return
    with desk.database.read() as tx:
        answered = tx.lessons.answered_by_hand(_KNOWLEDGE_LACKED, _STUDIED)
    replies = [
        reply
        for mail, asked, sent in answered
        if mail.intent in general or mail.handover == Reason.LOW_CONFIDENCE
        for reply in _reply(desk, asked, sent.new_text)
    ]
    for habit in answer_habits(replies, desk.settings.learning.propose_after, raised):
        try:  # Someone may have added the answer since.
            desk.brain.facts(general[0], Question(text=habit.question), desk.database.clock())
        except NeedsPerson:
            yield general[0], habit


def _reply(desk: Desk, asked: MailText, sent: str, drafted: str = "") -> Iterator[Reply]:
    if asked.address and max(len(asked.body), len(sent)) <= LONGEST_TEXT:
        signature = desk.gmail.alias_for([]).signature
        yield Reply(
            mail_id=asked.mail_id,
            address=asked.address,
            name=asked.name,
            asked=asked.body,
            sent=strip_courtesies(sent, signature),
            drafted=strip_courtesies(drafted, signature),
        )


def _is_still_there(tx: Transaction, mail_id: int) -> bool:
    """Its customer may have been erased while the replies were studied."""
    return bool(tx.mails.text(mail_id).address)


def _raise_style(tx: Transaction, style: _Style, *, has_model: bool) -> None:
    habit = style.habit
    for marks in habit.marks:
        tx.lessons.raise_habit(marks)
    if has_model:
        lesson = Lesson(kind=LessonKind.STYLE, target=style.intent, text=habit.example, mail_id=habit.mail_id)
        teaching.propose(tx, lesson).input = {"seen": habit.seen}
    else:  # A template heeds no example, so there is nothing to approve: someone must change the file.
        tx.notices.announce(
            News.TEMPLATE_ADVICE,
            mail_id=habit.mail_id,
            intent=style.intent,
            language=style.language,
            seen=habit.seen,
            edits=[astuple(edit) for edit in habit.edits],
        )


def _raise_answer(tx: Transaction, intent: str, habit: AnswerHabit) -> None:
    tx.lessons.raise_habit(habit.marks)
    text = f"# {habit.question}\n\n{habit.answer}"
    lesson = Lesson(kind=LessonKind.PASSAGE, target=intent, text=text, mail_id=habit.mail_id)
    teaching.propose(tx, lesson).input = {"seen": habit.seen}
