"""Pages once when something goes down, and says so when it is back."""

from datetime import timedelta
from enum import StrEnum

from bot.flows.desk import Desk
from bot.flows.mail import budget
from bot.flows.notices import News
from bot.flows.team.oncall import page
from bot.flows.trust.review import gateway_connected
from bot.triage import Decider
from core.contract import Failure
from core.ladder import Phase
from core.settings.root import Settings
from storage.transaction import Transaction

_FAILURES_IN_A_ROW = 3
_FAILED_DELIVERIES = 8


class Alarm(StrEnum):
    READ_TOKEN_DEAD = "read_token_dead"
    WRITE_TOKEN_DEAD = "write_token_dead"
    INTAKE_STALLED = "intake_stalled"
    GATEWAY_DOWN = "gateway_down"
    MODEL_DOWN = "model_down"
    BUDGET_SPENT = "budget_spent"
    SLACK_STALLED = "slack_stalled"

    @property
    def key(self) -> str:
        return f"alarm:{self}"


def active_alarms(tx: Transaction) -> list[Alarm]:
    """Those that the team has been told of."""
    return [Alarm(notice.details["alarm"]) for notice in tx.notices.with_keys([alarm.key for alarm in Alarm])]


def troubles(tx: Transaction, settings: Settings) -> list[Alarm]:
    """What the database shows to be wrong at this moment."""
    mailbox, patience = tx.mailbox, timedelta(minutes=settings.monitoring.stalled_after_minutes)
    stalled = mailbox.polled_at is None or tx.now - mailbox.polled_at > patience
    needs_gateway = any(rung.phase is not Phase.SHADOW for rung in tx.ladder.rungs())
    wrong = {
        Alarm.READ_TOKEN_DEAD: mailbox.read_token_dead,
        Alarm.WRITE_TOKEN_DEAD: mailbox.write_token_dead,
        Alarm.INTAKE_STALLED: stalled and not mailbox.read_token_dead,
        Alarm.GATEWAY_DOWN: needs_gateway and not gateway_connected(tx) and not mailbox.write_token_dead,
        Alarm.MODEL_DOWN: _model_keeps_failing(tx),
        Alarm.BUDGET_SPENT: budget.is_spent(tx, settings),
        Alarm.SLACK_STALLED: tx.outbox.is_stuck(_FAILED_DELIVERIES),
    }
    return [alarm for alarm, is_wrong in wrong.items() if is_wrong]


def sound_alarms(desk: Desk) -> None:
    agent_down = {Alarm.MODEL_DOWN} if not desk.brain.agent_answers() else set()
    with desk.database.write() as tx:
        wrong, told = {*troubles(tx, desk.settings), *agent_down}, set(active_alarms(tx))
        for alarm in sorted(wrong - told):
            page(tx, desk.settings, tx.notices.announce(News.ALARM, once=alarm.key, alarm=alarm))
        for notice in tx.notices.with_keys([alarm.key for alarm in told - wrong]):
            notice.once = notice.escalate_at = None
            tx.notices.announce(News.RECOVERED, alarm=notice.details["alarm"])


def _model_keeps_failing(tx: Transaction) -> bool:
    latest = tx.mails.latest_sorted_by(Decider.AGENT, _FAILURES_IN_A_ROW, since=tx.now - timedelta(days=1))
    return len(latest) == _FAILURES_IN_A_ROW and all(mail.handover in set(Failure) for mail in latest)
