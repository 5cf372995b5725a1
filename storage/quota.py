from sqlalchemy import case, update
from sqlmodel import col

from storage.database import Database
from storage.tables import Quota


def book(database: Database, now: float, seconds: float) -> float:
    """Add to the debt that bot and gateway share. Returns the time at which all of it is paid off."""
    start = case((col(Quota.spent_until) > now, Quota.spent_until), else_=now)
    booking = update(Quota).where(col(Quota.mailbox) == database.mailbox).values(spent_until=start + seconds)
    with database.unlocked() as session:
        return float(session.connection().execute(booking.returning(col(Quota.spent_until))).scalar_one())
