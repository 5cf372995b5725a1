"""A reply closes only the mails that it answers."""

import pytest

from core.ladder import Phase
from sandbox.gmail import customer_mail

AGAIN = "Wanneer wordt bestelling {order} bezorgd?"


def bounce(world, sent, *, in_thread=True):
    world.gmail.receive(
        b"From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>\r\n"
        b"Subject: Delivery Status Notification (Failure)\r\n"
        + (f"In-Reply-To: {sent.header('Message-ID')}\r\n".encode() if in_thread else b"")
        + b'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\r\n\r\n'
        b"--b\r\n\r\nAddress not found\r\n--b\r\nContent-Type: message/rfc822\r\n\r\n"
        + sent.raw
        + b"\r\n--b--\r\n"
    )


@pytest.mark.parametrize("sender", [None, "formulier@sitebouwer.example"], ids=["ours", "a service"])
def test_a_reply_to_one_visitor_leaves_the_other_visitors_of_a_form_open(world, sender):
    """Gmail puts a form's mails in one thread, since sender and subject are the same."""
    mails = []
    for name in ("anna", "bram", "cor"):
        mails += [
            world.gmail.customer_writes(
                sender or world.shop.address,
                "Contact",
                f"Ik ben {name} en ik heb een klacht.",
                headers={"Reply-To": f"{name}@postbus.example"},
                reply_to=mails[-1] if mails else None,
            )
        ]
        world.settle()
    world.team_writes(mails[1], "bram@postbus.example")
    assert [bool(world.stored(mail).closed_at) for mail in mails] == [False, True, False]


@pytest.mark.parametrize(
    ("subject", "to", "closes"), [("Re: x", "anna", True), ("Fwd: x", "jan", False), ("Re: x", "jan", False)]
)
def test_an_unreadable_mail_is_closed_only_by_a_reply_to_its_sender(world, subject, to, closes):
    raw = customer_mail("anna@postbus.example", "x", "<div>" * 1000, to=world.shop.address)
    mail = world.gmail.receive(raw.replace(b"text/plain", b"text/html"))
    world.settle()
    assert world.stored(mail).handover == "unreadable"
    world.team_writes(mail, f"{to}@postbus.example", subject)
    assert bool(world.stored(mail).closed_at) is closes


def test_a_mail_rescued_from_spam_is_not_closed_by_a_reply_that_was_drafted_without_it(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer, settle=False)
    world.gmail.mark_spam(first)
    world.settle()
    world.asks(customer, AGAIN, reply_to=first)
    world.after(minutes=2)
    world.gmail.move_to_inbox(first)
    world.settle()
    world.after(minutes=3)
    world.after(minutes=3)
    assert len(world.sent()) == 1
    assert (world.stored(first).closed_at, world.stored(first).handover) == (None, "thread_changed")


def test_each_reply_that_bounces_opens_the_mail_again_but_only_once(world):
    customer = world.customer()
    mail = world.asks(customer)
    for _ in range(2):
        sent = world.team_writes(mail, customer.email)
        assert world.stored(mail).closed_at
        bounce(world, sent)
        bounce(world, sent)
        world.settle()
        assert (world.stored(mail).closed_at, world.stored(mail).handover) == (None, "bounced")
    assert len(world.posted("De klant wacht dus nog")) == 2


def test_a_bounce_that_is_read_before_its_reply_keeps_the_mail_open(world, monkeypatch):
    world.put_in(Phase.SEND)
    mail = world.asks()
    world.clock.skip(minutes=5)
    world.run("confirm", "gateway")
    bounce(world, *world.sent(), in_thread=False)
    world.run("watch")
    with monkeypatch.context() as patch:
        patch.setattr(world.desk.gmail, "message", None)
        world.step("mail")
    world.run("mail")
    world.after(minutes=1)
    assert (world.stored(mail).closed_at, world.stored(mail).handover) == (None, "bounced")


def test_a_reply_to_the_first_mail_does_not_close_a_complaint_that_came_while_it_was_typed(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    [draft] = world.gmail.drafts(first.thread_id)
    edited = world.gmail.edit_draft(draft, draft.text + "\nFijne dag!")
    second = world.asks(customer, "Ik schakel mijn advocaat in.", reply_to=first)
    assert world.stored(second).handover
    sent = world.gmail.send_draft(edited)
    assert sent.header("In-Reply-To") == first.header("Message-ID")
    world.settle()
    assert world.stored(second).closed_at is None


def test_a_reply_under_an_earlier_mail_hands_the_later_one_over_and_takes_its_draft_away(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    second = world.asks(customer, AGAIN, reply_to=first)
    world.gmail.reply(first, "Morgen.")
    world.settle()
    assert world.stored(first).closed_at
    assert (world.stored(second).handover, world.gmail.drafts()) == ("crossed", [])
    assert (world.draft(second).distance, world.draft(second).bad_at) == (None, None)
    world.gmail.reply(second, "Echt morgen.")
    world.settle()
    assert world.stored(second).closed_at


def test_a_copy_to_ourselves_closes_no_other_visitor_of_an_unlisted_form(world):
    def visit(address, **options):
        headers = {"Reply-To": address}
        return world.gmail.customer_writes(
            world.shop.address, "Contact", "Hallo?", headers=headers, **options
        )

    one = visit("een@postbus.example")
    two = visit("twee@postbus.example", reply_to=one)
    world.settle()
    world.team_writes(two, "twee@postbus.example", cc=world.shop.address)
    assert [bool(world.stored(mail).closed_at) for mail in (one, two)] == [False, True]


def test_a_reply_closes_a_mail_that_could_not_be_fetched(make_world):
    world = make_world(work={"max_attempts": 1})
    world.gmail.faults.fail("messages.get", 400)
    mail = world.asks(settle=False)
    world.after(seconds=3)
    assert world.stored(mail).handover == "kept_failing"
    world.gmail.reply(mail, "Hij komt morgen.")
    world.settle()
    assert world.stored(mail).closed_at
