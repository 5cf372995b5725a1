"""However a person steps in, no reply in that thread leaves by itself afterwards."""

import pytest

from bot.flows.tasks.approvals import cancel
from bot.flows.team.handovers import claim
from core.ladder import Fate, Mode, Phase
from core.tasks import Action
from gmail.errors import Busy
from tests.world import ADMIN, MEMBER, words

AGAIN = "Wanneer wordt bestelling {order} bezorgd?"


def held_back(make_world):
    """One automatic reply has left; the next mail is held back, and the one after would be sent."""
    world = make_world(ladder={"hold_back_one_in": 2})
    world.put_in(Phase.SEND)
    world.asks()
    world.after(minutes=5)
    customer = world.customer()
    first = world.asks(customer)
    assert (len(world.sent()), world.draft(first).mode) == (1, Mode.HELD_BACK)
    return world, customer, first


def test_a_follow_up_does_not_send_the_reply_that_a_person_threw_away(make_world):
    world, customer, first = held_back(make_world)
    world.gmail.discard_draft(world.gmail.drafts(first.thread_id)[0])
    world.settle()
    world.after(minutes=11)
    world.run("evidence")
    assert world.draft(first).fate is Fate.DISCARDED
    second = world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    with world.database.read() as tx:
        assert len({tx.drafts.text(world.draft(one).id).text for one in (first, second)}) == 1
    assert len(world.sent()) == 1


def test_no_reply_needed_stops_the_send_of_the_follow_up(make_world):
    world, customer, first = held_back(make_world)
    world.asks(customer, AGAIN, reply_to=first)
    world.click(MEMBER, world.cards(first)[0], "close")
    world.after(minutes=6)
    assert len(world.sent()) == 1


def test_closing_the_overtaken_card_does_not_lift_needs_reader(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer, cc="partner@postbus.example")
    world.after(minutes=5)
    assert world.tasks(first, Action.SEND)[0].reason == "needs_reader"
    world.asks(customer, AGAIN, reply_to=first)
    world.click(MEMBER, world.cards(first)[0], "close")
    world.after(minutes=6)
    assert world.sent() == []


def test_wrong_on_a_card_that_says_answered_automatically_demotes(make_world):
    world, customer, first = held_back(make_world)
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    card = world.cards(first)[0]
    assert "Automatisch beantwoord" in words(card)
    world.click(MEMBER, card, "wrong")
    assert world.phase() is Phase.SUGGEST


def test_a_stop_just_after_the_gateway_saw_the_follow_up_holds(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    world.clock.skip(minutes=5)
    world.asks(customer, AGAIN, reply_to=first, settle=False)
    world.run("confirm", "gateway")
    world.click(MEMBER, world.card(first), "cancel")
    world.after(minutes=6)
    assert world.sent() == []


def test_a_stop_while_the_outcome_is_unknown_holds_for_the_follow_up(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.faults.fail("messages.send", 500)
    card = world.card(first)
    world.after(minutes=5)
    world.click(MEMBER, card, "cancel")
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    assert world.sent() == []


@pytest.mark.parametrize("step", ["stop", "claim"])
def test_a_brake_during_a_send_that_gmail_turns_down_holds_for_the_next_try(world, step):
    world.put_in(Phase.SEND)
    mail = world.asks()
    [send] = world.tasks(mail, Action.SEND)

    def pull_brake(*_):
        with world.database.write() as tx:
            cancel(tx, send.id, MEMBER) if step == "stop" else claim(tx, send.mail_id, MEMBER)
        raise Busy("messages.send: Gmail answered 429")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.gateway.planner.writer, "send", pull_brake)
        world.after(minutes=5)
    world.after(minutes=10)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_a_brake_ends_with_the_answer(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    world.click(MEMBER, world.card(first), "cancel")
    reply = world.gmail.reply(first, "Ik zoek het uit.")
    world.settle()
    world.asks(customer, AGAIN, reply_to=reply)
    world.after(minutes=6)
    assert len(world.sent()) == 1


@pytest.mark.parametrize("click", [["wrong"], ["other_intent", "out_of_scope"]], ids=str)
def test_a_brake_on_a_held_back_mail_stops_the_send_that_its_follow_up_already_has(make_world, click):
    world = make_world(ladder={"hold_back_one_in": 2})
    world.put_in(Phase.SEND)
    world.asks()
    world.after(minutes=5)
    customer = world.customer()
    first = world.asks(customer)
    world.asks(customer, AGAIN, reply_to=first)
    world.click(MEMBER, world.cards(first)[0], *click)
    world.after(minutes=6)
    assert (len(world.sent()), len(world.gmail.drafts())) == (1, 1)


def test_the_stop_button_works_just_after_a_follow_up_took_over(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    card = world.card(first)
    world.asks(customer, AGAIN, reply_to=first)
    assert world.click(MEMBER, card, "cancel") == ""
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_the_stop_button_does_not_say_stopped_once_the_follow_up_was_answered(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    card = world.card(first)
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    assert "Te laat" in world.click(MEMBER, card, "cancel")


def test_a_claim_just_after_a_retry_stops_the_send(world):
    world.put_in(Phase.SEND)
    mail = world.asks()
    world.gmail.faults.fail("messages.send", 400)
    world.after(minutes=5)
    card = world.card(mail)
    world.click(ADMIN, card, "retry")
    world.click(MEMBER, card, "claim")
    world.after(minutes=6)
    assert world.sent() == []


def test_a_brake_on_an_answered_mail_leaves_the_next_question_alone(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.reply(first, "Ik zoek het uit.")
    world.put_in(Phase.SEND)
    world.asks(customer, AGAIN, reply_to=first)
    world.click(MEMBER, world.cards(first)[0], "wrong")
    world.after(minutes=6)
    assert len(world.sent()) == 1


@pytest.mark.parametrize("minutes", [0, 5])
def test_a_mail_that_a_colleague_forwarded_gets_no_automatic_reply_after_a_follow_up(world, minutes):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    world.team_writes(first, "magazijn@postbus.example", "Re: Mijn bestelling")
    world.after(minutes=minutes)
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_a_colleagues_own_draft_still_brakes_once_it_is_discarded(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    own = world.gmail.start_draft(first, "Ik bel u.")
    world.after(minutes=5)
    world.gmail.discard_draft(own)
    world.after(minutes=1)
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_a_retry_of_an_overtaken_send_lifts_no_brake(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer)
    second = world.asks(customer, AGAIN, reply_to=first)
    world.click(MEMBER, world.card(second), "cancel")
    world.command(ADMIN, f"retry {world.tasks(first, Action.SEND)[0].id}")
    world.after(minutes=6)
    world.asks(customer, AGAIN, reply_to=second)
    world.after(minutes=6)
    assert world.sent() == []


def test_a_colleagues_own_draft_beside_ours_brakes(make_world):
    world, customer, first = held_back(make_world)
    own = world.gmail.start_draft(first, "Ik bel u.")
    world.after(minutes=1)
    world.gmail.discard_draft(own)
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=6)
    assert len(world.sent()) == 1
