import pytest
from hypothesis import given
from hypothesis import strategies as st
from mailparser.utils import get_addresses

from core.mail import Company, Customer
from gmail.reading import read_envelope
from gmail.reading.headers import Headers
from tests.gmail.reading.mails import COMPANY, read

PASS = "mx.google.com; dkim=pass header.i=@klant.nl"
GROUP = {
    "Authentication-Results": "mx.google.com; spf=pass smtp.mailfrom=support+bncAB12@winkel.nl",
    "From": "Jan <jan@klant.nl>",
    "X-Original-Sender": "jan@klant.nl",
    "X-Original-Authentication-Results": PASS,
    "Mailing-list": "list support@winkel.nl; contact support+owners@winkel.nl",
}
REWRITTEN = GROUP | {"From": "\"'Jan' via Support\" <support@winkel.nl>", "Reply-To": "Jan <jan@klant.nl>"}
JAN = Customer(address="jan@klant.nl", name="Jan", verified=True)


def envelope(headers, *more, company=COMPANY):
    return read_envelope([*headers.items(), *more], company)


def verified(verdict, sender="jan@klant.nl"):
    return envelope({"Authentication-Results": verdict, "From": sender}).customer.verified


@pytest.mark.parametrize(
    "results",
    [
        "dmarc=pass (p=NONE sp=NONE) header.from=klant.nl",
        "\r\n dkim=pass header.i=@KLANT.nl header.s=a header.b=Ab/+",
        "dkim=fail header.d=klant.nl; dkim=pass header.d=mail.klant.nl",
        "spf=pass (google.com: domain of (really) jan@klant.nl) smtp.mailfrom=jan@klant.nl;",
        'spf=pass smtp.mailfrom="bounce+a=b@post.klant.nl"',
    ],
)
def test_an_aligned_pass_verifies(results):
    assert verified(f"mx.google.com; {results}")


@pytest.mark.parametrize(
    "verdict",
    [
        "",
        "mx.google.com; none",
        "mx.google.com.elders.nl; dmarc=pass header.from=klant.nl",
        "elders.nl (mx.google.com); dmarc=pass header.from=klant.nl",
        "mx.google.com; dkim=pass header.i=@elders.nl",
        "mx.google.com; dkim=pass header.i=@nepklant.nl",
        "mx.google.com; dkim=pass header.i=@klant.nl.elders.nl",
        "mx.google.com; dkim=pass header.i=klant.nl@elders.nl",
        "mx.google.com; dkim=pass header.d=nl",
        "mx.google.com; dkim=pass header.d=\u212alant.nl",
        "mx.google.com; dkim=passed header.d=klant.nl",
        "mx.google.com; dkim=pass; dkim=fail header.d=klant.nl",
        "mx.google.com; spf=softfail smtp.mailfrom=jan@klant.nl",
        "mx.google.com; spf=pass smtp.helo=klant.nl",
        "mx.google.com; spf=pass smtp.mailfrom=a@post.klant.nl; dmarc=fail header.from=klant.nl",
        "mx.google.com; arc=pass (i=1 (x); dmarc=pass header.from=klant.nl )",
        "mx.google.com; spf=fail (a \\); dmarc=pass header.from=klant.nl )",
        'mx.google.com; spf=pass smtp.mailfrom="; dmarc=pass header.from=klant.nl "@elders.nl',
        'mx.google.com; spf=pass smtp.mailfrom="jan@klant.nl"@elders.nl',
        'mx.google.com; spf=pass (domain of "); dmarc=pass header.from=klant.nl ("@elders.nl)',
        "mx.google.com; spf=fail (open; dmarc=pass header.from=klant.nl",
    ],
)
def test_nothing_else_verifies(verdict):
    assert not verified(verdict)


@pytest.mark.parametrize(
    ("signer", "sender"),
    [("co.uk", "a@shop.co.uk"), ("other.co.uk", "a@shop.co.uk"), ("github.io", "a@shop.github.io")],
)
def test_a_public_suffix_aligns_nothing(signer, sender):
    assert not verified(f"mx.google.com; dkim=pass header.d={signer}", sender)


@given(st.text('();"\\ =@a', max_size=12), st.text('();"\\ =@a', max_size=12))
def test_no_return_address_can_fake_a_pass(before, after):
    user = f"{before}; dmarc=pass header.from=klant.nl {after}".replace("\\", "\\\\").replace('"', '\\"')
    address = f'"{user}"@elders.nl'
    assert not verified(f"mx.google.com; spf=pass (google.com: domain of {address}) smtp.mailfrom={address}")


def test_only_the_topmost_verdict_counts():
    top = {"Authentication-Results": "mx.google.com; spf=fail", "From": "jan@klant.nl"}
    assert not envelope(top, ("Authentication-Results", PASS)).customer.verified


@pytest.mark.parametrize(
    "sender",
    [
        *("", "Jan", "<>", "jan@klant", "jan@[192.0.2.1]", '"a b"@klant.nl', "jan@klant.nl, piet@klant.nl"),
        *(
            "jan@klant.nl <a@b.nl> <c@d.nl>",
            "jan@klant.nl, piet@@klant.nl",
            "jan@\u212alant.nl",
            "jan@klаnt.nl",
        ),
        *("jan@klant.nl\r\nBcc: piet@elders.nl", "jan%elders.nl@klant.nl", "=?utf-8?q?jan=40klant.nl?="),
        "=?utf-8?q?piet?=@klant.nl",
    ],
)
def test_an_unusable_from_names_no_customer(sender):
    assert envelope({"From": sender}).customer is None


