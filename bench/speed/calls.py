"""Counts what one mail costs in calls, from the stand-ins' records.

Inbox Zero's figures were counted from its source. It is not run here.
"""

from collections.abc import Iterator
from itertools import islice

from bench.speed.stage import Stage, letters
from bench.speed.table import Row
from core.ladder import Phase
from sandbox.demo.shop import Letter
from storage.tables import Draft

DRAFTED = ("order_status", "invoice_question")
# Made on a timer, whether mail comes or not.
POLLS = ("history.list", "getProfile")


def cost(stage: Stage, letter: Letter) -> tuple[int, list[str]]:
    """The number of model calls, and the Gmail requests."""
    model_calls, requests, done = len(stage.model.requests), len(stage.gmail.calls), stage.sorted_mails()
    letter.deliver(stage.gmail)
    stage.wait("the sorting", lambda: stage.sorted_mails() > done)
    drafts = stage.count(Draft)
    for method in ("drafts.create", "messages.modify"):
        stage.wait(method, lambda method=method: len(stage.times_of(method)) >= drafts)
    methods = [call.method for call in stage.gmail.calls[requests:] if call.method not in POLLS]
    return len(stage.model.requests) - model_calls, methods


def rows(quick: bool) -> Iterator[Row]:
    count = 2 if quick else 4
    with Stage(gmail={"poll_seconds": 0.5}, work={"tick_seconds": 0.2}) as stage:
        stage.put_in(Phase.SUGGEST, *DRAFTED)
        stage.start("agent", "bot", "gateway")
        costs = [cost(stage, letter) for letter in islice(letters(*DRAFTED), len(DRAFTED) + count)]
        if stage.count(Draft) != len(costs):
            raise AssertionError("a mail got no draft")
        machine, stopped = (
            max(cost(stage, letter)[0] for letter in islice(letters(kind), count))
            for kind in ("machine", "legal")
        )
    drafted = max(model_calls for model_calls, _ in costs)
    yield Row(
        "Model calls for a drafted mail",
        f"{drafted}; {machine} for machine mail, {stopped} for a stop rule",
        "Inbox Zero: at least 5, counted from its source",
        "at most 2; none for machine mail or a stop rule",
        drafted <= 2 and machine == stopped == 0,
    )
    most = max((methods for _, methods in costs[len(DRAFTED) :]), key=len)
    yield Row(
        "Gmail requests until a thread's first mail has its draft and label, the poll aside",
        f"{len(most)}; {len(costs[0][1])} for the first after a start, with aliases and a new label",
        "Inbox Zero: at least 8, counted from its source",
        "at most 4",
        len(most) <= 4,
    )
