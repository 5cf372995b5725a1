"""`proeftijd run`, as real processes."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from proeftijd.demo import set_up_shop
from proeftijd.folder import SETTINGS_FILE
from proeftijd.secrets import Secret, Secrets
from sandbox.demo import Shop
from sandbox.demo.weeks import links_to
from sandbox.gmail import FakeGmail
from sandbox.model import FakeModel
from sandbox.slack import FakeSlack


class Company:
    def __init__(self, folder, stack):
        self.folder, self.shop, self.stack = folder, Shop(), stack
        self.gmail = stack.enter_context(FakeGmail(Shop.address, quota=None))
        self.slack = stack.enter_context(
            FakeSlack(Shop.team, {"C0REVIEW": "een", "C0TWO": "twee"}, rate_limits=False)
        )
        set_up_shop(folder, self.shop, self.gmail, self.slack, hold_seconds=1)

    def add_mailbox(self, name, channel):
        gmail, folder = (
            self.stack.enter_context(FakeGmail(f"{name}@winkel.example", quota=None)),
            self.folder / "mailboxes" / name,
        )
        folder.mkdir(parents=True)
        settings = {"mailbox.address": gmail.address, "slack.channel": channel, "gmail.root_url": gmail.url}
        (folder / SETTINGS_FILE).write_text(
            "".join(f'{key} = "{value}"\n' for key, value in settings.items())
        )
        Secrets(folder).store(Secret.GMAIL_READ_TOKEN, json.dumps(gmail.grant("gmail.readonly")))
        return gmail

    @contextmanager
    def running(self, **environment):
        with subprocess.Popen(
            [sys.executable, "-m", "proeftijd", "run"], cwd=self.folder, env=environment
        ) as process:
            try:
                self.slack.wait_connected(90)
                yield process
            finally:
                process.terminate()

    def card(self, mail, channel="C0REVIEW"):
        return next((message for message in self.slack.messages(channel) if links_to(message, mail)), None)


@pytest.fixture
def company(tmp_path):
    with ExitStack() as stack:
        yield Company(tmp_path, stack)


def children(process):
    pids = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return {Path(f"/proc/{pid}/cmdline").read_text().split("\0")[6]: int(pid) for pid in pids}


def polls(gmail):
    return any(call.method == "history.list" for call in list(gmail.calls))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_three_processes_keep_their_secrets_apart_come_back_and_stop_cleanly(company, eventually):
    with FakeModel() as model, socket.create_server(("127.0.0.1", 0)) as probe:
        with (company.folder / SETTINGS_FILE).open("a") as file:
            file.write(
                f'[model]\nbase_url = "{model.url}"\nagent_url = "http://127.0.0.1:{probe.getsockname()[1]}"'
            )
        probe.close()
        with company.running(OPENAI_API_KEY=model.api_key) as process:
            pids = children(process)
            holds_key = {
                name: model.api_key in Path(f"/proc/{pid}/environ").read_text() for name, pid in pids.items()
            }
            assert holds_key == {"agent": True, "bot": False, "gateway": False}
            eventually(lambda: polls(company.gmail))
            os.kill(pids["bot"], signal.SIGKILL)
            mail = company.shop.letter("order_status", "nl").deliver(company.gmail)
            assert "taalmodel" in json.dumps(eventually(lambda: company.card(mail)))
            pids = children(process)
    assert process.returncode == 0
    assert not any(Path(f"/proc/{pid}").exists() for pid in pids.values())


def test_each_mailbox_has_its_own_facts_and_channel_and_one_that_hangs_holds_up_no_other(
    company, database_url, eventually
):
    second = company.add_mailbox("verkoop", "C0TWO")
    with company.running(DATABASE_URL=database_url):
        eventually(lambda: polls(company.gmail) and polls(second))
        company.gmail.faults.stall("messages.get", 15, times=10)
        letter = company.shop.letter("order_status", "nl")
        stuck = [letter.deliver(company.gmail) for _ in range(10)]
        mail = letter.deliver(second)
        assert "Voor een mens" in eventually(lambda: company.card(mail, "C0TWO"))["text"]
        assert not any(map(company.card, stuck))
        assert "Gepauzeerd" in company.slack.command(Shop.member.id, "pause", "C0TWO")["text"]
        assert "niet op pauze" in company.slack.command(Shop.admin.id, "resume")["text"]
        assert "Welke mailbox" in company.slack.command(Shop.admin.id, "resume", Shop.admin.id)["text"]
        assert (
            "Hervat"
            in company.slack.command(Shop.admin.id, f"{second.address} resume", Shop.admin.id)["text"]
        )
        health = subprocess.run(
            [sys.executable, "-m", "proeftijd", "health"],
            cwd=company.folder,
            env={"DATABASE_URL": database_url},
        )
        assert health.returncode == 0


def test_a_mailbox_that_is_not_connected_yet_holds_up_no_other(company, eventually):
    company.add_mailbox("verkoop", "C0TWO")
    Secrets(company.folder / "mailboxes" / "verkoop").file(Secret.GMAIL_READ_TOKEN).unlink()
    with company.running():
        eventually(lambda: polls(company.gmail))
        mail = company.shop.letter("order_status", "nl").deliver(company.gmail)
        assert "Shadow" in eventually(lambda: company.card(mail))["text"]
        health = subprocess.run(
            [sys.executable, "-m", "proeftijd", "health"], cwd=company.folder, env={}, capture_output=True
        )
    assert health.returncode == 1
    assert f"{company.gmail.address}: All is well.".encode() in health.stdout


def test_an_agent_whose_port_is_taken_says_so(tmp_path):
    environment = {Secret.OPENAI_API_KEY.value: "sk-test", Secret.AGENT_TOKEN.value: "x" * 40}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "proeftijd", "agent", "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert ended.returncode == 1
    assert "the agent cannot listen: Address already in use" in ended.stderr
