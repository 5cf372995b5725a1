from datetime import timedelta

import pytest

from bench.records import add_draft, add_mail
from bot.flows.reports.prospects import prospect_of
from bot.flows.today import today
from bot.slack.look import Look
from bot.slack.reports.next_step import next_step
from bot.slack.reports.wording import Wording
from core.ladder import Mode, Phase
from core.settings.root import Settings

SETTINGS = Settings()


def outlook(database, phase, *, days, drafts, bad=0, gateway=True, **columns):
    """In how many days the promotion is expected, and what an admin reads."""
    with database.write() as tx:
        rung = tx.ladder.enrol("order_status")
        rung.phase, rung.since = phase, tx.now - timedelta(days=days)
        tx.mailbox.gateway_seen_at = tx.now if gateway else None
        for number in range(drafts):
            mail = add_mail(tx, days * (1 - number / drafts))
            add_draft(tx, mail, mode=Mode(phase), bad_at=tx.now if number < bad else None, **columns)
        prospect = prospect_of(tx, SETTINGS, "order_status")
        step = next_step(Wording(Look(SETTINGS)), prospect)
        return prospect.expected and (prospect.expected - today(tx, SETTINGS)).days, str(step)


def test_the_date_follows_from_the_pace_so_far(database):
    days, said = outlook(database, Phase.SUGGEST, days=10, drafts=20)
    assert days == 15
    assert "20 van de 50" in said
    assert "Nog zo’n 30 concepten" in said


def test_in_shadow_the_date_follows_from_drafts_and_ratings(database):
    assert outlook(database, Phase.SHADOW, days=4, drafts=20, rated=True)[0] == 16


@pytest.mark.parametrize(
    ("phase", "situation", "says"),
    [
        (Phase.SUGGEST, {"bad": 4}, "4 van 20 was fout (20%)"),
        (Phase.SUGGEST, {"distance": 0.2}, "de mediaan is 20% en moet onder 15%"),
        (Phase.SUGGEST, {"days": 1}, "dagen meten: 0 van de 7"),
        (Phase.SUGGEST, {"drafts": 3}, "3 van de 50"),
        (Phase.SHADOW, {}, "0 van de 10"),
        (Phase.SHADOW, {"rated": True, "gateway": False}, "gateway"),
        (Phase.SHADOW, {"rated": True, "flagged": True}, "nu 100%, hooguit 20%"),
    ],
)
def test_no_date_is_given_when_waiting_will_not_do_it_or_the_pace_is_unknown(
    database, phase, situation, says
):
    days, said = outlook(database, phase, **{"days": 10, "drafts": 20} | situation)
    assert days is None
    assert says in said
