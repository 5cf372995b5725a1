"""Everything that goes wrong, and how often."""

import json
import random
from collections import Counter
from collections.abc import Callable
from functools import partial

from bench.chaos.colleagues import Colleagues
from bench.chaos.customers import Customers
from bench.chaos.fleet import ROLES
from bench.chaos.reviewers import Reviewers
from bench.chaos.stage import Stage
from sandbox.server import Faults, Response

Trouble = Callable[[], object]

_GMAIL_WRITES = ("messages.send", "drafts.create", "drafts.delete", "messages.modify")
_GMAIL_READS = ("history.list", "messages.get", "threads.get", "drafts.list", "token")
_SLACK_CALLS = ("chat.postMessage", "chat.update", "conversations.history")


class Troubles:
    def __init__(
        self,
        stage: Stage,
        customers: Customers,
        colleagues: Colleagues,
        reviewers: Reviewers,
        chance: random.Random,
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._stage, self._gmail, self._chance = stage, stage.gmail, chance
        self._customers, self._colleagues, self._reviewers = customers, colleagues, reviewers

    def plan(self, mails: int, kills: int) -> list[tuple[int, Trouble]]:
        """Each trouble with the number of the mail that brings it, the last one first."""
        every = self._frequencies()
        troubles = [trouble for trouble, gap in every for _ in range(max(1, mails // gap))]
        troubles += [self._kill] * kills
        moments = ((self._chance.randrange(mails), trouble) for trouble in troubles)
        return sorted(moments, key=lambda moment: -moment[0])

    def demote_before_a_send(self) -> None:
        """Just after the gateway has read the thread."""

        def strike(response: Response) -> None:
            if json.loads(response.body).get("id") in self._reviewers.on_hold and self._reviewers.demote():
                self.counts["demotions between a read and its send"] += 1
            else:
                self.demote_before_a_send()

        self._gmail.faults.meanwhile("threads.get", strike)

    def _frequencies(self) -> list[tuple[Trouble, int]]:
        """Once in so many mails."""
        gmail, slack, reviewers = self._gmail.faults, self._stage.slack.faults, self._reviewers
        writers = (self._customers.write_again, self._colleagues.reply, self._colleagues.start_draft)
        every: list[tuple[Trouble, int]] = [
            *((partial(gmail.drop, method), 200) for method in _GMAIL_WRITES),
            *((partial(self._fail, gmail, method), 150) for method in (*_GMAIL_WRITES, *_GMAIL_READS)),
            *((partial(slack.drop, method), 300) for method in _SLACK_CALLS),
            *((partial(self._fail, slack, method), 400) for method in _SLACK_CALLS),
            *((partial(self._write_after_a_read, write), 200) for write in writers),
            *((partial(self._write_now, write), 60) for write in writers),
            (self._edit_before_a_delete, 100),
            (self._expire_cursor, 500),
            (self._expire_tokens, 200),
            (partial(reviewers.aside, reviewers.repeat_event), 100),
            (partial(reviewers.aside, reviewers.demote), 400),
            (self.demote_before_a_send, 400),
        ]
        if self._stage.server:
            every += [(partial(self._restart_database, hard=hard), 1000) for hard in (False, True)]
        return every

    def _fail(self, faults: Faults, method: str) -> None:
        if status := self._chance.choice([429, 429, 500, 500, None]):
            faults.fail(method, status, times=self._chance.choice([1, 1, 2]))
        else:
            faults.drop(method, carried_out=False)

    def _kill(self) -> None:
        """Half of them wait for a write that is done but not yet answered."""
        role, fleet = self._chance.choice(ROLES), self._stage.fleet
        kill = partial(fleet.kill, role, self._chance.randrange(fleet.each))
        if self._chance.random() < 0.5:
            kill()
        elif role == "bot":
            self._stage.slack.faults.meanwhile("chat.postMessage", lambda _: kill())
        else:
            self._gmail.faults.meanwhile(self._chance.choice(_GMAIL_WRITES[:2]), lambda _: kill())

    def _write_now(self, write: Callable[[str], None]) -> None:
        """In a thread that the bot has in hand."""
        recent = [change.mail for change in self._gmail.history[-30:] if change.mail.origin == "outside"]
        if recent := [mail for mail in recent if not mail.header("Auto-Submitted")]:
            write(self._chance.choice(recent).thread_id)
            self.counts["people writing in a thread in hand"] += 1

    def _write_after_a_read(self, write: Callable[[str], None]) -> None:
        def strike(response: Response) -> None:
            if thread_id := json.loads(response.body).get("id"):
                write(thread_id)
                self.counts["people writing just after a thread was read"] += 1

        self._gmail.faults.meanwhile("threads.get", strike)

    def _edit_before_a_delete(self) -> None:
        def strike(_: Response) -> None:
            for thread_id in list(self._colleagues.overtaken):
                self._colleagues.edit(thread_id)
            self.counts["edits just after the drafts were listed"] += 1

        self._gmail.faults.meanwhile("drafts.list", strike)

    def _expire_cursor(self) -> None:
        with self._gmail.lock:  # So that there is mail which only a resync finds.
            self._customers.write()
            self._gmail.expire_history()
        self.counts["cursors expired"] += 1

    def _expire_tokens(self) -> None:
        self._gmail.expire_access_tokens()
        self.counts["tokens expired"] += 1

    def _restart_database(self, *, hard: bool) -> None:
        self._stage.server.restart(hard=hard)
        self.counts["database crashes" if hard else "database restarts"] += 1
