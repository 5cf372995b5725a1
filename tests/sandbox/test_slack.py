import json
import queue

import pytest
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from sandbox.slack import FakeSlack, User

CHANNEL = "C0REVIEW"


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, kind="mrkdwn", **options):
    return {"type": "section", "text": {"type": kind, "text": text, **options}}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def button(action_id="ok", **fields):
    return {"type": "button", "action_id": action_id, "text": plain("Klopt"), "value": "7"} | fields


def chart(*labels):
    series = [{"name": "Mediaan", "data": [{"label": label, "value": 1} for label in labels]}]
    plot = {"type": "line", "series": series, "axis_config": {"categories": ["ma", "di"]}}
    return {"type": "data_visualization", "title": "Afstand", "chart": plot}


FIELD = {"type": "plain_text_input", "action_id": "text"}
DIALOG = {
    "type": "modal",
    "callback_id": "why",
    "title": plain("Wat was er mis?"),
    "submit": plain("Stuur"),
    "blocks": [{"type": "input", "block_id": "reason", "label": plain("Reden"), "element": FIELD}],
}


@pytest.fixture
def slack():
    users = [User("U1", "Sanne"), User("U2", "Gast", "guest"), User("U3", "Buur", "external")]
    with FakeSlack(users, rate_limits=False) as slack:
        yield slack


@pytest.fixture
def card(web):
    return web.chat_postMessage(channel=CHANNEL, text="Kaart", blocks=[actions(button()), chart("ma", "di")])[
        "message"
    ]


def error_of(call, **arguments):
    with pytest.raises(SlackApiError) as caught:
        call(**arguments)
    return caught.value.response["error"]


def test_tokens_and_scopes_are_checked():
    with FakeSlack(scopes=["chat:write"]) as slack:
        web = WebClient(slack.bot_token, base_url=slack.url)
        assert error_of(WebClient("xoxb-other", base_url=slack.url).auth_test) == "invalid_auth"
        assert error_of(web.apps_connections_open, app_token=slack.bot_token) == "not_allowed_token_type"
        assert error_of(web.conversations_history, channel=CHANNEL) == "missing_scope"
        assert error_of(web.chat_postMessage, channel="C404", text="Hoi") == "channel_not_found"


@pytest.mark.parametrize(
    "blocks",
    [
        [section("")],
        [section("x" * 3001)],
        [section("x")] * 51,
        [{"type": "section"}],
        [section("x", emoji=True)],
        [section("x") | {"block_id": "a"}] * 2,
        [{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}],
        [actions()],
        [actions(button(), button())],
        [actions(button(style="default"))],
        [actions(button(text=plain("x" * 76)))],
        [
            {
                "type": "rich_text",
                "elements": [{"type": "rich_text_quote", "elements": [{"type": "text", "text": ""}]}],
            }
        ],
        [chart("ma")],
        [chart("ma", "di")] * 3,
    ],
)
def test_invalid_blocks_are_refused(slack, web, blocks):
    assert error_of(web.chat_postMessage, channel=CHANNEL, text="x", blocks=blocks) == "invalid_blocks"
    assert slack.messages(CHANNEL) == []


def test_a_burst_gets_429_in_its_own_channel_only(slack, web):
    slack.api.rate_limits = True
    for _ in range(3):
        web.chat_postMessage(channel=CHANNEL, text="Hoi")
    with pytest.raises(SlackApiError) as caught:
        web.chat_postMessage(channel=CHANNEL, text="Hoi")
    assert caught.value.response.status_code == 429
    assert int(caught.value.response.headers["Retry-After"]) >= 1
    assert (
        web.chat_postMessage(channel="U1", text="Hoi")["channel"]
        == web.conversations_open(users="U1")["channel"]["id"]
    )


def test_history_pages_newest_first_and_hides_what_slack_hides(web):
    def post(number, **extra):
        metadata = {"event_type": "card", "event_payload": {"n": number}}
        return web.chat_postMessage(channel=CHANNEL, text="Hoi", metadata=metadata, **extra)["ts"]

    first, *_ = (post(number) for number in range(4))
    post(9, thread_ts=first)
    web.chat_postEphemeral(channel=CHANNEL, user="U1", text="Psst")
    pages = web.conversations_history(channel=CHANNEL, oldest=first, limit=2, include_all_metadata=True)
    assert [[m["metadata"]["event_payload"]["n"] for m in page["messages"]] for page in pages] == [
        [3, 2],
        [1],
    ]
    assert web.conversations_history(channel=CHANNEL)["messages"][0]["metadata"] == {"event_type": "card"}
    assert len(web.conversations_replies(channel=CHANNEL, ts=first)["messages"]) == 2


def test_the_sdk_posts_twice_when_the_connection_drops(slack, web):
    slack.faults.drop("chat.postMessage")
    web.chat_postMessage(channel=CHANNEL, text="Hoi")
    assert len(slack.messages(CHANNEL)) == 2


