import os
import uuid
from contextlib import ExitStack
from datetime import timedelta

import psycopg
import pytest
from hypothesis import settings

from bench import postgres
from core.clock import utc_now
from storage.database import open_database

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MAILBOX = "info@winkel.example"


class Clock:
    """The real time, plus whatever a test has skipped."""

    def __init__(self):
        self.skipped = timedelta()

    def __call__(self):
        return utc_now() + self.skipped

    def skip(self, **duration):
        self.skipped += timedelta(**duration)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def postgres_url():
    with postgres.server(durable=False) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/test.sqlite3"
        return
    url, name = request.getfixturevalue("postgres_url"), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url.format("postgres"), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield url.format(name)
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database(database_url, clock):
    database = open_database(database_url, MAILBOX, clock)
    yield database
    database.close()


@pytest.fixture
def make_world(tmp_path, database_url, clock, monkeypatch):
    """Call it with settings, by table: `make_world(sending={"per_hour": 2})`."""
    from tests.world import World

    for name in list(os.environ):
        if name.startswith(("PROEFTIJD_", "OPENAI_", "DATABASE_URL")):
            monkeypatch.delenv(name)
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            World(tmp_path / "shop", database_url, clock, **settings)
        )


@pytest.fixture
def world(make_world):
    return make_world()
