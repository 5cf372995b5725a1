from datetime import datetime, timedelta

import pytest

from core.hours import after_open_time, after_working_days
from core.settings.company import CompanySettings

COMPANY = CompanySettings()


def local(text):
    return datetime.fromisoformat(text).replace(tzinfo=COMPANY.time_zone)


@pytest.mark.parametrize(
    ("start", "minutes", "end"),
    [
        ("2027-01-04 10:00", 5, "2027-01-04 10:05"),
        ("2027-01-08 16:58", 5, "2027-01-11 09:03"),
        ("2027-01-09 12:00", 0, "2027-01-11 09:00"),
        ("2027-03-25 16:00", 120, "2027-03-30 10:00"),  # Easter, and the start of summer time.
    ],
)
def test_a_wait_runs_only_within_the_hours(start, minutes, end):
    assert after_open_time(local(start), timedelta(minutes=minutes), COMPANY.hours, COMPANY) == local(end)


def test_working_days_skip_weekends_and_holidays():
    assert after_working_days(local("2027-04-23 14:00"), 2, COMPANY) == local("2027-04-28 14:00")
