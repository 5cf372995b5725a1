import pytest

from sandbox.gmail.fake import FakeGmail
from storage.database import open_database
from tests.bot.facts.desk import Desk


@pytest.fixture(scope="module")
def idle_database(tmp_path_factory):
    database = open_database(f"sqlite:///{tmp_path_factory.mktemp('facts')}/test.sqlite3")
    yield database
    database.close()


@pytest.fixture
def desk(tmp_path, idle_database):
    return Desk(tmp_path, idle_database)


@pytest.fixture
def google():
    with FakeGmail() as fake:
        yield fake
