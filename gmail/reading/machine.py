"""Mail that nobody wrote to us. Headers and structure decide; words count only where several signs agree."""

from core.mail import Company, Envelope, Machine
from core.text import domain_of, fold, fold_space
from gmail.reading import machine_phrases as phrases
from gmail.reading.authentication import aligned
from gmail.reading.envelope import SHARED_GROUP_DOMAIN, named_groups
from gmail.reading.headers import Headers

_OPENING = 2_000  # Machines come to the point.
_LONGEST_AWAY_NOTE = 1_200
_STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}
_REPORT_TYPES = {
    "multipart/report",
    "message/feedback-report",
    "message/disposition-notification",
    "application/tlsrpt+gzip",
}
_BOUNCE_HEADERS = ("x-failed-recipients", "x-ms-exchange-message-is-ndr")
_AUTO_REPLY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-vacation")
_LIST_HEADERS = ("list-id", "list-unsubscribe", "list-post", "mailing-list", "x-mailing-list")


def machine_kind(
    headers: Headers, envelope: Envelope, company: Company, types: set[str], new_text: str
) -> Machine | None:
    """`types` are those of the mail's own MIME parts. What it quotes or encloses proves nothing."""
    signs = _Signs(headers, envelope, company, types, new_text)
    checks = (
        (Machine.BOUNCE, signs.bounce),
        (Machine.REPORT, signs.report),
        (Machine.AUTO_REPLY, signs.auto_reply),
        (Machine.LIST, signs.mailing),
        (Machine.NO_REPLY, signs.no_reply),
    )
    return next((kind for kind, check in checks if check()), None)


class _Signs:
    def __init__(
        self, headers: Headers, envelope: Envelope, company: Company, types: set[str], new_text: str
    ) -> None:
        self._headers, self._company, self._types = headers, company, types
        self._subject = fold(envelope.subject[:300])
        self._text = fold_space(fold(new_text[:_OPENING]))
        self._passed_on = bool(phrases.PASSED_ON.match(self._subject))
        self._via_group = self._came_through_a_company_group()
        source = "x-original-sender" if self._via_group and "x-original-sender" in headers else "from"
        # Servers write such senders as "MAILER-DAEMON" and "<>", which are no addresses.
        written = headers.text(source)[:300].lower()
        self._sender = next((m.address for m in headers.mailboxes(source) if m.address), "")
        self._user = (self._sender or written.rpartition("<")[2]).partition("@")[0].strip('<>" ')
        self._name = written.partition("@")[0]
        self._no_return = headers.first("return-path").lower() in ("<>", "<mailer-daemon>") or "<>" in written
        self._submitted = headers.first("auto-submitted").lower().partition(";")[0].partition("(")[0].strip()

    def bounce(self) -> bool:
        if phrases.DAEMON.fullmatch(self._user) or phrases.DAEMON_NAME.search(self._name):
            return not self._types & (_REPORT_TYPES - {"multipart/report"})
        if any(name in self._headers for name in _BOUNCE_HEADERS):
            return True
        if self._types & _STATUS_TYPES and ("multipart/report" in self._types or not self._passed_on):
            return True
        official = self._is_official() or self._submitted == "auto-generated" or self._is_no_reply_address()
        if phrases.BOUNCE_SUBJECT.search(self._subject) and not self._passed_on:
            return official or not self._has_own_business() or bool(self._submitted)
        if official or self._submitted:
            failed = phrases.FAILURE_SUBJECT.search(self._subject) and not self._passed_on
            return bool(phrases.SERVER_WORDS.search(self._text) or (failed and self._is_postmaster()))
        if self._passed_on or not phrases.FAILURE_SUBJECT.search(self._subject):
            return False
        return len(set(phrases.SERVER_WORDS.findall(self._text))) >= 2 and not self._has_own_business()

    def report(self) -> bool:
        if self._types & _REPORT_TYPES or "x-hmxmroriginalrecipient" in self._headers:
            return True
        if self._text.startswith("{") and phrases.NOTIFICATION_JSON.search(self._text):
            return True
        return bool(phrases.REPORT_SUBJECT.search(self._subject)) and not self._has_own_business()

    def auto_reply(self) -> bool:
        headers = self._headers
        marks = {headers.first(name).lower() for name in ("precedence", "x-precedence", "x-apple-action")}
        if self._submitted == "auto-replied" or marks & {"auto_reply", "auto-reply", "vacation"}:
            return True
        if any(name in headers and headers.first(name).lower() != "no" for name in _AUTO_REPLY_HEADERS):
            return True
        if not self._passed_on and phrases.AUTO_REPLY_SUBJECT.search(self._subject):
            # "Afwezig: graag later bezorgen" is a customer's subject.
            return not (phrases.AWAY_SUBJECT.match(self._subject) and self._asks_something())
        return self._reads_as_away_note()

    def mailing(self) -> bool:
        if self._via_group:
            return False
        bulk = self._headers.first("precedence").lower() in ("bulk", "list", "junk")
        return bulk or any(name in self._headers for name in _LIST_HEADERS)

    def no_reply(self) -> bool:
        automatic = self._submitted not in ("", "no") or self._no_return or self._is_no_reply_address()
        return automatic and not self._relays_a_person()

    def _reads_as_away_note(self) -> bool:
        text = self._text[:_LONGEST_AWAY_NOTE]
        if "auto" in text and phrases.SAYS_AUTOMATIC.search(text[:400]):
            return not ("?" in text or self._relays_a_person())
        if not phrases.AWAY.search(text) or self._has_own_business():
            return False
        stock = sum(
            bool(kind.search(text))
            for kind in (phrases.UNREAD, phrases.STAND_IN, phrases.LATER, phrases.BACK)
        )
        titled = not self._passed_on and bool(phrases.AWAY_SUBJECT.search(self._subject))
        return stock + titled + ("x-auto-response-suppress" in self._headers) + self._no_return >= 1

    def _has_own_business(self) -> bool:
        return bool(phrases.OWN_BUSINESS.search(self._text))

    def _asks_something(self) -> bool:
        return self._has_own_business() and not phrases.STAND_IN.search(self._text)

    def _is_postmaster(self) -> bool:
        return bool(phrases.POSTMASTER.fullmatch(self._user))

    def _is_official(self) -> bool:
        return self._no_return or self._is_postmaster() or bool(phrases.SYSTEM_NAME.search(self._name))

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
        """Unlisted groups count too if they may be the company's: their list headers would silence everyone."""
        groups = named_groups(self._headers)
        if not groups or groups & self._company.groups:
            return bool(groups)
        if "x-google-group-id" not in self._headers:
            return False
        domains = {domain_of(group) for group in groups} - {SHARED_GROUP_DOMAIN}
        ours = {domain_of(address) for address in self._company.addresses | self._company.groups}
        return bool(domains & ours if ours else domains)
