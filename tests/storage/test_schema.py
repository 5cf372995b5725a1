from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from storage.database import engine_for, open_database
from storage.migrations import alembic_config
from storage.tables import Mail, MailText, Task


def test_migrating_gives_the_schema_that_the_tables_describe(database):
    def described(name, kind, _):
        return kind != "table" or name in SQLModel.metadata.tables

    with database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": described})
        assert compare_metadata(context, SQLModel.metadata) == []


def test_processes_that_start_together_both_open_a_new_database(database_url):
    script = f"from storage.database import open_database; open_database({database_url!r}, 'a@b.example')"
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert list(pool.map(exec, [script, script])) == [None, None]


@pytest.mark.parametrize("statement", ["UPDATE audit SET actor = 'someone else'", "DELETE FROM audit"])
def test_the_audit_trail_is_append_only(database, statement):
    with database.write() as tx:
        tx.audit.record("U1", "paused")
    with pytest.raises(DBAPIError, match="append-only"), database.unlocked() as session:
        session.connection().execute(text(statement))


def test_any_text_can_be_stored(database):
    with database.write() as tx:
        tx.mails.enqueue([("m", "t")])
        [mail] = tx.mails.in_thread("t")
        tx.mails.store_text(MailText(mail_id=mail.id, body="a\0b\ud800c"))
    with database.read() as tx:
        assert tx.mails.text(mail.id).body == "ab?c"


def test_a_mailbox_sees_no_rows_of_another(database, database_url):
    with database.write() as tx:
        tx.mails.enqueue([("m", "t")])
    other = open_database(database_url, "other@winkel.example")
    with other.read() as tx:
        assert (tx.mails.in_thread("t"), tx.mails.find(1)) == ([], None)
    other.close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("nonsense", "must look like"),
        ("mysql://u:secret@h/d", "names mysql"),
        ("sqlite:////no/such/dir/x", "open"),
    ],
)
def test_a_bad_url_names_its_cause_and_not_its_password(url, cause):
    with pytest.raises(ValueError, match=cause) as error:
        open_database(url)
    assert "secret" not in str(error.value)


def test_a_mail_that_a_person_had_stepped_in_on_is_braked_after_the_upgrade(database_url, clock):
    engine = engine_for(database_url)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0005")
        tables = MetaData()
        tables.reflect(connection, only=["mail", "task"])
        for number, row in enumerate([{}, {"claimed_by": "U1"}, {"decided_by": "person"}, {}], start=1):
            mail = Mail(
                mailbox="a@b.example", gmail_id=str(number), thread_id="t", received_at=clock(), **row
            )
            connection.execute(tables.tables["mail"].insert(), mail.model_dump(exclude={"id", "braked"}))
        stopped = Task(action="send", mail_id=4, state_since=clock(), reason="cancelled_by_person")
        connection.execute(tables.tables["task"].insert(), stopped.model_dump(exclude={"id"}, warnings=False))
    engine.dispose()
    database = open_database(database_url, "a@b.example")
    with database.read() as tx:
        assert [mail.braked for mail in tx.mails.in_thread("t")] == [False, True, True, True]
    database.close()
