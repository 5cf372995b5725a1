from functools import cache

from sqlalchemy import Executable, Float, bindparam, case, update
from sqlmodel import col

from storage.database import Database
from storage.parameters import BOX
from storage.tables import Quota


def book(database: Database, now: float, seconds: float) -> float:
    """Add to the debt that bot and gateway share. Returns the time at which all of it is paid off."""
    values = {"box": database.mailbox, "now": now, "seconds": seconds}
    with database.unlocked() as session:
        return float(session.connection().execute(_booking(), values).scalar_one())


@cache
def _booking() -> Executable:
    now, seconds = bindparam("now", type_=Float), bindparam("seconds", type_=Float)
    start = case((col(Quota.spent_until) > now, Quota.spent_until), else_=now)
    booking = update(Quota).where(col(Quota.mailbox) == BOX).values(spent_until=start + seconds)
    return booking.returning(col(Quota.spent_until))
