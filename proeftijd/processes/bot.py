"""The bot: a read-only Gmail token, the Slack tokens and the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import structlog
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk.errors import SlackApiError

from bot.agent_client import AgentClient
from bot.flows.desk import Desk
from bot.flows.mail import refresh, worker
from bot.flows.privacy.erasing import carry_out_erasures
from bot.flows.privacy.retention import drop_old_text
from bot.flows.reports.tally import keep_tally
from bot.flows.reports.weekly import report_the_week
from bot.flows.tasks.followup import keep_tasks_moving
from bot.flows.tasks.verification import verify_tasks
from bot.flows.team.alarms import sound_alarms
from bot.flows.team.handovers import remind_overdue
from bot.flows.team.morning import say_good_morning
from bot.flows.team.oncall import escalate_pages
from bot.flows.trust.authors import check_authors
from bot.flows.trust.proposals import learn_from_replies
from bot.flows.trust.review import review_ladder
from bot.flows.trust.unused import settle_unused_drafts
from bot.slack.app import create_app
from bot.slack.client import Pace, web_client
from bot.slack.delivery import Courier
from bot.slack.look import Look
from bot.slack.office import Office
from core.clock import Clock, utc_now
from core.lessons import Lessons
from core.settings.root import Settings
from gmail.watcher import Watcher
from proeftijd.brain import wire_brain
from proeftijd.folder import Mailbox
from proeftijd.processes.crew import Crew, Job, Workers, stop_signal, working
from proeftijd.processes.google import connected_mailboxes, reading_client
from proeftijd.processes.heartbeat import send_heartbeat
from proeftijd.secrets import Secret, Secrets
from storage.agenda import wake_workers
from storage.bells import Work
from storage.claims import take_turn
from storage.database import Database, open_databases
from storage.transaction import Transaction

log = structlog.get_logger()

_SLOW_TICKS = 60


@dataclass(frozen=True)
class Bot:
    office: Office
    socket: SocketModeHandler
    crews: list[Crew]


def serve(folder: Path) -> None:
    stop = stop_signal()
    bot = wire_bot(folder)
    with working(bot.crews):
        with _refusal_of(Secret.SLACK_APP_TOKEN):
            bot.socket.connect()  # type: ignore[no-untyped-call]
        log.info("bot.started", mailboxes=len(bot.crews))
        stop.wait()
        bot.socket.close()  # type: ignore[no-untyped-call]
    log.info("bot.stopped")


def wire_bot(folder: Path, clock: Clock = utc_now) -> Bot:
    mailboxes, secrets = connected_mailboxes(folder, Secret.GMAIL_READ_TOKEN), Secrets(folder)
    shared = mailboxes[0].settings
    slack, app_token = (
        web_client(secrets.get(Secret.SLACK_BOT_TOKEN), shared.slack),
        secrets.get(Secret.SLACK_APP_TOKEN),
    )
    agent_token = secrets.find(Secret.AGENT_TOKEN)
    agent = (
        AgentClient(shared.model.agent_url, agent_token, shared.model.timeout_seconds)
        if agent_token
        else None
    )
    databases = open_databases(secrets.database_url(), [mailbox.address for mailbox in mailboxes], clock)
    desks = [_desk(mailbox, database, agent) for mailbox, database in zip(mailboxes, databases, strict=True)]
    with _refusal_of(Secret.SLACK_BOT_TOKEN):
        office = Office(desks, slack)
    updates = Pace(shared.slack.updates_per_minute)
    crews = [
        _crew(
            desk,
            Courier(
                desk.database, Look(desk.settings), slack, Pace(desk.settings.slack.posts_per_minute), updates
            ),
        )
        for desk in desks
    ]
    return Bot(office, SocketModeHandler(create_app(office), app_token), crews)


@contextmanager
def _refusal_of(token: Secret) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        if error.response.status_code != 200:
            raise ConnectionError(f"Slack answered {error.response.status_code}") from None
        raise ValueError(f"Slack does not accept {token.value}: {error.response['error']}") from None


def _desk(mailbox: Mailbox, database: Database, agent: AgentClient | None) -> Desk:
    settings, gmail = mailbox.settings, reading_client(mailbox, database)
    brain = wire_brain(mailbox, database, agent)
    brain.sorter(Lessons())  # Built now, so that a mistake in the intents stops the start.
    return Desk(settings, database, gmail, brain)


def _crew(desk: Desk, courier: Courier) -> Crew:
    settings = desk.settings
    tick = settings.work.tick_seconds
    slow = tick * _SLOW_TICKS

    def stored(*flows: Callable[[Transaction, Settings], None]) -> Callable[[], None]:
        def run() -> None:
            for flow in flows:
                with desk.database.write() as tx:
                    flow(tx, settings)

        return run

    def team(work: Work, step: Callable[[], bool | None], count: int = 1) -> Workers:
        return Workers(work, count, step, desk.database.bells[work])

    workers = [
        team(Work.MAIL, partial(worker.step, desk), settings.work.mail_workers),
        team(Work.POST, courier.post_next),
        team(Work.UPDATE, courier.update_next),
        team(Work.TASKS, stored(review_ladder, keep_tasks_moving, escalate_pages)),
        team(Work.VERIFY, partial(verify_tasks, desk)),
        team(Work.CONFIRM, partial(refresh.confirm_due_sends, desk)),
    ]
    jobs = [
        Job("wake", tick, partial(wake_workers, desk.database)),
        Job("authors", slow, partial(check_authors, desk)),
        Job("watch", settings.gmail.poll_seconds, Watcher(desk.gmail, desk.database).poll),
        Job("refresh", settings.work.refresh_minutes * 60, partial(refresh.refresh_waiting_drafts, desk)),
        Job("evidence", slow, stored(settle_unused_drafts, partial(review_ladder, everything=True))),
        Job("reminders", slow, stored(remind_overdue, say_good_morning)),
        Job("alarms", slow, partial(sound_alarms, desk), at_start=False),
        Job("heartbeat", slow, partial(send_heartbeat, desk), at_start=False),
        Job("tally", tick * 5, partial(keep_tally, desk)),
        Job("weekly", slow, partial(report_the_week, desk)),
        Job("learn", slow, partial(learn_from_replies, desk)),
        Job("erase", tick * 5, partial(carry_out_erasures, desk)),
        Job("retention", slow * 60, partial(drop_old_text, desk)),
    ]
    return Crew(desk.database.mailbox, tick, workers, jobs, partial(take_turn, desk.database))
