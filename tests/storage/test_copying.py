import sqlite3
from contextlib import closing
from datetime import date

import pytest
from alembic import command
from sqlalchemy import create_engine, inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

from storage import copying
from storage.database import open_database
from storage.knowledge import Knowledge
from storage.migrations import alembic_config
from storage.tables import KnowledgeDocument
from tests.conftest import MAILBOX
from tests.stored import all_rows

PASSAGE = {"title": "", "heading": "", "text": "Gratis retour", "terms": "gratis retour"}


def fill(database, start=0, count=1100):
    with database.write() as tx:
        tx.mails.enqueue((f"m{number}", f"t{number}") for number in range(start, start + count))
        tx.audit.record("U1", "paused")


@pytest.fixture
def source(tmp_path):
    database = open_database(f"sqlite:///{tmp_path}/source", MAILBOX)
    fill(database)
    Knowledge(database).store(KnowledgeDocument(source="retour.md"), [PASSAGE])
    rows = all_rows(database)
    database.close()
    return tmp_path / "source", rows


def test_the_copy_is_equal_and_its_ids_search_and_audit_work(source, database, database_url):
    file, rows = source
    assert copying.load(file, database_url)["mail"] == 1100
    assert all_rows(database) == rows
    fill(database, start=2000, count=1)
    assert [hit.text for hit in Knowledge(database).search(["retour"], date.min, 5)] == ["Gratis retour"]
    with pytest.raises(DBAPIError, match="append-only"), database.unlocked() as session:
        session.connection().exec_driver_sql("DELETE FROM audit")


def test_no_table_is_left_out(database):
    others = set(inspect(database.engine).get_table_names()) - set(SQLModel.metadata.tables)
    assert {name for name in others if not name.startswith("knowledge_index")} == {"alembic_version"}


def test_a_target_with_data_is_refused_and_left_as_it_was(source, database, database_url):
    fill(database, count=1)
    before = all_rows(database)
    with pytest.raises(ValueError, match="not empty"):
        copying.load(source[0], database_url)
    assert all_rows(database) == before


def test_a_backup_shows_one_moment_although_the_service_writes(database, database_url, tmp_path, monkeypatch):
    fill(database, count=3)
    before, count = all_rows(database), copying._count
    starts = iter(range(10, 1000))

    def write_and_count(*arguments):
        fill(database, next(starts), 1)
        return count(*arguments)

    monkeypatch.setattr(copying, "_count", write_and_count)
    copying.back_up(database_url, tmp_path / "backup")
    backup = open_database(f"sqlite:///{tmp_path}/backup", MAILBOX)
    assert all_rows(backup) == before
    backup.close()


def test_a_backup_from_an_older_version_loads_and_stays_as_it_was(tmp_path, database_url):
    file, engine = tmp_path / "old", create_engine(f"sqlite:///{tmp_path}/old")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        connection.exec_driver_sql("INSERT INTO contact VALUES (7, 'info@winkel.example', 'post.example')")
    engine.dispose()
    before = file.read_bytes()
    assert copying.load(file, database_url)["contact"] == 1
    assert file.read_bytes() == before


def test_a_file_that_is_no_backup_of_ours_is_refused(source, tmp_path):
    (tmp_path / "text").write_text("Dit is geen database. " * 100)
    (tmp_path / "empty").touch()
    with closing(sqlite3.connect(source[0], isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    for name, cause in {"text": "not a database", "empty": "no Proeftijd", "source": "newer"}.items():
        with pytest.raises(ValueError, match=cause):
            copying.load(tmp_path / name, f"sqlite:///{tmp_path}/target")
