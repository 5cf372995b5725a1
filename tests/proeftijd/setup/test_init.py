import json
import re
import shutil
import subprocess
import tomllib
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.facts import Gatherer, SourceSecrets
from core.clock import utc_now
from core.settings.root import Settings
from proeftijd.cli import app
from proeftijd.folder import load_mailboxes, load_settings
from proeftijd.setup.init import channel_id, settings_text
from storage.database import open_database
from tests.proeftijd.setup.office import ANSWERS
from tests.world import MANIFEST

USUAL = ["De Winkel", "", "", "", "info@winkel.example", "C0REVIEW", "Sanne", "U0SANNE", ""]


def init(folder, answers=USUAL):
    return CliRunner().invoke(
        app, ["--folder", str(folder), "init"], input="".join(f"{a}\n" for a in answers)
    )


def test_a_bad_answer_is_asked_again(tmp_path):
    answers = [" ", "Zaak", "DE", "be", "", "je", "info", "Info@Zaak.be", "#klanten", "C0KLANTEN"]
    init(tmp_path, [*answers, "An", "@an", "U0ANNEKE", "misschien", "nee"])

    [mailbox] = load_mailboxes(tmp_path)
    settings = mailbox.settings
    assert (mailbox.address, settings.slack.channel, settings.admins) == (
        "info@zaak.be",
        "C0KLANTEN",
        ["U0ANNEKE"],
    )
    assert (settings.company.holidays_of, settings.wording.formal) == ("BE", False)
    assert not settings.sending.allowed_domains


def test_the_usual_providers_and_the_manifests_link_are_offered(tmp_path):
    link = re.search(r"https://api.slack.com\S+", init(tmp_path).output)[0]

    assert json.loads(parse_qs(urlsplit(link).query)["manifest_json"][0]) == MANIFEST
    assert {"gmail.com", "ziggo.nl", "telenet.be"} <= load_settings(tmp_path).sending.allowed_domains


@pytest.mark.parametrize(
    "pasted",
    [
        "C012AB3CD",
        "https://zaak.slack.com/archives/C012AB3CD",
        "https://zaak.slack.com/archives/C012AB3CD/p1700000000000100?thread_ts=1",
        "https://app.slack.com/client/T012AB3CD/C012AB3CD",
    ],
)
def test_a_channel_is_found_in_any_link_to_it(pasted):
    assert channel_id(pasted) == "C012AB3CD"


@given(st.text(min_size=1).filter(str.isprintable))
def test_any_name_is_written_as_it_was_typed(name):
    assert tomllib.loads(settings_text(replace(ANSWERS, company=name)))["company"]["name"] == name


def test_every_setting_in_a_comment_works_once_its_mark_is_removed():
    text, count = re.subn(r"(?m)^# (\w+ = )", r"\1", settings_text(ANSWERS))

    assert count > 5
    assert Settings.model_validate(tomllib.loads(text)).facts.meetings.calendars == ("primary",)


def test_stopping_halfway_leaves_nothing(tmp_path):
    assert init(tmp_path, USUAL[:3]).exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_a_second_run_asks_and_overwrites_nothing(tmp_path):
    init(tmp_path)
    (tmp_path / "examples" / "orders.csv").write_text("mine")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    assert init(tmp_path, []).exit_code == 0
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == before


def test_git_ignores_secrets_and_the_database_beside_what_it_did(tmp_path):
    (tmp_path / ".gitignore").write_text("own.txt")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    init(tmp_path)
    private = ["own.txt", "mailboxes/a/secrets/x", "proeftijd.sqlite3-wal", "client_secret_1.json"]

    assert (
        subprocess.check_output(["git", "check-ignore", *private], cwd=tmp_path, text=True).split() == private
    )


def test_the_example_knowledge_answers_nothing_even_when_copied_into_place(tmp_path):
    init(tmp_path)
    shutil.copy(tmp_path / "examples" / "knowledge.md", tmp_path / "knowledge")
    database = open_database(f"sqlite:///{tmp_path}/test.sqlite3")
    gatherer = Gatherer(load_settings(tmp_path), tmp_path, database, SourceSecrets())

    assert gatherer.documents()[0].passages > 0
    assert gatherer.search_knowledge("openingstijden retourneren", utc_now()) == []
    database.close()
