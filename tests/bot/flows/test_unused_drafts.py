"""A draft that nobody used counts against its intent, and none is left behind unseen."""

from datetime import timedelta

import pytest

from core.ladder import Fate, Phase
from core.tasks import Action, State
from tests.world import ADMIN, words

AGAIN = "Wanneer wordt bestelling {order} bezorgd?"
REWRITTEN = "Uw pakket is zoekgeraakt. Wij sturen op 3 maart een nieuw exemplaar."


def test_an_ignored_draft_counts_when_its_refresh_meets_a_colleagues_draft(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    mail = world.asks(customer)
    with world.database.write() as tx:  # Skipping the days would make the order overdue.
        tx.tasks.last_attempt(world.tasks(mail, Action.PLACE_DRAFT)[0].id).started_at -= timedelta(days=7)
    own = world.gmail.start_draft(mail, REWRITTEN)
    world.settle()
    world.edit_orders(customer.order["tracking"], "3SNIEUW12345678")
    world.run("refresh")
    world.settle()
    world.gmail.send_draft(own)
    world.settle()
    assert world.draft(mail).bad_at, world.draft(mail).fate


def test_a_draft_that_is_rolled_back_after_days_counts_as_bad(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.after(days=4)
    with world.database.read() as tx:
        change = tx.ladder.change_by(world.tasks(mail, Action.PLACE_DRAFT)[0].id).id
    world.command(ADMIN, f"rollback {change}")
    assert world.gmail.drafts() == []
    world.gmail.reply(mail, REWRITTEN)
    world.settle()
    assert world.draft(mail).bad_at, world.draft(mail).fate


def test_a_wrong_draft_that_could_not_be_deleted_is_not_left_in_silence(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.gmail.faults.fail("drafts.delete", 429, times=4)
    world.gmail.reply(mail, REWRITTEN)
    world.settle()
    for _ in range(8):
        world.after(minutes=6)
    assert len(world.posted("oud concept dat ik niet kon weghalen")) == 1


@pytest.mark.parametrize("polls_between", [True, False])
def test_a_draft_that_is_discarded_just_before_a_follow_up_counts_as_bad(world, polls_between):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.discard_draft(world.gmail.drafts()[0])
    world.run(*["watch"] * polls_between)
    world.clock.skip(minutes=2)
    world.asks(customer, AGAIN, reply_to=first)
    assert world.draft(first).fate is Fate.DISCARDED


def test_a_draft_that_was_being_corrected_when_a_follow_up_came_is_measured(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    edit = world.gmail.edit_draft(world.gmail.drafts()[0], REWRITTEN)
    world.asks(customer, AGAIN, reply_to=first)
    world.gmail.send_draft(edit)
    world.settle()
    assert world.draft(first).fate is Fate.ANSWERED
    assert world.draft(first).bad_at


def test_a_draft_that_was_placed_late_gets_its_working_day(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer, settle=False)
    world.settle(gateway=False)
    world.after(days=7)
    world.run("evidence")
    world.asks(customer, AGAIN, reply_to=first)
    assert (world.draft(first).fate, world.draft(first).bad_at) == (Fate.WITHDRAWN, None)


def test_mails_from_two_addresses_in_one_thread_both_go_to_a_person(world):
    world.put_in(Phase.SUGGEST)
    first = world.asks()
    second = world.asks(reply_to=first)
    assert [world.stored(one).handover for one in (first, second)] == ["other_sender", "thread_with_person"]
    assert (world.gmail.drafts(), world.draft(first).bad_at) == ([], None)


def test_nobody_is_told_to_discard_a_draft_that_gmail_said_it_deleted(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.gmail.reply(mail, REWRITTEN)
    world.settle(gateway=False)
    world.run("gateway")
    with world.database.write() as tx:
        tx.tasks.move(
            tx.tasks.get(world.tasks(mail, Action.DELETE_DRAFT)[0].id), State.FAILED, reason="unseen"
        )
    world.settle()
    assert (world.gmail.drafts(), world.posted("oud concept")) == ([], [])


@pytest.mark.parametrize("phase", [Phase.SUGGEST, Phase.SEND])
def test_a_reply_that_waited_a_week_for_the_gateway_goes_to_a_person(world, phase):
    world.put_in(phase)
    mail = world.asks(settle=False)
    world.settle(gateway=False)
    world.clock.skip(days=12)
    world.run("watch", "evidence")
    world.settle()
    assert (world.sent(), world.gmail.drafts(), world.stored(mail).handover) == ([], [], "never_written")
    assert len(world.posted("nu te oud")) == 2  # Its card, and a new message.


def test_a_draft_that_is_passed_over_for_a_reply_under_the_earlier_mail_counts_as_bad(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    second = world.asks(customer, AGAIN, reply_to=first)
    world.after(hours=3)
    world.gmail.reply(first, REWRITTEN)
    world.settle()
    assert [bool(world.draft(one).bad_at) for one in (first, second)] == [False, True]


def test_an_overtaken_draft_is_not_judged_by_the_answer_to_the_follow_up(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    [draft] = world.gmail.drafts()
    saved = world.gmail.edit_draft(draft, draft.text)
    second = world.asks(customer, "En zijn jullie zaterdag open?", reply_to=first)
    world.gmail.discard_draft(saved)
    world.gmail.reply(second, f"{draft.text}\nZaterdag zijn we om 10 uur open.")
    world.settle()
    assert (world.draft(first).fate, world.draft(first).bad_at) == (Fate.WITHDRAWN, None)


def test_the_card_of_a_discarded_draft_does_not_say_that_it_was_sent(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.discard_draft(world.gmail.drafts()[0])
    world.asks(customer, AGAIN, reply_to=first)
    world.gmail.send_draft(world.gmail.drafts()[0])
    world.settle()
    assert ["Ongewijzigd verstuurd" in words(card) for card in world.cards(first)] == [False, True]
