"""The figures of a replay: the same for the terminal, `--json` and the report."""

from dataclasses import dataclass

from core.intents import OUT_OF_SCOPE
from core.settings.ladder import LadderSettings
from proeftijd.replay import estimates
from proeftijd.replay.estimates import Outlook, Period
from proeftijd.replay.judge import Way
from proeftijd.replay.tally import IntentTally, Tally
from proeftijd.replay.topics import Topic


@dataclass(frozen=True, kw_only=True)
class IntentFigures:
    mails: int
    drafted: int
    no_facts: int
    to_person: int
    pairs: int
    measured: int
    bad: int
    median_distance: float | None
    outlook: Outlook
    days_to_send: int | None  # With today's facts, and drafts as good as those measured.
    days_to_send_at_best: int | None  # With all facts, and no bad draft.


@dataclass(frozen=True, kw_only=True)
class Unaided:
    """Shares of the customers' mail. Each assumes more than the one before."""

    measured: float  # Only intents whose drafts are like the team's replies already.
    with_todays_facts: float  # Every intent graduates.
    at_best: float  # And no facts are missing.


@dataclass(frozen=True, kw_only=True)
class Figures:
    address: str
    mails: int
    customer_mails: int
    pairs: int
    drafted: int
    no_facts: int
    to_person: int
    intents: dict[str, IntentFigures]
    others: dict[str, int]
    reasons: dict[str, int]
    refusals: dict[str, int]
    topics: list[Topic]
    unaided: Unaided
    pace_days: int | None


def figures_of(tally: Tally, address: str, rules: LadderSettings) -> Figures:
    period = Period.of(at for one in tally.intents.values() for ats in one.arrivals.values() for at in ats)
    intents = {name: _intent(one, period, rules) for name, one in tally.intents.items()}
    customer_mails = sum(one.mails for one in intents.values())

    def share(names: list[str], *ways: Way) -> float:
        mails = sum(tally.intents[name].unhindered[way] for name in names for way in ways)
        return round(mails * (1 - 1 / rules.hold_back_one_in) / max(customer_mails, 1), 4)

    in_scope = [name for name in intents if name != OUT_OF_SCOPE]
    good = [name for name in in_scope if intents[name].outlook is Outlook.GOOD]
    return Figures(
        address=address,
        mails=customer_mails + tally.others.total(),
        customer_mails=customer_mails,
        pairs=sum(one.pairs for one in intents.values()),
        drafted=sum(one.drafted for one in intents.values()),
        no_facts=sum(one.no_facts for one in intents.values()),
        to_person=sum(one.to_person for one in intents.values()),
        intents=intents,
        others=dict((+tally.others).most_common()),
        reasons=dict(tally.reasons.most_common()),
        refusals=dict(tally.refusals.most_common()),
        topics=tally.topics.frequent(),
        unaided=Unaided(
            measured=share(good, Way.DRAFTED),
            with_todays_facts=share(in_scope, Way.DRAFTED),
            at_best=share(in_scope, Way.DRAFTED, Way.NO_FACTS),
        ),
        pace_days=round(period.days) if period else None,
    )


def _intent(tally: IntentTally, period: Period | None, rules: LadderSettings) -> IntentFigures:
    outlook, needed = estimates.outlook(tally.comparisons, rules)
    drafts, lacking = (period.a_day(tally.arrivals[w]) if period else 0 for w in (Way.DRAFTED, Way.NO_FACTS))
    median = estimates.median_distance(tally.comparisons)
    fewest = estimates.drafts_in_suggest(0, rules)
    return IntentFigures(
        mails=tally.mails,
        drafted=tally.count(Way.DRAFTED),
        no_facts=tally.count(Way.NO_FACTS),
        to_person=tally.count(Way.PERSON),
        pairs=tally.pairs,
        measured=len(tally.comparisons),
        bad=sum(one.bad for one in tally.comparisons),
        median_distance=None if median is None else round(median, 4),
        outlook=outlook,
        days_to_send=estimates.days_to_send(drafts, needed, rules),
        days_to_send_at_best=estimates.days_to_send(drafts + lacking, fewest, rules),
    )
