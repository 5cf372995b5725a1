from datetime import timedelta

import pytest

from core.settings.ladder import LadderSettings
from proeftijd.replay.entry import UNDATED
from proeftijd.replay.estimates import Outlook, Period, days_to_send, outlook
from promotion.comparison import Comparison, Fault
from tests.proeftijd.replay.past import START

RULES = LadderSettings()
GOOD, REWORDED, WRONG = Comparison(0.02, ()), Comparison(0.3, ()), Comparison(0.02, (Fault.DATE,))


@pytest.mark.parametrize(
    ("comparisons", "expected"),
    [
        ([GOOD] * 19, (Outlook.UNKNOWN, None)),
        ([GOOD] * 20, (Outlook.GOOD, 50)),
        ([REWORDED] * 20, (Outlook.DIFFERS, None)),
        ([GOOD] * 18 + [WRONG] * 2, (Outlook.DIFFERS, None)),
    ],
)
def test_the_outlook_holds_drafts_to_the_ladders_bar(comparisons, expected):
    assert outlook(comparisons, RULES) == expected


def test_bad_drafts_make_suggest_longer():
    assert outlook([GOOD] * 19 + [WRONG], RULES)[1] > 80


def test_a_busy_intent_still_serves_its_days_in_suggest():
    assert days_to_send(100, 50, RULES) == 1 + 7


def test_a_few_days_of_mail_give_no_pace():
    assert Period.of([START, START + timedelta(days=6), UNDATED]) is None


def test_the_pace_is_that_of_the_last_months_whatever_one_clock_says():
    arrivals = [START + timedelta(days=day) for day in (*range(400), 9000)]
    period = Period.of(arrivals)
    assert period.days == 90
    assert period.a_day(arrivals) == pytest.approx(1, abs=0.02)
