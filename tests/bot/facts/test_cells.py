from contextlib import suppress
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from bot.facts.cells import read_amount, read_date, shows_day_first
from core.spreadsheets import Unreadable

ZONE = ZoneInfo("Europe/Amsterdam")
LOCALES = st.sampled_from(["nl_NL", "nl_BE", "en_GB", "en_US"])


@given(st.dates(date(2000, 1, 1), date(2099, 1, 1)), LOCALES, st.sampled_from(["short", "medium", "full"]))
def test_a_date_is_read_as_its_locale_wrote_it(day, locale, length):
    assert read_date(format_date(day, length, locale), locale != "en_US", ZONE) == day


@given(st.decimals(0, 10**8, places=2), LOCALES)
def test_an_amount_is_read_as_its_locale_wrote_it(amount, locale):
    assert read_amount(format_currency(amount, "EUR", locale=locale)) == (amount, "EUR")


@pytest.mark.parametrize(
    "cell", ["46450", "46450.5", "20270304", "2027/3/4", "4-3-2027 0:00", "2027-03-03T23:30:00Z"]
)
def test_a_date_is_read_as_programs_export_it(cell):
    assert read_date(cell, True, ZONE) == date(2027, 3, 4)


@pytest.mark.parametrize("cell", ["4 maart", "5-12 jan", "31-2-2027", "1-2-3", "3 tot 5 dagen", "01/02/2027"])
def test_a_date_is_never_guessed(cell):
    with pytest.raises(Unreadable, match=cell):
        read_date(cell, None, ZONE)


@pytest.mark.parametrize(
    ("cells", "separator", "day_first"),
    [
        (["01-02-2027"], ",", True),
        (["01/02/2027"], ",", None),
        (["01/02/2027"], ";", True),
        (["01/02/2027", "13/02/2027"], ",", True),
        (["01/02/2027", "02/13/2027"], ";", False),
        (["13/02/2027", "02/13/2027"], ";", None),
    ],
)
def test_a_table_may_show_which_comes_first(cells, separator, day_first):
    assert shows_day_first(cells, separator) is day_first


@pytest.mark.parametrize(
    ("cell", "amount"), [("€ 120,-", "120"), ("60.3750", "60.38"), ("1.234.567", "1234567")]
)
def test_an_amount_is_read_to_the_cent(cell, amount):
    assert read_amount(cell)[0] == Decimal(amount)


@pytest.mark.parametrize("cell", ["1.234", "1,234", "-5,00", "(5.00)", "12,50,00", "", "1e9", "1.234.56"])
def test_an_amount_is_never_guessed(cell):
    with pytest.raises(Unreadable):
        read_amount(cell)


@given(st.text() | st.text("0123456789-/., :Tmei€"))
def test_any_cell_gives_a_value_or_a_cause(cell):
    with suppress(Unreadable):
        assert isinstance(read_date(cell, None, ZONE), date | None)
    with suppress(Unreadable):
        assert read_amount(cell)[0] >= 0
