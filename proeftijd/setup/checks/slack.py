"""Slack: the two tokens, the channel and the team."""

from collections.abc import Iterator
from contextlib import contextmanager

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.slack.client import web_client
from bot.slack.office import Office
from core.settings.root import Settings
from core.settings.slack import SlackSettings
from proeftijd.secrets import Secret, Secrets
from proeftijd.setup.findings import Fault, Finding, Level
from proeftijd.setup.manifest import bot_scopes

_BOT_TOKEN = "Copy the Bot User OAuth Token under Install App, for `proeftijd connect slack`."
_APP_TOKEN = "Make one with connections:write under Basic Information, for `proeftijd connect slack`."
_MEMBER_ID = "Open their Slack profile, choose ⋮ and Copy member ID, and put that in proeftijd.toml."


def bot_token(secrets: Secrets, settings: SlackSettings) -> Iterator[Finding]:
    yield Finding(Level.OK, vet_bot_token(settings, secrets.find(Secret.SLACK_BOT_TOKEN) or ""))


def app_token(secrets: Secrets, settings: SlackSettings) -> Iterator[Finding]:
    yield Finding(Level.OK, vet_app_token(settings, secrets.find(Secret.SLACK_APP_TOKEN) or ""))


def vet_bot_token(settings: SlackSettings, token: str) -> str:
    _require_kind(token, "bot token", "xoxb-", _BOT_TOKEN)
    with _asking("Slack does not accept the bot token", _BOT_TOKEN):
        identity = web_client(token, settings).auth_test()
    headers = {name.lower(): value for name, value in identity.headers.items()}
    real = set(headers.get("x-oauth-scopes", "").replace(",", " ").split())
    if missing := bot_scopes() - real:
        raise Fault(
            f"The Slack app lacks {', '.join(sorted(missing))}.",
            "Add that under OAuth & Permissions, Bot Token Scopes, and reinstall the app.",
        )
    extra = ", ".join(sorted(real - bot_scopes()))
    return f"The bot token works in {identity['team']}." + (f" It does not need: {extra}." if extra else "")


def vet_app_token(settings: SlackSettings, token: str) -> str:
    _require_kind(token, "app-level token", "xapp-", _APP_TOKEN)
    with _asking("Slack does not accept the app-level token", _APP_TOKEN):
        # This only hands out an address. Connecting to it would take clicks away from a running bot.
        web_client(token, settings).apps_connections_open(app_token=token)
    return "The app-level token works."


def channel(slack: WebClient, settings: Settings) -> Iterator[Finding]:
    channel = settings.slack.channel
    mend = "Type `/invite @Proeftijd` in the channel, and check that its link ends in slack.channel."
    with _asking(f"The bot cannot see channel {channel}", mend):
        slack.conversations_history(channel=channel, limit=1)
    yield Finding(Level.OK, f"The bot is in channel {channel}.")


def team(slack: WebClient, settings: Settings) -> Iterator[Finding]:
    people = dict.fromkeys(settings.on_call.rota, "Someone in on_call.rota")
    people |= {person.slack_id: person.name for person in settings.team}
    office = Office([], slack)
    for member, name in people.items():
        try:
            with _asking(f"Slack does not know {name} as {member}", _MEMBER_ID):
                is_colleague = office.is_colleague(member)
        except Fault as fault:
            yield fault.finding
            continue
        if is_colleague:
            yield Finding(Level.OK, f"{name} ({member}) is a member of the workspace.")
        else:
            message = f"{name} ({member}) is a guest, a bot, deactivated or from another workspace."
            yield Finding(
                Level.FAULT, message, "Make them a full member, or take them out of proeftijd.toml."
            )


def _require_kind(token: str, kind: str, prefix: str, mend: str) -> None:
    if not token.startswith(prefix):
        raise Fault(f"The {kind} must start with {prefix}" if token else f"There is no {kind}", mend)


@contextmanager
def _asking(refusal: str, mend: str) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        if (status := error.response.status_code) == 429 or status >= 500:
            raise Fault(f"Slack is busy or down (HTTP {status})", "Try again in a minute.") from None
        raise Fault(f"{refusal} ({error.response['error']})", mend) from None
    except OSError:
        raise Fault("Slack cannot be reached", "Check the internet connection.") from None
