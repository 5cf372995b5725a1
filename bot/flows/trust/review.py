"""Holds each intent's evidence against the ladder's rules.

A click that demotes waits for the mailbox's lock, so a long epoch is never read under it. `count_evidence`
reads it outside the lock and stores the result, which decides only as long as no draft has changed since.
"""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter

from bot.flows.trust import phases
from bot.flows.trust.evidence import trial_of, trials
from core.ladder import Cause, Mode, Phase
from core.settings.root import Settings
from core.tasks import Action, Ending, State
from promotion.evidence import ShadowEvidence, SuggestEvidence, Trial, shadow_evidence, suggest_evidence
from promotion.ladder import Blocker, fails_spot_checks, shadow_blockers, suggest_blockers
from storage.database import Database
from storage.tables import CardKind, Rung
from storage.transaction import Transaction

Evidence = ShadowEvidence | SuggestEvidence

SHORT_EPOCH = 200  # So many drafts are counted on the spot, in a millisecond or two.

_GATEWAY_SILENCE = timedelta(minutes=2)
_STORED: TypeAdapter[Evidence] = TypeAdapter(Evidence)


@dataclass(frozen=True)
class Standing:
    evidence: Evidence  # In Send: that of the drafts that were held back.
    blockers: list[Blocker]


def gateway_connected(tx: Transaction) -> bool:
    seen_at = tx.mailbox.gateway_seen_at
    return seen_at is not None and tx.now - seen_at < _GATEWAY_SILENCE


def standing(tx: Transaction, settings: Settings, rung: Rung) -> Standing:
    """As it is at this moment, however long that takes to count."""
    return _judge(tx, settings, rung, _at_hand(tx, settings, rung) or _count(tx, settings, rung))


def last_standing(tx: Transaction, settings: Settings, rung: Rung) -> Standing:
    """For showing, never for deciding: in a long epoch it may be a few seconds old."""
    evidence = _at_hand(tx, settings, rung, or_older=True) or _count(tx, settings, rung)
    return _judge(tx, settings, rung, evidence)


def review_ladder(tx: Transaction, settings: Settings, *, everything: bool = False) -> None:
    for rung in tx.ladder.rungs():
        if rung.intent in settings.intents and (everything or rung.needs_review):
            _review(tx, settings, rung)


def count_evidence(database: Database, settings: Settings) -> None:
    """Count and review the long epochs that have changed."""
    with database.read() as tx:
        long = [
            rung.intent
            for rung in tx.ladder.rungs()
            if rung.intent in settings.intents and _is_long(tx, rung)
        ]
    for intent in long:
        with database.read() as tx:
            rung = tx.ladder.rung(intent)
            if _at_hand(tx, settings, rung):
                continue
            revision, basis = tx.figures.evidence_count(intent).revision, _basis(settings, rung)
            evidence = _count(tx, settings, rung)
        with database.write() as tx:
            tx.figures.store_evidence(intent, revision, basis, _STORED.dump_json(evidence).decode())
            _review(tx, settings, tx.ladder.enrol(intent))


def _at_hand(tx: Transaction, settings: Settings, rung: Rung, *, or_older: bool = False) -> Evidence | None:
    """The evidence, if it takes no long count."""
    if not _is_long(tx, rung):
        return _count(tx, settings, rung)
    stored = tx.figures.evidence_count(rung.intent)
    usable = stored.basis == _basis(settings, rung) and (
        or_older or stored.counted_revision == stored.revision
    )
    return _STORED.validate_json(stored.evidence) if usable and stored.evidence else None


def _is_long(tx: Transaction, rung: Rung) -> bool:
    return rung.phase is not Phase.SEND and tx.figures.has_more_drafts_than(rung, SHORT_EPOCH)


def _basis(settings: Settings, rung: Rung) -> str:
    return f"{rung.phase} {rung.epoch} {settings.ladder.confidence}"


def _count(tx: Transaction, settings: Settings, rung: Rung) -> Evidence:
    match rung.phase:
        case Phase.SHADOW:
            return shadow_evidence(trials(tx, rung, Mode.SHADOW))
        case Phase.SUGGEST:
            return suggest_evidence(trials(tx, rung, Mode.SUGGEST), settings.ladder.confidence)
        case Phase.SEND:
            return suggest_evidence(_checked(tx, settings, rung), settings.ladder.confidence)


def _checked(tx: Transaction, settings: Settings, rung: Rung) -> list[Trial]:
    return [trial_of(draft) for draft in tx.figures.spot_checks(rung, settings.ladder.spot_checks)]


def _judge(tx: Transaction, settings: Settings, rung: Rung, evidence: Evidence) -> Standing:
    rules = settings.ladder
    if isinstance(evidence, ShadowEvidence):
        return Standing(evidence, shadow_blockers(evidence, rules, gateway_connected=gateway_connected(tx)))
    return Standing(evidence, [] if rung.phase is Phase.SEND else suggest_blockers(evidence, rules))


def _review(tx: Transaction, settings: Settings, rung: Rung) -> None:
    rung.needs_review = False
    if rung.phase is Phase.SEND:
        _spot_check(tx, settings, rung)
    elif evidence := _at_hand(tx, settings, rung):
        earned = not _judge(tx, settings, rung, evidence).blockers
        if isinstance(evidence, SuggestEvidence):
            _propose_send(tx, settings, rung, evidence, earned=earned)
        elif earned:
            phases.move(tx, settings, rung, Phase.SUGGEST, Cause.EARNED)


def _spot_check(tx: Transaction, settings: Settings, rung: Rung) -> None:
    checked = _checked(tx, settings, rung)
    if fails_spot_checks(checked, settings.ladder):
        phases.move(tx, settings, rung, Phase.SUGGEST, Cause.SPOT_CHECKS)
    elif len(checked) == settings.ladder.spot_checks:
        rung.lessons_tested_at = max(rung.lessons_tested_at, checked[0].made_at)


def _propose_send(
    tx: Transaction, settings: Settings, rung: Rung, evidence: SuggestEvidence, *, earned: bool
) -> None:
    last = tx.tasks.latest(Action.CHANGE_PHASE, rung.intent)
    if last and last.state is State.AWAITING_APPROVAL:
        if not earned:
            tx.tasks.move(last, State.CANCELLED, reason=Ending.LAPSED)
        tx.outbox.refresh(CardKind.TASK, last.id)
        return
    declined = last and last.reason == Ending.BY_PERSON and last.input["epoch"] == rung.epoch
    if not earned or (
        last and declined and evidence.measured < last.input["measured"] + settings.ladder.suggest_drafts
    ):
        return
    task = tx.tasks.prepare(phases.phase_task(rung, Phase.SEND, measured=evidence.measured))
    tx.tasks.move(task, State.APPROVED if settings.ladder.auto_promote else State.AWAITING_APPROVAL)
    if task.state is State.APPROVED:
        phases.carry_out(tx, settings, task, Cause.EARNED)
