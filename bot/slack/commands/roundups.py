"""The morning message and the weekly report, as they would read at this moment."""

from datetime import timedelta

from bot.flows.reports.ledger import update_tallies
from bot.flows.team.morning import morning_news
from bot.flows.today import today
from bot.slack.blocks import Message, section
from bot.slack.cards import notice
from bot.slack.cards.weekly import weekly_report
from bot.slack.office import Caller


def morning(caller: Caller, _: list[str]) -> Message:
    with caller.desk.database.read() as tx:
        title, body = notice.morning(tx, caller.look, morning_news(tx, caller.desk.settings))
    return Message(title, [section(title), *body])


def week(caller: Caller, _: list[str]) -> Message:
    database, settings = caller.desk.database, caller.desk.settings
    update_tallies(database, settings)
    with database.read() as tx:
        day = today(tx, settings)
        title, body = weekly_report(tx, caller.look, day - timedelta(days=day.weekday()))
    return Message(title, [section(title), *body])
