"""Carries out approved tasks: read Gmail, rule and start in one transaction, write, record."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

import structlog

from core.hours import after_open_time
from core.settings.root import Settings
from core.tasks import Action, Ending, Refusal, State
from gateway.checks import AN_APPROVAL_WAIVES
from gateway.plans import Plan, Planner
from gmail.errors import Busy, GmailError, NoAnswer, NotFound, TokenDead
from storage.claims import claim_task, still_held
from storage.database import Database
from storage.tables import Task

log = structlog.get_logger()

# After this long, a thread has not been read "just before" the write.
_READ_STAYS_FRESH = timedelta(seconds=10)


@dataclass(frozen=True)
class Gateway:
    settings: Settings
    database: Database
    planner: Planner

    def report_in(self) -> None:
        """A gateway that cannot reach Gmail is not connected."""
        try:
            self.planner.gmail.profile()
        except TokenDead:
            with self.database.write() as tx:
                tx.mailbox.write_token_dead = True
            raise
        with self.database.write() as tx:
            tx.mailbox.gateway_seen_at, tx.mailbox.write_token_dead = tx.now, False

    def step(self) -> bool:
        """Carry out one task. False if none was due."""
        claim = claim_task(
            self.database,
            timedelta(seconds=self.settings.work.lease_seconds),
            timedelta(seconds=self.settings.sending.facts_valid_seconds),
        )
        if claim is None:
            return False
        try:
            write = self._start(claim, self.planner.plan(claim))
        except Exception as error:
            self._fail_unwritten(claim, error)
            return True
        if write:
            self._write(claim, write)
        return True

    def _start(self, claim: Task, plan: Plan) -> Callable[[], str] | None:
        read_at = self.database.clock()
        with self.database.write() as tx:
            task = tx.tasks.get_locked(claim.id)
            if not still_held(claim, task, tx.now):  # Cancelled or demoted meanwhile.
                return None
            hours = self.settings.sending.hours if task.action is Action.SEND else None
            opens = after_open_time(tx.now, timedelta(), hours, self.settings.company)
            if opens > tx.now or tx.now - read_at > _READ_STAYS_FRESH:
                task.due_at, task.lease_until = opens, None
                return None
            ruling = plan(tx, task)
            tx.tasks.move(task, State.RUNNING)
            attempt = tx.tasks.last_attempt(task.id)
            attempt.verdicts = {str(reason): str(verdict) for reason, verdict in ruling.verdicts.items()}
            if isinstance(ruling.outcome, Refusal | Ending):
                waits = ruling.outcome in AN_APPROVAL_WAIVES
                tx.tasks.move(
                    task, State.AWAITING_APPROVAL if waits else State.CANCELLED, reason=ruling.outcome
                )
                log.info("task.refused", task=task.id, reason=ruling.outcome)
                return None
            attempt.may_have_written = True
            task.lease_until = tx.now + timedelta(seconds=self.settings.work.lease_seconds)
            return ruling.outcome

    def _write(self, claim: Task, write: Callable[[], str]) -> None:
        """If this process dies here, the lease runs out and the bot looks for the result in the thread."""
        result_id = ending = None
        try:
            result_id = write()
        except NoAnswer as error:
            log.warning("task.outcome_unknown", task=claim.id, error=str(error))
        except GmailError as error:
            log.warning("task.failed", task=claim.id, error=str(error))
            touched = claim.action is Action.DELETE_DRAFT and isinstance(error, NotFound)
            ending = Ending.NOT_OUR_DRAFT if touched else _ending(error)
        with self.database.write() as tx:
            task = tx.tasks.get_locked(claim.id)
            if task.state is not State.RUNNING:
                return
            if ending:
                tx.tasks.last_attempt(task.id).may_have_written = False
                state = State.CANCELLED if ending is Ending.NOT_OUR_DRAFT else State.FAILED
                tx.tasks.move(task, state, reason=ending)
                return
            task.result_id = result_id
            if task.action is Action.PLACE_DRAFT:
                tx.drafts.get(task.draft_id).gmail_id = result_id
            elif task.action is Action.DELETE_DRAFT:  # Or it would look as if a person had discarded it.
                tx.drafts.get(task.draft_id).gmail_id = None
            tx.tasks.move(task, State.VERIFYING)

    def _fail_unwritten(self, claim: Task, error: Exception) -> None:
        log.warning("task.not_started", task=claim.id, exc_info=error)
        with self.database.write() as tx:
            task = tx.tasks.get_locked(claim.id)
            if not still_held(claim, task, tx.now):
                return
            tx.tasks.move(task, State.RUNNING)
            if isinstance(error, NotFound):
                tx.tasks.move(task, State.CANCELLED, reason=Refusal.THREAD_CHANGED)
            else:
                tx.tasks.move(task, State.FAILED, reason=_ending(error))


def _ending(error: Exception) -> Ending:
    """What may pass by itself, a database that restarts included, is tried again."""
    lasting = isinstance(error, GmailError | ValueError) and not isinstance(error, Busy | NoAnswer)
    return Ending.GMAIL_REFUSED if lasting else Ending.GMAIL_BUSY
