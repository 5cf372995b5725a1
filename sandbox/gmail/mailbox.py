"""What a mailbox holds: messages, threads, labels and the history of their changes."""

import random
import re
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from sandbox.gmail.mail import Content, Mail, Origin

SYSTEM_LABELS = ("INBOX", "SENT", "DRAFT", "SPAM", "TRASH", "UNREAD", "STARRED", "IMPORTANT")
_REPLY_PREFIXES = re.compile(r"^(?:(?:re|fwd?|aw|antw):\s*)+", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """One history record. `kind` is the name of its array in history.list."""

    id: int
    kind: str
    mail: Mail
    labels: tuple[str, ...] = ()


class Mailbox:
    def __init__(self, address: str, name: str, aliases: Iterable[str], signature: str) -> None:
        self.address = address
        self.name = name
        self.aliases = tuple(aliases)
        self.signature = signature
        self.lock = threading.RLock()
        self.labels = {label: label for label in SYSTEM_LABELS}
        self.history: list[Change] = []
        self.history_id = self.oldest_cursor = 1000
        self.mails: dict[str, Mail] = {}
        self.draft_mail_ids: dict[str, str] = {}
        self._threads: dict[str, list[str]] = {}
        self._thread_of_message_id: dict[str, str] = {}
        self._latest_date = 0
        self._gaps = random.Random(0)

    def add(
        self,
        content: Content,
        labels: Iterable[str],
        origin: Origin,
        thread_id: str | None = None,
        *,
        draft_id: str | None = None,
        at: datetime | None = None,
    ) -> Mail:
        with self.lock:
            self._latest_date = max(self._latest_date + 1, int(time.time() * 1000))
            mail_id = f"{self._latest_date << 20 | self._gaps.getrandbits(20):016x}"
            mail = Mail(
                id=mail_id,
                thread_id=thread_id or mail_id,
                content=content,
                labels=frozenset(labels),
                origin=origin,
                internal_date=int(at.timestamp() * 1000) if at else self._latest_date,
                history_id=self._next_history_id(),
                draft_id=draft_id,
            )
            self.mails[mail.id] = mail
            self._threads.setdefault(mail.thread_id, []).append(mail.id)
            self._thread_of_message_id[content.header("Message-ID")] = mail.thread_id
            if draft_id:
                self.draft_mail_ids[draft_id] = mail.id
            self.history.append(Change(mail.history_id, "messagesAdded", mail))
            return mail

    def add_draft(self, content: Content, origin: Origin, thread_id: str | None) -> Mail:
        with self.lock:
            return self.add(content, ["DRAFT"], origin, thread_id, draft_id=f"r{self._gaps.getrandbits(62)}")

    def delete_draft(self, draft_id: str) -> Mail:
        with self.lock:
            mail = self.mails.pop(self.draft_mail_ids.pop(draft_id))
            self._threads[mail.thread_id].remove(mail.id)
            self.history.append(Change(self._next_history_id(), "messagesDeleted", mail))
            return mail

    def relabel(self, mail_id: str, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Mail:
        with self.lock:
            mail = self.mails[mail_id]
            changes = {"labelsAdded": set(add) - mail.labels, "labelsRemoved": set(remove) & mail.labels}
            for kind, labels in changes.items():
                if labels:
                    mail = replace(mail, labels=mail.labels ^ labels, history_id=self._next_history_id())
                    self.history.append(Change(mail.history_id, kind, mail, tuple(sorted(labels))))
            self.mails[mail_id] = mail
            return mail

    def expire_history(self) -> None:
        """Every cursor handed out so far now gets a 404."""
        with self.lock:
            self.oldest_cursor = self._next_history_id()

    def messages(self, label: str | None = None) -> list[Mail]:
        """Oldest first."""
        with self.lock:
            found = [mail for mail in self.mails.values() if label is None or label in mail.labels]
        return sorted(found, key=lambda mail: mail.internal_date)

    def thread(self, thread_id: str) -> list[Mail]:
        with self.lock:
            found = [self.mails[mail_id] for mail_id in self._threads.get(thread_id, ())]
        return sorted(found, key=lambda mail: mail.internal_date)

    def threads(self) -> dict[str, list[Mail]]:
        threads: dict[str, list[Mail]] = {}
        for mail in self.messages():
            threads.setdefault(mail.thread_id, []).append(mail)
        return threads

    def label_names(self, mail: Mail) -> set[str]:
        with self.lock:
            return {self.labels[label] for label in self.mails.get(mail.id, mail).labels}

    def thread_by_references(self, content: Content) -> str | None:
        cited = f"{content.header('References')} {content.header('In-Reply-To')}".split()
        return next(filter(None, map(self._thread_of_message_id.get, reversed(cited))), None)

    def belongs_in(self, content: Content, thread_id: str) -> bool:
        """Gmail's terms for a message from the API: both reply headers, and a matching subject."""
        thread, parent = self.thread(thread_id), content.header("In-Reply-To")
        return (
            parent in content.header("References").split()
            and any(mail.header("Message-ID") == parent for mail in thread)
            and any(_topic(mail.subject) == _topic(content.subject) for mail in thread)
        )

    def _next_history_id(self) -> int:
        self.history_id += self._gaps.randint(1, 9)
        return self.history_id


def _topic(subject: str) -> list[str]:
    return _REPLY_PREFIXES.sub("", subject).split()
