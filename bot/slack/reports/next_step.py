"""What keeps an intent from its next phase, in plain words with numbers."""

import math
from typing import NamedTuple

from bot.flows.reports.prospects import Prospect
from bot.slack.reports.wording import Wording
from core.ladder import Phase
from promotion.evidence import ShadowEvidence, SuggestEvidence
from promotion.ladder import Blocker


class NextStep(NamedTuple):
    title: str  # Empty if nothing is needed.
    needs: list[str]
    remark: str


def next_step(say: Wording, prospect: Prospect) -> NextStep:
    evidence, blockers = prospect.standing.evidence, prospect.standing.blockers
    if not blockers:
        return NextStep("", [], _nothing_needed(say, prospect))
    if isinstance(evidence, ShadowEvidence):
        needs, remarks = _in_shadow(say, evidence), []
    else:
        needs, remarks = _in_suggest(say, evidence), _remarks(say, prospect, evidence)
    if prospect.expected:
        remarks.append(say("next.expected", day=say.day(prospect.expected, "d MMMM")))
    title = say("next.title", phase=say.look.phase(list(Phase)[prospect.phase.height + 1]))
    return NextStep(title, [needs[blocker] for blocker in blockers if blocker in needs], " ".join(remarks))


def _nothing_needed(say: Wording, prospect: Prospect) -> str:
    evidence, rules = prospect.standing.evidence, say.look.settings.ladder
    if prospect.phase is not Phase.SEND:
        return say(f"next.ready_{prospect.phase}")
    if isinstance(evidence, SuggestEvidence) and evidence.judged:
        return say("next.in_send", bad=evidence.bad, judged=evidence.judged, limit=rules.spot_checks_bad)
    return say("next.in_send_unchecked", one_in=rules.hold_back_one_in)


def _in_shadow(say: Wording, evidence: ShadowEvidence) -> dict[Blocker, str]:
    rules, share = say.look.settings.ladder, say.look.share
    bad_share = share(evidence.bad / max(evidence.rated, 1))
    return {
        Blocker.DRAFTS: say("next.drafts", count=evidence.drafts, needed=rules.shadow_drafts),
        Blocker.RATINGS: say("next.ratings", count=evidence.rated, needed=rules.shadow_ratings),
        Blocker.RATED_BAD: say("next.rated_bad", share=bad_share, limit=share(rules.shadow_max_bad)),
        Blocker.GATEWAY: say("next.gateway"),
    }


def _in_suggest(say: Wording, evidence: SuggestEvidence) -> dict[Blocker, str]:
    rules, share = say.look.settings.ladder, say.look.share
    needs = {
        Blocker.MEASURED: say("next.measured", count=evidence.measured, needed=rules.suggest_drafts),
        Blocker.DAYS: say("next.days", count=evidence.span.days, needed=math.ceil(rules.suggest_days)),
        Blocker.MEDIAN: say(
            "next.median", share=share(evidence.median), limit=share(rules.max_median_distance)
        ),
    }
    # Without a bad draft, the bound only repeats that more drafts are needed.
    if evidence.bad or evidence.measured >= rules.suggest_drafts:
        seen = evidence.bad / max(evidence.judged, 1)
        too_bad = seen >= rules.max_bad_share
        needs[Blocker.BOUND] = say(
            "next.too_bad" if too_bad else "next.bound",
            bad=evidence.bad,
            judged=evidence.judged,
            share=share(seen if too_bad else evidence.bad_share_bound),
            limit=share(rules.max_bad_share),
        )
    return needs


def _remarks(say: Wording, prospect: Prospect, evidence: SuggestEvidence) -> list[str]:
    remarks = [say("next.waiting", count=evidence.waiting)] if evidence.waiting > 1 else []
    if prospect.drafts_to_go and evidence.measured:
        remarks.append(say.counted("next.to_go", prospect.drafts_to_go))
    return remarks
