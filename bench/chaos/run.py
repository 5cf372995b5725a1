"""One run: mail and trouble, then quiet until the work is done, then the verdict."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from bench.chaos.colleagues import Colleagues
from bench.chaos.customers import Customers
from bench.chaos.invariants import INVARIANTS, Finding
from bench.chaos.record import Record
from bench.chaos.reviewers import Reviewers
from bench.chaos.stage import Stage
from bench.chaos.troubles import Troubles

_BEAT_SECONDS = 0.2
_PATIENCE_SECONDS = 150
_PROGRESS_EVERY = 500
_MUST_HAPPEN = ("sends", "drafts", "demotions", "cards in Shadow", "Gmail faults", "cursors expired")
_IN_A_LONG_RUN = (
    "stopped by the cap for an address or thread",
    "stopped by the hourly cap",
    "drafts deleted",
)
_LONG_RUN = 5000
# The kinds of error that the troubles cause. Any other is a fault in the product.
_CAUSED_ON_PURPOSE = {
    *("Busy", "NoAnswer", "NotFound", "OperationalError", "DatabaseUnavailable", "SlackApiError"),
    *("RemoteDisconnected", "ConnectionError", "ConnectionResetError", "TimeoutError", "URLError"),
}


@dataclass(frozen=True)
class Outcome:
    counts: dict[str, int]
    findings: dict[str, list[Finding]]
    shortfalls: list[str]  # What else is wrong, or why the run proves too little.

    @property
    def broken(self) -> set[str]:
        return {name for name, found in self.findings.items() if not all(one.unavoidable for one in found)}


class Run:
    def __init__(self, stage: Stage, seed: int, report: Callable[[str], None]) -> None:
        self._stage, self._report = stage, report
        self._customers = Customers(stage.shop, stage.gmail, random.Random(f"{seed} customers"))
        self._colleagues = Colleagues(stage.gmail, self._customers, random.Random(f"{seed} colleagues"))
        self._reviewers = Reviewers(stage.slack)
        self._troubles = Troubles(
            stage, self._customers, self._colleagues, self._reviewers, random.Random(f"{seed} troubles")
        )
        self._shortfalls: list[str] = []
        self._most_in_hand = 8

    def play(self, mails: int, kills: int) -> Outcome:
        try:
            self._climb_and_fall()
            self._storm(mails, kills)
            self._calm_down(kills)
        except TimeoutError as error:
            self._shortfalls.append(str(error))
        finally:
            self._reviewers.leave()
        return self._judge()

    def _climb_and_fall(self) -> None:
        """However short the run, it has a send without an answer, a demotion and the way back up."""
        faults, counts = self._stage.gmail.faults, self._reviewers.counts
        faults.drop("messages.send")
        self._write_until("a first send", lambda: faults.struck["messages.send"])
        self._troubles.demote_before_a_send()
        self._write_until("a demotion", lambda: counts["demotions"])
        self._write_until("the way back up", lambda: counts["promotions to Send"] > 1)

    def _storm(self, mails: int, kills: int) -> None:
        plan, began = self._troubles.plan(mails, kills), time.monotonic()
        self._most_in_hand, room = min(max(mails // 10, 20), 60), 0
        for number in range(mails):
            room = room or self._wait("room for more mail", self._room)
            room -= 1
            self._customers.write()
            while plan and plan[-1][0] <= number:
                plan.pop()[1]()
            if number and number % _PROGRESS_EVERY == 0:
                kills_so_far, seconds = self._stage.fleet.kills.total(), time.monotonic() - began
                self._report(f"{number} mails, {kills_so_far} kills, {seconds:.0f} s")

    def _calm_down(self, kills: int) -> None:
        stage = self._stage
        stage.gmail.faults.clear()
        stage.slack.faults.clear()
        for number in range(kills - stage.fleet.kills.total()):  # Those whose moment never came.
            stage.fleet.kill("gateway", number % stage.fleet.each)
        quiet = []

        def is_done() -> bool:
            quiet.append(stage.backlog() == 0 and not self._colleagues.busy)
            return quiet[-3:] == [True] * 3

        self._wait("the work to end", is_done, calmly=True)

    def _room(self) -> int:
        backlog = self._stage.backlog()
        return 0 if backlog is None else max(0, self._most_in_hand - backlog + 2) // 3

    def _write_until(self, what: str, happened: Callable[[], object]) -> None:
        def attempt() -> object:
            if not (done := happened()) and self._room():
                self._customers.write()
            return done

        self._wait(what, attempt, calmly=True)

    def _wait(self, what: str, attempt: Callable[[], int], *, calmly: bool = False) -> int:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(_BEAT_SECONDS)
            self._stage.fleet.revive()
            self._colleagues.work(calmly=calmly)
            self._reviewers.work()
            if result := attempt():
                return result
        raise TimeoutError(f"waited in vain for {what}")

    def _judge(self) -> Outcome:
        stage = self._stage
        record = Record(stage.gmail, stage.slack, self._customers, self._reviewers.bans, stage.caps)
        unforeseen = stage.fleet.logged_errors() - _CAUSED_ON_PURPOSE
        counts = {
            "mails": len(record.incoming),
            "kills": stage.fleet.kills.total(),
            "exits without a kill": stage.fleet.exits.total(),
            "Gmail faults": stage.gmail.faults.struck.total(),
            "Slack faults": stage.slack.faults.struck.total(),
            **self._troubles.counts,
            "sends": len(record.sends),
            "drafts": len(record.drafts),
            "drafts deleted": sum(c.method == "drafts.delete" and c.status == 204 for c in stage.gmail.calls),
            "cards in Shadow": sum("Shadow" in card["text"] for card in record.mail_cards),
            "stopped by the cap for an address or thread": len(record.cards_that_say("why.rate_limited")),
            "stopped by the hourly cap": len(record.cards_that_say("why.hourly_cap")),
            "handed over as unseen": len(record.cards_that_say("why.unseen")),
            **self._reviewers.counts,
            "unforeseen errors in the logs": len(unforeseen),
        }
        expected = _MUST_HAPPEN + (_IN_A_LONG_RUN if counts["mails"] >= _LONG_RUN else ())
        missing = [f"no {name}" for name in expected if not counts.get(name)]
        missing += [f"{error} in the logs" for error in sorted(unforeseen)]
        findings = {invariant.__name__: list(invariant(record)) for invariant in INVARIANTS}
        return Outcome(counts, findings, self._shortfalls + missing)
