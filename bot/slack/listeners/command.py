"""The slash command."""

import html
import re
from http import HTTPStatus
from typing import Any

from slack_bolt import Ack, App, Respond

from bot.flows.desk import Desk
from bot.slack.blocks import Message, code, join, note
from bot.slack.commands import run_command
from bot.slack.ids import COMMAND
from bot.slack.listeners.failure import reporting_failure
from bot.slack.look import Look
from bot.slack.office import Caller, Office
from bot.slack.reports.layout import Charted

_AUTOLINK = re.compile(r"<(?:mailto:|(?=https?:))([^|<>]+)(?:\|([^<>]+))?>")


def register(app: App, office: Office) -> None:
    @app.command(COMMAND)
    def on_command(ack: Ack, command: dict[str, Any], respond: Respond) -> None:
        ack()
        with reporting_failure(office, command["user_id"], respond):
            answer = _answer(office, command)
        sent = respond(text=answer.text, blocks=answer.blocks, response_type="ephemeral")
        if isinstance(answer, Charted) and sent.status_code != HTTPStatus.OK:
            respond(text=answer.text, blocks=answer.fallback, response_type="ephemeral")


def _answer(office: Office, command: dict[str, Any]) -> Message:
    typed = html.unescape(_AUTOLINK.sub(lambda link: link[2] or link[1], command.get("text") or ""))
    desk, words = _choose_desk(office, command["channel_id"], typed.split())
    if desk:
        return run_command(Caller(office, desk, command["user_id"]), words)
    addresses = join((code(desk.settings.mailbox.address) for desk in office.desks), ", ")
    return note(Look(office.desks[0].settings).say("command.which_mailbox", addresses=addresses))


def _choose_desk(office: Office, channel: str, words: list[str]) -> tuple[Desk | None, list[str]]:
    """The mailbox that is named first, else the channel's, else the only one."""
    for desk in office.desks:
        if words and words[0].lower() == desk.settings.mailbox.address:
            return desk, words[1:]
    return office.by_channel(channel) or (office.desks[0] if len(office.desks) == 1 else None), words
