"""The shop, its stand-ins, its database and its processes."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import func, or_
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, select

from bench import postgres
from bench.chaos.fleet import Fleet
from bench.chaos.witness import WitnessedGmail
from bench.settings import change_settings
from core.settings.sending import SendingSettings
from core.tasks import GMAIL_ACTIONS, UNDER_WAY, State
from proeftijd.demo import set_up_shop
from proeftijd.secrets import Secret, Secrets
from sandbox.demo import Shop
from sandbox.slack import FakeSlack
from storage import tables
from storage.database import Database, open_database

_CARRIERS = ("postnl.nl", "dhlecommerce.nl", "dhl.com")
_SETTINGS = {
    # A ladder that takes seconds to climb, and that only a click takes down.
    "ladder": {
        "shadow_drafts": 1,
        "shadow_ratings": 1,
        "suggest_drafts": 1,
        "suggest_days": 0,
        "max_median_distance": 0.9,
        "max_bad_share": 0.9,
        "confidence": 0.5,
        "spot_checks_bad": 11,
    },
    "gmail": {"poll_seconds": 0.3},
    "slack": {"digest_from": 12},
    "work": {
        "tick_seconds": 0.4,
        "lease_seconds": 6,
        "card_lease_seconds": 6,
        "retry_seconds": 0.1,
        "max_attempts": 10,
    },
}


@dataclass(frozen=True)
class Stage:
    shop: Shop
    gmail: WitnessedGmail
    slack: FakeSlack
    fleet: Fleet
    caps: SendingSettings
    server: postgres.Server | None
    database: Database

    def backlog(self) -> int | None:
        """Work in hand, or None while the database is down. It sets the pace, and judges nothing."""
        mail, task, card = tables.Mail, tables.Task, tables.Card
        under_way = col(task.state).in_(UNDER_WAY - {State.AWAITING_APPROVAL})
        in_hand = {
            mail: col(mail.stage).in_((tables.Stage.READ, tables.Stage.SORT)),
            task: or_(under_way, col(task.needs_follow_up)) & col(task.action).in_(GMAIL_ACTIONS),
            card: col(card.due_at).is_not(None),
        }
        counts = [
            select(func.count()).where(table.mailbox == Shop.address, condition).scalar_subquery()
            for table, condition in in_hand.items()
        ]
        try:
            with Session(self.database.engine) as session:
                cursor, *waiting = session.exec(select(tables.Mailbox.cursor, *counts)).one()
        except DBAPIError:
            return None
        if cursor is None:
            return None
        history = self.gmail.history
        return sum(waiting) + len(history) - bisect_right(history, int(cursor), key=lambda change: change.id)


@contextmanager
def staged(folder: Path, database: str, seed: int, per_hour: int, without: Sequence[str]) -> Iterator[Stage]:
    shop = Shop(seed)
    caps = SendingSettings(
        per_hour=per_hour,
        per_address_a_day=2,
        per_thread=1,
        verify_minutes=0.08,
        allowed_domains=frozenset({*shop.customer_domains, *_CARRIERS}),
    )
    with ExitStack() as stack:
        gmail = stack.enter_context(WitnessedGmail())
        slack = stack.enter_context(FakeSlack(shop.team, rate_limits=False))
        server = stack.enter_context(postgres.Server()) if database == "postgresql" else None
        url = server.url.format("postgres") if server else f"sqlite:///{folder}/chaos.sqlite3"
        set_up_shop(folder, shop, gmail, slack, hold_seconds=0.5)
        Secrets(folder).store(Secret.DATABASE_URL, url)
        change_settings(folder, _SETTINGS | {"sending": json.loads(caps.model_dump_json(exclude_unset=True))})
        opened = open_database(url, shop.address)
        stack.callback(opened.close)
        fleet = stack.enter_context(Fleet(folder, 2 if server else 1, without))
        yield Stage(shop, gmail, slack, fleet, caps, server, opened)
