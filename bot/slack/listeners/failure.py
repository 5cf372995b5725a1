from collections.abc import Iterator
from contextlib import contextmanager

from slack_bolt import Respond

from bot.slack.blocks import note
from bot.slack.look import Look
from bot.slack.office import Office


@contextmanager
def reporting_failure(office: Office, respond: Respond) -> Iterator[None]:
    """Slack has had its acknowledgement, so without this a brake that failed would look as if it held."""
    try:
        yield
    except Exception:
        if respond.response_url:
            sorry = note(Look(office.desks[0].settings).say("command.failed"))
            respond(text=sorry.text, blocks=sorry.blocks, response_type="ephemeral", replace_original=False)
        raise
