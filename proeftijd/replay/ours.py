"""Which addresses and which signature are the company's, as far as the settings do not say."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.drafting.frame import has_closing
from core.mail import Company, UnreadableMail
from core.text import domain_of
from gmail.reading import read_mail
from proeftijd.replay.entry import Entry, Label

_SIGNATURES_READ = 40
_FEWEST_SIGNED = 3


def main_address(entries: Sequence[Entry]) -> str:
    """Who sends the sent mail; else where mail is delivered; else who corresponds with most others."""
    for addresses in (_senders_of_sent(entries), Counter(e.delivered_to for e in entries if e.delivered_to)):
        if addresses:
            return addresses.most_common(1)[0][0]
    contacts: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        for recipient in entry.recipients if entry.sender else ():
            contacts[entry.sender].add(recipient)
            contacts[recipient].add(entry.sender)
    received = Counter(to for entry in entries for to in entry.recipients)
    asked = Counter(to for entry in entries if not entry.references for to in entry.recipients)
    return max(contacts, key=lambda one: (len(contacts[one]), asked[one], received[one]), default="")


def company_of(entries: Sequence[Entry], address: str, known: Company) -> Company:
    addresses = {address, *known.addresses, *_senders_of_sent(entries)} - {""}
    domains = set(map(domain_of, addresses))
    groups = known.groups | {group for e in entries for group in e.groups if domain_of(group) in domains}
    inboxes = addresses | groups
    # Without labels, a colleague shows by writing from our domain a mail that was not for us.
    colleagues = {
        entry.sender
        for entry in entries
        if domain_of(entry.sender) in domains and entry.references and entry.recipients
        if not (entry.labels or entry.delivered_to) and inboxes.isdisjoint(entry.recipients)
    }
    return replace(known, addresses=frozenset((addresses | colleagues) - groups), groups=groups)


def usual_signature(sent: Sequence[Entry], company: Company) -> str:
    """What most often stands under the closing of the latest mails. It must not count as an edit."""
    endings: Counter[str] = Counter()
    for entry in sent[-_SIGNATURES_READ:]:
        with suppress(UnreadableMail):
            letter, _, ending = read_mail(entry.place.read(), company).new_text.rpartition("\n\n")
            endings[ending] += has_closing(letter.rpartition("\n\n")[2]) and not ending.lower().startswith(
                ("ps", "p.s")
            )
    return next((ending for ending, count in endings.most_common(1) if count >= _FEWEST_SIGNED), "")


def _senders_of_sent(entries: Sequence[Entry]) -> Counter[str]:
    return Counter(e.sender for e in entries if e.sender and Label.SENT in e.labels and not e.groups)
