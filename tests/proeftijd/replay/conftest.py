import json
import os
from itertools import count

import pytest
from typer.testing import CliRunner

from proeftijd.cli import app
from tests.proeftijd.replay.past import write_mbox


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PROEFTIJD_", "OPENAI_", "DATABASE_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setattr("proeftijd.cli.replay.quiet_logs", lambda: None)  # It would outlive the test.
    (tmp_path / "company").mkdir()
    return tmp_path / "company"


@pytest.fixture
def command(folder):
    def run(*arguments, folder=folder):
        words = ["--folder", folder, "replay", *arguments]
        return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)

    return run


@pytest.fixture
def mbox(tmp_path):
    numbers = count()
    return lambda mails: write_mbox(tmp_path / f"{next(numbers)}.mbox", mails)


@pytest.fixture
def replay(command, mbox):
    return lambda mails, *options: json.loads(command(mbox(mails), "--json", *options).stdout)
