"""A send to a domain that is not listed waits for an admin."""

import json

import pytest

from core.ladder import Phase
from core.tasks import Action, State
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, OTHER_BOT, OUTSIDER, buttons, words


@pytest.fixture
def world(make_world):
    world = make_world(sending={"allowed_domains": []})
    world.put_in(Phase.SEND)
    return world


def waiting(world, customer=None):
    customer = customer or world.customer()
    mail = world.asks(customer)
    world.after(minutes=5)
    task = world.tasks(mail, Action.SEND)[-1]
    assert task.state is State.AWAITING_APPROVAL
    return customer, task, world.posted("mag dit?")[-1]


def test_the_card_shows_target_text_risk_and_that_it_cannot_be_undone(world):
    customer, _, card = waiting(world)
    shown = (customer.email, customer.order["tracking"], "Risico", "niet worden teruggedraaid")
    assert all(part in words(card) for part in shown)
    assert world.slack.mentions(card) == {ADMIN}


def test_an_approval_is_good_for_its_own_task_once(world):
    (first, _, card), _ = waiting(world), waiting(world)
    world.click(ADMIN, card, "approve")
    assert "wacht niet" in world.click(ADMIN, card, "approve")
    assert [reply.recipients for reply in world.sent()] == [[first.email]]
    assert "approve" not in buttons(world.slack.message(card["channel"], card["ts"]))
    waiting(world, first)  # The approval did not make the address known.


def test_an_approval_does_nothing_for_another_target(world):
    (first, task, card), (second, other, _) = waiting(world), waiting(world)
    assert "andere ontvanger" in world.command(ADMIN, f"approve {task.id} {second.email}")
    assert "Zo werkt het" in world.command(ADMIN, f"approve {task.id}")
    swapped = json.loads(json.dumps(card).replace(f'\\"id\\":{task.id},', f'\\"id\\":{other.id},'))
    assert "andere ontvanger" in world.click(ADMIN, swapped, "approve")
    assert world.sent() == []
    world.command(ADMIN, f"approve {task.id} {first.email.upper()}")
    assert len(world.sent()) == 1


def test_only_an_admin_approves(world):
    customer, task, card = waiting(world)
    for user in (MEMBER, ON_CALL, GUEST, OUTSIDER, OTHER_BOT):
        assert "alleen een" in world.click(user, card, "approve")
        assert "alleen een" in world.command(user, f"approve {task.id} {customer.email}")
    assert world.sent() == []


def test_an_approval_waives_the_domain_checks_and_nothing_else(world):
    customer, task, card = waiting(world)
    with world.database.read() as tx:
        thread = tx.mails.get(task.mail_id).thread_id
    world.click(ADMIN, card, "approve", settle=False)
    world.gmail.start_draft(world.gmail.thread(thread)[0], f"Beste {customer.name}")
    world.settle()
    assert world.sent() == []


def test_an_approval_that_nobody_gives_in_four_hours_becomes_a_draft(world):
    _, _, card = waiting(world)
    world.after(hours=4)
    assert len(world.gmail.drafts()) == 1
    assert "wacht niet" in world.click(ADMIN, card, "approve")
    assert world.sent() == []


def test_a_retry_needs_a_new_approval(world):
    _, task, old_card = waiting(world)
    world.click(MEMBER, old_card, "cancel")
    assert "tegengehouden" in world.command(ADMIN, f"retry {task.id}")
    assert world.gmail.drafts() == []
    world.after(minutes=5)
    assert "wacht niet" in world.click(ADMIN, old_card, "approve")
    world.click(ADMIN, world.posted("mag dit?")[-1], "approve")
    assert len(world.sent()) == 1


def test_an_address_and_links_that_the_team_has_used_need_no_approval(world):
    customer = world.customer()
    world.asks(customer)
    world.click(MEMBER, world.channel()[-1], "cancel")
    world.gmail.send_draft(world.gmail.drafts()[0])
    world.asks(customer, subject="Nog een vraag over mijn bestelling")
    world.after(minutes=5)
    assert len(world.sent()) == 1
