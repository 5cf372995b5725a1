"""Opening the database, and its two kinds of transaction."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlmodel import Session

from core.clock import Clock, utc_now
from storage.migrations import migrate
from storage.tables import Mailbox, Quota
from storage.transaction import Bells, Transaction


class Database:
    """One mailbox's view of the database. No transaction may span a network call."""

    def __init__(self, engine: Engine, mailbox: str, clock: Clock) -> None:
        self.engine = engine
        self.mailbox = mailbox
        self.clock = clock
        self.bells = Bells()
        self._writer = engine.execution_options(writes=True)
        # SQLite makes a second writer sleep and try again; a lock hands over at once.
        self._turn: AbstractContextManager[Any] = (
            threading.Lock() if engine.dialect.name == "sqlite" else nullcontext()
        )

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Stores nothing."""
        with Session(self.engine, autoflush=False) as session:
            yield Transaction(session, self.mailbox, self.clock())

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Commits unless the block raises.

        A mailbox's writers take turns on its row, on either database. So a demotion and the start of a
        send never overlap, and no two sends count the same room under a cap.
        """
        with self.unlocked() as session:
            mailbox = session.get_one(Mailbox, self.mailbox, with_for_update=True)
            transaction = Transaction(session, mailbox.address, self.clock())
            yield transaction
            bells = transaction.bells_to_ring(self.bells)
        for bell in bells:
            bell.release()

    @contextmanager
    def unlocked(self) -> Iterator[Session]:
        """For storage's own statements that need no turn on the mailbox, such as a claim."""
        with self._turn, Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()


def open_database(url: str, mailbox: str = "", clock: Clock = utc_now) -> Database:
    """Connect, bring the schema up to date and register the mailbox."""
    database = Database(_engine(url), mailbox, clock)
    try:
        with database.unlocked() as session:
            migrate(session.connection())
            if session.get(Mailbox, mailbox) is None:
                session.add_all([Mailbox(address=mailbox), Quota(mailbox=mailbox)])
    except OperationalError as error:
        raise ValueError(f"cannot open the database at {database.engine.url}: {error.orig}") from None
    return database


def _engine(url: str) -> Engine:
    try:
        parsed = make_url(url)
    except ArgumentError:
        raise ValueError("DATABASE_URL must look like postgresql://user:password@host/name") from None
    # Parameters hold mail text, which must stay out of errors and logs.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10, "max_overflow": 80}
    match parsed.get_backend_name():
        case "postgres" | "postgresql":
            return create_engine(parsed.set(drivername="postgresql+psycopg"), pool_pre_ping=True, **options)
        case "sqlite":
            engine = create_engine(parsed, connect_args={"timeout": 30}, **options)
            event.listen(engine, "connect", _set_up_sqlite)
            event.listen(engine, "begin", _begin_sqlite)
            return engine
        case other:
            raise ValueError(f"DATABASE_URL names {other}; use PostgreSQL or SQLite")


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )
