"""A mention is answered in its thread, and a direct message where it was written."""

import html
import re
from copy import copy
from typing import Any

from slack_bolt import App
from slack_sdk.http_retry.builtin_handlers import RateLimitErrorRetryHandler

from bot.ask import Answer, Answerer, Asked, AskTopic, route
from bot.ask.routing import MAX_CHARACTERS
from bot.flows.desk import Desk
from bot.flows.trust import teaching
from bot.slack.blocks import Message, clip, context, escape, section
from bot.slack.look import Look
from bot.slack.office import Office
from core.text import digest

Event = dict[str, Any]

_WRITTEN_BY_A_PERSON = (None, "file_share", "thread_broadcast")
_TAG = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_MOST_QUOTES = 10


def register(app: App, office: Office) -> None:
    # A post that Slack turned away for its rate was not made, so repeating it cannot double it.
    slack = copy(office.slack)
    slack.retry_handlers = [RateLimitErrorRetryHandler(max_retry_count=2)]

    def on_question(body: dict[str, Any], event: Event) -> None:
        if not _is_question(event) or not _is_new(office, body["event_id"]):
            return
        is_colleague = office.is_colleague(event["user"])
        if is_colleague:
            message = _message(_answer(office, event))
        else:
            message = _message(Answer(Look(office.desks[0].settings).texts("denied.outsider")))
        post: dict[str, Any] = {"channel": event["channel"], "text": message.text, "blocks": message.blocks}
        if _is_direct(event) or (is_colleague and not body.get("is_ext_shared_channel")):
            thread = event.get("thread_ts") if _is_direct(event) else _thread(event)
            slack.chat_postMessage(**post, thread_ts=thread, unfurl_links=False, unfurl_media=False)
        else:
            slack.chat_postEphemeral(**post, thread_ts=event.get("thread_ts"), user=event["user"])

    app.event("app_mention")(on_question)
    app.event("message")(on_question)


def _is_question(event: Event) -> bool:
    return (
        (event["type"] == "app_mention" or _is_direct(event))
        and event.get("subtype") in _WRITTEN_BY_A_PERSON
        and "user" in event
        and not (event.get("bot_id") or event.get("edited"))
    )


def _is_direct(event: Event) -> bool:
    return event.get("channel_type") == "im"


def _thread(event: Event) -> str:
    return str(event.get("thread_ts") or event["ts"])


def _is_new(office: Office, event_id: str) -> bool:
    with office.desks[0].database.write() as tx:
        return tx.outbox.is_new_event(event_id)


def _answer(office: Office, event: Event) -> Answer:
    text = _as_typed(event.get("text") or "", office)
    addresses = [desk.database.mailbox for desk in office.desks]
    if len(office.desks) == 1:
        return _answer_at(office.desks[0], event, text)
    for desk, address in zip(office.desks, addresses, strict=True):
        rest, named = re.subn(rf"(?i)(?<!\S){re.escape(address)}(?![\w-]|\.\w):?", "", text)
        if named:
            return _answer_at(desk, event, rest.strip())
    if own := office.by_channel(event["channel"]):
        return _answer_at(own, event, text)
    return Answer(Look(office.desks[0].settings).texts("ask.which_mailbox", addresses=", ".join(addresses)))


def _answer_at(desk: Desk, event: Event, text: str) -> Answer:
    if len(text) > MAX_CHARACTERS:
        return Answer(Look(desk.settings).texts("ask.too_long", limit=MAX_CHARACTERS))
    asker, thread = digest(event["channel"], event["user"]), digest(event["channel"], _thread(event))
    with desk.database.read() as tx:
        turns = tx.asked.latest(thread=thread) if event.get("thread_ts") else tx.asked.latest(asker=asker)
        earlier = [Asked(AskTopic(turn.topic), turn.keywords) for turn in turns]
        changes = teaching.for_asking(tx.lessons.ever_adopted(), tx.now)
    request = route(text, earlier, desk.settings.team, changes)
    with desk.database.write() as tx:
        tx.asked.add(asker=asker, thread=thread, topic=request.topic, keywords=request.remembered.keywords)
    return Answerer(desk.settings, desk.brain.gatherer, desk.brain.drafter).answer(request, tx.now)


def _as_typed(text: str, office: Office) -> str:
    """Without Slack's tags: a colleague becomes a name, a link its label, and the bot itself nothing."""
    names = {f"@{person.slack_id}": person.name for desk in office.desks for person in desk.settings.team}

    def shown(tag: re.Match[str]) -> str:
        return names.get(tag[1]) or tag[2] or ("" if tag[1].startswith(("@", "!", "#")) else tag[1])

    return html.unescape(_TAG.sub(shown, text)).strip(" ,:\n")


def _message(answer: Answer) -> Message:
    shown = [section(answer.lead)]
    for quote in answer.quotes[:_MOST_QUOTES]:
        shown += [section(quote.text), *([context(quote.source)] if quote.source else [])]
    return Message(escape(clip(answer.lead, 300)), shown)
