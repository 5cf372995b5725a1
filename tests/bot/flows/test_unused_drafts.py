"""A draft that nobody used counts against its intent, and none is left behind unseen."""

import pytest

from core.ladder import Fate, Phase
from core.tasks import Action
from tests.world import ADMIN

AGAIN = "Wanneer wordt bestelling {order} bezorgd?"
REWRITTEN = "Uw pakket is zoekgeraakt. Wij sturen op 3 maart een nieuw exemplaar."


def test_an_ignored_draft_counts_when_its_refresh_meets_a_colleagues_draft(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    mail = world.asks(customer)
    world.after(days=2)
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


def test_a_draft_that_is_discarded_just_before_a_follow_up_counts_as_bad(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.discard_draft(world.gmail.drafts()[0])
    world.settle()
    world.after(minutes=2)
    world.asks(customer, AGAIN, reply_to=first)
    assert world.draft(first).fate is Fate.DISCARDED


def test_another_senders_mail_leaves_a_customers_draft_standing(world):
    world.put_in(Phase.SUGGEST)
    first = world.asks()
    second = world.asks(reply_to=first)
    assert (len(world.gmail.drafts()), world.draft(first).fate) == (1, Fate.OPEN)
    assert world.stored(second).handover == "thread_with_person"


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
