"""Who a mail is from, by its headers alone. A reply goes to this address and to no other."""

import re
from collections.abc import Sequence

from core.mail import TASK_HEADER, Company, Customer, Envelope
from core.text import domain_of
from gmail.reading.authentication import Result, read_verdict, vouches_for
from gmail.reading.headers import Headers, Mailbox

SHARED_GROUP_DOMAIN = "googlegroups.com"
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_GROUP_ADDRESS = re.compile(r"(?:^list |mailto:|^)([^\s<>;:,?]+@[^\s<>;:,?]+)")


def read_envelope(headers: Sequence[tuple[str, str]], company: Company) -> Envelope:
    """`headers` are in the order of the mail, topmost first."""
    return envelope_of(Headers(headers), company)


def envelope_of(headers: Headers, company: Company) -> Envelope:
    customer = _customer(headers, company)
    expected = company.groups | ({customer.address} if customer else set())
    recipients = headers.mailboxes("to") + headers.mailboxes("cc")
    return Envelope(
        subject=headers.text("subject"),
        customer=customer,
        from_us=_from_us(headers, company, customer),
        recipients=tuple(mailbox.address for mailbox in recipients if mailbox.address),
        replies_elsewhere=tuple(
            one.address for one in headers.mailboxes("reply-to") if one.address not in expected
        ),
        message_id=next(iter(_MESSAGE_ID.findall(headers.first("message-id"))), ""),
        references=tuple(_MESSAGE_ID.findall(headers.first("references") or headers.first("in-reply-to"))),
        task_marker=headers.text(TASK_HEADER.lower()),
        auto_submitted=headers.text("auto-submitted").lower().startswith("auto-"),
    )


def named_groups(headers: Headers) -> set[str]:
    """The groups that the mail claims to have come through."""
    values = (headers.first(name)[:500].lower() for name in ("mailing-list", "list-post", "x-beenthere"))
    named = {match[1] for match in map(_GROUP_ADDRESS.search, values) if match}
    if list_id := headers.first("list-id").lower().rpartition("<")[2].rstrip(">"):
        named.add(list_id.replace(".", "@", 1))
    return named


def is_from_contact_form(headers: Headers, company: Company) -> bool:
    authors = (headers.sole_mailbox(name) for name in ("from", "x-original-sender"))
    return any(author and author.address in company.contact_forms for author in authors)


def _customer(headers: Headers, company: Company) -> Customer | None:
    sender = headers.sole_mailbox("from")
    if sender is None:
        return None
    verdict = read_verdict(headers.first("authentication-results"))
    if _came_through_our_group(headers, company, sender, verdict):
        author = _original_sender(headers, company, sender)
    else:
        author = Customer(
            address=sender.address, name=sender.name, verified=vouches_for(verdict, sender.address)
        )
    if author and author.address in company.contact_forms:
        visitor = headers.sole_mailbox("reply-to")
        if visitor is None or visitor.address in company.contact_forms | company.addresses:
            return None
        author = Customer(address=visitor.address, name=visitor.name, verified=False)
    return None if author is None or author.address in company.groups else author


def _came_through_our_group(
    headers: Headers, company: Company, sender: Mailbox, verdict: list[Result]
) -> bool:
    if "x-original-sender" not in headers:
        return False
    groups = company.groups & (named_groups(headers) | {sender.address})
    return any(_authenticates_group(verdict, group) for group in groups)


def _authenticates_group(verdict: list[Result], group: str) -> bool:
    if domain_of(group) != SHARED_GROUP_DOMAIN:
        return vouches_for(verdict, group)
    # Anyone can start a group on that domain. Only the return address, `name+token@`, tells them apart.
    return any(
        (result.method, result.outcome) == ("spf", "pass")
        and re.sub(r"\+[^@]*", "", result.identity) == group
        for result in verdict
    )


def _original_sender(headers: Headers, company: Company, sender: Mailbox) -> Customer | None:
    original = headers.sole_mailbox("x-original-sender")
    if original is None:
        return None
    shown: Mailbox | None = sender
    if sender.address in company.groups:  # Rewritten by the group, to `'Name' via Group <group>`.
        name = sender.name.rpartition(" via ")[0].strip("'")
        written = "x-original-from" in headers
        shown = headers.sole_mailbox("x-original-from") if written else Mailbox(name, original.address)
    if shown is None or shown.address != original.address:
        return Customer(address=original.address, name="", verified=False)
    # Of two original verdicts, the sender may have written either.
    verdicts = "x-original-authentication-results"
    verified = headers.count(verdicts) == 1 and vouches_for(
        read_verdict(headers.first(verdicts)), shown.address
    )
    return Customer(address=shown.address, name=shown.name, verified=verified)


def _from_us(headers: Headers, company: Company, customer: Customer | None) -> bool:
    sender = headers.sole_mailbox("from")
    if sender is None:
        return False
    if sender.address in company.groups and "x-original-sender" in headers:
        return customer is not None and customer.address in company.addresses
    if sender.address in company.contact_forms:
        # A form may write from the very address that the team answers from; only the form names a visitor.
        named = {mailbox.address for mailbox in headers.mailboxes("reply-to")}
        return sender.address in company.addresses and named <= company.addresses | company.groups
    return sender.address in company.addresses
