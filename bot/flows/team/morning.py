"""Once each working day: what is still unanswered, and which machine mail was skipped."""

from datetime import date, datetime, timedelta
from itertools import count
from typing import Any

from bot.flows.notices import News
from bot.flows.today import today
from core.hours import is_open_day
from core.settings.company import CompanySettings
from core.settings.root import Settings
from storage.transaction import Transaction

_LISTED = 15


def say_good_morning(tx: Transaction, settings: Settings) -> None:
    company, day = settings.company, today(tx, settings)
    started_at, once = tx.mailbox.started_at, f"morning:{day}"
    is_due = started_at and started_at < _opening(day, company) <= tx.now
    if is_due and is_open_day(day, company.hours, company) and not tx.notices.find_once(once):
        tx.notices.announce(News.MORNING, once=once, **morning_news(tx, settings))


def morning_news(tx: Transaction, settings: Settings) -> dict[str, Any]:
    company, day = settings.company, today(tx, settings)
    earlier = (day - timedelta(days=days) for days in count(1))
    last_open = next(one for one in earlier if is_open_day(one, company.hours, company))
    unanswered = [mail.id for mail in tx.mails.open()]
    skipped = [mail.id for mail in tx.mails.machine_mail_since(_opening(last_open, company))]
    return {
        "unanswered": unanswered[:_LISTED],
        "unanswered_total": len(unanswered),
        "skipped": skipped[:_LISTED],
        "skipped_total": len(skipped),
    }


def _opening(day: date, company: CompanySettings) -> datetime:
    return datetime.combine(day, company.hours.opens, company.time_zone)
