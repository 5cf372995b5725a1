"""Tasks and ladder, through the real flows, whatever customers, colleagues, Gmail and the clock do next."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from hypothesis import HealthCheck, settings
from hypothesis import Phase as Stage
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.flows.denied import Denied
from bot.flows.mail.corrections import correct_intent
from bot.flows.tasks import approvals
from bot.flows.team.handovers import close_by_hand
from bot.flows.trust import pausing, phases, ratings
from bot.flows.trust.rollback import roll_back
from core.ladder import Cause, Phase
from core.tasks import GMAIL_ACTIONS, TRANSITIONS, UNDER_WAY, WAITING, Action, State
from tests.world import ADMIN, MEMBER

INTENT = "order_status"
ANY_USER = st.sampled_from([ADMIN, MEMBER])
ANY = st.integers(0, 3)  # Counted back from the latest.


class Shop(RuleBasedStateMachine):
    """Examples share one world, since starting one is slow. Each has mails of its own."""

    def __init__(self, world, seen):
        super().__init__()
        self.world, self.seen, self.mails = world, seen, []

    @initialize(phase=st.sampled_from([Phase.SEND, Phase.SEND, Phase.SUGGEST, Phase.SHADOW]))
    def begin(self, phase):
        self.world.gmail.faults.clear()
        self.do(lambda tx: pausing.resume(tx, self.world.settings, ADMIN))
        self.world.put_in(phase)
        self.customer_asks(again=False)

    def do(self, flow):
        with suppress(Denied), self.world.database.write() as tx:
            flow(tx)

    def mail(self, back):
        return self.mails[-1 - back % len(self.mails)][1]

    def tasks(self, tx):
        return [task for _, mail in self.mails for task in tx.tasks.of_mail(self.world.stored(mail).id)]

    @rule(again=st.booleans())
    def customer_asks(self, again):
        customer, earlier = self.mails[-1] if again else (self.world.customer(), None)
        self.mails.append((customer, self.world.asks(customer, reply_to=earlier, settle=False)))
        self.world.settle(gateway=False)

    @rule(minutes=st.sampled_from([0, 6, 6, 20]), status=st.sampled_from([None, None, 429, 500, "drop"]))
    def time_passes(self, minutes, status):
        world = self.world
        for method in ("messages.send", "drafts.create") if status else ():
            world.gmail.faults.drop(method) if status == "drop" else world.gmail.faults.fail(method, status)
        with world.database.read() as tx:
            phase, paused = tx.ladder.rung(INTENT).phase, tx.mailbox.paused_by
        sent, drafts = world.sent(), {draft.id for draft in world.gmail.drafts()}
        world.clock.skip(minutes=minutes)
        world.run("tasks", "confirm", "gateway")
        assert world.sent() == sent or (phase is Phase.SEND and not paused)
        assert phase is not Phase.SHADOW or {draft.id for draft in world.gmail.drafts()} <= drafts
        world.gmail.faults.clear()
        world.settle(gateway=False)

    @rule(back=ANY)
    def colleague_answers(self, back):
        gmail, mail = self.world.gmail, self.mail(back)
        drafts = gmail.drafts(mail.thread_id)
        gmail.send_draft(drafts[0]) if drafts else gmail.reply(mail, "Geregeld.")

    @rule(back=ANY, good=st.booleans(), user=ANY_USER)
    def someone_rates(self, back, good, user):
        if draft := self.world.draft(self.mail(back)):
            with self.world.database.write() as tx:
                changed = ratings.rate(tx, self.world.settings, draft.id, user, good=good)
                if changed and not good and ratings.was_to_be_sent(tx, draft):
                    assert tx.ladder.rung(INTENT).phase is not Phase.SEND

    @rule(back=ANY, intent=st.sampled_from([None, INTENT, "out_of_scope"]))
    def someone_closes_or_corrects(self, back, intent):
        mail_id, world = self.world.stored(self.mail(back)).id, self.world
        if intent:
            self.do(lambda tx: correct_intent(tx, world.settings, mail_id, intent, MEMBER, has_model=False))
        else:
            self.do(lambda tx: close_by_hand(tx, mail_id, MEMBER))

    @rule(back=ANY, user=ANY_USER)
    def someone_cancels_or_retries(self, back, user):
        def flow(tx):
            if tasks := [task for task in self.tasks(tx) if task.action is not Action.LABEL]:
                task = tasks[-1 - back % len(tasks)]
                if task.state in WAITING:
                    approvals.cancel(tx, task.id, user)
                else:
                    approvals.retry(tx, self.world.settings, task.id, user)
                    assert user == ADMIN

        self.do(flow)

    @rule(to=st.sampled_from([Phase.SUGGEST, Phase.SHADOW]))
    def someone_demotes(self, to):
        self.do(lambda tx: phases.demote(tx, self.world.settings, INTENT, to, MEMBER))

    @rule(user=ANY_USER)
    def someone_rolls_back(self, user):
        def flow(tx):
            change = tx.ladder.latest_phase_change(INTENT)
            roll_back(tx, self.world.settings, change.id, user)
            assert user == ADMIN
            if tx.ladder.rung(INTENT).phase is Phase.SEND:
                assert (change.old_phase, change.cause in (Cause.FLAGGED, Cause.DEMOTED)) == (
                    Phase.SEND,
                    True,
                )

        self.do(flow)

    @rule()
    def someone_pauses_or_resumes(self):
        rules = self.world.settings
        self.do(
            lambda tx: pausing.resume(tx, rules, ADMIN) if tx.mailbox.paused_by else pausing.pause(tx, MEMBER)
        )

    @invariant()
    def tasks_take_only_legal_steps(self):
        with self.world.database.read() as tx:
            for task in self.tasks(tx):
                states = [State(entry.event.partition(".")[2]) for entry in self.steps_of(tx, task)]
                assert (states[0], states[-1]) == (State.PREPARED, task.state)
                assert all(after in TRANSITIONS[before] for before, after in pairwise(states))
                assert task.retries <= self.world.settings.sending.max_retries

    def steps_of(self, tx, task):
        return [entry for entry in tx.audit.of_task(task.id) if entry.event.startswith(task.action)]

    @invariant()
    def no_send_waits_outside_send(self):
        with self.world.database.read() as tx:
            if tx.ladder.rung(INTENT).phase is not Phase.SEND:
                assert tx.tasks.in_state(WAITING, Action.SEND, intent=INTENT) == []

    @invariant()
    def gmail_holds_nothing_twice(self):
        gmail = self.world.gmail
        assert set(Counter(reply.header("In-Reply-To") for reply in gmail.sent("api")).values()) <= {1}
        assert all(len(gmail.drafts(mail.thread_id)) <= 1 for _, mail in self.mails)

    def teardown(self):
        """Left alone, every task ends, and every mail is closed or in someone's sight."""
        world = self.world
        for minutes in (6, 20, 6):
            world.after(minutes=minutes)
        with world.database.read() as tx:
            tasks = self.tasks(tx)
        assert [task for task in tasks if task.state in UNDER_WAY and task.action in GMAIL_ACTIONS] == []
        self.seen.update((task.action, task.state) for task in tasks)
        for mail in {mail.thread_id: mail for _, mail in self.mails}.values():
            stored, card = world.stored(mail), world.card(mail)
            assert (
                stored.closed_at
                or stored.handover
                or world.gmail.drafts(mail.thread_id)
                or "Shadow" in card["text"]
            )


def test_no_order_of_events_breaks_a_promise_of_tasks_or_ladder(make_world):
    world, seen = make_world(sending={"per_hour": 1000}), set()
    quick = settings(
        max_examples=10,
        stateful_step_count=12,
        phases=[Stage.generate],  # Shrinking would replay steps on a world that has moved on.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Shop(world, seen), settings=quick)
    assert {(Action.SEND, State.CANCELLED), (Action.PLACE_DRAFT, State.COMPLETED)} <= seen
