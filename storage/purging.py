"""Deleted rows linger in a database's files, until those are written anew."""

import sqlite3
import time
from contextlib import closing

import structlog
from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError
from sqlmodel import SQLModel

from storage.database import Database
from storage.privacy import is_prose

log = structlog.get_logger()

# Writers queue behind us while we wait for a reader, so we would rather come back later.
_PATIENCE_SECONDS = 2
_OLDER_TRANSACTIONS = text("""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
      AND greatest(age(backend_xmin), age(backend_xid)) > age(CAST(:now AS xid))
""")


def purge(database: Database) -> bool:
    """False if the database is too busy, or the disk too full, for now."""
    engine = database.engine
    try:
        return _purge_sqlite(engine) if engine.dialect.name == "sqlite" else _purge_postgresql(engine)
    except (OperationalError, sqlite3.OperationalError) as error:
        log.warning("purge.postponed", exc_info=error)
        return False


def _purge_sqlite(engine: Engine) -> bool:
    """`secure_delete` misses the copies that a page keeps of rows which moved to another page."""
    with closing(sqlite3.connect(engine.url.database or "", _PATIENCE_SECONDS)) as connection:

        def empty_the_log() -> bool:
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy

        if not empty_the_log():
            return False
        with connection:  # The index only marks the words of a deleted passage.
            connection.execute("INSERT INTO knowledge_index (knowledge_index) VALUES ('rebuild')")
        connection.execute("VACUUM")
        return empty_the_log()


def _purge_postgresql(engine: Engine) -> bool:
    """The planner's statistics hold samples of a column's values, so they are gathered again too."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if not _wait_for_older_transactions(connection):
            return False
        connection.detach()  # It does not return to the pool with our time-out.
        connection.exec_driver_sql(f"SET lock_timeout = '{_PATIENCE_SECONDS}s'")
        tables = SQLModel.metadata.tables
        with_text = [name for name, table in tables.items() if any(map(is_prose, table.columns))]
        for name in (*with_text, "knowledge_index"):
            connection.exec_driver_sql(f'VACUUM (FULL, ANALYZE) "{name}"')
    return True


def _wait_for_older_transactions(connection: Connection) -> bool:
    """A vacuum keeps the deleted rows that one of them could still see."""
    now = connection.scalar(text("SELECT pg_current_xact_id()::xid::text"))
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while connection.scalar(_OLDER_TRANSACTIONS, {"now": now}):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
