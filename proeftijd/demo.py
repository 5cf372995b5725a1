"""`proeftijd demo`: the real processes, against the sandbox, for an invented webshop."""

import json
import logging
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from proeftijd.folder import SETTINGS_FILE
from proeftijd.logs import only_trouble, start_logging
from proeftijd.processes import supervisor
from proeftijd.processes.crew import stop_signal
from proeftijd.secrets import Secret, Secrets, forget_secrets_in_environment
from sandbox.demo import DemoPage, Shop
from sandbox.demo.settings import demo_settings
from sandbox.demo.weeks import Weeks
from sandbox.gmail import FakeGmail
from sandbox.gmail.takeout import write_mbox
from sandbox.slack import FakeSlack


def run_demo(*, headless: bool, export: Path | None) -> None:
    forget_secrets_in_environment()  # A real token or database has no business in a simulation.
    start_logging("demo", logging.WARNING)
    if export:
        export.mkdir(parents=True, exist_ok=True)
    shop, stop = Shop(), stop_signal()
    with only_trouble(), ExitStack() as stack:
        gmail = stack.enter_context(
            FakeGmail(shop.address, name=shop.name, signature=shop.signature, quota=None)
        )
        slack = stack.enter_context(FakeSlack(shop.team, rate_limits=False))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="proeftijd-demo-")))
        set_up_shop(folder, shop, gmail, slack, hold_seconds=1 if headless else 8, per_hour=1000)
        print("A simulation: nothing here reaches Gmail, Slack or a language model. Starting…", flush=True)
        stack.enter_context(running(folder, stop, gmail, slack))
        weeks = Weeks(gmail, slack, shop, stop)
        try:
            if headless:
                weeks.climb(print)
                weeks.fall(print)
            else:
                weeks.open_shop()
                page = stack.enter_context(DemoPage(gmail, slack, shop, weeks.climb))
                print(f"Open {page.url} (Ctrl-C stops the demo)", flush=True)
                threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
                stop.wait()
        except InterruptedError:
            if headless:
                raise
        finally:
            if export:
                write_mbox(gmail, export / "mailbox.mbox", weeks.age_of)
                shop.write_files(export / "shop")  # The facts, for a replay of that mailbox.
                slack.export_calls(export / "slack.jsonl")


def set_up_shop(
    folder: Path, shop: Shop, gmail: FakeGmail, slack: FakeSlack, *, hold_seconds: float, per_hour: int = 30
) -> None:
    shop.write_files(folder)
    (folder / SETTINGS_FILE).write_text(demo_settings(shop, gmail, slack, hold_seconds, per_hour), "utf-8")
    gmail.calendars.busy["primary"] = []
    for secret, value in {
        Secret.SLACK_BOT_TOKEN: slack.bot_token,
        Secret.SLACK_APP_TOKEN: slack.app_token,
        Secret.GMAIL_READ_TOKEN: json.dumps(gmail.grant("gmail.readonly", "calendar.freebusy")),
        Secret.GMAIL_WRITE_TOKEN: json.dumps(gmail.grant("gmail.modify")),
    }.items():
        Secrets(folder).store(secret, value)


@contextmanager
def running(folder: Path, stop: threading.Event, gmail: FakeGmail, slack: FakeSlack) -> Iterator[None]:
    """Entered once the bot listens to Slack and watches the mailbox."""
    with ThreadPoolExecutor(1) as pool:
        supervising = pool.submit(supervisor.run, folder, stop)
        supervising.add_done_callback(lambda _: stop.set())
        try:
            while not stop.is_set() and not any(call.method == "history.list" for call in list(gmail.calls)):
                time.sleep(0.05)
            if not stop.is_set():
                slack.wait_connected()
            yield
        finally:
            stop.set()
            supervising.result()
