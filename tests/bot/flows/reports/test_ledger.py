from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bench.records import add_draft, add_mail
from bot.flows.reports.ledger import update_tallies
from bot.flows.reports.marks import Count, Spread
from core.ladder import Fate, Mode
from core.settings.root import Settings
from core.tasks import Action, Refusal, State
from storage.database import Database, open_database
from storage.tables import MailKind, Task
from tests.bot.flows.reports.figures import figures

SETTINGS = Settings()
INTENTS = ["order_status", "general_info"]
DAYS_AGO = st.sampled_from([0, 1, 29, 30, 45, 99, 100, 130, 400])
STEPS = st.one_of(
    st.tuples(st.just("mail"), DAYS_AGO),
    st.tuples(st.just("move"), DAYS_AGO),
    st.tuples(st.just("kind"), st.sampled_from([MailKind.CUSTOMER, MailKind.MACHINE, MailKind.SENT])),
    st.tuples(st.just("intent"), st.sampled_from(INTENTS)),
    st.tuples(st.just("tokens"), st.integers(0, 5000)),
    st.tuples(st.just("answered_automatically"), st.booleans()),
    st.tuples(st.just("reply"), st.none() | st.integers(60, 10**6)),
    st.tuples(st.just("draft"), st.integers(0, 1000)),
    st.tuples(st.just("flag"), st.booleans()),
    st.tuples(st.just("refuse"), st.sampled_from(Refusal)),
)


def take(tx, mail, step, value):
    match step:
        case "move":
            mail.received_at, mail.closed_at = tx.now - timedelta(days=value), None
        case "reply":
            mail.closed_at = value and mail.received_at + timedelta(seconds=value)
        case "draft":
            add_draft(tx, mail, distance=value / 1000)
        case "flag":
            if draft := tx.drafts.latest_for(mail.id):
                draft.bad_at = tx.now if value else None
        case "refuse":
            task = tx.tasks.prepare(Task(action=Action.SEND, mail_id=mail.id))
            for state in (State.APPROVED, State.RUNNING):
                tx.tasks.move(task, state)
            tx.tasks.move(task, State.CANCELLED, reason=value)
        case _:
            setattr(mail, step, value)


def assert_straight_count(database, ids, typed):
    found, zone = figures(database, SETTINGS, typed), SETTINGS.company.time_zone
    with database.read() as tx:
        days = int(typed.removesuffix("d"))
        first = tx.now.astimezone(zone).date() - timedelta(days=days - 1)
        stored = [
            mail for mail in map(tx.mails.get, ids) if mail.received_at.astimezone(zone).date() >= first
        ]
        assert found.total.counts[Count.MACHINE] == sum(mail.kind is MailKind.MACHINE for mail in stored)
        dossiers = tx.figures.dossiers(
            [mail.id for mail in stored if mail.kind is MailKind.CUSTOMER]
        ).values()
        for intent in INTENTS:
            tally = found.by_intent[intent]
            mails = [one.mail for one in dossiers if one.mail.intent == intent]
            drafts = [draft for one in dossiers for draft in one.drafts if draft.intent == intent]
            assert tally.mails == len(mails) == sum(tally.by_kind(Count.OUTCOME).values())
            assert tally.automatic == sum(mail.answered_automatically for mail in mails)
            assert tally.counts[Count.TOKENS] == sum(mail.tokens for mail in mails)
            assert tally.counts[Count.JUDGED] == len(drafts)
            assert tally.counts[Count.BAD] == sum(draft.bad_at is not None for draft in drafts)
            refused = (task.reason for mail in mails for task in tx.tasks.of_mail(mail.id))
            assert tally.by_kind(Count.REFUSAL) == Counter(refused)
            waits = [(mail.closed_at - mail.received_at).total_seconds() for mail in mails if mail.closed_at]
            for spread, values, error in (
                (Spread.DISTANCE, [draft.distance for draft in drafts], {"abs": 1e-5}),
                (Spread.WAIT, waits, {"rel": 0.011}),
            ):
                for share in (0.5, 0.9):
                    exact = pytest.approx(np.quantile(values, share), **error) if values else None
                    assert tally.quantile(spread, share) == exact


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(STEPS, st.integers(0, 9), st.booleans()), min_size=15, max_size=40))
def test_the_tallies_equal_a_straight_count_whatever_changes_and_whenever_they_catch_up(database, history):
    own = Database(database.engine, f"{uuid4().hex}@winkel.example", database.clock)
    open_database(database.engine.url.render_as_string(), own.mailbox).close()
    ids = []
    for (step, value), which, catches_up in [(("mail", 0), 0, True), *history]:
        with own.write() as tx:
            if step == "mail":
                ids.append(add_mail(tx, value).id)
            else:
                take(tx, tx.mails.get(ids[which % len(ids)]), step, value)
        if catches_up:
            update_tallies(own, SETTINGS)
    for typed in ("1d", "30d", "100d", "999d"):
        assert_straight_count(own, ids, typed)


def test_two_bots_count_each_mail_once(database, database_url):
    with database.write() as tx:
        for number in range(160):
            add_mail(tx, number % 3)
    other = open_database(database_url, database.mailbox)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda bot: update_tallies(bot, SETTINGS), [database, other]))
    other.close()
    assert figures(database, SETTINGS).total.mails == 160


def test_a_reply_written_in_shadow_is_kept_apart_and_only_ratings_judge_it(database):
    with database.write() as tx:
        add_draft(tx, add_mail(tx), mode=Mode.SHADOW, distance=0.7)
        add_draft(tx, add_mail(tx), mode=Mode.SHADOW, distance=None, fate=Fate.OPEN, rated=True)
        add_draft(tx, add_mail(tx), distance=0.1491)
    total = figures(database, SETTINGS).total
    assert total.quantile(Spread.SHADOW_DISTANCE, 0.5) == 0.7
    assert total.quantile(Spread.DISTANCE, 0.5) == 0.149
    assert total.counts[Count.JUDGED] == 2
