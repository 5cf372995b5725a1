"""Opening the database, and its two kinds of transaction."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlmodel import Session, select

from core.clock import Clock, utc_now
from storage.bells import Bell, Work
from storage.migrations import migrate
from storage.tables import Mailbox, Quota
from storage.transaction import Transaction
from storage.turns import Throttle, Turnstile

Turn = Callable[[], AbstractContextManager[Any]]


class DatabaseUnavailable(ValueError, OSError):
    """A wrong URL, or a server that is down for a moment. A process that meets this is started again."""


class Database:
    """One mailbox's view of the database. No transaction may span a network call."""

    def __init__(self, engine: Engine, mailbox: str, clock: Clock, beside: "Database | None" = None) -> None:
        self.engine = engine
        self.mailbox = mailbox
        self.clock = clock
        self.bells = {work: Bell() for work in Work}
        self._writer = engine.execution_options(writes=True)
        self._lock_row = select(Mailbox.address).where(Mailbox.address == mailbox).with_for_update()
        # Threads queue here, not in the database: SQLite would make them sleep and try again, and
        # PostgreSQL would keep a connection for each.
        self._read_turn: Turn = beside._read_turn if beside else Throttle().turn
        self._write_turn: Turn
        self._mailbox_turn: Turn
        if engine.dialect.name == "sqlite":
            self._reader = engine
            self._write_turn, self._mailbox_turn = (
                beside._write_turn if beside else Turnstile().turn,
                nullcontext,
            )
        else:
            self._reader = engine.execution_options(isolation_level="REPEATABLE READ")
            self._write_turn, self._mailbox_turn = self._read_turn, Turnstile().turn

    def for_mailbox(self, mailbox: str) -> "Database":
        """Another mailbox's view, on the same connections."""
        other = Database(self.engine, mailbox, self.clock, beside=self)
        other._prepare()
        return other

    def _prepare(self) -> None:
        with self.unlocked() as session:
            migrate(session.connection())
            if session.get(Mailbox, self.mailbox) is None:
                session.add_all([Mailbox(address=self.mailbox), Quota(mailbox=self.mailbox)])

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Sees the database as it was at one moment, and stores nothing."""
        with self._read_turn(), Session(self._reader, autoflush=False) as session:
            yield Transaction(session, self.mailbox, self.clock())

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Commits unless the block raises.

        A mailbox's writers take turns on its row, on either database. So a demotion and the start of a
        send never overlap, and no two sends count the same room under a cap.
        """
        with self._mailbox_turn(), self.unlocked() as session:
            session.connection().execute(self._lock_row).one()
            transaction = Transaction(session, self.mailbox, self.clock())
            yield transaction
            made = transaction.work_made()
        for work, times in made.items():
            self.bells[work].ring(times)

    @contextmanager
    def unlocked(self) -> Iterator[Session]:
        """For storage's own statements that need no turn on the mailbox, such as a claim."""
        with self._write_turn(), Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()


def open_database(url: str, mailbox: str = "", clock: Clock = utc_now) -> Database:
    """Connect, bring the schema up to date and register the mailbox."""
    database = Database(engine_for(url), mailbox, clock)
    try:
        database._prepare()
    except DatabaseError as error:
        raise DatabaseUnavailable(
            f"cannot open the database at {database.engine.url}: {error.orig}"
        ) from None
    return database


def open_databases(url: str, mailboxes: Sequence[str], clock: Clock = utc_now) -> list[Database]:
    first = open_database(url, mailboxes[0], clock)
    return [first, *map(first.for_mailbox, mailboxes[1:])]


def engine_for(url: str) -> Engine:
    try:
        parsed = make_url(url)
    except ArgumentError:
        raise ValueError("DATABASE_URL must look like postgresql://user:password@host/name") from None
    # Parameters hold mail text, which must stay out of errors and logs.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10, "max_overflow": 10}
    match parsed.get_backend_name():
        case "postgres" | "postgresql":
            return create_engine(parsed.set(drivername="postgresql+psycopg"), pool_pre_ping=True, **options)
        case "sqlite":
            # Each connection keeps a megabyte of statements, so the same few should do the work.
            engine = create_engine(parsed, connect_args={"timeout": 30}, pool_use_lifo=True, **options)
            event.listen(engine, "connect", _set_up_sqlite)
            event.listen(engine, "begin", _begin_sqlite)
            return engine
        case other:
            raise ValueError(f"DATABASE_URL names {other}; use PostgreSQL or SQLite")


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    # Each connection has a cache of its own, and the system caches the file already. So 256 kB, not 2 MB.
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON", "cache_size = -256"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )
