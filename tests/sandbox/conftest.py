import pytest
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk import WebClient


@pytest.fixture
def web(slack):
    return WebClient(slack.bot_token, base_url=slack.url)


@pytest.fixture
def app(slack, web):
    app = App(client=web)
    handler = SocketModeHandler(app, slack.app_token)
    handler.connect()
    slack.wait_connected()
    yield app
    handler.close()
