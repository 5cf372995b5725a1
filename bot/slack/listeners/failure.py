from collections.abc import Iterator
from contextlib import contextmanager

from slack_bolt import Respond

from bot.slack.blocks import note
from bot.slack.look import Look
from bot.slack.office import Office


@contextmanager
def reporting_failure(office: Office, user: str, respond: Respond | None = None) -> Iterator[None]:
    """Slack has had its acknowledgement, so without this a brake that failed would look as if it held."""
    try:
        yield
    except Exception:
        sorry = note(Look(office.desks[0].settings).say("command.failed"))
        if respond and respond.response_url:
            respond(text=sorry.text, blocks=sorry.blocks, response_type="ephemeral", replace_original=False)
        else:  # A reaction, or a click in a dialog or on the Home.
            channel = office.slack.conversations_open(users=user)["channel"]["id"]
            office.slack.chat_postMessage(channel=channel, text=sorry.text, blocks=sorry.blocks)
        raise