def test_guests_and_outsiders_can_be_told_apart(slack, web):
    assert web.users_info(user="U2")["user"]["is_restricted"]
    assert web.users_info(user="U3")["user"]["team_id"] != web.auth_test()["team_id"]
    assert web.users_info(user=slack.bot_user_id)["user"]["is_bot"]


def test_an_upload_lands_in_the_channel_and_calls_are_exported(slack, web, tmp_path):
    file = web.files_upload_v2(channel=CHANNEL, filename="stats.csv", content="a,b")["file"]
    assert slack.files[file["id"]]["content"] == b"a,b"
    assert slack.messages(CHANNEL)[0]["files"][0]["name"] == "stats.csv"
    slack.export_calls(tmp_path / "slack.jsonl")
    first = json.loads((tmp_path / "slack.jsonl").read_text().splitlines()[0])
    assert (first["method"], first["payload"]["filename"]) == ("files.getUploadURLExternal", "stats.csv")


@pytest.mark.parametrize(
    ("block", "notified"),
    [
        (section("<!channel> <@U1|sanne> <!subteam^S1>", verbatim=True), {"channel", "U1", "S1"}),
        (section("@here @Sanne"), {"here", "U1"}),
        (section("@here &lt;!channel&gt;", verbatim=True), set()),
        (section("<!channel> @here", "plain_text"), set()),
        (section("info@here.example <!date^1^{date}|toen>"), set()),
    ],
)
def test_mentions_are_those_that_slack_would_notify(slack, block, notified):
    assert slack.mentions({"text": "", "blocks": [block]}) == notified


def test_a_command_is_answered_in_the_ack_or_through_the_response_url(slack, app):
    @app.command("/proeftijd")
    def answer(ack, respond, command):
        ack("Meteen" if command["text"] == "help" else "")
        if command["text"] == "stats":
            respond("Later")

    assert slack.command("U1", "help")["text"] == "Meteen"
    assert slack.command("U1", "stats")["text"] == "Later"
    assert [message["visible_to"] for message in slack.messages(CHANNEL)] == ["U1", "U1"]
    assert None not in slack.ack_seconds


def test_an_answer_to_a_click_replaces_the_card_unless_told_not_to(slack, app, card):
    app.action("ok")(lambda ack, respond, action: (ack(), respond(f"Taak {action['value']}")))
    slack.reply_to(slack.click("U1", card, "ok"))
    assert [message["text"] for message in slack.messages(CHANNEL)] == ["Taak 7"]


def test_a_trigger_opens_one_dialog_within_three_seconds(slack, web, app, card):
    app.action("ok")(lambda ack: ack())
    fresh, late = slack.click("U1", card, "ok"), slack.click("U1", card, "ok")
    late.began -= 3
    web.views_open(trigger_id=fresh.id, view=DIALOG)
    assert error_of(web.views_open, trigger_id=fresh.id, view=DIALOG) == "exchanged_trigger_id"
    assert error_of(web.views_open, trigger_id=late.id, view=DIALOG) == "expired_trigger_id"


def test_a_dialog_stays_open_until_the_app_accepts_it(slack, app):
    app.command("/proeftijd")(
        lambda ack, client, body: (ack(), client.views_open(trigger_id=body["trigger_id"], view=DIALOG))
    )

    @app.view("why")
    def check(ack, view):
        is_short = len(view["state"]["values"]["reason"]["text"]["value"]) < 3
        ack(response_action="errors", errors={"reason": "Te kort"}) if is_short else ack()

    assert slack.command("U1", "why") is None
    assert slack.submit_view("U1", {"reason": "x"})["errors"] == {"reason": "Te kort"}
    assert slack.submit_view("U1", {"text": "Verkeerde datum"}) == {}
    assert slack.view("U1") is None


def test_events_reach_bolt_and_a_redelivery_keeps_its_event_id(slack, app, card):
    seen = queue.Queue()
    for kind in ("reaction_added", "reaction_removed", "app_mention", "message"):
        app.event(kind)(lambda body: seen.put(body))
    envelope = slack.react("U1", card)
    slack.redeliver(envelope)
    assert seen.get(timeout=5)["event_id"] == seen.get(timeout=5)["event_id"]
    slack.unreact("U1", card)
    assert seen.get(timeout=5)["event"]["item"]["ts"] == card["ts"]
    slack.mention("U1", "a < b")
    assert seen.get(timeout=5)["event"]["text"] == f"<@{slack.bot_user_id}> a &lt; b"
    slack.dm("U1", "hoi")
    assert seen.get(timeout=5)["event"]["channel_type"] == "im"


def test_the_app_reconnects_when_asked_and_publishes_its_home(slack, app):
    home = {"type": "home", "blocks": [section("Ladder")]}
    app.event("app_home_opened")(lambda client, event: client.views_publish(user_id=event["user"], view=home))
    slack.sockets.ask_to_reconnect()
    slack.wait_connected()
    assert slack.open_home("U1")["blocks"][0]["text"]["text"] == "Ladder"
