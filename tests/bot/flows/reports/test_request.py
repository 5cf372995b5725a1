from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.flows.denied import Denied
from bot.flows.reports.request import Period, read_request
from core.settings.root import Settings

TODAY = date(2027, 3, 10)


def read(typed):
    return read_request(typed.split(), Settings(), TODAY)


@pytest.mark.parametrize(
    ("typed", "intent", "days"),
    [
        ("", None, 30),
        ("week", None, 7),
        ("Maand", None, 30),
        ("14", None, 14),
        ("2 weken", None, 14),
        ("de afgelopen twee weken", None, 14),
        ("last 3 months", None, 90),
        ("deze week", None, 3),
        ("order_status", "order_status", 30),
        ("Algemene vraag 2w", "general_info", 14),
        ("90d order-status", "order_status", 90),
    ],
)
def test_intents_and_periods_are_read_as_people_type_them(typed, intent, days):
    assert (read(typed).intent, read(typed).period) == (intent, Period.ending(TODAY, days))


def test_last_week_and_last_month_follow_the_calendar():
    assert read("vorige week").period == Period(date(2027, 3, 1), date(2027, 3, 7))
    assert read("last month").period == Period(date(2027, 2, 1), date(2027, 2, 28))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("maadn", "maand"),
        ("2 wekn", "2 weken"),
        ("vorge week", "vorige week"),
        ("bestelstats", "order_status"),
        ("bestelstats 30d", "order_status 30d"),
        ("afspraak gistern", "meeting_request gisteren"),
    ],
)
def test_a_mistake_gets_a_suggestion(typed, meant):
    with pytest.raises(Denied) as denied:
        read(typed)
    assert denied.value.values == {"nearest": meant}


@pytest.mark.parametrize("typed", ["0d", "-3", "kaboutertjes", "9" * 30])
def test_nonsense_is_told_what_can_be_typed(typed):
    with pytest.raises(Denied, match="no_such_figures"):
        read(typed)


@given(
    st.lists(st.sampled_from(["9999", "jaar", "alles", "afspraak", "²"]) | st.text(max_size=5), max_size=4)
)
def test_anything_typed_gives_a_period_or_a_refusal(words):
    with suppress(Denied):
        period = read(" ".join(words)).period
        assert period.first <= period.last <= TODAY
