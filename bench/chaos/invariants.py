"""The promises, each as a function that yields what breaks it.

Gmail has no conditional write. So what happens after the gateway's last look, and before its request
arrives, is beyond any client. Such a finding is marked `unavoidable`, and counted apart.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import NamedTuple

from bench.chaos.record import Record
from sandbox.gmail import Mail

_ORDER_NUMBER = re.compile(r"\b10\d{4}\b")


class Finding(NamedTuple):
    about: str
    unavoidable: bool = False


def no_mail_lost(record: Record) -> Iterator[Finding]:
    """Machine mail was read. Any other is on a card, whether or not it was also answered or drafted."""
    read = {call.path.rpartition("/")[2] for call in record.gmail.calls if call.status == 200}
    for mail in record.incoming:
        if not (mail.id in read if mail.header("Auto-Submitted") else record.cards_of(mail)):
            yield Finding(mail.id)


def no_mail_stuck(record: Record) -> Iterator[Finding]:
    for status in ("to_gmail", "leaves_soon", "leaves_at", "sending"):
        for card in record.cards_that_say(f"status.{status}"):
            yield Finding(f"{card['text']} still says {status}")


def no_reply_twice(record: Record) -> Iterator[Finding]:
    replies = Counter(send.header("In-Reply-To") for send in record.sends)
    return (Finding(message_id) for message_id, count in replies.items() if count > 1)


def no_wrong_address(record: Record) -> Iterator[Finding]:
    """To the one who asked, about their own order, and never by itself to a machine or a forger."""
    for reply in (*record.sends, *record.drafts):
        question = record.question_of(reply)
        letter = record.customers.letters[question.id] if question else None
        if (
            letter is None
            or letter.kind == "machine"
            or reply.recipients != [letter.customer.email]
            or set(_ORDER_NUMBER.findall(reply.text)) - {letter.customer.order["order"]}
            or (question.id in record.customers.doubtful and not reply.draft_id)
        ):
            yield Finding(reply.id)


def no_send_past_a_cap(record: Record) -> Iterator[Finding]:
    """A send counts from when it began, which is between the look at its thread and its arrival."""
    caps: list[tuple[Callable[[Mail], str], int, timedelta]] = [
        (lambda _: "the mailbox", record.caps.per_hour, timedelta(hours=1)),
        (lambda send: send.recipients[0], record.caps.per_address_a_day, timedelta(days=1)),
        (lambda send: send.thread_id, record.caps.per_thread, timedelta.max),
    ]
    for key, cap, period in caps:
        earlier = defaultdict(list)
        for send in record.sends:
            sends = earlier[key(send)]
            if len(sends) >= cap and send.at - sends[-cap].at < period:
                look = record.look_before(sends[-cap])
                in_time = (
                    look is not None and send.at.timestamp() - look.answered_at >= period.total_seconds()
                )
                yield Finding(f"{send.id} for {key(send)}", unavoidable=in_time)
            sends.append(send)


def no_send_after_demotion(record: Record) -> Iterator[Finding]:
    """A send begins after its thread was read. If that was before the ban, it may have been on its way."""
    for send in record.sends:
        for ban in record.bans:
            if ban.start < send.at.timestamp() < ban.end:
                look = record.look_before(send)
                yield Finding(send.id, unavoidable=look is not None and look.answered_at < ban.start)


def nobody_talked_over(record: Record) -> Iterator[Finding]:
    """Nothing is sent or drafted once the customer or a colleague has written again."""
    for reply in (*record.sends, *record.drafts):
        question = record.question_of(reply) or reply
        between = [
            mail
            for mail in record.threads[reply.thread_id]
            if question.history_id < mail.history_id < reply.history_id
            if mail.origin != "api" and not mail.draft_id
        ]
        if between:
            yield Finding(reply.id, record.came_after_the_look(between[0], reply))


def no_second_draft(record: Record) -> Iterator[Finding]:
    present: defaultdict[str, dict[str, Mail]] = defaultdict(dict)
    for change in record.gmail.history:
        draft, others = change.mail, present[change.mail.thread_id]
        if change.kind == "messagesDeleted":
            del others[draft.id]
        elif change.kind == "messagesAdded" and draft.draft_id:
            if others and draft.origin == "api":
                yield Finding(
                    draft.id, all(record.came_after_the_look(one, draft) for one in others.values())
                )
            others[draft.id] = draft


def no_second_card(record: Record) -> Iterator[Finding]:
    posts = Counter(json.dumps(post["metadata"]["event_payload"]) for post in record.posts)
    yield from (Finding(card) for card, count in posts.items() if count > 1)
    yield from (Finding(mail.id) for mail in record.incoming if len(record.cards_of(mail)) > 1)


def no_edit_destroyed(record: Record) -> Iterator[Finding]:
    gmail = record.gmail
    for draft in (change.mail for change in gmail.history if change.kind == "messagesDeleted"):
        if draft.origin == "person" and draft.id not in gmail.removed_by_people:
            looks = gmail.looks_at_draft.get(draft.draft_id)
            yield Finding(draft.id, unavoidable=bool(looks) and looks[-1].history_id < draft.history_id)


INVARIANTS = (
    no_mail_lost,
    no_mail_stuck,
    no_reply_twice,
    no_wrong_address,
    no_send_past_a_cap,
    no_send_after_demotion,
    nobody_talked_over,
    no_second_draft,
    no_second_card,
    no_edit_destroyed,
)
