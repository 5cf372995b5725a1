"""A reply is drafted again, or a customer writes again: what held the first one back still holds."""

from email import message_from_bytes, policy

import pytest

from bot.flows.mail.corrections import correct_intent
from bot.flows.team.handovers import close_by_hand
from core.ladder import Fate, Phase
from core.tasks import Action, State
from sandbox.gmail import customer_mail
from tests.world import ADMIN, MEMBER, words

AGAIN = "Wanneer wordt bestelling {order} bezorgd?"


@pytest.fixture
def world(world):
    world.put_in(Phase.SEND)
    return world


def asks_with_a_photo(world, customer):
    text = "Waar blijft mijn bestelling {order}?".format_map(customer.order)
    raw = customer_mail(customer.sender, "Mijn bestelling", text, to=world.shop.address)
    mail = message_from_bytes(raw, policy=policy.SMTP)
    mail.add_attachment(b"x" * 50_000, maintype="image", subtype="jpeg", filename="foto.jpg")
    return world.gmail.receive(mail.as_bytes())


def asks_with_a_copy(world, customer):
    return world.asks(customer, cc="partner@postbus.example")


@pytest.mark.parametrize("asks", [asks_with_a_photo, asks_with_a_copy])
def test_a_follow_up_does_not_close_a_mail_that_needs_a_reader(world, asks):
    customer = world.customer()
    first = asks(world, customer)
    second = world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=5)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)
    assert world.tasks(second, Action.SEND)[-1].reason == "needs_reader"


def test_a_follow_up_does_not_send_the_reply_that_a_person_stopped(world):
    customer = world.customer()
    first = world.asks(customer)
    world.click(MEMBER, world.card(first), "cancel")
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=5)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


@pytest.mark.parametrize("since", [["confirm"], ["confirm", "tasks"], ["confirm", "tasks", "mail"]], ids=str)
def test_the_stop_button_of_an_older_card_also_stops_the_redrafted_reply(world, since):
    customer = world.customer()
    card = world.card(world.asks(customer))
    world.edit_orders(customer.order["tracking"], "3SNIEUW12345678")
    world.clock.skip(minutes=5)
    world.run(*since)
    world.click(MEMBER, card, "cancel")
    world.after(minutes=6)
    assert world.sent() == []
    assert len(world.gmail.drafts()) == 1


def test_the_stop_button_works_between_two_tries_of_a_throttled_send(world):
    card = world.card(world.asks())
    world.gmail.faults.fail("messages.send", 429)
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    world.click(MEMBER, card, "cancel")
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_facts_that_keep_changing_end_with_a_person(world):
    customer = world.customer()
    mail, code = world.asks(customer), customer.order["tracking"]
    for turn in range(4):
        world.edit_orders(code, code := f"3SNIEUW1234567{turn}")
        world.after(minutes=5)
    assert (world.sent(), world.stored(mail).handover) == ([], "facts_changed")


def test_a_redraft_that_keeps_failing_takes_the_outdated_draft_away(make_world, monkeypatch):
    world = make_world(work={"max_attempts": 1})
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    mail = world.asks(customer)
    world.edit_orders(customer.order["tracking"], "3SNIEUW12345678")
    monkeypatch.setattr(world.desk.brain, "answer", None)
    world.run("refresh")
    world.settle()
    assert (world.gmail.drafts(), world.stored(mail).handover) == ([], "kept_failing")
    assert world.posted("toch een mens nodig")


@pytest.mark.parametrize("status", [429, 500])
def test_a_new_draft_waits_until_the_old_one_could_be_deleted(world, status):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.faults.fail("drafts.delete", status)
    second = world.asks(customer, AGAIN, reply_to=first)
    for _ in range(3):
        world.after(seconds=10)
    assert [draft.header("In-Reply-To") for draft in world.gmail.drafts()] == [second.header("Message-ID")]


