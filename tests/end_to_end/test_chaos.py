"""Short runs of `make chaos`."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.timeout(600)


def chaos(arguments):
    command = [sys.executable, "-m", "bench.chaos", *arguments.split()]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)


def figure(run, name):
    found = re.search(rf"^  {name} +(\d+)", run.stdout, re.MULTILINE)
    assert found, run.stdout + run.stderr
    return int(found[1])


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_promise_holds_through_kills_and_faults(database):
    run = chaos(f"--database {database} --mails 30 --kills 2")
    assert run.returncode == 0, run.stdout + run.stderr
    assert figure(run, "mails") >= 30
    assert figure(run, "kills") >= 2


def test_the_run_fails_when_guards_are_taken_out():
    run = chaos("--database sqlite --mails 10 --kills 0 --without resync --without single_send")
    assert run.returncode == 1
    assert figure(run, "no_mail_lost") > 0
    assert figure(run, "no_reply_twice") > 0
    assert figure(run, "no_wrong_address") == 0
