"""Mail that waits for a person."""

from datetime import date, timedelta

from bot.flows.denied import Denied
from bot.flows.mail.routing import close
from bot.flows.notices import News
from bot.flows.tasks.stopping import brake
from bot.flows.team.oncall import is_away
from bot.rules import Topic
from core.hours import after_open_time
from core.intents import Route
from core.keywords import words
from core.ladder import Fate
from core.settings.root import Settings
from core.tasks import Refusal
from storage.tables import CardKind, Mail
from storage.transaction import Transaction

_LEGAL = {"legal", "juridisch", "jurist", "recht"}
_FINANCE = {"finance", "financien", "financieel", "boekhouding", "facturen", "invoices"}
_SKILLS: dict[str, set[str]] = {
    Topic.LEGAL: _LEGAL,
    Topic.PRIVACY: _LEGAL | {"privacy", "avg", "gdpr"},
    Topic.PRESS: {"press", "pers", "media", "pr"},
    Topic.BANK_DETAILS: _FINANCE,
    Topic.REFUND: _FINANCE,
    Topic.COMPLAINT: {"complaints", "klachten"},
    Refusal.PAYMENT_LANGUAGE_BLOCKED: _FINANCE,
    Route.INVOICES: _FINANCE,
}


def best_person(mail: Mail, day: date, settings: Settings) -> str | None:
    """The first colleague who is in, and whose skills fit the reason or the intent."""
    intent = settings.intents.get(mail.intent or "")
    wanted = _SKILLS.get(mail.handover or "") or _SKILLS.get(intent.route if intent else "", set())
    for person in settings.team:
        if wanted & set(words(" ".join(person.skills))) and not is_away(person.slack_id, day, settings):
            return person.slack_id
    return None


def claim(tx: Transaction, mail_id: int, by: str) -> None:
    mail = _open_mail(tx, mail_id)
    if mail.claimed_by not in (None, by):
        raise Denied("already_claimed", user=mail.claimed_by)
    if mail.claimed_by is None:
        mail.claimed_by = by
        tx.audit.record(by, "mail.claimed", mail_id=mail.id)
        brake(tx, mail, by)
        tx.outbox.refresh(CardKind.MAIL, mail.id)


def release(tx: Transaction, mail_id: int, by: str) -> None:
    mail = _open_mail(tx, mail_id)
    if mail.claimed_by:
        mail.claimed_by = None
        tx.audit.record(by, "mail.released", mail_id=mail.id)
        tx.outbox.refresh(CardKind.MAIL, mail.id)


def close_by_hand(tx: Transaction, mail_id: int, by: str) -> None:
    """No reply is needed. So a draft that stood ready for it was a wrong one."""
    mail = _open_mail(tx, mail_id)
    brake(tx, mail, by)
    close(tx, mail, by=by, fate=Fate.DISCARDED)


def remind_overdue(tx: Transaction, settings: Settings) -> None:
    patience, company = timedelta(hours=settings.handovers.remind_after_hours), settings.company
    overdue = [
        mail
        for mail in tx.mails.handed_over_before(tx.now - patience)
        if after_open_time(mail.handed_over_at or tx.now, patience, company.hours, company) <= tx.now
    ]
    for mail in overdue:
        mail.reminded_at = tx.now
    if overdue:
        tx.notices.announce(News.OVERDUE, mails=[mail.id for mail in overdue])


def _open_mail(tx: Transaction, mail_id: int) -> Mail:
    mail = tx.mails.find(mail_id)
    if mail is None or mail.closed_at:
        raise Denied("mail_closed")
    return mail
