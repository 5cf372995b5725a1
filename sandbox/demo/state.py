"""What the page shows, as JSON."""

from email.utils import parseaddr

from sandbox.demo.shop import Shop
from sandbox.gmail import FakeGmail, Mail
from sandbox.server import Json
from sandbox.slack import FakeSlack


def cast(shop: Shop, slack: FakeSlack) -> Json:
    roles = {shop.member: "teamlid", shop.on_call: "heeft dienst", shop.admin: "beheerder"}
    return {
        "shop": {"name": shop.name, "address": shop.address},
        "team": [{"id": user.id, "name": user.name, "role": roles[user]} for user in shop.team],
        "names": {user.id: user.name for user in slack.users.values()} | slack.channels,
        "bot": slack.bot_user_id,
        "channels": list(slack.channels),
        "customers": [
            {
                "sender": customer.sender,
                "label": f"{customer.name} (bestelling {customer.order['order']})",
                "examples": {
                    letter.kind: [letter.subject, letter.text] for letter in shop.examples(customer)
                },
            }
            for customer in shop.visitors
        ],
    }


def slack_state(slack: FakeSlack, user: str, channel: str, limit: int) -> Json:
    visible = [message for message in slack.messages(channel) if message.get("visible_to", user) == user]
    replies: dict[str, list[Json]] = {message["ts"]: [] for message in visible}
    posts: list[Json] = []
    for message in visible:
        replies.get(message.get("thread_ts", ""), posts).append(message)
    return {
        "messages": [message for post in posts[-limit:] for message in (post, *replies[post["ts"]])],
        "has_more": len(posts) > limit,
        "direct_messages": sum(message["user"] != user for message in slack.messages(user)),
        "home": slack.homes.get(user),
        "modal": slack.view(user),
    }


def mail_state(gmail: FakeGmail, folder: str, thread_id: str, limit: int) -> Json:
    threads = [thread for thread in gmail.threads().values() if any(folder in mail.labels for mail in thread)]
    threads.sort(key=lambda thread: thread[-1].internal_date, reverse=True)
    opened = gmail.thread(thread_id)
    return {
        "threads": [_summary(gmail, thread) for thread in threads[:limit]],
        "has_more": len(threads) > limit,
        "drafts": len(gmail.draft_mail_ids),
        "thread": _summary(gmail, opened) | {"mails": [_mail(mail) for mail in opened]} if opened else None,
    }


def _summary(gmail: FakeGmail, thread: list[Mail]) -> Json:
    labels = {label for mail in thread for label in mail.labels}
    name, address = parseaddr(thread[0].header("From"))
    return {
        "id": thread[0].thread_id,
        "sender": name or address,
        "subject": thread[0].subject,
        "snippet": " ".join(thread[0].text[:160].split()),
        "at": thread[-1].internal_date,
        "labels": sorted(gmail.labels[label] for label in labels if label.startswith("Label_")),
        "has_draft": "DRAFT" in labels,
        "answered_by": next((mail.origin for mail in reversed(thread) if "SENT" in mail.labels), None),
    }


def _mail(mail: Mail) -> Json:
    return {
        "id": mail.id,
        "from": mail.header("From"),
        "to": mail.header("To"),
        "text": mail.text,
        "at": mail.internal_date,
        "origin": mail.origin,
        "is_draft": bool(mail.draft_id),
    }
