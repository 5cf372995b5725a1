import csv
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from bench.records import add_draft, add_mail
from bot.flows.reports.marks import Outcome
from bot.slack.reports.home import home_view
from core.catalogue import entries
from core.ladder import Phase
from core.tasks import Refusal
from sandbox.slack.blocks import view_problems
from tests.bot.flows.reports.figures import figures
from tests.bot.flows.test_ladder import SHORT, send_drafts
from tests.world import ADMIN, GUEST, MEMBER, OUTSIDER, buttons, words

LAWYER = "Mijn advocaat neemt contact op over bestelling {order}."


def improve_over_three_days(world):
    with world.database.write() as tx:
        for days_ago, distance in ((2, 0.3), (1, 0.15), (0, 0.042)):
            add_draft(tx, add_mail(tx, days_ago), distance=distance)


def chart_in(answer):
    return next(block["chart"] for block in answer["blocks"] if block["type"] == "data_visualization")


def home(world, user):
    return world.acts(world.slack.open_home, user, settle=False)


def at_the_command_line(world, *arguments):
    command = [sys.executable, "-m", "proeftijd", "--folder", world.folder, "stats", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_outcome_and_refusal_has_a_text():
    keys = {f"stats.refusal.{one}" for one in Refusal} | {f"stats.gap.{one}" for one in Outcome}
    assert keys - entries().keys() == {"stats.gap.automatic"}


def test_without_mail_stats_say_what_will_come_and_what_is_needed(world):
    answer = world.command(MEMBER, "stats")
    assert "Nog geen mail van klanten" in answer
    assert "Meer concepten: 0 van de 100" in answer


def test_stats_are_current_and_say_what_holds_the_rest_back(world):
    world.asks()
    world.put_in(Phase.SEND)
    world.asks(text=LAWYER)
    world.asks(authenticated=False)
    sent = world.asks()
    world.after(minutes=5)
    answer = world.command(MEMBER, "cijfers week")
    for part in ("25% automatisch", "1 van 4 mails", "nog 2 automatisch", "1× afzender onzeker", "5 minuten"):
        assert part in answer
    outcomes = figures(world.database, world.settings).total.by_kind("outcome")
    assert outcomes == dict.fromkeys(["automatic", "shadow", "out_of_scope", "stopped"], 1)
    world.click(MEMBER, world.card(sent), "wrong")
    assert "Fout: 1 van 1 beoordeeld" in world.command(MEMBER, "stats bestelstatus")


def test_the_trend_is_a_chart_against_the_limit_or_bars_if_slack_rejects_that(world):
    improve_over_three_days(world)
    series = chart_in(world.acts(world.slack.command, MEMBER, "stats"))["series"]
    assert [[point["value"] for point in line["data"]] for line in series] == [[30, 15, 4.2], [15] * 3]
    world.slack.faults.fail("response_url", 400)
    answer = world.command(MEMBER, "stats")
    assert "data_visualization" not in answer
    assert all(bar in answer for bar in ("██████│██████   30%", "██████│█        15%", "██    │        4,2%"))


def test_one_busy_day_has_a_trend_by_runs_of_drafts(world):
    with world.database.write() as tx:
        for number in range(10):
            add_draft(tx, add_mail(tx, (20 - number) / 10**8), distance=0.2 if number < 5 else 0.1)
    [medians, _] = chart_in(world.acts(world.slack.command, MEMBER, "stats"))["series"]
    assert medians["data"] == [{"label": "1–5", "value": 20}, {"label": "6–10", "value": 10}]


def test_the_fullest_report_fits_in_a_message(make_world):
    intent = {"route": "orders", "description": "x", "label_nl": "<!here> " * 7, "label_en": "y"}
    world = make_world(intents={f"intent_{n}": intent | {"examples": [f"zin {n}"]} for n in range(20)})
    with world.database.write() as tx:
        for name in world.settings.intents:
            for days_ago in (0, 1):
                add_draft(tx, add_mail(tx, days_ago, name))
    answer = world.acts(world.slack.command, MEMBER, "stats")
    assert "en nog 5" in words(answer)
    assert chart_in(answer)
    assert not world.slack.mentions(answer)


def test_the_export_comes_by_dm_for_dutch_excel_and_holds_only_figures(world):
    world.asks(subject="=1+1")
    improve_over_three_days(world)
    assert "privébericht" in world.command(ADMIN, "export")
    [file] = world.slack.messages(ADMIN)[-1]["files"]
    content = world.slack.files[file["id"]]["content"]
    assert content.startswith(b"\xef\xbb\xbfDag;Intent;")
    assert not set(content.decode()) & set("=+@")
    rows = list(csv.DictReader(content.decode().splitlines(), delimiter=";"))
    assert [row["Aangepast mediaan (%)"] for row in rows] == ["30,0", "15,0", "4,2"]
    world.slack.faults.fail("files.getUploadURLExternal", 500)
    assert "nam het bestand niet aan" in world.command(ADMIN, "export")


def test_the_week_is_reported_once_and_not_before_there_was_one(world):
    world.asks()
    world.run("weekly", "post")
    assert not world.posted("in cijfers")
    for _ in range(7):
        world.clock.skip(days=1)
        world.run("weekly", "weekly", "post")
        if world.posted("in cijfers"):
            break
    else:  # The test began on a Monday before opening time.
        world.clock.skip(days=2)
    world.run("weekly", "post")
    [card] = world.posted("in cijfers")
    assert "0 van 1 mail" in words(card)


def test_an_approval_on_the_home_works_once_and_a_refusal_shows_there(make_world):
    world = make_world(ladder=SHORT)
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 2)
    assert "approve" not in buttons(home(world, MEMBER))
    view = home(world, ADMIN)
    world.click(MEMBER, view, "approve")
    assert "Dit mag alleen een beheerder" in words(world.slack.homes[MEMBER])
    world.click(ADMIN, view, "approve")
    assert world.phase() is Phase.SEND
    assert "approve" not in buttons(world.slack.homes[ADMIN])
    world.click(ADMIN, view, "approve")
    assert "wacht niet (meer)" in words(world.slack.homes[ADMIN])


