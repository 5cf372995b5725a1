"""When an intent goes up or down, and where each of its drafts goes."""

from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum

from core.ladder import Mode, Phase
from core.settings.ladder import LadderSettings
from promotion.evidence import ShadowEvidence, SuggestEvidence, Trial, upper_bound


class Blocker(StrEnum):
    """What still keeps an intent from its next phase."""

    DRAFTS = "drafts"
    RATINGS = "ratings"
    RATED_BAD = "rated_bad"
    GATEWAY = "gateway"
    MEASURED = "measured"
    DAYS = "days"
    MEDIAN = "median"
    BOUND = "bound"


def shadow_blockers(
    evidence: ShadowEvidence, rules: LadderSettings, *, gateway_connected: bool
) -> list[Blocker]:
    return _unmet(
        {
            Blocker.DRAFTS: evidence.drafts >= rules.shadow_drafts,
            Blocker.RATINGS: evidence.rated >= rules.shadow_ratings,
            Blocker.RATED_BAD: evidence.bad / max(evidence.rated, 1) <= rules.shadow_max_bad,
            Blocker.GATEWAY: gateway_connected,
        }
    )


def suggest_blockers(evidence: SuggestEvidence, rules: LadderSettings) -> list[Blocker]:
    return _unmet(
        {
            Blocker.MEASURED: evidence.measured >= rules.suggest_drafts,
            Blocker.DAYS: evidence.span >= timedelta(days=rules.suggest_days),
            Blocker.MEDIAN: (evidence.median or 0) < rules.max_median_distance,
            Blocker.BOUND: evidence.bad_share_bound <= rules.max_bad_share,
        }
    )


def fails_spot_checks(held_back: Sequence[Trial], rules: LadderSettings) -> bool:
    latest = [trial for trial in held_back if trial.judged][-rules.spot_checks :]
    return sum(trial.bad for trial in latest) >= rules.spot_checks_bad


def mode_for(phase: Phase, drafts_before: int, rules: LadderSettings) -> Mode:
    if phase is not Phase.SEND:
        return Mode(phase)
    return Mode.SEND if (drafts_before + 1) % rules.hold_back_one_in else Mode.HELD_BACK


def drafts_to_go(evidence: SuggestEvidence, rules: LadderSettings, *, at_most: int = 2000) -> int | None:
    """How many more drafts like those so far would earn Send. None if they would not."""
    if (evidence.median or 0) >= rules.max_median_distance:
        return None
    share = evidence.bad / max(evidence.judged, 1)
    if share >= rules.max_bad_share:
        return None
    for more in range(max(0, rules.suggest_drafts - evidence.measured), at_most):
        total = evidence.judged + more
        if upper_bound(round(share * total), total, rules.confidence) <= rules.max_bad_share:
            return more
    return None


def _unmet(conditions: dict[Blocker, bool]) -> list[Blocker]:
    return [blocker for blocker, met in conditions.items() if not met]
