"""Mail that nobody wrote to us. Headers and structure decide; words count only where several signs agree."""

import re
from collections.abc import Sequence

from core.letter import strip_courtesies
from core.mail import Company, Envelope, Machine
from core.text import domain_of, fold, fold_space
from gmail.reading import machine_phrases as phrases
from gmail.reading.authentication import aligned
from gmail.reading.envelope import SHARED_GROUP_DOMAIN, named_groups
from gmail.reading.headers import Headers
from gmail.reading.mime import Content

_OPENING = 2_000  # Machines come to the point.
_LONGEST_AWAY_NOTE = 1_200
_STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}
_REPORT_TYPES = {
    "message/feedback-report",
    "message/disposition-notification",
    "application/tlsrpt+gzip",
}
_POSTMASTERS = ("postmaster", "post_master", "post-master")
# Not the dots and commas inside dates and abbreviations.
_CLAUSE_END = re.compile(r"(?<=[a-z]{3}[.!]|\d{3}[.!]) (?=[a-z])|, (?=(?:[a-z]+ ){2})")
_PORTAL = re.compile(r"(?<=[a-z] )(?:Mijn|My) (?=[A-Z])")  # "Mijn Omgeving" is nobody's own.
_BARE_NAME = re.compile(r"\n(?:(?:[A-Z][\w.'-]{0,20}|van|de|der|den|ter) ?){1,5}(?<![.!])\Z")
_BOUNCE_HEADERS = ("x-failed-recipients", "x-ms-exchange-message-is-ndr")
_AUTO_REPLY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-vacation")
_LIST_HEADERS = ("list-id", "list-unsubscribe", "list-post", "mailing-list", "x-mailing-list")


def machine_kind(
    headers: Headers, envelope: Envelope, company: Company, content: Content, new_text: str
) -> Machine | None:
    """What a person quotes or encloses proves nothing, so `new_text` is what is weighed."""
    signs = _Signs(headers, envelope, company, content, new_text)
    checks = (
        (Machine.BOUNCE, signs.bounce),
        (Machine.REPORT, signs.report),
        (Machine.AUTO_REPLY, signs.auto_reply),
        (Machine.LIST, signs.mailing),
        (Machine.NO_REPLY, signs.no_reply),
    )
    return next((kind for kind, check in checks if check()), None)


def _opening_of(text: str) -> str:
    return fold_space(fold(_PORTAL.sub("", text[:_OPENING])))


def _other_clauses(text: str, usual: Sequence[re.Pattern[str]]) -> int:
    return sum(not any(kind.search(clause) for kind in usual) for clause in _CLAUSE_END.split(text))