def test_a_reply_that_left_just_before_its_mail_was_closed_is_shown_as_sent(world):
    mail = world.asks()
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    with world.database.write() as tx:
        close_by_hand(tx, world.stored(mail).id, MEMBER)
    world.settle()
    assert "Automatisch beantwoord" in words(world.card(mail))


def test_a_draft_made_for_a_mail_whose_reply_had_just_left_holds_up_no_count(world):
    mail = world.asks()
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    with world.database.write() as tx:
        for intent in ("general_info", "order_status"):
            correct_intent(tx, world.settings, world.stored(mail).id, intent, MEMBER, has_model=False)
    world.run("mail")
    assert world.draft(mail).fate is Fate.OPEN
    world.settle()
    assert world.draft(mail).fate is Fate.WITHDRAWN


def test_a_claimed_mail_that_is_tried_again_shows_when_its_reply_leaves(world):
    mail = world.asks()
    world.gmail.faults.fail("messages.send", 400)
    world.after(minutes=5)
    world.click(MEMBER, world.card(mail), "claim")
    world.click(ADMIN, world.card(mail), "retry")
    assert "automatisch verstuurd. Iedereen kan het tegenhouden" in words(world.card(mail))


def test_during_a_pause_no_card_promises_a_send(world):
    world.command(MEMBER, "pause")
    mail = world.asks()
    assert "op pauze" in words(world.card(mail))
    assert len(world.gmail.drafts()) == 1


def test_a_label_is_not_tried_again_in_shadow(world):
    mail = world.asks(settle=False)
    world.settle(gateway=False)
    world.command(MEMBER, "demote order_status shadow")
    assert "achterhaald" in world.command(ADMIN, f"retry {world.tasks(mail, Action.LABEL)[0].id}")
    assert world.tasks(mail, Action.LABEL)[0].state is State.CANCELLED


def test_an_example_for_the_model_lapses_when_its_mail_is_sorted_again(world):
    mail_id = world.stored(world.asks()).id
    with world.database.write() as tx:
        for intent in ("invoice_question", "general_info"):
            correct_intent(tx, world.settings, mail_id, intent, MEMBER, has_model=True)
        assert [task.intent for task in tx.tasks.in_state([State.AWAITING_APPROVAL])] == ["general_info"]


def test_the_signature_is_not_shown_as_an_edit(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    [draft] = world.gmail.drafts(mail.thread_id)
    assert "Kookgerei uit Utrecht" in draft.text
    world.gmail.send_draft(draft, draft.text.replace("bestelling", "pakketje", 1))
    world.settle()
    assert ("pakketje" in words(world.card(mail)), "Kookgerei" in words(world.card(mail))) == (True, False)


@pytest.mark.parametrize("intent", ["out_of_scope", "order_status"])
def test_a_corrected_mail_loses_its_old_label(world, intent):
    world.put_in(Phase.SUGGEST, "general_info")
    mail = world.asks(text="Wat zijn jullie openingstijden?", subject="Vraag")
    assert "Proeftijd/general_info" in world.gmail.label_names(world.gmail.thread(mail.thread_id)[0])
    with world.database.write() as tx:
        correct_intent(tx, world.settings, world.stored(mail).id, intent, MEMBER, has_model=False)
    world.settle()
    world.after(minutes=2)
    assert "Proeftijd/general_info" not in world.gmail.label_names(world.gmail.thread(mail.thread_id)[0])
    assert {task.state for task in world.tasks(mail, Action.LABEL)} == {State.COMPLETED}


def test_a_label_that_is_put_back_is_not_taken_off_by_a_late_try(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.gmail.faults.fail("messages.modify", 429)
    for intent in ("out_of_scope", "order_status"):
        world.click(MEMBER, world.card(mail), "other_intent", intent)
    world.after(minutes=5)
    assert "Proeftijd/order_status" in world.gmail.label_names(world.gmail.thread(mail.thread_id)[0])
