"""A mailbox's past, threaded and ready to be played."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime

from core.mail import Company
from proeftijd.offline.workbench import Workbench
from proeftijd.replay.conversation import Conversation, read_thread
from proeftijd.replay.entry import UNDATED, Entry
from proeftijd.replay.judge import Judge, Outcome
from proeftijd.replay.ours import company_of, main_address, usual_signature
from proeftijd.replay.threads import threads_of

Played = tuple[Conversation, list[Outcome]]


class History:
    def __init__(self, entries: Sequence[Entry], address: str, known: Company, signature: str = "") -> None:
        """An `address` or `signature` that is empty is worked out from the mail."""
        kept = [entry for entry in entries if not entry.set_aside]
        self.address = address or main_address(kept)
        self.company = company_of(kept, self.address, known)
        self.threads = threads_of(kept)
        self.left_out = Counter(label.name.lower() for entry in entries if (label := entry.set_aside))
        self.left_out["copy"] = len(kept) - sum(map(len, self.threads))
        dated = sorted((entry for entry in kept if entry.at != UNDATED), key=lambda entry: entry.at)
        self.span = (dated[0].at, dated[-1].at) if dated else None
        sent = [entry for entry in dated if entry.sender in self.company.addresses]
        self._first_written_to = {to: entry.at for entry in reversed(sent) for to in entry.recipients}
        self._signature = signature or usual_signature(sent, self.company)

    def conversations(self) -> Iterator[Conversation]:
        return (read_thread(thread, self.company) for thread in self.threads)

    def play(self, bench: Workbench, now: datetime) -> Iterator[Played]:
        judge = Judge(
            bench=bench,
            company=self.company,
            now=now,
            signature=self._signature,
            first_written_to=self._first_written_to,
        )
        bench.brain.sorter(bench.lessons)  # Built now, so that a mistake in the intents stops the replay.
        if not bench.brain.has_model:
            return ((conversation, judge.outcomes(conversation)) for conversation in self.conversations())
        return self._side_by_side(judge, bench.settings.work.mail_workers)

    def _side_by_side(self, judge: Judge, workers: int) -> Iterator[Played]:
        """For waiting on a model. `Executor.map` would read every thread into memory first."""
        busy: deque[Future[Played]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for conversation in self.conversations():
                busy.append(pool.submit(lambda one: (one, judge.outcomes(one)), conversation))
                if len(busy) >= workers:
                    yield busy.popleft().result()
            yield from (future.result() for future in busy)
