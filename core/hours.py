"""Arithmetic on the company's calendar."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import count, islice
from typing import get_args

import holidays

from core.settings.company import CompanySettings, Hours, Weekday


def is_open_day(day: date, hours: Hours, company: CompanySettings) -> bool:
    return (
        get_args(Weekday)[day.weekday()] in hours.days
        and day not in company.closed_on
        and day not in _holidays(company.holidays_of, day.year)
    )


def open_periods(
    start: datetime, hours: Hours, company: CompanySettings
) -> Iterator[tuple[datetime, datetime]]:
    """Each stretch of `hours` from `start` on, in UTC and without end."""
    zone = company.time_zone
    for day in _open_days(start.astimezone(zone).date(), hours, company):
        opens, closes = (
            datetime.combine(day, at, zone).astimezone(UTC) for at in (hours.opens, hours.closes)
        )
        if closes > start:
            yield max(opens, start), closes


def after_open_time(
    start: datetime, wait: timedelta, hours: Hours | None, company: CompanySettings
) -> datetime:
    """When `wait` has passed, on a clock that runs only within `hours`."""
    if hours is None:
        return start + wait
    periods = open_periods(start, hours, company)
    while True:
        opens, closes = next(periods)
        if wait < closes - opens:
            return opens + wait
        wait -= closes - opens


def after_working_days(start: datetime, days: int, company: CompanySettings) -> datetime:
    local = start.astimezone(company.time_zone)
    following = _open_days(local.date() + timedelta(days=1), company.hours, company)
    return datetime.combine(next(islice(following, days - 1, None)), local.timetz()).astimezone(UTC)


def _open_days(first: date, hours: Hours, company: CompanySettings) -> Iterator[date]:
    days = (first + timedelta(days=offset) for offset in count())
    return (day for day in days if is_open_day(day, hours, company))


@cache
def _holidays(country: str, year: int) -> frozenset[date]:
    return frozenset(holidays.country_holidays(country, years=year))
