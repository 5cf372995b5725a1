import os

import pytest

from sandbox.gmail import FakeGmail
from sandbox.slack import FakeSlack, User
from tests.proeftijd.setup.office import ADDRESS, ADMIN, Office
from tests.world import MANIFEST


@pytest.fixture
def empty_office(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PROEFTIJD_", "OPENAI_", "DATABASE_URL")):
            monkeypatch.delenv(name)
    people = [User(ADMIN, "Sanne"), User("U0GUEST", "Gast", "guest")]
    (tmp_path / "company").mkdir()
    with (
        FakeGmail(ADDRESS) as gmail,
        FakeSlack(people, scopes=MANIFEST["oauth_config"]["scopes"]["bot"]) as slack,
    ):
        office = Office(tmp_path / "company", gmail, slack)
        yield office
        for terminal in office.terminals:
            terminal.process.close(force=True)
            print(terminal.screen)


@pytest.fixture
def office(empty_office):
    empty_office.initialise()
    return empty_office
