"""`/proeftijd stats` and `/proeftijd export`."""

from slack_sdk.errors import SlackApiError

from bot.flows.denied import Denied
from bot.flows.reports.export import export_csv
from bot.flows.reports.ledger import update_tallies
from bot.flows.reports.report import report
from bot.flows.reports.request import read_request
from bot.flows.team.roles import Role, require
from bot.flows.today import today
from bot.slack.blocks import Message, note
from bot.slack.office import Caller
from bot.slack.reports.layout import stats_message


def stats(caller: Caller, words: list[str]) -> Message:
    database, settings = caller.desk.database, caller.desk.settings
    update_tallies(database, settings)
    with database.read() as tx:
        figures = report(tx, settings, read_request(words, settings, today(tx, settings)))
    return stats_message(caller.look, figures)


def export(caller: Caller, words: list[str]) -> Message:
    database, settings = caller.desk.database, caller.desk.settings
    look, slack = caller.look, caller.office.slack
    require(Role.ADMIN, caller.user, settings)
    update_tallies(database, settings)
    with database.read() as tx:
        day = today(tx, settings)
        table = export_csv(tx, read_request(words, settings, day, usual="all"), look.texts)
    try:
        slack.files_upload_v2(
            channel=slack.conversations_open(users=caller.user)["channel"]["id"],
            content=table,
            filename=f"proeftijd-{day}.csv",
            initial_comment=look.say("export.comment", mailbox=database.mailbox),
        )
    except SlackApiError as error:
        raise Denied("export_failed", error=error.response.get("error")) from error
    return note(look.say("export.sent"))
