"""Once a week, when its first working day begins: the figures of the week before."""

from datetime import datetime, time, timedelta

from bot.flows.desk import Desk
from bot.flows.notices import News
from bot.flows.reports.ledger import update_tallies
from bot.flows.today import today
from core.hours import after_open_time


def report_the_week(desk: Desk) -> None:
    company = desk.settings.company
    with desk.database.read() as tx:
        day, started_at = today(tx, desk.settings), tx.mailbox.started_at
        monday = day - timedelta(days=day.weekday())
        begins, once = datetime.combine(monday, time(), company.time_zone), f"weekly:{monday}"
        due = after_open_time(begins, timedelta(), company.hours, company)
        if not (started_at and started_at < begins and due <= tx.now) or tx.notices.find_once(once):
            return
    update_tallies(desk.database, desk.settings)
    with desk.database.write() as tx:
        tx.notices.announce(News.WEEKLY, once=once, monday=str(monday - timedelta(weeks=1)))
