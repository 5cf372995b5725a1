import os
import subprocess
import sys
import uuid

import psycopg
import pytest

from core.ladder import Phase
from core.tasks import State
from proeftijd.secrets import Secrets
from storage.database import open_database
from storage.tables import MailText
from tests.stored import all_rows, found_in


def proeftijd(folder, *arguments, typed=""):
    command = [sys.executable, "-m", "proeftijd", "--folder", folder, *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    # In a session of its own it has no terminal, so a hidden prompt reads `typed`.
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, env=environment, start_new_session=True
    )


def store_mail(database, address, text):
    with database.write() as tx:
        tx.mails.enqueue([("m", "t")])
        [mail] = tx.mails.in_thread("t")
        mail.stage = "done"
        tx.mails.store_text(MailText(mail_id=mail.id, address=address, new_text=text))


def test_export_holds_the_customers_data_and_nobody_elses(world, tmp_path):
    anna, other, file = world.customer(), world.customer(), tmp_path / "anna.txt"
    world.gmail.reply(world.asks(anna), "Hij komt morgen.")
    world.asks(other, f"Mijn zus is {anna.email}.\n\nZelf wacht ik op {{order}}.")
    assert proeftijd(world.folder, "export", anna.email.upper(), "--output", file).returncode == 0
    text = file.read_text()
    assert all(part in text for part in (anna.name, anna.order["order"], "Hij komt morgen.", "Mijn zus is"))
    assert not any(part in text for part in (other.email, other.order["order"]))
    assert file.stat().st_mode & 0o777 == 0o600
    assert "exists already" in proeftijd(world.folder, "export", anna.email, "--output", file).stderr


def test_erase_needs_the_address_twice_and_covers_every_mailbox(world):
    world.put_in(Phase.SUGGEST)
    anna = world.customer()
    world.asks(anna)
    store_mail(world.database.for_mailbox("oud@winkel.example"), anna.email, "Teckel")
    assert "nothing was erased" in proeftijd(world.folder, "erase", anna.email, typed="yes\n").stderr
    assert found_in(world.database, anna.email)

    done = proeftijd(world.folder, "erase", anna.email.upper(), typed=f"{anna.email}\n")

    assert "the mail in Gmail itself" in done.stdout, done.stderr
    assert not found_in(world.database, anna.email, "Teckel", anna.order["order"])
    for _ in range(2):
        world.settle()
        world.run("erase")
    assert world.gmail.drafts() == []
    with world.database.read() as tx:
        assert tx.tasks.in_state([State.COMPLETED], "erase")


def test_a_backup_of_a_running_service_restores_with_sending_paused(world, tmp_path):
    world.asks()
    file, new = tmp_path / "back up?.sqlite3", tmp_path / "new"
    new.mkdir()
    assert proeftijd(world.folder, "backup", file).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600
    before = file.read_bytes()
    assert "paused" in proeftijd(new, "move-database", "--from", file).stdout
    restored = open_database(f"sqlite:///{new}/proeftijd.sqlite3", world.database.mailbox)
    rows = all_rows(restored)
    restored.close()
    assert rows["mailbox"][0].paused_by
    assert rows | {"mailbox": None} == all_rows(world.database) | {"mailbox": None}
    assert file.read_bytes() == before


def test_moving_to_postgresql_asks_for_the_url_and_waits_for_the_service_to_stop(tmp_path, postgres_url):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url.format("postgres"), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    url = postgres_url.format(name)
    service = open_database(f"sqlite:///{tmp_path}/proeftijd.sqlite3", "info@winkel.example")
    store_mail(service, "anna@post.example", "Hallo")
    assert "is in use" in proeftijd(tmp_path, "move-database", typed=f"{url}\n").stderr
    service.close()
    moved = proeftijd(tmp_path, "move-database", typed=f"{url}\n")
    assert "(1 mails)" in moved.stdout, moved.stderr
    assert (tmp_path / "secrets/database_url").read_text() == url
    assert [file.name for file in tmp_path.glob("*sqlite3*")] == ["proeftijd.sqlite3.moved"]


def test_after_a_move_no_empty_database_takes_the_place_of_a_forgotten_url(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    secrets = Secrets(tmp_path)
    open_database(f"sqlite:///{secrets.moved_sqlite_file}", "info@winkel.example").close()
    with pytest.raises(ValueError, match="moved to PostgreSQL"):
        secrets.database_url()
    assert not secrets.sqlite_file.exists()

    assert "Restored" in proeftijd(tmp_path, "move-database", "--from", secrets.moved_sqlite_file).stdout
    assert secrets.database_url() == secrets.sqlite_url


def test_a_restore_that_fails_leaves_no_empty_database(tmp_path):
    (file := tmp_path / "orders.csv").write_text("order,email\n" * 100)
    assert "not a database" in proeftijd(tmp_path, "move-database", "--from", file).stderr
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("command", [["backup", "never-written"], ["move-database"]])
def test_the_wrong_folder_gets_an_error_and_no_new_database(tmp_path, command):
    assert "there is no" in proeftijd(tmp_path, *command).stderr
    assert list(tmp_path.iterdir()) == []
