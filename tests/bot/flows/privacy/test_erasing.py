from datetime import timedelta

import pytest

from bot.flows.mail.claimed import LeaseLost
from bot.flows.mail.drafting import sort_and_draft
from bot.flows.notices import News
from bot.flows.privacy import erasing
from bot.flows.trust import teaching
from core.ladder import Phase
from core.tasks import Action, State
from storage.claims import claim_mail
from storage.knowledge import Knowledge
from storage.tables import Lesson, LessonKind
from tests.stored import found_in
from tests.world import ADMIN, MEMBER, buttons, words

SECRET = "Mijn oude teckel heeft gisteren de hele doos met paarse kaarsen opgegeten"
TITLE = "Gegevens van een klant wissen"


def ask(world, address):
    world.command(ADMIN, f"erase {address}")
    return world.posted(TITLE)[-1]


def work(world):
    for _ in range(3):
        world.run("erase")
        world.settle()


def erase(world, address):
    world.click(ADMIN, ask(world, address), "approve")
    work(world)


def task(world):
    with world.database.read() as tx:
        return tx.tasks.in_state(list(State), Action.ERASE)[-1]


def report(world):
    return words(world.posted(TITLE)[-1])


def test_nothing_of_the_customer_is_left_in_the_files_in_slack_or_in_our_drafts(world):
    world.put_in(Phase.SUGGEST)
    anna, other = world.customer(), world.customer()
    answered = world.asks(anna, SECRET, subject="Teckel ziek")
    world.gmail.reply(answered, "Wat naar voor Fikkie, beterschap!")
    world.acts(world.slack.select, MEMBER, world.card(answered), "other_intent", "general_info")
    waiting, untouched = world.asks(anna), world.asks(other)
    quoting = world.asks(
        other, f"Mijn buurvrouw {anna.email.upper()} vertelde iets over de hele doos met spul."
    )
    world.asks(text=f"Ik las dit ergens: {SECRET}. Is dat gevaarlijk?")
    with world.database.write() as tx:
        tx.lessons.publish(Lesson(id=99, text=f"Vraag het aan {anna.email}."))
    with world.database.write() as tx:
        tx.notices.announce(News.OVERDUE, mails=[world.stored(waiting).id])
        tx.asked.add(asker="x", thread="1", topic="mail", keywords="teckel")
    world.settle()
    traces = [
        anna.email,
        anna.name,
        "teckel",
        "paarse kaarsen",
        "de hele doos",
        "Fikkie",
        anna.order["order"],
    ]
    assert found_in(world.database, *traces) == traces
    assert world.gmail.drafts(waiting.thread_id)

    erase(world, anna.email.upper())

    assert task(world).state is State.COMPLETED
    assert found_in(world.database, *traces, other.email) == [other.email]
    assert [trace for trace in traces if trace.lower() in words(world.channel()).lower()] == []
    assert [draft.thread_id for draft in world.gmail.drafts()] == [untouched.thread_id]
    assert "Mijn buurvrouw […] vertelde" in words(world.card(quoting))
    assert "de mail in Gmail zelf" in report(world)
    assert "concepten" not in report(world)
    assert "back-ups" in world.command(MEMBER, f"task {task(world).id}")


def test_an_approved_passage_from_the_customers_question_leaves_the_knowledge_base(world):
    anna = world.customer()
    mail_id = world.stored(world.asks(anna, SECRET)).id
    with world.database.write() as tx:
        text = f"# {SECRET}\n\nBel de dierenarts."
        passage = Lesson(kind=LessonKind.PASSAGE, target="general_info", text=text, mail_id=mail_id)
        teaching.teach(tx, passage, ADMIN)
    world.asks(text="Wat zijn jullie openingstijden?", subject="Openingstijden")
    assert Knowledge(world.database).search(["teckel"], world.clock().date(), 1)
    erase(world, anna.email)
    assert not found_in(world.database, "teckel", "dierenarts")


def test_only_an_admin_who_names_the_address_sets_it_off(world):
    anna = world.customer()
    world.asks(anna)
    card = ask(world, anna.email)
    assert anna.email in words(card)
    assert "niet worden teruggedraaid" in words(card)
    assert "alleen een beheerder" in world.click(MEMBER, card, "approve")
    assert "andere ontvanger" in world.command(ADMIN, f"approve {task(world).id} iemand@anders.example")
    ask(world, anna.email)
    work(world)
    assert len(world.posted(TITLE)) == 1
    assert found_in(world.database, anna.email)

    world.command(ADMIN, f"approve {task(world).id} {anna.email.upper()}")
    assert "Te laat" in world.command(ADMIN, f"cancel {task(world).id}")
    work(world)
    assert not found_in(world.database, anna.email)
    assert buttons(world.posted(TITLE)[-1]) == []