def test_a_send_on_the_home_shows_its_recipient_and_text(make_world):
    world = make_world(sending={"allowed_domains": []})
    world.put_in(Phase.SEND)
    customer = world.customer()
    world.asks(customer)
    world.after(minutes=5)
    view = home(world, ADMIN)
    assert customer.order["email"] in words(view)
    assert customer.order["tracking"] in words(view)
    world.click(ADMIN, view, "approve")
    assert len(world.sent()) == 1


def test_a_hand_over_leaves_the_home_when_it_is_closed_from_there(world):
    world.asks(text=LAWYER)
    view = home(world, MEMBER)
    assert "Wacht op een mens: 1" in words(view)
    world.click(MEMBER, view, "open")
    world.click(MEMBER, world.slack.view(MEMBER), "close")
    assert "Er wacht niets" in words(world.slack.homes[MEMBER])


def test_the_home_shows_an_alarm_and_a_pause(world):
    world.settle()
    assert "Alles werkt" in words(home(world, MEMBER))
    world.command(MEMBER, "pause")
    world.clock.skip(hours=1)
    world.run("alarms")
    shown = words(home(world, MEMBER))
    assert "geen mail meer binnen" in shown
    assert "gepauzeerd" in shown


@pytest.mark.parametrize("user", [GUEST, OUTSIDER])
def test_a_visitor_sees_no_mail_or_figure_on_the_home(world, user):
    world.asks(text=LAWYER)
    assert len(home(world, user)["blocks"]) == 1
    world.click(user, home(world, ADMIN), "open")
    assert len(world.slack.homes[user]["blocks"]) == 1
    assert world.slack.view(user) is None


def test_mailboxes_that_do_not_fit_on_the_home_get_a_line_and_a_button(world):
    view = home_view([replace(world.desk) for _ in range(20)], ADMIN)
    assert view_problems(view) == []
    assert words(view).count(world.shop.address) == 20
    assert "show_mailbox" in buttons(view)


def test_the_command_line_gives_the_same_figures(world, tmp_path):
    improve_over_three_days(world)
    done = at_the_command_line(world, "order_status", "2", "weeks", "--json", "--csv", tmp_path / "out.csv")
    assert json.loads(done.stdout)["intents"]["order_status"]["distance"] == {
        "count": 3,
        "median": 0.15,
        "p90": 0.27,
    }
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 4
    assert "Edited: median 15%, 9 in 10 at most 27%" in at_the_command_line(world).stdout
    assert "`month`" in at_the_command_line(world, "mnoth").stderr
