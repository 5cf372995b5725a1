from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.facts.wishes import read_wishes
from core.handover import NeedsPerson
from core.question import Question, Turn
from tests.bot.facts.desk import NOW, google_secrets

INTENT = "meeting_request"
ASK = (INTENT, "Goedemiddag, kunnen we een afspraak maken om kennis te maken?")


def at(day, hour, minute=0, month=3):
    return datetime(2027, month, day, hour, minute, tzinfo=ZoneInfo("Europe/Amsterdam"))


@pytest.fixture(autouse=True)
def calendars(desk, google):
    meetings = {"calendars": ["primary", "els@winkel.example"], "root_url": google.url}
    desk.configure(google_secrets(google, "calendar.freebusy"), facts={"meetings": meetings})
    google.calendars.busy["els@winkel.example"] = []
    return google.calendars


def test_three_free_slots_are_offered_and_none_is_confirmed(desk):
    assert (
        "- woensdag 3 maart om 10:00 uur\n- donderdag 4 maart om 14:00 uur\n"
        "- vrijdag 5 maart om 10:00 uur\n\n"
        "Wilt u ons laten weten welk moment u het beste schikt?"
    ) in desk.reply(*ASK)


def test_a_slot_is_free_in_every_calendar_and_offered_to_nobody_else(desk, calendars):
    calendars.busy["primary"] = [(at(3, 0), at(4, 0))]
    calendars.busy["els@winkel.example"] = [(at(4, 9), at(4, 10, 10))]

    assert desk.gather(*ASK, taken_slots=[at(4, 10, 30)]).slots == (at(4, 11), at(5, 14), at(8, 10))


def test_slots_skip_good_friday_and_easter_and_follow_summer_time(desk):
    slots = desk.gather(*ASK, now=at(25, 12)).slots
    assert slots[0] == datetime(2027, 3, 31, 8, tzinfo=UTC)


def test_an_offer_stays_while_it_is_free_and_far_enough_ahead(desk, calendars):
    first = desk.gather(*ASK, taken_slots=[at(3, 10)])
    assert desk.gather(*ASK, now=NOW + timedelta(hours=13), taken_slots=[at(3, 10)]).digest == first.digest
    assert desk.gather(*ASK, now=at(2, 20), offered_slots=first.slots).digest == first.digest
    assert desk.gather(*ASK, now=at(3, 8), offered_slots=first.slots).slots[0] == at(5, 10)

    calendars.busy["primary"] = [(at(4, 14), at(4, 15))]
    assert at(4, 14) not in desk.gather(*ASK, offered_slots=first.slots).slots


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("Kan ik op een donderdagmiddag langskomen?", (at(4, 12), at(4, 14), at(11, 14))),
        ("Bellen? Dinsdagochtend of donderdagmiddag past.", (at(4, 12), at(9, 11, 30), at(11, 12))),
        ("Is er op 4 maart om 9:00 of 15:00 plek voor ons team van 4?", (at(4, 15),)),
        ("Graag een afspraak voor 10 maart, hoe laat maakt niet uit.", (at(10, 10), at(10, 14))),
        ("Schikt dinsdag om 14:00 of vrijdag om 10:00?", (at(5, 10), at(9, 14), at(12, 10))),
        ("Schikt dinsdag of donderdag om 15 uur?", (at(4, 15), at(9, 15), at(11, 15))),
        (
            "Volgende week bellen? Maandag, dinsdag en woensdag kan ik niet.",
            (at(11, 10), at(11, 14), at(12, 14)),
        ),
        ("Could we meet? Any day except Wednesday works.", (at(4, 10), at(5, 14), at(8, 10))),
        ("Kan ik na dinsdag 9 maart langskomen?", (at(10, 10), at(11, 14), at(12, 10))),
        ("Ik ben weg van 3 t/m 9 maart. Wanneer kan ik komen?", (at(10, 10), at(11, 14), at(12, 10))),
        ("Let's talk next week. Wednesday afternoon would be ideal.", (at(10, 12), at(10, 14))),
        ("Are you around on the 9th of March?", (at(9, 10), at(9, 14))),
        ("Kunnen we in de week van 8 maart afspreken?", (at(8, 10), at(9, 14), at(10, 10))),
        ("Graag een afspraak begin volgende week.", (at(8, 10), at(8, 14), at(9, 14))),
        ("Kan ik in week 10 komen, aan het eind van de middag?", (at(8, 15), at(9, 15), at(10, 15))),
        ("Wij openen in juni ons eerste restaurant. Kunnen we bellen?", (at(3, 10), at(4, 14), at(5, 10))),
        ("Bellen? Op 4 maart kan ik van 13 tot 15 uur.", (at(4, 13), at(4, 14))),
        ("Schikt aanstaande donderdag om half drie?", (at(4, 14, 30),)),
        ("Kan ik op 12 maart een half uurtje langskomen?", (at(12, 10), at(12, 14))),
        ("Could we meet on Tuesday 9 March after 3pm, for 20 minutes?", (at(9, 15),)),
        (
            "We spraken elkaar gisteren. Kan ik op 5 maart tussen 9 en 12 uur komen?",
            (at(5, 10), at(5, 11, 30)),
        ),
        ("Kunnen we volgende week bellen? Liefst 's morgens.", (at(8, 10), at(9, 11, 30), at(10, 10))),
        (
            "Could we talk next week, on Tuesday or Friday? Have a nice weekend!",
            (at(9, 10), at(9, 14), at(12, 14)),
        ),
    ],
)
def test_a_wish_for_a_day_or_part_of_it_is_honoured(desk, text, slots):
    facts = desk.gather(INTENT, text)
    assert (facts.slots, facts.fresh) == (slots, True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Kan ik in mei langskomen?", "meeting_wish"),
        ("Kan ik op 20 april langskomen?", "meeting_wish"),
        ("Kan ik de 12e langskomen?", "meeting_wish"),
        ("Could we meet for an hour?", "meeting_wish"),
        ("Ik wil graag twee uur langskomen.", "meeting_wish"),
        ("Ik wil onze afspraak verzetten.", "meeting_needs_booking"),
        ("Kunnen we afspreken? En wat kost zo'n gesprek?", "beyond_the_record"),
    ],
)
def test_what_a_list_of_slots_does_not_answer_goes_to_a_person(desk, text, reason):
    assert desk.handover(INTENT, text).reason == reason


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Donderdag komt niet uit.", {3, 5, 8}),
        ("Kan het op een andere dag dan donderdag?", {3, 5, 8}),
        ("Any day but Thursday.", {3, 5, 8}),
        ("Any day other than Thursday works.", {3, 5, 8}),
        ("Please avoid Thursday.", {3, 5, 8}),
        ("Thursday is out.", {3, 5, 8}),
        ("Ik kan donderdag wel en vrijdag niet.", {4, 11}),
        ("Ik heb donderdag geen afspraken.", {4, 11}),
        ("Ik kan niet wachten, donderdag zou top zijn.", {4, 11}),
        ("Donderdag aanstaande.", {4}),
        ("Niet eerder dan vrijdag graag.", {5, 8, 9}),
        ("Niet later dan donderdag graag.", {3, 4}),
        ("Uiterlijk donderdag graag.", {3, 4}),
    ],
)
def test_a_wish_is_not_turned_around(desk, text, days):
    facts = desk.gather(INTENT, text, subject="Afspraak maken")
    assert {slot.day for slot in facts.slots} == days


