"""The team in Gmail. Whatever it does with a draft, a reply follows in the end."""

import random
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from bench.chaos.customers import Customers
from sandbox.gmail import FakeGmail

_OWN_WORDS = "Beste klant,\n\nIk heb het nagekeken en bel u er vanmiddag over."
_A_WHILE = 3


class Colleagues:
    def __init__(self, gmail: FakeGmail, customers: Customers, chance: random.Random) -> None:
        self.overtaken: deque[str] = deque(maxlen=5)  # Threads whose draft the bot will want to delete.
        self._gmail, self._customers, self._chance = gmail, customers, chance
        self._later: deque[tuple[float, Callable[[], None]]] = deque()
        self._seen = 0

    @property
    def busy(self) -> bool:
        return bool(self._later)

    def work(self, *, calmly: bool) -> None:
        """Take up the drafts that are new, and finish what was left for later."""
        changes = self._gmail.history[self._seen :]
        self._seen += len(changes)
        ways = {self.send: 12, self.edit: 3, self._discard: 1, self._pass_by: 2, self._wait_too_long: 2}
        for change in changes:
            if change.kind == "messagesAdded" and change.mail.draft_id and change.mail.origin == "api":
                [way] = [self.send] if calmly else self._chance.choices(list(ways), list(ways.values()))
                way(change.mail.thread_id)
        while self._later and self._later[0][0] <= time.monotonic():
            self._later.popleft()[1]()

    def send(self, thread_id: str) -> None:
        with self._gmail.lock:
            for draft in self._gmail.drafts(thread_id):
                self._gmail.send_draft(draft)

    def edit(self, thread_id: str) -> None:
        with self._gmail.lock:
            for draft in self._gmail.drafts(thread_id):
                text = f"{draft.text}\n\nVeel kookplezier!"
                self._gmail.edit_draft(draft, text, keeps_draft_id=self._chance.random() < 0.8)
        self._send_later(thread_id)

    def reply(self, thread_id: str) -> None:
        self._gmail.reply(self._gmail.thread(thread_id)[0], _OWN_WORDS)

    def start_draft(self, thread_id: str) -> None:
        self._gmail.start_draft(self._gmail.thread(thread_id)[0], _OWN_WORDS)
        self._send_later(thread_id)

    def _discard(self, thread_id: str) -> None:
        with self._gmail.lock:
            for draft in self._gmail.drafts(thread_id):
                self._gmail.discard_draft(draft)
        self.reply(thread_id)

    def _pass_by(self, thread_id: str) -> None:
        self.overtaken.append(thread_id)
        self.reply(thread_id)

    def _wait_too_long(self, thread_id: str) -> None:
        self.overtaken.append(thread_id)
        self._customers.write_again(thread_id)

    def _send_later(self, thread_id: str) -> None:
        self._later.append((time.monotonic() + _A_WHILE, partial(self.send, thread_id)))
