"""Where each intent stands on the ladder, and when it may go up."""

import math
from dataclasses import dataclass
from datetime import date, timedelta

from bot.flows.today import today
from bot.flows.trust.review import Standing, last_standing
from core.ladder import Phase
from core.settings.ladder import LadderSettings
from core.settings.root import Settings
from promotion.evidence import ShadowEvidence, SuggestEvidence
from promotion.ladder import Blocker, drafts_to_go
from storage.transaction import Transaction

# With less than this, a pace is a guess. Three days span a weekend.
_LEAST_DAYS = 3
_LEAST_DRAFTS = 10
_FURTHEST_DAYS = 365


@dataclass(frozen=True)
class Prospect:
    intent: str
    phase: Phase
    standing: Standing
    drafts_to_go: int | None  # In Suggest, if drafts like those so far would earn Send.
    expected: date | None


def prospect_of(tx: Transaction, settings: Settings, intent: str) -> Prospect:
    rung, rules = tx.ladder.rung(intent), settings.ladder
    now = last_standing(tx, settings, rung)
    evidence, to_go, days = now.evidence, None, None
    elapsed = (tx.now - rung.since) / timedelta(days=1)
    if isinstance(evidence, SuggestEvidence) and now.blockers:
        to_go = drafts_to_go(evidence, rules)
        days = _days_in_suggest(evidence, to_go, elapsed, rules)
    elif isinstance(evidence, ShadowEvidence) and now.blockers:
        days = _days_in_shadow(evidence, now.blockers, elapsed, rules)
    expected = None
    if days is not None and elapsed >= _LEAST_DAYS and days <= _FURTHEST_DAYS:
        expected = today(tx, settings) + timedelta(days=max(1, math.ceil(days)))
    return Prospect(intent, rung.phase, now, to_go, expected)


def _days_in_shadow(
    evidence: ShadowEvidence, blockers: list[Blocker], elapsed: float, rules: LadderSettings
) -> float | None:
    """None if waiting will not do it."""
    if (
        {Blocker.GATEWAY, Blocker.RATED_BAD} & {*blockers}
        or evidence.drafts < _LEAST_DRAFTS
        or not evidence.rated
    ):
        return None
    return elapsed * (max(rules.shadow_drafts / evidence.drafts, rules.shadow_ratings / evidence.rated) - 1)


def _days_in_suggest(
    evidence: SuggestEvidence, to_go: int | None, elapsed: float, rules: LadderSettings
) -> float | None:
    if to_go is None or evidence.measured < _LEAST_DRAFTS:
        return None
    return max(elapsed * to_go / evidence.measured, rules.suggest_days - elapsed)
