"""Takes in the unread mail from before the first start."""

from datetime import timedelta

from gmail.client import GmailClient
from storage.database import Database


def take_in_unread(gmail: GmailClient, database: Database, days: int) -> int:
    """Queues it, longest waiting first, and returns how many mails that is. What has a reply is left out."""
    after = f"after:{int((database.clock() - timedelta(days=days)).timestamp())}"
    unread = dict(gmail.search(f"{after} is:unread in:inbox"))
    sent = dict(gmail.search(f"{after} in:sent"))
    answered, waiting = set(), []
    for gmail_id, thread_id in gmail.search(after):
        if gmail_id in unread and thread_id not in answered:
            waiting.append((gmail_id, thread_id))
        elif gmail_id in sent:
            answered.add(thread_id)
    queued = 0
    while waiting:
        with database.write() as tx:  # In small steps, so that a click never waits long for its turn.
            queued += sum(tx.mails.enqueue_history(*waiting.pop()) for _ in range(min(20, len(waiting))))
    return queued