def test_a_declined_erasure_forgets_whom_it_was_about(world):
    world.click(MEMBER, ask(world, "anna@post.example"), "cancel")
    assert "anna@" not in words(world.channel())
    assert "kan niet opnieuw" in world.command(ADMIN, f"retry {task(world).id}")


@pytest.mark.parametrize("typed", ["%", "@post.example", "info@"])
def test_half_an_address_erases_nobody(world, typed):
    assert "geen e-mailadres" in world.command(ADMIN, f"erase {typed}")
    assert "mailbox zelf" in world.command(ADMIN, f"erase {world.shop.address}")


def test_a_waiting_send_stops_at_the_approval(world):
    world.put_in(Phase.SEND)
    anna = world.customer()
    mail = world.asks(anna)
    world.click(ADMIN, ask(world, anna.email), "approve")
    world.after(minutes=6)
    work(world)
    assert (world.sent(), world.gmail.drafts()) == ([], [])
    assert "kan niet opnieuw" in world.command(ADMIN, f"retry {world.tasks(mail, 'send')[0].id}")


def test_a_reply_that_has_just_left_is_verified_first_and_then_erased(world):
    world.put_in(Phase.SEND)
    anna = world.customer()
    mail, card = world.asks(anna), ask(world, anna.email)
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    world.click(ADMIN, card, "approve", settle=False)
    work(world)
    assert world.tasks(mail, "send")[0].state is task(world).state is State.COMPLETED
    assert not found_in(world.database, anna.email, anna.order["order"])


def test_mail_that_is_unread_or_in_a_workers_hands_does_not_come_back(world):
    anna = world.customer()
    card = ask(world, anna.email)
    world.asks(anna, settle=False)
    world.run("watch")
    next(workers for workers in world.bot.crews[0].workers if workers.name == "mail").step()
    in_hand = claim_mail(world.database, timedelta(minutes=5))
    world.asks(anna, SECRET, settle=False)
    world.run("watch")
    world.click(ADMIN, card, "approve", settle=False)
    world.run("erase")
    assert task(world).state is State.RUNNING
    with pytest.raises(LeaseLost):
        sort_and_draft(world.desk, in_hand)
    work(world)
    assert task(world).state is State.COMPLETED
    assert not found_in(world.database, anna.email, "teckel")


def test_it_lists_the_drafts_and_cards_that_it_could_not_reach(world):
    world.put_in(Phase.SUGGEST)
    anna = world.customer()
    edited, ours = world.asks(anna), world.asks(anna)
    world.gmail.edit_draft(world.gmail.drafts(edited.thread_id)[0], "Mijn eigen woorden")
    card = ask(world, anna.email)
    world.slack.faults.fail("chat.update", 500, times=1000)
    world.gmail.faults.fail("drafts.delete", 400)
    world.click(ADMIN, card, "approve")
    work(world)
    assert task(world).state is State.VERIFYING
    world.after(minutes=16)
    work(world)
    answer = world.command(ADMIN, f"task {task(world).id}")
    assert f"bewerkte, bij mail {world.stored(edited).id}" in answer
    assert f"nog in Gmail staan, bij mail {world.stored(ours).id}" in answer
    assert "niet heeft bijgewerkt" in answer
    assert "Mijn eigen woorden" in world.gmail.drafts(edited.thread_id)[0].text


def test_digest_and_morning_cards_lose_the_customer_too(make_world):
    world = make_world(slack={"digest_from": 2})
    anna = world.customer()
    for customer in (anna, None, None):
        world.asks(customer, settle=False)
    world.settle()
    for _ in range(5):
        world.after(hours=23)
        world.run("reminders", "post")
    assert anna.name in words(world.posted("Veel mail tegelijk"))
    assert anna.name in words(world.posted("Goedemorgen"))
    erase(world, anna.email)
    assert anna.name not in words(world.channel())


def test_it_fails_if_the_check_still_finds_something_and_can_be_tried_again(world, monkeypatch):
    anna = world.customer()
    world.asks(anna)
    with monkeypatch.context() as broken:
        broken.setattr(erasing, "_take_out", lambda *_: None)
        erase(world, anna.email)
    assert (task(world).state, task(world).reason) == (State.FAILED, "still_found")
    erase(world, anna.email)
    assert task(world).state is State.COMPLETED


def test_it_is_not_complete_while_a_reader_keeps_the_old_pages_alive(world):
    anna = world.customer()
    mail = world.stored(world.asks(anna))
    world.click(ADMIN, ask(world, anna.email), "approve")
    with world.database.read() as reader:
        reader.mails.text(mail.id)
        world.run("erase")
        assert "opgeschoond" in world.command(ADMIN, f"task {task(world).id}")
    work(world)
    assert task(world).state is State.COMPLETED
    assert not found_in(world.database, anna.email)
