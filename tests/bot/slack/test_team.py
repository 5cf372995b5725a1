"""Hand-overs, the morning message, and on-call."""

import os
from datetime import date, datetime, time, timedelta

import pytest

from bot.flows.team.oncall import Duty, duty_on
from core.hours import after_working_days
from core.ladder import Phase
from core.settings.root import Settings
from storage.tables import Shift
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, buttons, words

FOR_A_PERSON = "Ik wil graag een medewerker spreken."


def next_morning(world):
    company = world.settings.company
    day = after_working_days(world.clock(), 1, company).astimezone(company.time_zone).date()
    world.after(
        seconds=(datetime.combine(day, time(9, 1), company.time_zone) - world.clock()).total_seconds()
    )


def test_a_hand_over_is_claimed_by_one_person_released_and_closed(world):
    mail = world.asks(text=FOR_A_PERSON)
    stale = world.card(mail)
    assert "vast lid" in world.click(GUEST, stale, "claim")
    assert world.click(MEMBER, stale, "claim") == world.click(MEMBER, stale, "claim") == ""
    assert "pakt dit al op" in world.click(ON_CALL, stale, "claim")
    claimed = world.card(mail)
    assert world.click(MEMBER, claimed, "release") == world.click(MEMBER, claimed, "release") == ""
    world.click(ON_CALL, stale, "close")
    assert "al afgehandeld" in world.click(ON_CALL, stale, "close")
    assert buttons(world.card(mail)) == ["gmail", "other_intent"]
    assert world.click(MEMBER, stale, "gmail") == ""


def test_an_overdue_hand_over_is_reminded_of_once_in_working_hours(world):
    next_morning(world)
    world.click(MEMBER, world.card(world.asks(text=FOR_A_PERSON)), "claim")
    for hours, reminders in ((3, 0), (1.1, 1), (1, 1)):
        world.after(hours=hours)
        world.run("reminders", "post")
        assert len(world.posted("wacht al een tijd")) == reminders
    assert world.slack.mentions(world.posted("wacht al een tijd")[0]) == {MEMBER}


def test_the_morning_message_lists_what_is_open_and_what_was_skipped(world):
    world.asks(subject="Nog open")
    world.gmail.reply(world.asks(subject="Al gedaan"), "Geregeld.")
    world.asks(subject="Ik ben weg", headers={"Auto-Submitted": "auto-replied"})
    next_morning(world)
    world.run("reminders", "reminders", "post")
    [morning] = map(words, world.posted("Goedemorgen"))
    assert ["Nog open" in morning, "Al gedaan" in morning, "Ik ben weg" in morning] == [True, False, True]


def test_the_dialog_after_a_bad_rating_is_optional_and_kept_on_the_card(world):
    mail = world.asks()
    world.click(MEMBER, world.card(mail), "wrong")
    assert world.draft(mail).flagged
    dialog = world.slack.view(MEMBER)
    for _ in range(2):
        world.acts(world.slack.submit_view, MEMBER, {"text": "<!channel> verkeerde datum"}, dialog)
    assert words(world.card(mail)).count("verkeerde datum") == 1
    assert "channel" not in world.slack.mentions(world.card(mail))


@pytest.mark.parametrize("acknowledged", [True, False])
def test_a_page_goes_to_the_backup_unless_it_is_acknowledged(world, acknowledged):
    world.put_in(Phase.SEND)
    world.command(MEMBER, "demote order_status")
    [page] = world.slack.messages(ON_CALL)
    if acknowledged:
        world.click(ON_CALL, page, "acknowledge")
        world.click(ADMIN, page, "acknowledge")
        assert f"<@{ON_CALL}> kijkt ernaar" in words(world.posted("terug in Suggest")[0])
    world.after(minutes=16)
    world.after(minutes=16)
    assert len(world.slack.messages(ADMIN)) == (0 if acknowledged else 1)


def test_the_rota_is_changed_by_on_call_and_decides_who_is_paged(world):
    world.put_in(Phase.SEND)
    assert "dienstrooster" in world.command(MEMBER, "oncall set me")
    assert "geen datum" in world.command(ON_CALL, "oncall set fatima 31-2")
    assert "Wie bedoel je" in world.command(ON_CALL, "oncall set niemand")
    assert f"<@{MEMBER}> · achterwacht <@{ON_CALL}>" in world.command(
        ON_CALL, "oncall set @Fatima vandaag t/m morgen"
    )
    world.command(ADMIN, "demote order_status")
    assert (len(world.slack.messages(MEMBER)), world.slack.messages(ON_CALL)) == (1, [])


MONDAY = date(2027, 1, 4)
TEAM = [
    {"name": "A", "slack_id": "UA", "admin": True},
    {"name": "B", "slack_id": "UB", "days_off": ["wed"]},
    {"name": "C", "slack_id": "UC", "holidays": [(date(2027, 1, 8), date(2027, 1, 10))]},
]


def test_the_rota_turns_weekly_and_passes_over_whoever_is_away():
    settings = Settings(team=TEAM, on_call={"rota": ["UB", "UC"]})
    duty = {offset: duty_on(MONDAY + timedelta(days=offset), settings, []) for offset in (0, 2, 4, 7)}
    assert {duty[0], duty[7]} == {Duty("UB", "UC"), Duty("UC", "UB")}
    assert (duty[2], duty[4]) == (Duty("UC", "UA"), Duty("UB", "UA"))
    off = [Shift(user=user, on_duty=False, first_day=MONDAY, last_day=MONDAY) for user in ("UB", "UC")]
    assert duty_on(MONDAY, settings, off).first == "UA"


def test_without_a_rota_the_first_admin_is_on_call():
    assert duty_on(MONDAY, Settings(team=TEAM), []) == Duty("UA", None)


def test_the_morning_message_and_the_week_so_far_can_be_asked_for_at_any_time(world):
    world.asks(subject="Nog open")
    assert "Nog open" in world.command(MEMBER, "ochtend")
    assert "0 van 1 mail" in world.command(MEMBER, "week")
    assert world.posted("Goedemorgen") == world.posted("in cijfers") == []


def test_a_card_says_when_old_facts_keep_a_reply_from_leaving(world):
    world.put_in(Phase.SEND)
    assert "verouderd" not in words(world.card(world.asks()))
    long_ago = (world.clock() - timedelta(days=10)).timestamp()
    os.utime(world.folder / "orders.csv", (long_ago, long_ago))
    world.restart()
    card = words(world.card(world.asks()))
    assert ("Suggest" in card, "verouderd" in card) == (True, True)
