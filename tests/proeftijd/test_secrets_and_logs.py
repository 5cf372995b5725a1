import subprocess
import sys

import pytest

from proeftijd.processes.supervisor import environment_for
from proeftijd.secrets import Process, Secret, Secrets


def test_each_process_is_started_with_only_its_own_secrets():
    everything = {secret.value: "x" for secret in Secret} | {"AWS_SECRET_ACCESS_KEY": "x", "PATH": "/bin"}
    agent, gateway, bot = (
        set(environment_for(one, everything)) for one in (Process.AGENT, Process.GATEWAY, Process.BOT)
    )
    assert agent == {"PATH", "OPENAI_API_KEY", "PROEFTIJD_AGENT_TOKEN"}
    assert gateway == {"PATH", "DATABASE_URL", "PROEFTIJD_GMAIL_WRITE_TOKEN"}
    assert set(everything) - bot == {"AWS_SECRET_ACCESS_KEY", "OPENAI_API_KEY", "PROEFTIJD_GMAIL_WRITE_TOKEN"}


def test_a_secret_file_that_others_can_read_is_refused(tmp_path):
    secrets = Secrets(tmp_path)
    secrets.store(Secret.SHOPIFY_TOKEN, "hush\n")
    assert secrets.get(Secret.SHOPIFY_TOKEN) == "hush"
    secrets.file(Secret.SHOPIFY_TOKEN).chmod(0o644)
    with pytest.raises(ValueError, match="chmod 600"):
        secrets.get(Secret.SHOPIFY_TOKEN)


def test_logs_name_an_error_without_quoting_it():
    script = """
import logging, structlog
from proeftijd.logs import start_logging
start_logging("bot")
try:
    int("anna@post.example")
except ValueError as error:
    structlog.get_logger().error("mail.failed", exc_info=error)
    logging.getLogger("slack_bolt").exception("Failed to run listener (body: anna@post.example)")
"""
    logged = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert (logged.count('"error": "ValueError"'), "Failed to run listener" in logged, "anna" in logged) == (
        2,
        True,
        False,
    )
