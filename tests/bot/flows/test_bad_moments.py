"""Someone acts, or something fails, between two steps."""

import re
import time
from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from bot.flows.mail.claimed import LeaseLost, storing
from bot.flows.team.handovers import close_by_hand
from core.ladder import Phase
from core.tasks import Action, State
from gmail.errors import Busy, NoAnswer
from sandbox.gmail import customer_mail
from storage.claims import claim_mail, claim_task, still_held
from tests.world import ADMIN, MEMBER, ON_CALL, buttons, words

LEASE = timedelta(minutes=5)


@pytest.fixture
def world(world):
    world.put_in(Phase.SUGGEST)
    return world


@pytest.fixture
def on_postgresql(database_url):
    if database_url.startswith("sqlite"):
        pytest.skip("SQLite has one writer at a time")


def test_a_mail_that_is_claimed_while_a_person_closes_it_stays_closed(on_postgresql, world):
    mail = world.asks(settle=False)
    world.run("watch")
    world.step("mail")
    with world.database.write() as tx:
        being_closed = tx.mails.get(world.stored(mail).id)
        claim = claim_mail(world.database, LEASE)
        close_by_hand(tx, being_closed.id, MEMBER)
    with pytest.raises(LeaseLost), storing(world.database, claim):
        pass


def test_a_task_that_is_claimed_while_it_is_cancelled_is_not_held(on_postgresql, world):
    mail = world.asks(settle=False)
    world.settle(gateway=False)
    with world.database.write() as tx:
        task = tx.tasks.get(world.tasks(mail, Action.PLACE_DRAFT)[0].id)
        claim = claim_task(world.gateway.database, LEASE, LEASE)
        tx.tasks.move(task, State.CANCELLED)
    assert claim.id == task.id
    assert not still_held(claim, world.tasks(mail, Action.PLACE_DRAFT)[0], world.clock())


def test_a_draft_that_is_edited_after_the_drafts_were_listed_is_not_deleted(world):
    mail = world.asks()
    [draft] = world.gmail.drafts(mail.thread_id)
    world.gmail.faults.meanwhile("drafts.list", lambda _: world.gmail.edit_draft(draft, "Mijn eigen woorden"))
    world.click(MEMBER, world.card(mail), "close")
    assert [draft.text for draft in world.gmail.drafts(mail.thread_id)] == ["Mijn eigen woorden"]
    assert [task.state for task in world.tasks(mail, Action.DELETE_DRAFT)] == [State.CANCELLED]


def test_a_delete_that_met_a_server_error_is_tried_again(world):
    mail = world.asks()
    world.gmail.faults.fail("drafts.delete", 500)
    world.gmail.reply(mail, "Geregeld.")
    for _ in range(3):
        world.after(seconds=10)
    assert world.gmail.drafts(mail.thread_id) == []


def test_a_draft_that_is_taken_back_while_its_answer_gets_lost_is_still_deleted(world):
    mail = world.asks(settle=False)
    world.settle(gateway=False)

    def close_and_hang_up(_):
        with world.database.write() as tx:
            close_by_hand(tx, world.stored(mail).id, MEMBER)
        raise ConnectionError

    world.gmail.faults.meanwhile("drafts.create", close_and_hang_up)
    world.run("gateway")
    assert len(world.gmail.drafts(mail.thread_id)) == 1
    world.after(minutes=2)
    assert world.gmail.drafts(mail.thread_id) == []


def test_a_throttled_draft_is_not_tried_again_after_a_demotion_to_shadow(world):
    mail = world.asks(settle=False)
    world.gmail.faults.fail("drafts.create", 429)
    world.run("watch", "mail", "gateway")
    world.command(ON_CALL, "demote order_status shadow")
    world.after(minutes=1)
    assert world.gmail.drafts() == []
    assert "Shadow" in world.card(mail)["text"]


def test_a_database_that_restarts_before_a_write_only_delays_it(world, monkeypatch):
    def lose_the_connection(*_):
        raise OperationalError("SELECT", None, ConnectionResetError())

    mail = world.asks(settle=False)
    with monkeypatch.context() as patch:
        patch.setattr("gateway.plans.Planner.plan", lose_the_connection)
        world.settle()
    world.after(minutes=1)
    assert (len(world.gmail.drafts(mail.thread_id)), world.stored(mail).handover) == (1, None)


def test_waiting_for_a_dead_gateway_costs_little_quota(world, monkeypatch):
    def die(*_):
        raise SystemExit

    monkeypatch.setattr(world.gateway.planner.writer, "place_draft", die)
    mail = world.asks(settle=False)
    with pytest.raises(SystemExit):
        world.settle()
    reply = world.gmail.reply(mail, "Geregeld.")
    for _ in range(60):
        world.clock.skip(seconds=1)
        world.run("watch", "mail")
    assert 1 < sum(call.path.endswith(reply.id) for call in world.gmail.calls) < 10


def test_an_overtaken_mail_goes_to_a_person_when_the_later_one_needs_no_reply(world):
    customer = world.customer()
    first = world.asks(customer)
    second = world.asks(customer, "Ik schakel mijn advocaat in.", reply_to=first)
    world.click(MEMBER, world.card(second), "close")
    assert (world.gmail.drafts(), world.stored(first).handover) == ([], "left_behind")
    assert "nog geen antwoord" in words(world.cards(first)[0])


