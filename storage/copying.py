"""Copying the whole database, with all its mailboxes: a backup, a restore, or a move to PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, NullPool, Table, create_engine, func, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from storage.database import engine_for
from storage.migrations import alembic_config, migrate

_BATCH = 1000

Counts = dict[str, int]  # Rows, by table.


def back_up(url: str, file: Path) -> Counts:
    """Fill the empty `file` with an SQLite copy of one moment. The service can go on meanwhile."""
    with _connected(engine_for(url)) as source, _connected(_file_engine(file)) as target:
        if source.dialect.name == "postgresql":
            source.execution_options(isolation_level="REPEATABLE READ")
        _bring_up_to_date(source)
        target.exec_driver_sql("BEGIN")
        counts = _copy(source, target)
        target.commit()
        return counts


def load(file: Path, url: str, *, paused_by: str | None = None) -> Counts:
    """Copy an SQLite file that nobody uses into an empty database: all of it, or nothing."""
    with _connected(_file_engine(file)) as source, _connected(engine_for(url)) as target:
        _take_for_ourselves(source, file)
        _bring_up_to_date(source)
        counts = _copy(source, target.execution_options(writes=True))
        if paused_by:
            target.execute(SQLModel.metadata.tables["mailbox"].update().values(paused_by=paused_by))
        target.commit()
        return counts


def _file_engine(file: Path) -> Engine:
    """Leaves the journal mode alone, so that a backup stays a single file."""
    return create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": 0, "isolation_level": None},
        poolclass=NullPool,
        hide_parameters=True,
    )


@contextmanager
def _connected(engine: Engine) -> Iterator[Connection]:
    """What is not committed is rolled back."""
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]  # Further lines may quote a row.
        raise ValueError(f"nothing was copied: {cause}") from None
    finally:
        engine.dispose()


def _take_for_ourselves(source: Connection, file: Path) -> None:
    """In WAL mode, even an idle connection of another process stands in the way of this lock."""
    try:
        source.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        source.exec_driver_sql("BEGIN EXCLUSIVE")
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise ValueError(f"{file} is in use; stop Proeftijd first") from None
        raise


def _bring_up_to_date(source: Connection) -> None:
    """Never committed: the source stays at its own version."""
    version = MigrationContext.configure(source).get_current_revision()
    known = [step.revision for step in ScriptDirectory.from_config(alembic_config(source)).walk_revisions()]
    if version is None:
        raise ValueError("the source holds no Proeftijd database")
    if version not in known:
        raise ValueError("the source is from a newer Proeftijd; upgrade this one first")
    if version != known[0]:
        migrate(source)


def _copy(source: Connection, target: Connection) -> Counts:
    """The full-text index is no table of ours: its triggers fill it as the passages come in."""
    _make_ready(target)
    counts = {}
    for table in _in_order():
        if _count(target, table):  # Triggers on an earlier table got here first.
            target.execute(table.delete())
        rows = source.execute(select(table), execution_options={"yield_per": _BATCH})
        for batch in rows.mappings().partitions(_BATCH):
            target.execute(table.insert(), [dict(row) for row in batch])
        counts[table.name] = _count(source, table)
        if (arrived := _count(target, table)) != counts[table.name]:
            raise ValueError(f"nothing was copied: {table.name} has {counts[table.name]} rows, not {arrived}")
        if target.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(f'"{table.name}"', serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
    return counts


def _in_order() -> list[Table]:
    """What is referred to comes first. The rest follows, and with it the tables that triggers fill."""
    tables = SQLModel.metadata.sorted_tables
    referred_to = {link.column.table for table in tables for link in table.foreign_keys}
    return sorted(tables, key=lambda table: table not in referred_to)


def _make_ready(target: Connection) -> None:
    """Any command that opens a database registers its mailboxes. That alone leaves it empty."""
    names, tables = inspect(target).get_table_names(), SQLModel.metadata.tables
    if names and "audit" not in names:
        raise ValueError("the target holds tables of another program; give Proeftijd a database of its own")
    migrate(target)
    target.execute(tables["quota"].delete())
    target.execute(tables["mailbox"].delete().where(tables["mailbox"].c.started_at.is_(None)))
    if filled := [name for name, table in tables.items() if _count(target, table)]:
        raise ValueError(
            f"the target is not empty: it has rows in {', '.join(filled)}; "
            "use a new database, or move the SQLite file out of the folder"
        )


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
