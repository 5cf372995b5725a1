import json
import os
import shutil
import subprocess
from contextlib import closing

import pytest

from bot.drafting import Drafter
from core.ladder import Phase
from proeftijd.folder import load_settings
from proeftijd.secrets import Secret
from proeftijd.setup.doctor import Examination, doctor
from proeftijd.setup.init import init
from sandbox.model import FakeModel
from storage.database import open_database
from tests.proeftijd.setup.office import ADDRESS, ADMIN, CHANNEL


@pytest.fixture
def office(office):
    office.connect()
    return office


def found(office, level):
    by_check = {}
    for _, check, finding in Examination(office.folder).lines():
        if finding.level == level:
            by_check[check] = f"{by_check.get(check, '')}{finding.message} {finding.mend}\n"
    return by_check


def write(office, name, text):
    (office.folder / name).parent.mkdir(parents=True, exist_ok=True)
    (office.folder / name).write_text(text)


def contents(office):
    return {file: file.read_bytes() for file in office.folder.rglob("*") if file.is_file()}


def earn_send(office):
    author = Drafter(load_settings(office.folder), office.folder).author
    with closing(open_database(office.secrets.database_url(), ADDRESS)) as database, database.write() as tx:
        for intent, phase in {"order_status": Phase.SEND, "general_info": Phase.SHADOW}.items():
            rung = tx.ladder.enrol(intent)
            rung.phase, rung.author = phase, author(intent)


def test_a_sound_set_up_passes_and_nothing_is_changed_or_posted(office, capsys):
    before = contents(office)

    assert doctor(office.folder, as_json=True) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {"slack_bot", "slack_app", "gmail", "channel", "team"} <= {
        x["check"] for x in lines if x["level"] == "ok"
    }
    assert contents(office) == before
    assert office.slack.messages(CHANNEL) == []


def test_the_example_files_have_a_form_that_works(office):
    init(office.folder)
    for name, place in {"orders.csv": "", "invoices.csv": "", "order_status.nl.jinja": "templates"}.items():
        shutil.copy(office.folder / "examples" / name, office.folder / place)

    assert {"orders", "invoices", "templates"} <= found(office, "ok").keys()


def test_every_fault_is_named_in_one_run_with_its_mend(office):
    office.grant(Secret.GMAIL_READ_TOKEN, "gmail.readonly", "gmail.send")
    office.grant(Secret.GMAIL_WRITE_TOKEN, "gmail.readonly")
    office.secrets.store(Secret.SLACK_APP_TOKEN, "xapp-revoked")
    office.slack.api.not_invited_to.add(CHANNEL)
    office.configure(
        on_call={"rota": ["U0GONE", "U0GUEST", ADMIN]},
        facts={
            "invoices": {"path": "gone.csv"},
            "meetings": {"calendars": ["primary"], "root_url": office.gmail.url},
        },
    )
    write(office, "orders.csv", "order,status\n1,verzonden\n")
    write(office, "templates/order_status.nl.jinja", "{{ ordres }}")
    write(office, "templates/general_info.nl.jinja", "{% if %}")
    write(office, "proeftijd.sqlite3", "no database " * 100)
    expected = {
        "secrets": ["chmod 600"],
        "database": ["restore a backup"],
        "slack_app": ["invalid_auth", "connections:write"],
        "gmail": ["must be read-only", "connect gmail"],
        "gateway": ["gmail.modify", "connect gateway"],
        "channel": ["/invite"],
        "team": ["U0GONE", "U0GUEST"],
        "orders": ["email"],
        "invoices": ["gone.csv"],
        "calendar": ["Calendar API"],
        "templates": ["ordres", "general_info.nl.jinja, line 1"],
    }

    faults = found(office, "fault")
    assert {
        check: [w for w in expected.get(check, ()) if w in text] for check, text in faults.items()
    } == expected
    assert doctor(office.folder, as_json=False) == 1


def test_slacks_real_scopes_are_held_against_the_manifest(office):
    office.slack.api.scopes -= {"reactions:read"}
    assert "lacks reactions:read" in found(office, "fault")["slack_bot"]


def test_old_exports_unreadable_knowledge_and_a_seven_day_token_are_warned_of(office):
    write(office, "orders.csv", "order,email,status\n")
    os.utime(office.folder / "orders.csv", (0, 0))
    write(office, "knowledge/prijzen.xyz", "?")
    token = office.gmail.grant("gmail.readonly") | {"expires_on": "2027-01-09"}
    office.secrets.store(Secret.GMAIL_READ_TOKEN, json.dumps(token))

    warnings = found(office, "warning")
    assert "fresh_for" in warnings["orders"]
    assert "prijzen.xyz" in warnings["knowledge"]
    assert "2027-01-09" in warnings["gmail"]


def test_a_changed_template_is_announced_for_its_intent_alone(office, database_url):
    office.secrets.store(Secret.DATABASE_URL, database_url)
    earn_send(office)
    assert "order_status is in Send" in found(office, "ok")["ladder"]
    write(office, "templates/order_status.nl.jinja", "Onderweg.")

    warning = found(office, "warning")["ladder"]
    assert "order_status goes from Send back to Suggest" in warning
    assert "general_info" not in warning
    assert found(office, "warning")["ladder"] == warning


def test_a_new_model_is_announced_for_every_intent(office):
    earn_send(office)
    with FakeModel() as model:
        office.configure(model={"base_url": model.url})
        office.secrets.store(Secret.OPENAI_API_KEY, model.api_key)
        assert found(office, "warning")["ladder"].count("begins its count again") == 2


def test_a_gateways_host_is_checked_for_the_gateway_alone(office):
    shutil.rmtree(office.folder / "secrets")
    office.grant(Secret.GMAIL_WRITE_TOKEN, "gmail.modify")

    assert found(office, "fault") == {}
    assert found(office, "ok").keys() == {"settings", "secrets", "database", "gateway"}


def test_an_agents_host_is_checked_for_the_model_alone(office):
    shutil.rmtree(office.folder / "secrets")
    with FakeModel() as model:
        write(office, "proeftijd.toml", f'[model]\nname = "gpt-4o"\nbase_url = "{model.url}"')
        office.secrets.store(Secret.OPENAI_API_KEY, model.api_key)
        office.secrets.store(Secret.AGENT_TOKEN, "shared")
        [(check, text)] = found(office, "fault").items()

    assert check == "model"
    assert "Set model.name" in text


def test_a_host_without_secrets_is_told_to_connect(office):
    shutil.rmtree(office.folder / "secrets")
    assert found(office, "fault").keys() == {"slack_bot", "slack_app", "gmail"}


def test_a_mistake_in_one_mailbox_does_not_hide_the_others(office):
    write(office, "mailboxes/a/proeftijd.toml", '[slack]\nchanel = "C0A"')
    write(office, "mailboxes/b/proeftijd.toml", '[mailbox]\naddress = "b@winkel.example"')
    lines = list(Examination(office.folder).lines())

    assert "did you mean `slack.channel`" in lines[0].finding.message
    gmail = {line.mailbox: line.finding.level for line in lines if line.check == "gmail"}
    assert gmail == {ADDRESS: "ok", "b@winkel.example": "fault"}


def test_secrets_that_git_would_take_are_a_fault_that_init_mends(office):
    subprocess.run(["git", "init", "-q"], cwd=office.folder, check=True)
    assert "secrets/slack_bot_token" in found(office, "fault")["secrets"]
    init(office.folder)
    assert found(office, "fault") == {}
