"""Sending, from the hold to the verified reply."""

import os
import time
from datetime import timedelta
from itertools import pairwise

import pytest

from core.ladder import Phase
from core.tasks import Action, State
from tests.world import ADMIN, MEMBER, ON_CALL, buttons, words


@pytest.fixture
def world(world):
    world.put_in(Phase.SEND)
    return world


def send_of(world, mail):
    return world.tasks(mail, Action.SEND)[-1]


def test_a_reply_leaves_after_the_hold_to_one_address_and_is_verified(world):
    customer = world.customer()
    mail = world.asks(customer)
    world.after(minutes=4)
    assert world.sent() == []
    world.after(minutes=1)
    [reply] = world.sent()
    assert (reply.thread_id, reply.recipients) == (mail.thread_id, [customer.email])
    assert reply.header("Auto-Submitted") == "auto-replied"
    assert all(
        part in reply.text for part in (customer.order["tracking"], "Kookgerei", "automatisch verstuurd")
    )
    assert send_of(world, mail).state is State.COMPLETED
    assert "Automatisch beantwoord" in words(world.card(mail))


def test_it_is_not_shown_as_done_before_the_watcher_has_seen_it(world):
    mail = world.asks()
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway", "verify", "update")
    assert len(world.sent()) == 1
    assert send_of(world, mail).state is State.VERIFYING
    assert "Automatisch beantwoord" not in words(world.card(mail))


def test_the_reply_comes_from_the_alias_that_was_written_to(make_world):
    world = make_world(stand_in={"aliases": ["orders@panenpollepel.example"]})
    world.put_in(Phase.SEND)
    world.asks(to="orders@panenpollepel.example")
    world.after(minutes=5)
    assert "orders@panenpollepel.example" in world.sent()[0].header("From")


def test_the_hold_starts_only_once_the_card_is_in_slack(world):
    world.slack.faults.fail("chat.postMessage", 500, times=100)
    world.asks()
    world.after(minutes=10)
    assert world.sent() == []
    world.slack.faults.clear()
    world.after(minutes=6)
    assert world.sent() == []
    world.after(minutes=5)
    assert len(world.sent()) == 1


def test_anyone_can_stop_a_send_and_it_becomes_a_draft(world):
    mail = world.asks()
    card = world.card(mail)
    world.click(MEMBER, card, "cancel")
    assert "al gestopt" in world.click(MEMBER, card, "cancel")
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)
    assert "cancel" not in buttons(world.card(mail))


def test_a_demotion_during_the_hold_stops_the_send(world):
    flagged, waiting = world.asks(), world.asks()
    world.click(MEMBER, world.card(flagged), "wrong")
    world.after(minutes=6)
    assert world.sent() == []
    assert [len(world.gmail.drafts(mail.thread_id)) for mail in (flagged, waiting)] == [1, 1]


def test_a_demotion_while_the_gateway_reads_the_thread_stops_the_send(world, monkeypatch):
    mail = world.asks()
    read = world.gateway.planner.gmail.thread

    def read_and_demote(*arguments, **keywords):
        world.command(ON_CALL, "demote order_status", settle=False)
        return read(*arguments, **keywords)

    world.clock.skip(minutes=5)
    with monkeypatch.context() as patch:
        patch.setattr(world.gateway.planner.gmail, "thread", read_and_demote)
        world.run("confirm", "gateway")
    world.settle()
    assert (world.sent(), len(world.gmail.drafts(mail.thread_id))) == ([], 1)


def test_a_send_whose_connection_drops_is_found_and_not_repeated(world):
    mail = world.asks()
    world.gmail.faults.drop("messages.send")
    world.after(minutes=5)
    world.after(minutes=30)
    assert len(world.sent()) == 1
    assert send_of(world, mail).state is State.COMPLETED


@pytest.mark.parametrize("fault", ["dropped", "server_error"])
def test_a_send_that_is_never_seen_goes_to_a_person_who_may_retry(world, fault):
    mail = world.asks()
    if fault == "dropped":
        world.gmail.faults.drop("messages.send", carried_out=False)
    else:
        world.gmail.faults.fail("messages.send", 500)
    for minutes in (5, 15, 2, 30):
        world.after(minutes=minutes)
    assert (world.sent(), send_of(world, mail).reason) == ([], "unseen")
    assert world.posted("toch een mens nodig")
    card = world.card(mail)
    assert "beheerder" in world.click(MEMBER, card, "retry")
    world.click(ADMIN, card, "retry")
    assert "mislukte of geannuleerde" in world.click(ADMIN, card, "retry")
    world.after(minutes=5)
    assert len(world.sent()) == 1


def test_a_gateway_that_dies_after_sending_does_not_send_again(world, monkeypatch):
    mail = world.asks()
    send = world.gateway.planner.writer.send

    def send_and_die(*arguments):
        send(*arguments)
        raise SystemExit

    monkeypatch.setattr(world.gateway.planner.writer, "send", send_and_die)
    with pytest.raises(SystemExit):
        world.after(minutes=5)
    world.restart()
    world.after(minutes=6)
    world.after(minutes=1)
    assert (len(world.sent()), send_of(world, mail).state) == (1, State.COMPLETED)


def test_a_send_that_gmail_throttled_is_tried_again_three_times_at_most(world):
    mail = world.asks()
    world.gmail.faults.fail("messages.send", 429, times=4)
    for _ in range(6):
        world.after(minutes=6)
    assert (world.sent(), send_of(world, mail).retries, world.stored(mail).handover) == ([], 3, "gmail_busy")
    assert "al 3 keer" in world.command(ADMIN, f"retry {send_of(world, mail).id}")


