"""What an owner who is no programmer does by accident."""

import json

import pytest

from proeftijd.processes.supervisor import agent_running
from proeftijd.secrets import Secret, Secrets
from tests.proeftijd.setup.office import ADDRESS
from tests.proeftijd.setup.test_page import eventually


def said(office, *arguments):
    terminal = office.type(*arguments)
    assert terminal.finish() != 0
    return terminal.screen


@pytest.fixture
def shop(office):
    folder = office.folder / "mailboxes" / "shop"
    folder.mkdir(parents=True)
    settings = '[mailbox]\naddress = "shop@winkel.example"\n[slack]\nchannel = "C0SHOPPING"\n'
    (folder / "proeftijd.toml").write_text(settings)
    return folder


@pytest.mark.parametrize("command", ["health", "stats"])
def test_looking_before_the_first_start_makes_no_database(office, command):
    assert "there is no database" in said(office, command)
    assert not office.secrets.sqlite_file.exists()


@pytest.mark.parametrize("command", [["health"], ["stats", "--csv", "x.csv"], ["catch-up"], ["gateway"]])
def test_in_a_mailboxs_folder_a_command_still_means_the_whole_company(office, shop, command):
    office.connect()
    office.secrets.database_url()
    screen = said(office, "--folder", str(shop), *command)
    assert ADDRESS in screen or "company/secrets/gmail_write_token" in screen
    assert not Secrets(shop).sqlite_file.exists()


def test_a_mailbox_can_be_named_by_its_folder(office, shop):
    assert office.type("connect", "sources", "--mailbox", "Shop").finish() == 0
    assert f"choose from {ADDRESS}, shop@" in said(office, "connect", "sources", "--mailbox", "shob")


def test_a_missing_token_points_to_connect(office):
    with pytest.raises(ValueError, match="proeftijd connect"):
        office.secrets.get(Secret.SLACK_BOT_TOKEN)


def test_a_second_run_is_refused_and_the_first_goes_on(office):
    office.connect()
    first = office.type("run")
    eventually(lambda: office.gmail.calls)
    assert "already runs" in said(office, "run")
    assert first.process.isalive()
    first.process.sendintr()
    assert first.finish() == 0


@pytest.mark.parametrize("command", [["catch-up"], ["replay", "--days", "3"]])
def test_a_dead_token_gets_one_line_that_says_how_to_mend_it(office, command):
    office.connect()
    office.gmail.revoke(json.loads(office.secrets.get(Secret.GMAIL_READ_TOKEN)))
    [line] = said(office, *command).splitlines()
    assert "proeftijd connect gmail" in line


def test_an_agent_address_without_a_port_is_named(office):
    with (
        pytest.raises(ValueError, match=r"model\.agent_url"),
        agent_running(office.folder, "t", "http://localhost"),
    ):
        pass
