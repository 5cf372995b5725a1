"""Unread mail, taken in by `proeftijd catch-up`, and demotions by a click meanwhile.

Time is not scaled. The four runs mostly wait, so they run side by side, each with processes of its own.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import islice
from multiprocessing import Manager
from threading import Barrier

from sqlmodel import col

from bench.speed.measuring import percentile, spread
from bench.speed.stage import Stage, composed, letters
from bench.speed.table import Row
from bot.flows.trust.ratings import rate
from core.ladder import Phase
from sandbox.demo.shop import Shop
from sandbox.demo.weeks import links_to
from sandbox.gmail.api import COSTS
from sandbox.server import Json
from sandbox.slack.socket_mode import ACK_SECONDS
from storage.tables import Draft, Mail

INTENTS = ("order_status", "invoice_question")
UNITS_A_MAIL = {Phase.SHADOW: 20, Phase.SUGGEST: 75}
UNITS_A_SECOND = 6000 / 60
MODEL_SECONDS, GMAIL_SECONDS = 1, 0.05
# The intent that is demoted again and again. The backlog has none of its mail.
IN_SEND = "general_info"
CLICK_EVERY_SECONDS = 0.7  # Slack opens 100 dialogs a minute.
ONE_AT_A_TIME = {"mail_workers": 1, "gateway_workers": 1}


@dataclass
class Run:
    seconds: float = 0
    throttled: int = 0
    click_times: list[float] = field(default_factory=list)
    ack_seconds: list[float | None] = field(default_factory=list)


def work_off(phase: Phase, count: int, together: Barrier, *, one_at_a_time: bool) -> Run:
    run = Run()
    with Stage(work=ONE_AT_A_TIME if one_at_a_time else {}) as stage:
        card = prepare(stage, phase, count)
        together.wait(timeout=180)
        stage.launch("catch-up")
        began = stage.wait("the catch-up", lambda: stage.times_of("messages.list"))[0]

        def is_done() -> bool:
            if stage.count(Mail, col(Mail.handover).is_not(None)):
                raise AssertionError("a mail went to a person, and will get no draft")
            if not one_at_a_time:
                run.click_times.append(demote_by_click(stage, card))
            return len(finished_at(stage, phase)) >= count

        stage.wait("the drafts", is_done, seconds=60 + 4 * count, pause=CLICK_EVERY_SECONDS)
        run.seconds = max(finished_at(stage, phase)) - began
        run.throttled = sum(call.status in (403, 429) for call in stage.gmail.calls)
        run.ack_seconds = stage.slack.ack_seconds
    return run


def prepare(stage: Stage, phase: Phase, count: int) -> Json:
    """Fills the inbox and starts the processes. Returns the card of a reply that was to be sent."""
    yesterday = datetime.now(UTC) - timedelta(days=1)
    for letter in islice(letters(*INTENTS), count):
        stage.gmail.receive(composed(letter, stage.gmail), at=yesterday)
    stage.put_in(phase, *INTENTS)
    stage.put_in(Phase.SEND, IN_SEND)
    stage.start("agent", "bot", "gateway")
    mail = stage.gmail.customer_writes(Shop().visitors[0].sender, "Vraag", "Wat zijn de verzendkosten?")
    [card] = stage.wait(
        "a card", lambda: [one for one in stage.slack.messages(stage.slack.channel) if links_to(one, mail)]
    )
    demote_by_click(stage, card)
    stage.wait("its draft", lambda: stage.gmail.drafts(mail.thread_id))
    for method in COSTS:
        stage.gmail.faults.stall(method, GMAIL_SECONDS, times=10 * count)
    for method in ("decisions", "chat/completions"):
        stage.model.faults.stall(method, MODEL_SECONDS, times=10 * count)
    return card


def finished_at(stage: Stage, phase: Phase) -> list[float]:
    """A time for each old mail that has its draft and, in Suggest, its label."""
    if phase is Phase.SHADOW:
        query = Draft.__table__.select().where(col(Draft.intent).in_(INTENTS))
        with stage.database.engine.connect() as connection:
            return [draft.made_at.timestamp() for draft in connection.execute(query)]
    began = stage.times_of("messages.list")[0]
    return list(map(max, stage.times_of("drafts.create", began), stage.times_of("messages.modify", began)))


def demote_by_click(stage: Stage, card: Json) -> float:
    """Milliseconds until the dialog that asks why, which the bot opens once the demotion is committed."""
    user = Shop.member.id
    with stage.database.write() as tx:
        rate(tx, stage.settings, draft_id=1, user=user, good=True)
    stage.put_in(Phase.SEND, IN_SEND)
    clicked = time.time()
    stage.slack.reply_to(stage.slack.click(user, card, "wrong"))
    [opened] = stage.wait("the dialog", lambda: stage.times_of("views.open", clicked))
    stage.slack.close_view(user)
    with stage.database.read() as tx:
        if tx.ladder.rung(IN_SEND).phase is Phase.SEND:
            raise AssertionError("the click demoted nothing")
    return (opened - clicked) * 1000


def rows(quick: bool) -> Iterator[Row]:
    count = 48 if quick else 312
    sample, parties = count // 3, 2 * len(UNITS_A_MAIL)
    with Manager() as manager, ProcessPoolExecutor(parties) as pool:
        together = manager.Barrier(parties)
        started = {
            phase: (
                pool.submit(work_off, phase, count, together, one_at_a_time=False),
                pool.submit(work_off, phase, sample, together, one_at_a_time=True),
            )
            for phase in UNITS_A_MAIL
        }
        runs = {phase: (usual.result(), single.result()) for phase, (usual, single) in started.items()}
    for phase, (usual, single) in runs.items():
        floor, slow = count * UNITS_A_MAIL[phase] / UNITS_A_SECOND, single.seconds * count / sample
        yield Row(
            f"{count} unread mails sorted and drafted in {phase.title()}; model 1 s a call, Gmail 50 ms",
            f"{usual.seconds:.0f} s: {usual.seconds / floor:.2f} × the floor, {slow / usual.seconds:.1f} × "
            f"as fast as one at a time; {usual.throttled} requests over quota",
            f"the floor: {floor:.0f} s; one at a time: {slow:.0f} s, extrapolated from {sample} mails",
            "within 1.25 × the floor",
            usual.seconds <= 1.25 * floor,
        )
    clicks = [took for usual, _ in runs.values() for took in usual.click_times]
    slowest = max(ack or ACK_SECONDS for usual, _ in runs.values() for ack in usual.ack_seconds)
    yield Row(
        "Click to demotion stored, during those backlogs",
        f"{spread(clicks, 99)}; slowest acknowledgement {slowest * 1000:.0f} ms",
        f"Slack's {ACK_SECONDS} s limit",
        "p99 under 100 ms; no acknowledgement late",
        percentile(clicks, 99) < 100 and slowest < ACK_SECONDS,
    )