@pytest.mark.parametrize(
    "change", ["colleague_drafts", "colleague_replies", "customer_writes", "marked_as_spam"]
)
def test_the_thread_is_read_again_just_before_sending(world, change):
    customer = world.customer()
    mail = world.asks(customer)
    world.clock.skip(minutes=5)
    {
        "colleague_drafts": lambda: world.gmail.start_draft(mail, "Ik doe deze"),
        "colleague_replies": lambda: world.gmail.reply(mail, "Al geregeld"),
        "customer_writes": lambda: world.asks(
            customer, "Laat maar, ik wil een medewerker spreken.", reply_to=mail, settle=False
        ),
        "marked_as_spam": lambda: world.gmail.mark_spam(mail),
    }[change]()
    world.run("confirm", "gateway")  # The bot has not seen the change yet.
    assert send_of(world, mail).reason == "thread_changed"
    world.after(minutes=10)
    assert world.sent() == []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"authenticated": False}, "sender_not_verified"),
        ({"headers": {"Reply-To": "ander@elders.example"}}, "sender_not_verified"),
        ({"cc": "partner@postbus.example"}, "needs_reader"),
    ],
)
def test_a_doubtful_envelope_gets_a_draft_to_the_sender_alone(world, options, reason):
    customer = world.customer()
    mail = world.asks(customer, **options)
    world.after(minutes=5)
    assert (world.sent(), send_of(world, mail).reason) == ([], reason)
    assert [draft.recipients for draft in world.gmail.drafts()] == [[customer.email]]


def test_facts_that_change_during_the_hold_are_redrafted_with_a_new_hold(world):
    customer = world.customer()
    world.asks(customer)
    world.edit_orders(customer.order["tracking"], "3SNIEUW12345678")
    world.after(minutes=5)
    assert world.sent() == []
    world.after(minutes=5)
    assert "3SNIEUW12345678" in world.sent()[0].text


def test_nothing_leaves_while_the_bot_does_not_confirm_the_facts(world):
    mail = world.asks()
    world.clock.skip(minutes=7)
    world.run("gateway")
    assert (world.sent(), send_of(world, mail).reason) == ([], "facts_changed")
    world.settle()
    world.after(minutes=5)
    assert len(world.sent()) == 1


def test_a_file_over_a_day_old_supports_a_draft_and_no_send(world):
    long_ago = time.time() - timedelta(hours=25).total_seconds()
    os.utime(world.folder / "orders.csv", (long_ago, long_ago))
    world.asks()
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_the_caps_hold_across_a_restart(world):
    world.configure(sending={"per_hour": 4})
    customer, reasons = world.customer(), []
    for sender in (*[customer] * 4, world.customer(), world.customer()):
        world.restart()
        mail = world.asks(sender)
        world.after(minutes=5)
        reasons.append(send_of(world, mail).reason)
    assert reasons == [None, None, None, "rate_limited", None, "hourly_cap"]


def test_a_thread_gets_two_automatic_replies_at_most(world):
    customer, last = world.customer(), None
    for old, new in pairwise(
        [customer.order["tracking"], "3SEEN123456789", "3STWEE12345678", "3SDRIE12345678"]
    ):
        world.edit_orders(old, new)
        mail = world.asks(
            customer, "Kunt u mij vertellen wanneer bestelling {order} wordt bezorgd?", reply_to=last
        )
        world.after(minutes=5)
        last = world.sent()[-1]
    assert (len(world.sent()), send_of(world, mail).reason) == (2, "rate_limited")


def test_one_draft_in_ten_is_held_back(world):
    for _ in range(10):
        world.asks(settle=False)
    world.settle()
    world.after(minutes=5)
    assert (len(world.sent()), len(world.gmail.drafts())) == (9, 1)


def test_with_sending_hours_the_hold_runs_only_within_them(world):
    now = world.clock().astimezone(world.settings.company.time_zone)
    opens, closes = ("15:00", "16:00") if now.hour < 12 else ("05:00", "06:00")
    world.configure(sending={"hours": {"opens": opens, "closes": closes}})
    world.restart()
    mail = world.asks()
    world.after(minutes=30)
    due = send_of(world, mail).due_at.astimezone(now.tzinfo)
    assert (world.sent(), f"{due:%H:%M}") == ([], opens.replace(":00", ":05"))


def test_a_pause_turns_sends_into_drafts_and_only_an_admin_lifts_it(world):
    world.asks()
    world.command(MEMBER, "pause")
    world.asks()
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 2)
    assert "beheerder" in world.command(ON_CALL, "resume")
    world.command(ADMIN, "resume")
    world.asks()
    world.after(minutes=5)
    assert len(world.sent()) == 1


def test_a_customer_who_corrects_an_automatic_reply_pages_on_call(world):
    customer = world.customer()
    mail = world.asks(customer)
    world.after(minutes=5)
    world.asks(customer, "Nee, dat klopt niet. Dat was mijn vraag niet.", reply_to=world.sent()[0])
    assert world.draft(mail).bad_at
    assert "verbetert een automatisch antwoord" in words(world.slack.messages(ON_CALL))


def test_a_bounce_of_our_reply_reopens_the_mail_and_alerts_the_team(world):
    mail = world.asks()
    world.after(minutes=5)
    world.gmail.receive(
        b"From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>\r\n"
        b"Subject: Delivery Status Notification (Failure)\r\n"
        b'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\r\n\r\n'
        b"--b\r\n\r\nAddress not found\r\n--b\r\nContent-Type: message/rfc822\r\n\r\n"
        + world.sent()[0].raw
        + b"\r\n--b--\r\n"
    )
    world.settle()
    assert world.posted("niet aangekomen")
    assert (world.stored(mail).handover, world.stored(mail).closed_at) == ("bounced", None)
