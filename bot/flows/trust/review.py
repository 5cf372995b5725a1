"""Holds each intent's evidence against the ladder's rules."""

from dataclasses import dataclass
from datetime import timedelta

from bot.flows.trust import phases
from bot.flows.trust.evidence import trials
from core.ladder import Cause, Mode, Phase
from core.settings.root import Settings
from core.tasks import Action, Ending, State
from promotion.evidence import ShadowEvidence, SuggestEvidence, shadow_evidence, suggest_evidence
from promotion.ladder import Blocker, fails_spot_checks, shadow_blockers, suggest_blockers
from storage.tables import CardKind, Rung
from storage.transaction import Transaction

_GATEWAY_SILENCE = timedelta(minutes=2)


@dataclass(frozen=True)
class Standing:
    evidence: ShadowEvidence | SuggestEvidence  # In Send: that of the drafts that were held back.
    blockers: list[Blocker]


def gateway_connected(tx: Transaction) -> bool:
    seen_at = tx.mailbox.gateway_seen_at
    return seen_at is not None and tx.now - seen_at < _GATEWAY_SILENCE


def standing(tx: Transaction, settings: Settings, rung: Rung) -> Standing:
    rules = settings.ladder
    match rung.phase:
        case Phase.SHADOW:
            shadow = shadow_evidence(trials(tx, rung, Mode.SHADOW))
            return Standing(shadow, shadow_blockers(shadow, rules, gateway_connected=gateway_connected(tx)))
        case Phase.SUGGEST:
            suggest = suggest_evidence(trials(tx, rung, Mode.SUGGEST), rules.confidence)
            return Standing(suggest, suggest_blockers(suggest, rules))
        case Phase.SEND:
            checked = [trial for trial in trials(tx, rung, Mode.HELD_BACK) if trial.judged]
            return Standing(suggest_evidence(checked[-rules.spot_checks :], rules.confidence), [])


def review_ladder(tx: Transaction, settings: Settings, *, everything: bool = False) -> None:
    for rung in tx.ladder.rungs():
        if rung.intent in settings.intents and (everything or rung.needs_review):
            rung.needs_review = False
            _review(tx, settings, rung)


def _review(tx: Transaction, settings: Settings, rung: Rung) -> None:
    if rung.phase is Phase.SEND:
        _spot_check(tx, settings, rung)
        return
    now = standing(tx, settings, rung)
    if isinstance(now.evidence, SuggestEvidence):
        _propose_send(tx, settings, rung, now.evidence, earned=not now.blockers)
    elif not now.blockers:
        phases.move(tx, settings, rung, Phase.SUGGEST, Cause.EARNED)


def _spot_check(tx: Transaction, settings: Settings, rung: Rung) -> None:
    checked = [trial for trial in trials(tx, rung, Mode.HELD_BACK) if trial.judged]
    window = settings.ladder.spot_checks
    if fails_spot_checks(checked, settings.ladder):
        phases.move(tx, settings, rung, Phase.SUGGEST, Cause.SPOT_CHECKS)
    elif len(checked) >= window:
        rung.lessons_tested_at = max(rung.lessons_tested_at, checked[-window].made_at)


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
