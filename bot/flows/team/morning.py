"""Once each working day: what is still unanswered, and which machine mail was skipped."""

from datetime import datetime, timedelta
from itertools import count

from bot.flows.notices import News
from bot.flows.team.oncall import today
from core.hours import is_open_day
from core.settings.root import Settings
from storage.transaction import Transaction

_LISTED = 15


def say_good_morning(tx: Transaction, settings: Settings) -> None:
    company, day = settings.company, today(tx, settings)
    opens = datetime.combine(day, company.hours.opens, company.time_zone)
    started_at, once = tx.mailbox.started_at, f"morning:{day}"
    if not (started_at and started_at < opens <= tx.now and is_open_day(day, company.hours, company)):
        return
    if tx.notices.find_once(once):
        return
    days_back = next(n for n in count(1) if is_open_day(day - timedelta(days=n), company.hours, company))
    unanswered = [mail.id for mail in tx.mails.open()]
    skipped = [mail.id for mail in tx.mails.machine_mail_since(opens - timedelta(days=days_back))]
    tx.notices.announce(
        News.MORNING,
        once=once,
        unanswered=unanswered[:_LISTED],
        unanswered_total=len(unanswered),
        skipped=skipped[:_LISTED],
        skipped_total=len(skipped),
    )
