"""From the poll that sees a mail to the post of its card. The stand-ins, the model too, answer at once."""

import time
from collections.abc import Iterator
from itertools import islice

from bench.speed.measuring import percentile, spread
from bench.speed.stage import Stage, letters
from bench.speed.table import Row
from sandbox.demo.shop import Letter

QUIET_SECONDS = 1  # Slack takes one post a second.


def until_card(stage: Stage, letter: Letter) -> float:
    time.sleep(QUIET_SECONDS)
    with stage.gmail.lock:
        letter.deliver(stage.gmail)
        arrived = time.time()
    posted = stage.wait("a card", lambda: stage.times_of("chat.postMessage", arrived))[0]
    return (posted - stage.times_of("history.list", arrived)[0]) * 1000


def rows(quick: bool) -> Iterator[Row]:
    mails = letters("order_status", "invoice_question", "general_info", "meeting_request", "complaint")
    with Stage(gmail={"poll_seconds": 0.2}) as stage:
        stage.start("agent", "bot")
        times = [until_card(stage, letter) for letter in islice(mails, 10 if quick else 40)]
    yield Row(
        "Mail seen to card posted in a quiet channel, model and network time aside",
        f"{spread(times, 95)}; the first after a start {times[0]:.0f} ms",
        target="p95 under 250 ms",
        met=percentile(times, 95) < 250,
    )
