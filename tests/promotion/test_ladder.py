from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from core.ladder import Fate, Mode, Phase
from core.settings.ladder import LadderSettings
from promotion.evidence import ShadowEvidence, Trial, shadow_evidence, suggest_evidence, upper_bound
from promotion.ladder import (
    Blocker,
    drafts_to_go,
    fails_spot_checks,
    mode_for,
    shadow_blockers,
    suggest_blockers,
)

RULES = LadderSettings()
START = datetime(2027, 1, 4, tzinfo=UTC)
KINDS = {
    "g": {"fate": Fate.ANSWERED, "distance": 0.05},
    "e": {"fate": Fate.ANSWERED, "distance": 0.15},
    "b": {"fate": Fate.ANSWERED, "distance": 0.01, "bad_at": START},
    "i": {"fate": Fate.IGNORED, "bad_at": START},
    "f": {"fate": Fate.OPEN, "bad_at": START},
    "o": {"fate": Fate.OPEN},
    "w": {"fate": Fate.WITHDRAWN},
    "a": {"fate": Fate.AUTOMATIC},
}


def trials(letters, hours_apart=4):
    return [
        Trial(START + timedelta(hours=hours_apart * n), **KINDS[letter]) for n, letter in enumerate(letters)
    ]


def evidence(letters, **spacing):
    return suggest_evidence(trials(letters, **spacing), RULES.confidence)


@pytest.mark.parametrize(
    ("counts", "connected", "blockers"),
    [
        ((100, 10, 2), True, []),
        ((99, 10, 0), True, [Blocker.DRAFTS]),
        ((100, 9, 0), True, [Blocker.RATINGS]),
        ((100, 14, 3), True, [Blocker.RATED_BAD]),
        ((100, 10, 0), False, [Blocker.GATEWAY]),
    ],
)
def test_shadow_ends_on_drafts_ratings_and_a_gateway(counts, connected, blockers):
    assert shadow_blockers(ShadowEvidence(*counts), RULES, gateway_connected=connected) == blockers


def test_in_shadow_the_distance_decides_nothing():
    far = Trial(START, Fate.ANSWERED, 0.9, rated=True)
    assert shadow_evidence([far, Trial(START, Fate.OPEN, corrected=True)]) == ShadowEvidence(2, 2, 1)


@pytest.mark.parametrize(
    ("letters", "blockers"),
    [
        ("g" * 50, []),
        ("b" + "g" * 49, []),
        ("g" * 49, [Blocker.MEASURED]),
        ("bb" + "g" * 48, [Blocker.BOUND]),
        ("bb" + "g" * 59, []),
        ("if" + "g" * 50, [Blocker.BOUND]),
        ("e" * 50, [Blocker.MEDIAN]),
        ("g" * 49 + "o" + "g" * 50, [Blocker.MEASURED]),
        ("g" * 49 + "wa" * 10, [Blocker.MEASURED]),
    ],
)
def test_send_is_earned_on_the_count_the_median_and_the_bound(letters, blockers):
    assert suggest_blockers(evidence(letters), RULES) == blockers


def test_fifty_drafts_in_two_days_are_not_enough():
    assert suggest_blockers(evidence("g" * 50, hours_apart=1), RULES) == [Blocker.DAYS]


@given(st.integers(1, 500).flatmap(lambda total: st.tuples(st.integers(0, total - 1), st.just(total))))
def test_the_bound_is_the_share_at_which_so_few_bad_drafts_have_a_five_percent_chance(counts):
    bad, total = counts
    assert binom.cdf(bad, total, upper_bound(bad, total, 0.95)) == pytest.approx(0.05)


def chance_to_pass(bad_share, drafts):
    """Exact: the ladder looks after every draft."""
    still_trying, passed = {0: 1.0}, 0.0
    for total in range(1, drafts + 1):
        before = still_trying
        still_trying = {
            bad: before.get(bad, 0) * (1 - bad_share) + before.get(bad - 1, 0) * bad_share
            for bad in range(min(before), min(max(before) + 2, drafts // 10 + 2))
        }
        while (
            total >= RULES.suggest_drafts
            and upper_bound(min(still_trying), total, 0.95) <= RULES.max_bad_share
        ):
            passed += still_trying.pop(min(still_trying))
    return passed


def test_a_bad_intent_almost_never_passes_and_a_good_one_soon_does():
    assert chance_to_pass(0.20, 1000) == pytest.approx(0.0003, abs=0.0001)
    assert chance_to_pass(0.01, 80) == pytest.approx(0.99, abs=0.005)


@given(st.text("gebifowa", max_size=80), st.integers(0, 79))
def test_finding_a_draft_bad_never_lowers_the_bound(letters, index):
    worse = letters[:index] + letters[index:].replace("g", "b", 1)
    assert evidence(worse).bad_share_bound >= evidence(letters).bad_share_bound


@pytest.mark.parametrize(
    ("letters", "fails"),
    [("b", False), ("bb", True), ("b" + "g" * 8 + "b", True), ("b" + "g" * 9 + "b", False), ("obwi", True)],
)
def test_two_bad_among_the_last_ten_spot_checks_demote(letters, fails):
    assert fails_spot_checks(trials(letters), RULES) is fails


def test_in_send_every_tenth_draft_is_held_back():
    assert [n for n in range(30) if mode_for(Phase.SEND, n, RULES) is Mode.HELD_BACK] == [9, 19, 29]


@pytest.mark.parametrize(
    ("letters", "to_go"), [("g" * 20, 30), ("g" * 50, 0), ("bg" * 10, None), ("e" * 20, None)]
)
def test_the_estimate_assumes_more_of_the_same(letters, to_go):
    assert drafts_to_go(evidence(letters), RULES) == to_go
