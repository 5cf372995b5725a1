"""The gateway: the writing Gmail token and the database."""

from pathlib import Path

import structlog

from core.clock import Clock, utc_now
from gateway.payment import has_payment_language
from gateway.plans import Planner
from gateway.worker import Gateway
from gateway.writer import Writer
from gmail.client import GmailClient
from gmail.quota import Quota
from gmail.tokens import require_writing
from proeftijd.folder import Mailbox
from proeftijd.processes.crew import Crew, Job, Workers, stop_signal, working
from proeftijd.processes.google import connected_mailboxes, load_token, open_api
from proeftijd.secrets import Secret, Secrets
from storage.database import Database, open_databases

log = structlog.get_logger()

_REPORT_SECONDS = 30


def serve(folder: Path) -> None:
    stop = stop_signal()
    crews = [_crew(gateway) for gateway in wire_gateways(folder)]
    has_payment_language("Dank u wel.")  # Its first call trains a model, and must not hold the write lock.
    with working(crews):
        log.info("gateway.started", mailboxes=len(crews))
        stop.wait()
    log.info("gateway.stopped")


def wire_gateways(folder: Path, clock: Clock = utc_now) -> list[Gateway]:
    """One for each mailbox that has a writing token. The others stay in Shadow."""
    served = connected_mailboxes(folder, Secret.GMAIL_WRITE_TOKEN)
    databases = open_databases(Secrets(folder).database_url(), [mailbox.address for mailbox in served], clock)
    return list(map(_wire, served, databases))


def _wire(mailbox: Mailbox, database: Database) -> Gateway:
    settings = mailbox.settings
    api = open_api(mailbox, load_token(mailbox.secrets, Secret.GMAIL_WRITE_TOKEN), require_writing)
    quota = Quota(database, settings.gmail)
    gmail = GmailClient(api, quota, settings.mailbox)
    return Gateway(settings, database, Planner(settings, database, gmail, Writer(api, quota, gmail)))


def _crew(gateway: Gateway) -> Crew:
    work = gateway.settings.work
    workers = Workers("task", work.gateway_workers, gateway.step)
    jobs = [
        Job("wake", work.tick_seconds, workers.bell.ring),
        Job("report", _REPORT_SECONDS, gateway.report_in),
    ]
    return Crew(gateway.database.mailbox, work.tick_seconds, [workers], jobs)
