"""What must be true before anything is written. Each check returns whether it refuses."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import timedelta
from enum import StrEnum

from core.tasks import Refusal
from core.text import domain_of
from core.values import link_domains, ungrounded
from gateway.case import Case
from gateway.payment import has_payment_language
from gmail.client import ThreadMessage

Check = tuple[Refusal, Callable[[Case], bool]]


def speaks_of_payment(case: Case) -> bool:
    return has_payment_language(case.reply)


def thread_changed(case: Case) -> bool:
    customer = case.mail.envelope.customer
    newer = [message for message in case.thread[case.thread.index(case.mail) + 1 :] if not message.is_draft]
    return (
        customer is None
        or customer.address != case.address
        or bool(case.mail.labels & {"SPAM", "TRASH"})
        or any(message.is_draft and "TRASH" not in message.labels for message in case.thread)
        or any(
            message.id not in case.machine_mail_ids and not message.is_our_out_of_office for message in newer
        )
    )


def paused(case: Case) -> bool:
    return case.paused


def not_graduated(case: Case) -> bool:
    return not case.graduated


def sender_not_verified(case: Case) -> bool:
    envelope = case.mail.envelope
    return not (envelope.customer and envelope.customer.verified) or bool(envelope.replies_elsewhere)


def needs_reader(case: Case) -> bool:
    answered = [case.mail, *(message for message in case.thread if message.id in case.unanswered_ids)]
    recipients = {address for message in answered for address in message.envelope.recipients}
    others = recipients - case.company.addresses - case.company.groups - {case.address}
    too_old = case.now - case.mail.received_at > timedelta(hours=case.rules.max_mail_age_hours)
    return bool(others) or case.has_attachment or too_old


def not_grounded(case: Case) -> bool:
    return bool(ungrounded(case.reply, f"{case.grounds}\n{case.signature}", case.mail_text))


def facts_unconfirmed(case: Case) -> bool:
    age = case.now - case.facts_confirmed_at
    return not case.facts_fresh or age > timedelta(seconds=case.rules.facts_valid_seconds)


def rate_limited(case: Case) -> bool:
    return (
        case.sent_to_address_today >= case.rules.per_address_a_day
        or case.sent_in_thread >= case.rules.per_thread
    )


def over_hourly_cap(case: Case) -> bool:
    return case.sent_this_hour >= case.rules.per_hour


def new_domain(case: Case) -> bool:
    young = case.now - case.thread[0].received_at < timedelta(hours=case.rules.new_conversation_hours)
    unknown = domains_in(case.thread, case.reply) - case.known_contacts
    return young and not case.approved_by_person and not all(_listed(domain, case) for domain in unknown)


def domain_not_allowlisted(case: Case) -> bool:
    trusted = _listed(domain_of(case.address), case) or case.address in case.known_contacts
    return not (trusted or case.approved_by_person)


FOR_DRAFTS: Sequence[Check] = (
    (Refusal.PAYMENT_LANGUAGE_BLOCKED, speaks_of_payment),
    (Refusal.THREAD_CHANGED, thread_changed),
)
FOR_SENDS: Sequence[Check] = (
    *FOR_DRAFTS,
    (Refusal.PAUSED, paused),
    (Refusal.INTENT_NOT_GRADUATED, not_graduated),
    (Refusal.SENDER_NOT_VERIFIED, sender_not_verified),
    (Refusal.NEEDS_READER, needs_reader),
    (Refusal.UNGROUNDED, not_grounded),
    (Refusal.FACTS_CHANGED, facts_unconfirmed),
    (Refusal.RATE_LIMITED, rate_limited),
    (Refusal.HOURLY_CAP, over_hourly_cap),
    (Refusal.NEW_DOMAIN, new_domain),
    (Refusal.DOMAIN_NOT_ALLOWLISTED, domain_not_allowlisted),
)
AN_APPROVAL_WAIVES = frozenset({Refusal.NEW_DOMAIN, Refusal.DOMAIN_NOT_ALLOWLISTED})


class Verdict(StrEnum):
    PASSED = "passed"
    REFUSED = "refused"
    RAISED = "raised"


def judge(case: Case, checks: Sequence[Check]) -> dict[Refusal, Verdict]:
    """Runs them all, so that the record also shows what else would have stopped the mail."""
    return {reason: _verdict(check, case) for reason, check in checks}


def first_refusal(verdicts: dict[Refusal, Verdict]) -> Refusal | None:
    return next((reason for reason, verdict in verdicts.items() if verdict is not Verdict.PASSED), None)


def refusals_in_text(reply: str) -> list[Refusal]:
    """The reasons that need nothing but the reply's own text."""
    return [Refusal.PAYMENT_LANGUAGE_BLOCKED] if has_payment_language(reply) else []


def domains_in(thread: Iterable[ThreadMessage], reply: str) -> set[str]:
    envelopes = [message.envelope for message in thread]
    senders = [envelope.customer.address for envelope in envelopes if envelope.customer]
    recipients = [address for envelope in envelopes for address in envelope.recipients]
    return {domain_of(address) for address in senders + recipients} | link_domains(reply)


def _listed(domain: str, case: Case) -> bool:
    ours = {domain_of(address) for address in case.company.addresses | case.company.groups}
    return _within(domain, case.rules.allowed_domains) or domain in ours


def _within(domain: str, listed: Collection[str]) -> bool:
    return any(domain == parent or domain.endswith(f".{parent}") for parent in listed)


def _verdict(check: Callable[[Case], bool], case: Case) -> Verdict:
    try:
        return Verdict.REFUSED if check(case) else Verdict.PASSED
    except Exception:  # A check that cannot tell must not let a mail out.
        return Verdict.RAISED
