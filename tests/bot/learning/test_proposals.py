from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from bot.flows.mail.corrections import correct_intent
from bot.flows.privacy.forgetting import unlearn
from bot.flows.trust.proposals import learn_from_replies
from core.ladder import Phase
from core.tasks import Action, State
from storage.tables import LessonKind
from tests.world import ADMIN, MEMBER, words

QUESTIONS = (
    "Verkopen jullie ook cadeaubonnen?",
    "Hebben jullie cadeaubonnen?",
    "Kan ik een cadeaubon kopen?",
)
ANSWER = "We verkopen cadeaubonnen vanaf € 10 aan de kassa."
HABIT = "Veel kookplezier ermee!"


def answer_by_hand(world, questions=QUESTIONS):
    for question in questions:
        customer = world.customer()
        mail = world.asks(customer, question, subject="Vraagje")
        world.gmail.reply(mail, f"Beste {customer.name},\n\n{ANSWER}\n\nMet vriendelijke groet,\nSanne")
        world.settle()
        world.run("learn")
    world.settle()


def edit_drafts(world, times=3):
    for _ in range(times):
        [draft] = world.gmail.drafts(world.asks().thread_id)
        world.gmail.send_draft(draft, draft.text.replace("gerust weten.", f"gerust weten. {HABIT}"))
        world.settle()


def lessons_in(tx, kind):
    taught = (tx.lessons.get(task.lesson_id) for task in tx.tasks.in_state(set(State), Action.TEACH))
    return [lesson for lesson in taught if lesson.kind is kind]


def lessons(world, kind):
    with world.database.read() as tx:
        return lessons_in(tx, kind)


def waiting(world):
    with world.database.read() as tx:
        return tx.tasks.in_state([State.AWAITING_APPROVAL], Action.TEACH)


def drafted(world):
    draft = world.draft(world.asks(text=QUESTIONS[0], subject="Vraagje"))
    with world.database.read() as tx:
        return tx.drafts.text(draft.id).text if draft else ""


def test_a_repeated_answer_reaches_drafts_only_between_approval_and_rollback(world):
    answer_by_hand(world, QUESTIONS[:2])
    assert waiting(world) == []
    answer_by_hand(world, QUESTIONS[2:])
    [task], [lesson] = waiting(world), lessons(world, LessonKind.PASSAGE)
    assert lesson.text.endswith(f"?\n\n{ANSWER}")
    assert lesson.mail_id
    [card] = world.posted("Nieuwe tekst voor de kennisbank")
    assert "3 keer" in words(card)
    assert drafted(world) == ""

    world.click(MEMBER, card, "approve")
    assert drafted(world) == ""
    world.click(ADMIN, card, "approve")
    assert ANSWER in drafted(world)
    with world.database.write() as tx:
        correct_intent(tx, world.settings, lesson.mail_id, "order_status", MEMBER, has_model=False)
    assert lessons(world, LessonKind.PASSAGE)[0].dropped_at is None

    with world.database.read() as tx:
        change_id = tx.ladder.change_by(task.id).id
    world.command(ADMIN, f"rollback {change_id}")
    assert drafted(world) == ""
    answer_by_hand(world)
    assert waiting(world) == []


def test_a_declined_passage_is_not_proposed_again(world):
    answer_by_hand(world)
    world.command(ADMIN, f"cancel {waiting(world)[0].id}")
    world.restart()
    answer_by_hand(world)
    assert len(lessons(world, LessonKind.PASSAGE)) == 1


def test_an_answer_that_was_added_meanwhile_is_not_proposed(world):
    mails = [world.asks(text=question, subject="Vraagje") for question in QUESTIONS]
    for mail in mails:
        world.gmail.reply(mail, ANSWER)
    world.settle()
    (world.folder / "knowledge" / "bonnen.md").write_text(f"# Cadeaubonnen\n\n{ANSWER}")
    world.run("learn")
    assert waiting(world) == []


def test_with_a_model_two_bots_propose_one_style_example(world):
    world.put_in(Phase.SUGGEST)
    edit_drafts(world)
    world.desk.brain.has_model = True
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(learn_from_replies, [world.desk, replace(world.desk)]))
    [lesson], [task] = lessons(world, LessonKind.STYLE), waiting(world)
    assert lesson.text.endswith(HABIT)
    assert not any(map(str.isdigit, lesson.text))
    assert (lesson.adopted_at, task.input) == (None, {"seen": 3})


def test_without_a_model_the_admin_hears_once_which_template_to_change(world):
    world.put_in(Phase.SUGGEST)
    edit_drafts(world)
    world.run("learn")
    edit_drafts(world)
    world.run("learn")
    world.settle()
    [tip] = world.posted("templates/order_status.nl.jinja")
    assert f"Voeg toe: {HABIT}" in words(tip)
    assert lessons(world, LessonKind.STYLE) == []


def test_a_passage_that_is_erased_leaves_the_knowledge_base(world):
    answer_by_hand(world)
    world.click(ADMIN, world.posted("Nieuwe tekst voor de kennisbank")[0], "approve")
    assert ANSWER in drafted(world)
    with world.database.write() as tx:
        unlearn(tx, lessons_in(tx, LessonKind.PASSAGE))
    assert drafted(world) == ""


def test_automatic_sends_are_not_studied(world):
    world.put_in(Phase.SEND)
    world.asks()
    world.after(minutes=6)
    assert world.sent()
    with world.database.read() as tx:
        assert tx.lessons.edited_drafts(10) == []


def test_with_nothing_new_the_job_writes_nothing(world, monkeypatch):
    answer_by_hand(world, QUESTIONS[:1])
    monkeypatch.setattr(world.database, "write", lambda: pytest.fail("it took the write lock"))
    world.run("learn")
