"""The App Home: for each mailbox its health, what waits for someone, and the ladder."""

from collections.abc import Iterator, Sequence

from bot.flows.desk import Desk
from bot.flows.reports.ledger import update_tallies
from bot.flows.reports.prospects import prospect_of
from bot.flows.reports.report import total_of
from bot.flows.reports.request import USUAL_DAYS, Period
from bot.flows.team.alarms import active_alarms
from bot.flows.today import today
from bot.flows.trust.review import gateway_connected, last_standing
from bot.slack.blocks import Block, Markup, bold, context, divider, header, join, section
from bot.slack.cards.mail import mail_line
from bot.slack.cards.task import approval_buttons, risk, task_card, task_title
from bot.slack.ids import Click
from bot.slack.look import Look
from bot.slack.reports.layout import goal_meter, ladder
from bot.slack.reports.wording import Wording
from core.tasks import Action, State
from promotion.evidence import SuggestEvidence
from storage.tables import Task
from storage.transaction import Transaction

_MOST_BLOCKS = 100
_APPROVAL_BLOCKS = 36
_HANDOVERS_SHOWN = 5


def home_view(desks: Sequence[Desk], user: str, remark: Markup | None = None) -> Block:
    """Mailboxes that do not fit get one line each, with a button that puts them first."""
    first, *others = desks
    look = Look(first.settings)
    shown = [*([section(join(["⚠️", bold(remark)], " "))] if remark else []), *_in_full(first, user)]
    fits = True
    for place, desk in enumerate(others):
        blocks = _in_full(desk, user) if fits else []
        fits = fits and len(shown) + len(blocks) + len(others) - place <= _MOST_BLOCKS
        shown += blocks if fits else [_in_brief(desk)]
    footer = context(look.say("home.footer", at=look.moment(first.database.clock())))
    return {"type": "home", "blocks": [*shown[: _MOST_BLOCKS - 1], footer]}


def visitor_view(look: Look) -> Block:
    return {"type": "home", "blocks": [section(look.say("home.visitor"))]}


def _in_full(desk: Desk, user: str) -> list[Block]:
    look = Look(desk.settings)
    update_tallies(desk.database, desk.settings)
    with desk.database.read() as tx:
        waiting = [*_approvals(tx, look, user), *_handovers(tx, look)]
        return [
            header(desk.database.mailbox),
            section(_health(tx, look)),
            context(_connections(tx, look)),
            _recent(tx, look),
            *(waiting or [divider(), section(look.say("home.nothing_waits"))]),
            *_heading(look.say("home.ladder")),
            *ladder(Wording(look), [prospect_of(tx, desk.settings, name) for name in desk.settings.intents]),
            divider(),
        ]


def _in_brief(desk: Desk) -> Block:
    look = Look(desk.settings)
    with desk.database.read() as tx:
        counts = {
            "approvals": len(tx.tasks.in_state([State.AWAITING_APPROVAL])),
            "handovers": tx.figures.open_handovers(0)[1],
        }
        waiting = join(look.say(f"home.{name}", count=count) for name, count in counts.items() if count)
        lines = [bold(desk.database.mailbox), _health(tx, look), waiting]
    return section(join(lines, "\n"), look.button(Click.SHOW_MAILBOX, 0))


def _heading(text: Markup) -> list[Block]:
    return [divider(), header(text)]


def _health(tx: Transaction, look: Look) -> Markup:
    lines = [join(["🔴", bold(look.say(f"alarm.{alarm}"))], " ") for alarm in active_alarms(tx)]
    if user := tx.mailbox.paused_by:
        lines.append(look.say("home.paused", user=look.person(user)))
    return join(lines, "\n") or look.say("home.healthy" if tx.mailbox.polled_at else "home.starting")


def _connections(tx: Transaction, look: Look) -> Markup:
    polled_at = tx.mailbox.polled_at
    gateway = look.say("home.gateway" if gateway_connected(tx) else "home.no_gateway")
    return join([polled_at and look.say("home.polled", at=look.moment(polled_at)), gateway])


def _recent(tx: Transaction, look: Look) -> Block:
    total = total_of(tx, Period.ending(today(tx, look.settings), USUAL_DAYS))
    if total.mails:
        return goal_meter(Wording(look), total, look.say("home.recent", days=USUAL_DAYS))
    return section(look.say("home.welcome") if tx.figures.first_day() is None else look.say("stats.no_mails"))


def _approvals(tx: Transaction, look: Look, user: str) -> list[Block]:
    """An approval is shown whole or not at all: nobody approves a text that they cannot read."""
    tasks = tx.tasks.in_state([State.AWAITING_APPROVAL])
    shown: list[Block] = []
    left = len(tasks)
    for task in sorted(tasks, key=lambda task: task.action is Action.TEACH):
        blocks = _approval(tx, look, task, user)
        if len(shown) + len(blocks) > _APPROVAL_BLOCKS:
            break
        shown, left = [*shown, *blocks], left - 1
    return (
        [*_heading(look.say("home.approvals", count=len(tasks))), *shown, *look.more(left)] if tasks else []
    )


def _approval(tx: Transaction, look: Look, task: Task, user: str) -> list[Block]:
    title = task_title(tx, look, task)
    if user not in look.settings.admins:
        return [section(title), context(look.say("home.for_admin"))]
    if task.action is not Action.CHANGE_PHASE:
        return [section(title), *task_card(tx, look, task).blocks[1:]]
    # Finding the worst drafts takes a search through the whole epoch, so that is left to the channel's card.
    lines = [title, *_evidence(tx, look, task), risk(tx, look, task)]
    return [section(join(lines, "\n")), approval_buttons(tx, look, task)]


def _evidence(tx: Transaction, look: Look, task: Task) -> Iterator[Markup]:
    found = last_standing(tx, look.settings, tx.ladder.rung(task.intent or "")).evidence
    if isinstance(found, SuggestEvidence):
        counts = {"measured": found.measured, "bad": found.bad, "judged": found.judged}
        yield look.say("home.evidence", median=look.share(found.median), **counts)


def _handovers(tx: Transaction, look: Look) -> Iterator[Block]:
    mails, total = tx.figures.open_handovers(_HANDOVERS_SHOWN)
    if mails:
        yield from _heading(look.say("home.handovers", count=total))
    for mail in mails:
        since = look.say("home.since", at=look.moment(mail.received_at))
        claimed = mail.claimed_by and look.say("status.claimed", user=look.person(mail.claimed_by))
        yield from (mail_line(tx, look, mail), context(join([since, claimed or look.why(mail.handover)])))
    yield from look.more(total - len(mails))
