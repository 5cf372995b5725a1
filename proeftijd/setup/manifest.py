"""The Slack app, as `manifest.yml` describes it."""

import json
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import yaml


def creation_link() -> str:
    compact = json.dumps(_manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"


def bot_scopes() -> set[str]:
    return set(_manifest()["oauth_config"]["scopes"]["bot"])


def _manifest() -> Any:
    return yaml.safe_load(files("proeftijd").joinpath("manifest.yml").read_text("utf-8"))