class _Signs:
    def __init__(
        self, headers: Headers, envelope: Envelope, company: Company, content: Content, new_text: str
    ) -> None:
        self._headers, self._company = headers, company
        self._types, self._texts = content.types, content.texts
        self._subject = fold(envelope.subject[:300])
        self._new_text = new_text
        self._is_report = headers.first("content-type").lower().startswith("multipart/report")
        self._text = _opening_of(new_text)
        self._passed_on = bool(phrases.PASSED_ON.match(self._subject))
        self._via_group = self._came_through_a_company_group()
        source = "x-original-sender" if self._via_group and "x-original-sender" in headers else "from"
        # Servers write such senders as "MAILER-DAEMON" and "<>", which are no addresses.
        written = headers.text(source)[:300].lower()
        self._sender = next((m.address for m in headers.mailboxes(source) if m.address), "")
        self._user = (self._sender or written.rpartition("<")[2]).partition("@")[0].strip('<>" ')
        self._name = written.partition("@")[0]
        self._no_return = headers.first("return-path").lower() in ("<>", "<mailer-daemon>") or "<>" in written
        submitted = headers.first("auto-submitted").lower().partition(";")[0].partition("(")[0].strip()
        self._submitted = "" if submitted == "no" else submitted

    def bounce(self) -> bool:
        if phrases.DAEMON.fullmatch(self._user) or phrases.DAEMON_NAME.search(self._name):
            return not self._types & _REPORT_TYPES
        if any(name in self._headers for name in _BOUNCE_HEADERS):
            return True
        if self._types & _STATUS_TYPES and (self._is_report or not self._passed_on):
            return True
        if self._types & _REPORT_TYPES:
            return False
        titled = not self._passed_on and bool(phrases.BOUNCE_SUBJECT.search(self._subject))
        failed = titled or (not self._passed_on and bool(phrases.FAILURE_SUBJECT.search(self._subject)))
        if self._is_server():
            return failed or bool(phrases.SERVER_WORDS.search(self._with_history()))
        if self._submitted or self._is_no_reply_address():
            return titled or bool(phrases.SERVER_WORDS.search(self._text) and not self._relays_a_person())
        if not failed or self._is_personal(self._text):
            return False
        return len(set(phrases.SERVER_WORDS.findall(self._text))) >= (1 if titled else 2)

    def report(self) -> bool:
        if self._is_report or self._types & _REPORT_TYPES or "x-hmxmroriginalrecipient" in self._headers:
            return True
        if self._text.startswith("{") and phrases.NOTIFICATION_JSON.search(self._text):
            return True
        if phrases.RECEIPT_SUBJECT.match(self._subject):
            return bool(phrases.RECEIPT.match(self._with_history()))
        return bool(phrases.REPORT_SUBJECT.match(self._subject)) and not self._is_personal(self._text)

    def auto_reply(self) -> bool:
        headers = self._headers
        marks = {headers.first(name).lower() for name in ("precedence", "x-precedence", "x-apple-action")}
        if self._submitted == "auto-replied" or marks & {"auto_reply", "auto-reply", "vacation"}:
            return True
        if any(name in headers and headers.first(name).lower() != "no" for name in _AUTO_REPLY_HEADERS):
            return True
        by_words = (self._says_it_is_automatic, self._reads_as_away_note, self._only_confirms_receipt)
        return self._is_titled_automatic() or any(check() for check in by_words)

    def mailing(self) -> bool:
        if self._via_group:
            return False
        bulk = self._headers.first("precedence").lower() in ("bulk", "list", "junk")
        return bulk or any(name in self._headers for name in _LIST_HEADERS) or self._ends_as_a_mailing()

    def no_reply(self) -> bool:
        if self._user in _POSTMASTERS and not self._is_personal(self._text):
            return True
        automatic = self._submitted or self._no_return or self._is_no_reply_address()
        says_so = phrases.TAKES_NO_REPLIES.search(self._text) and not (
            self._is_personal(self._text) or phrases.CHASES.search(self._text)
        )
        return bool(automatic or says_so) and not self._relays_a_person()

    def _is_titled_automatic(self) -> bool:
        if self._passed_on:
            return False
        if phrases.AUTO_REPLY_PREFIX.search(self._subject):
            return True
        # A customer may choose these too: "Afwezig: graag later bezorgen", "Auto: onderhoud".
        answers = "in-reply-to" in self._headers and phrases.AWAY_PREFIX.match(self._subject)
        titled = answers or phrases.AUTO_REPLY_TITLE.search(self._subject)
        return bool(titled) and not phrases.OWN_BUSINESS.search(self._text)

    def _says_it_is_automatic(self) -> bool:
        said = phrases.SAYS_AUTOMATIC.search(self._text) if "auto" in self._text else None
        if said is None or self._relays_a_person():
            return False
        # Someone who pastes such a mail writes a line of their own above or below it.
        return not (self._is_personal(self._text[: said.start()]) or phrases.OWN_BUSINESS.search(self._text))

    def _reads_as_away_note(self) -> bool:
        """Being away is not enough. It takes a responder's stock phrases, and next to nothing else."""
        text = self._text
        if len(text) > _LONGEST_AWAY_NOTE or not phrases.AWAY.search(text):
            return False
        text = self._own_words()
        if phrases.OWN_BUSINESS.search(text) or phrases.PAST.search(text):
            return False
        titled = phrases.AWAY_SUBJECT.match(self._subject) and phrases.PERIOD.search(text)
        signs = sum(bool(kind.search(text)) for kind in phrases.STOCK_PHRASES)
        signs += bool(titled) + ("x-auto-response-suppress" in self._headers) + self._no_return
        usual = (phrases.AWAY, phrases.FILLER, *phrases.STOCK_PHRASES)
        return signs > _other_clauses(text, usual)

    def _only_confirms_receipt(self) -> bool:
        """A help desk's ticket number, or a spam filter's test."""
        text = self._text
        if len(text) > _LONGEST_AWAY_NOTE:
            return False
        if phrases.RECEIVED.search(text) and phrases.TICKET.search(f"{self._subject} {text}"):
            usual = (phrases.RECEIVED, phrases.TICKET, phrases.WILL_ANSWER, phrases.FILLER)
            stock = not (phrases.CHASES.search(text) or _other_clauses(self._own_words(), usual))
        else:
            stock = "http" in text and bool(phrases.CHALLENGE.search(text))
        return stock and not phrases.OWN_BUSINESS.search(text)

    def _ends_as_a_mailing(self) -> bool:
        """Someone who pastes a newsletter, or answers one, writes a line of their own above it."""
        footer = _opening_of(self._new_text[-_OPENING:]) if self._new_text[_OPENING:] else self._text
        if not (phrases.UNSUBSCRIBE.search(footer) and phrases.WHY_YOU_GET_THIS.search(footer)):
            return False
        answers = self._passed_on or "in-reply-to" in self._headers
        return not (answers or self._is_personal(self._text) or self._relays_a_person())

    def _own_words(self) -> str:
        return _opening_of(_BARE_NAME.sub("", strip_courtesies(self._new_text[:_OPENING])))

    def _with_history(self) -> str:
        """A machine's summary of our mail can look like the start of a quote."""
        return _opening_of("\n".join(self._texts))

    @staticmethod
    def _is_personal(text: str) -> bool:
        return bool(phrases.FIRST_PERSON.search(text) or phrases.OWN_BUSINESS.search(text))

    def _is_server(self) -> bool:
        return self._no_return or self._user in _POSTMASTERS or bool(phrases.SYSTEM_NAME.search(self._name))

    def _is_no_reply_address(self) -> bool:
        return bool(phrases.NO_REPLY.search(self._user))

    def _relays_a_person(self) -> bool:
        """A contact form that the company has not listed: better a card too many than a customer lost."""
        visitor = self._headers.sole_mailbox("reply-to")
        if visitor is None or aligned(domain_of(visitor.address), domain_of(self._sender)):
            return False
        user = visitor.address.partition("@")[0]
        return not (phrases.NO_REPLY.search(user) or phrases.ROLE.search(user) or self._no_return)

    def _came_through_a_company_group(self) -> bool:
        """An unlisted group that may be ours counts too: its list headers would silence every customer."""
        groups = named_groups(self._headers)
        if not groups or groups & self._company.groups:
            return bool(groups)
        if "x-google-group-id" not in self._headers:
            return False
        domains = {domain_of(group) for group in groups} - {SHARED_GROUP_DOMAIN}
        ours = {domain_of(address) for address in self._company.addresses | self._company.groups}
        return bool(domains & ours if ours else domains)