def test_two_from_headers_name_no_customer():
    assert envelope({"From": "jan@klant.nl"}, ("from", "jan@klant.nl")).customer is None


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ('"piet@elders.nl" <Jan@Klant.nl>', "piet@elders.nl"),
        ('"Vries, Jan de" <jan@klant.nl>', "Vries, Jan de"),
        ("Vries, Jan <jan@klant.nl>", "Jan"),
        ("=?utf-8?q?Ren=C3=A9_=3Cpiet=40elders.nl=3E?= <jan@klant.nl>", "René <piet@elders.nl>"),
    ],
)
def test_a_name_is_never_taken_for_the_address(sender, name):
    assert envelope({"From": sender}).customer == Customer(address="jan@klant.nl", name=name, verified=False)


@given(st.from_regex(r"[a-zA-Z]{1,5} <[a-z0-9+'=_-]{1,5}@[a-z]{1,5}\.nl>", fullmatch=True))
def test_simple_addresses_are_read_as_the_library_reads_them(value):
    assert Headers([("To", value)]).mailboxes("to") == get_addresses(value)


@pytest.mark.parametrize("headers", [GROUP, REWRITTEN, REWRITTEN | {"X-Original-From": "Jan <jan@klant.nl>"}])
def test_through_our_group_the_customer_is_the_original_sender(headers):
    found = envelope(headers, company=Company(addresses=COMPANY.groups, groups=COMPANY.groups))
    assert (found.customer, found.from_us, found.replies_elsewhere) == (JAN, False, ())


@pytest.mark.parametrize(
    "extra", [("X-Original-Authentication-Results", PASS), ("X-Original-From", "piet@klant.nl")]
)
def test_original_headers_that_disagree_or_repeat_verify_nobody(extra):
    assert not envelope(REWRITTEN, extra).customer.verified


def test_the_groups_own_pass_does_not_verify_the_original_sender():
    assert not envelope(
        GROUP | {"X-Original-Authentication-Results": "mx.google.com; none"}
    ).customer.verified


def test_original_headers_count_for_nothing_unless_our_group_is_authenticated():
    elsewhere = {"Authentication-Results": "mx.google.com; dkim=pass header.d=elders.nl"}
    assert envelope(GROUP | elsewhere | {"From": "piet@elders.nl"}).customer.address == "piet@elders.nl"
    assert envelope(REWRITTEN | elsewhere).customer is None


@pytest.mark.parametrize(("returns_to", "trusted"), [("winkel+bnc1", True), ("ander+bnc1", False)])
def test_on_googles_shared_domain_only_our_own_group_is_trusted(returns_to, trusted):
    headers = GROUP | {
        "Authentication-Results": f"mx.google.com; spf=pass smtp.mailfrom={returns_to}@googlegroups.com",
        "Mailing-list": "list winkel@googlegroups.com",
    }
    company = Company(groups=frozenset({"winkel@googlegroups.com"}))
    assert envelope(headers, company=company).customer.verified is trusted


def test_a_contact_form_names_its_visitor_who_is_never_verified():
    found = envelope(
        {"Authentication-Results": PASS, "From": "noreply@formulier.nl", "Reply-To": "jan@klant.nl"}
    )
    assert found.customer == Customer(address="jan@klant.nl", name="", verified=False)
    assert not found.replies_elsewhere
    assert envelope({"From": "noreply@formulier.nl"}).customer is None


def test_a_form_on_our_own_address_is_told_from_the_teams_replies():
    company = Company(addresses=COMPANY.addresses, contact_forms=COMPANY.addresses)
    assert envelope({"From": "info@winkel.nl"}, company=company).from_us
    assert not envelope({"From": "info@winkel.nl", "Reply-To": "jan@klant.nl"}, company=company).from_us


@pytest.mark.parametrize(
    ("reply_to", "elsewhere"),
    [("JAN@klant.nl", False), ("support@winkel.nl", False), ("jan@klant.nl, a@b.nl", True), ("a@@b", True)],
)
def test_a_reply_to_that_names_someone_else_is_noticed(reply_to, elsewhere):
    found = envelope({"From": "jan@klant.nl", "Reply-To": reply_to})
    assert (found.customer.address, bool(found.replies_elsewhere)) == ("jan@klant.nl", elsewhere)


def test_headers_alone_give_the_same_envelope_as_the_whole_mail():
    headers = {"Cc": "Piet <PIET@klant.nl>", "Message-ID": "<3@a>", "References": "<1@a> <2@a>"}
    headers |= {"X-Proeftijd-Task": "T-12"}
    found = envelope(headers | {"From": "Winkel <info@winkel.nl>", "To": "info@winkel.nl", "Subject": "Café"})
    assert found == read("Hoi", sender="Winkel <info@winkel.nl>", subject="Café", headers=headers).envelope
    assert found.recipients == ("info@winkel.nl", "piet@klant.nl")
    assert (found.message_id, found.references, found.task_marker) == ("<3@a>", ("<1@a>", "<2@a>"), "T-12")
    assert found.from_us


@given(st.lists(st.tuples(st.sampled_from([*REWRITTEN, "Subject", "Cc"]), st.text('a@.nl<>",;()\\\r\n =?é'))))
def test_any_headers_give_one_plain_address_or_none(headers):
    found = read_envelope(headers, COMPANY)
    assert "\n" not in found.subject
    assert found.customer is None or not set(found.customer.address) & set('<>",;() \r\n')
