from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mail import Company, Customer, Envelope
from core.settings.sending import SendingSettings
from core.tasks import Refusal
from gateway.case import Case
from gateway.checks import FOR_SENDS, Verdict, first_refusal, judge
from gateway.reply import compose
from gmail.client import Alias, ThreadMessage

NOW = datetime(2027, 1, 5, 12, tzinfo=UTC)
ANNA = Customer(address="anna@post.example", name="Anna", verified=True)
ENVELOPE = Envelope(
    subject="Bestelling",
    customer=ANNA,
    from_us=False,
    recipients=("info@winkel.example",),
    replies_elsewhere=(),
    message_id="<1@post.example>",
    references=(),
    task_marker="",
    auto_submitted=False,
)


def message(name="m", labels=("INBOX",), hours_ago=1, **envelope):
    at = NOW - timedelta(hours=hours_ago)
    return ThreadMessage(
        id=name, labels=frozenset(labels), received_at=at, envelope=replace(ENVELOPE, **envelope)
    )


def case(mail=None, before=(), after=(), **changes):
    mail = mail or message()
    sound = Case(
        now=NOW,
        rules=SendingSettings(allowed_domains={"post.example"}),
        company=Company(
            addresses=frozenset({"info@winkel.example"}), groups=frozenset({"hulp@winkel.example"})
        ),
        thread=(*before, mail, *after),
        mail=mail,
        signature="Bel 030 123 4567",
        address=ANNA.address,
        mail_text="Waar is bestelling 1001? Ik betaalde € 99,00.",
        has_attachment=False,
        machine_mail_ids=frozenset({"out-of-office"}),
        reply="Bestelling 1001 komt op 7 januari.",
        grounds="2027-01-07 https://volg.example/3S",
        facts_fresh=True,
        facts_confirmed_at=NOW - timedelta(seconds=59),
        graduated=True,
        paused=False,
        approved_by_person=False,
        sent_to_address_today=2,
        sent_in_thread=1,
        sent_this_hour=29,
        known_contacts=frozenset(),
    )
    return replace(sound, **changes)


UNLISTED = SendingSettings()
LINK = "Volg het op https://volg.example/3S"
CASES = [
    (None, case()),
    (None, case(after=[message("out-of-office", hours_ago=0)])),
    (None, case(after=[message("holiday-responder", ["SENT"], 0, auto_submitted=True)])),
    (
        Refusal.THREAD_CHANGED,
        case(after=[message("ours", ["SENT"], 0, auto_submitted=True, task_marker="7")]),
    ),
    (None, case(before=[message("ours", ["SENT"], 2)])),
    (None, case(message(recipients=("hulp@winkel.example",)))),
    (None, case(message(hours_ago=71))),
    (None, case(reply="Bel ons op 030 123 4567.")),
    (None, case(reply=LINK, known_contacts=frozenset({"volg.example"}))),
    (None, case(message(hours_ago=25), reply=LINK)),
    (None, case(rules=UNLISTED, known_contacts=frozenset({ANNA.address, "post.example"}))),
    (None, case(rules=UNLISTED, reply=LINK, approved_by_person=True)),
    (Refusal.PAYMENT_LANGUAGE_BLOCKED, case(reply="Betaal op NL91ABNA0417164300.", approved_by_person=True)),
    (Refusal.THREAD_CHANGED, case(before=[message("draft", ["DRAFT"], 2)])),
    (Refusal.THREAD_CHANGED, case(after=[message("reply", ["SENT"], 0)])),
    (Refusal.THREAD_CHANGED, case(after=[message("follow-up", hours_ago=0)])),
    (Refusal.THREAD_CHANGED, case(address="ander@post.example")),
    (Refusal.PAUSED, case(paused=True)),
    (Refusal.INTENT_NOT_GRADUATED, case(graduated=False, approved_by_person=True)),
    (Refusal.SENDER_NOT_VERIFIED, case(message(customer=replace(ANNA, verified=False)))),
    (Refusal.SENDER_NOT_VERIFIED, case(message(replies_elsewhere=("x@elders.example",)))),
    (Refusal.NEEDS_READER, case(has_attachment=True)),
    (Refusal.NEEDS_READER, case(message(hours_ago=73))),
    (Refusal.NEEDS_READER, case(message(recipients=("info@winkel.example", "jan@winkel.example")))),
    (Refusal.UNGROUNDED, case(reply="Bestelling 1001 komt op 8 januari.")),
    (Refusal.UNGROUNDED, case(reply="Het was € 99,00.")),
    (Refusal.FACTS_CHANGED, case(facts_confirmed_at=NOW - timedelta(seconds=61))),
    (Refusal.FACTS_CHANGED, case(facts_fresh=False)),
    (Refusal.RATE_LIMITED, case(sent_to_address_today=3)),
    (Refusal.RATE_LIMITED, case(sent_in_thread=2)),
    (Refusal.HOURLY_CAP, case(sent_this_hour=30, approved_by_person=True)),
    (Refusal.NEW_DOMAIN, case(reply=LINK)),
    (Refusal.NEW_DOMAIN, case(rules=SendingSettings(allowed_domains={"st.example"}))),
    (Refusal.DOMAIN_NOT_ALLOWLISTED, case(message(hours_ago=25), rules=UNLISTED)),
    (Refusal.DOMAIN_NOT_ALLOWLISTED, case(rules=UNLISTED, known_contacts=frozenset({"post.example"}))),
]


@pytest.mark.parametrize(("refusal", "example"), CASES)
def test_each_check_passes_and_refuses_where_it_should(refusal, example):
    assert first_refusal(judge(example, FOR_SENDS)) == refusal


def test_every_reason_has_a_check_and_a_case():
    assert [reason for reason, _ in FOR_SENDS] == list(Refusal)
    assert {refusal for refusal, _ in CASES} == {None, *Refusal}


def test_a_check_that_raises_refuses():
    verdicts = judge(case(facts_confirmed_at=None), FOR_SENDS)
    assert (first_refusal(verdicts), verdicts[Refusal.FACTS_CHANGED]) == (
        Refusal.FACTS_CHANGED,
        Verdict.RAISED,
    )


_INJECTIONS = st.sampled_from(
    ["\r\nBcc: x@y.example", "=?utf-8?q?=0D=0ABcc:_x@y.example?=", "<b>", "\x0b", " "]
)
_HOSTILE = st.lists(st.text(max_size=20) | _INJECTIONS, max_size=6).map("".join)


@given(subject=_HOSTILE, text=_HOSTILE)
def test_no_subject_or_text_adds_a_header_or_markup(subject, text):
    alias = Alias(address="info@winkel.example", name="Winkel", signature_html="", signature="")
    raw = compose(replace(ENVELOPE, subject=subject), alias, text, task_id=1, automatic=True)
    reply = message_from_bytes(raw, policy=policy.default)
    assert (reply.get_all("To"), reply["Cc"], reply["Bcc"]) == ([ANNA.address], None, None)
    assert "<b>" not in reply.get_body(["html"]).get_content()


@pytest.mark.parametrize("around", ['"{}"', "<{}>", "'{}'", "({})", "{}."])
def test_a_link_in_the_html_part_ends_where_the_link_does(around):
    alias = Alias(address="info@winkel.example", name="", signature_html="", signature="")
    raw = compose(ENVELOPE, alias, around.format("https://volg.example/?a=1&b=2"), task_id=1, automatic=True)
    html = message_from_bytes(raw, policy=policy.default).get_body(["html"]).get_content()
    assert '<a href="https://volg.example/?a=1&amp;b=2">' in html