@pytest.mark.parametrize(
    "text",
    [
        "Donderdag heb ik al een afspraak.",
        "Donderdag zit ik in het buitenland.",
        "Op donderdag zijn wij gesloten.",
        "Ik ben donderdag pas terug.",
        "Zou het niet op donderdag kunnen?",
        "I have another meeting on Thursday.",
        "Why not Thursday?",
        "Ik ben volgende week terug van vakantie.",
        "Ik kan alleen buiten kantoortijd.",
    ],
)
def test_a_day_that_may_be_a_yes_or_a_no_goes_to_a_person(desk, text):
    assert desk.handover(INTENT, text, subject="Afspraak maken").reason == "meeting_wish"


def test_next_week_is_not_read_again_a_week_later(desk):
    ask = (INTENT, "Kunnen we volgende week bellen?")
    offered = desk.gather(*ask).slots
    with pytest.raises(NeedsPerson, match="meeting_wish"):
        desk.gather(*ask, now=at(8, 9), offered_slots=offered)


def test_their_choice_goes_to_a_person(desk):
    earlier = (Turn(desk.reply(*ASK), ours=True),)
    assert desk.handover(INTENT, "Donderdag is prima.", earlier=earlier).reason == "meeting_needs_booking"


def test_a_calendar_that_fails_is_not_taken_for_an_empty_one(desk, google, calendars):
    google.faults.fail("freebusy.query", 503, times=3)
    assert "HTTP 503" in desk.handover(*ASK).detail

    calendars.errors["els@winkel.example"] = "internalError"
    assert "els@winkel.example" in desk.handover(*ASK).detail


def test_without_a_calendar_nothing_is_offered(desk):
    desk.configure()
    assert desk.handover(*ASK).reason == "no_calendar"


@pytest.mark.parametrize(
    "text", ["Kunnen we morgen bellen?", "Kan ik op zaterdag komen? Woensdag lukt niet."]
)
def test_other_times_than_they_asked_for_are_drafted_but_never_sent(desk, text):
    assert "Op het gevraagde moment lukt dat helaas niet" in desk.reply(INTENT, text)
    assert ("woensdag" in desk.reply(INTENT, text)) == ("Woensdag" not in text)
    assert not desk.gather(INTENT, text).fresh


def test_a_full_calendar_goes_to_a_person(desk, calendars):
    calendars.busy["primary"] = [(at(1, 0), at(31, 0))]
    assert desk.handover(*ASK).reason == "no_free_slot"


PHRASES = """op vrijdag|of|en|,|niet|vanaf|na|voor|t/m|tussen|9|om 14:00|om 25 uur|31 februari|4 maart
|week 99|week 10|volgende week|begin|ochtend|in mei|over twee weken|morgen|3pm|week van"""


@given(st.lists(st.sampled_from(PHRASES.split("|")), max_size=7))
def test_a_day_that_is_ruled_out_stays_out_whatever_else_they_write(phrases):
    text = f"Dinsdag kan ik niet. Kan ik {' '.join(phrases)}?"
    with suppress(NeedsPerson):
        assert not read_wishes(Question(text=text), NOW.date(), 30).allow(at(9, 14))