def test_a_bot_that_was_too_slow_does_not_post_what_another_has_posted(world):
    def another_bot_takes_over(_):
        world.clock.skip(minutes=2)
        world.run("post")

    world.slack.faults.fail("chat.postMessage", 500)
    mail = world.asks()
    world.slack.faults.meanwhile("conversations.history", another_bot_takes_over)
    world.after(seconds=2)
    assert len(world.cards(mail)) == 1


def test_an_update_that_arrives_after_a_newer_one_is_put_right(world, monkeypatch):
    mail = world.asks()
    slack = world.bot.office.slack
    update = slack.chat_update

    def be_overtaken(**old):
        monkeypatch.setattr(slack, "chat_update", update)
        world.clock.skip(minutes=2)
        world.click(ON_CALL, world.card(mail), "wrong", settle=False)
        world.run("update")
        return update(**old)

    monkeypatch.setattr(slack, "chat_update", be_overtaken)
    world.click(MEMBER, world.card(mail), "right")
    assert "👎" in words(world.card(mail))


def test_a_demotion_after_the_reply_has_left_still_opens_its_dialog(world):
    world.put_in(Phase.SEND)
    mail = world.asks()
    world.after(minutes=5)
    world.click(MEMBER, world.card(mail), "wrong")
    assert (len(world.sent()), world.phase()) == (1, Phase.SUGGEST)
    assert world.slack.view(MEMBER)


def test_whoever_pulls_a_brake_hears_that_it_failed(world, monkeypatch):
    def lose_the_connection():
        time.sleep(0.3)  # Until Bolt has acknowledged; before that, Slack shows an error of its own.
        raise OperationalError("SELECT", None, ConnectionResetError())

    card = world.card(world.asks())
    monkeypatch.setattr(world.database, "write", lose_the_connection)
    assert "ging iets mis" in world.click(MEMBER, card, "wrong", settle=False)
    assert "ging iets mis" in world.command(MEMBER, "pause", settle=False)
    world.acts(world.slack.react, MEMBER, card, "-1", settle=False)
    assert "ging iets mis" in words(world.slack.messages(MEMBER))
    assert [type(world.errors.pop()) for _ in range(3)] == [OperationalError] * 3


def test_a_mail_rescued_from_spam_while_it_is_read_is_not_lost(world):
    mail = world.asks(settle=False)
    world.gmail.mark_spam(mail)
    world.run("watch")

    def rescue(_):
        world.gmail.move_to_inbox(mail)
        world.run("watch")

    world.gmail.faults.meanwhile("messages.get", rescue)
    world.settle()
    world.after(minutes=5)
    assert world.cards(mail), world.stored(mail).kind


@pytest.mark.parametrize(("error", "polls"), [(Busy, ["watch"]), (NoAnswer, [])])
def test_a_colleagues_reply_during_an_outage_still_closes_its_mail(world, monkeypatch, error, polls):
    def fail(_):
        raise error("messages.get")

    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.gmail.reply(mail, "Morgen.")
    world.run("watch")
    with monkeypatch.context() as patch:
        patch.setattr(world.desk.gmail, "message", fail)
        for _ in range(10):
            world.run(*polls, "mail")
            world.clock.skip(minutes=1)
    world.settle()
    assert world.stored(mail).closed_at
    assert (world.gmail.drafts(), len(world.cards(mail))) == ([], 1)


def test_a_mail_that_gmail_withholds_for_an_hour_goes_to_a_person(world, monkeypatch):
    def fail(_):
        raise Busy("messages.get")

    monkeypatch.setattr(world.desk.gmail, "message", fail)
    mail = world.asks()
    for _ in range(7):
        world.after(minutes=10)
    assert world.stored(mail).handover == "kept_failing"


@pytest.mark.parametrize("message_id", [b"", rb"Message-ID: \1\r\n"], ids=["none", "bare"])
def test_a_reply_that_gmail_files_in_another_thread_is_seen_there(world, message_id):
    world.put_in(Phase.SEND)
    customer = world.customer()
    text = "Waar blijft mijn bestelling {order}?".format_map(customer.order)
    raw = customer_mail(customer.sender, "Mijn bestelling", text, to=world.shop.address)
    mail = world.gmail.receive(re.sub(rb"Message-ID: <(.*)>\r\n", message_id, raw))
    world.settle()
    world.after(minutes=5)
    [reply] = world.sent()
    assert reply.thread_id != mail.thread_id
    assert world.stored(mail).answered_automatically


def test_not_even_an_admin_repeats_a_send_that_gmail_confirmed(world):
    world.put_in(Phase.SEND)
    mail = world.asks()
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    [send] = world.tasks(mail, Action.SEND)
    with world.database.write() as tx:
        tx.tasks.move(tx.tasks.get(send.id), State.FAILED, reason="unseen")
    world.run("tasks", "update")
    assert "retry" not in buttons(world.card(mail))
    assert "al verstuurd" in world.command(ADMIN, f"retry {send.id}", settle=False)
    assert "Te laat" in world.command(MEMBER, f"cancel {send.id}", settle=False)
