"""Placeholders for the statements that are built once, because building one takes longer than running it."""

from datetime import datetime

from sqlalchemy import BindParameter, bindparam, inspect

from storage.tables import Turn


def moment(name: str) -> BindParameter[datetime]:
    return bindparam(name, type_=inspect(Turn, raiseerr=True).c.next_at.type)


BOX: BindParameter[str] = bindparam("box")
NOW = moment("now")
