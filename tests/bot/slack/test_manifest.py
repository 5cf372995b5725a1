"""The manifest asks for exactly what the code uses."""

import re
from pathlib import Path

from bot.slack.ids import COMMAND
from tests.world import MANIFEST

SOURCE = "\n".join(path.read_text() for path in (Path(__file__).parents[3] / "bot" / "slack").rglob("*.py"))
METHOD_SCOPES = {
    "auth_test": [],
    "chat_postMessage": ["chat:write"],
    "chat_postEphemeral": ["chat:write"],
    "chat_update": ["chat:write"],
    "conversations_history": ["channels:history", "groups:history", "im:history"],
    "conversations_open": ["im:write"],
    "files_upload_v2": ["files:write"],
    "users_info": ["users:read"],
    "views_open": [],
    "views_publish": [],
    "views_update": [],
}
EVENT_SCOPES = {
    "app_home_opened": [],
    "app_mention": ["app_mentions:read"],
    "message.im": ["im:history"],
    "reaction_added": ["reactions:read"],
    "reaction_removed": ["reactions:read"],
}
EVENTS = {name.replace("message", "message.im") for name in re.findall(r'app\.event\(\s*"(\w+)"', SOURCE)}


def test_the_events_are_those_that_have_a_listener():
    assert set(MANIFEST["settings"]["event_subscriptions"]["bot_events"]) == EVENTS


def test_the_scopes_are_those_that_the_methods_and_events_need():
    methods = re.findall(r"\b(?:slack|client)\.([a-z]+_\w+)\(", SOURCE)
    needed = [*(METHOD_SCOPES[method] for method in methods), *(EVENT_SCOPES[event] for event in EVENTS)]
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == {"commands"}.union(*needed)


def test_it_has_the_command_and_fits_slacks_limits():
    assert [command["command"] for command in MANIFEST["features"]["slash_commands"]] == [COMMAND]
    assert len(MANIFEST["display_information"]["description"]) <= 140
