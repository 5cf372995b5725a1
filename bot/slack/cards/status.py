"""Where a mail stands, in words. Only a completed task is ever shown as done."""

from dataclasses import dataclass

from bot.flows.team.handovers import best_person
from bot.flows.today import today
from bot.slack.blocks import Markup, bold, join
from bot.slack.look import Look
from core.ladder import Fate, Mode
from core.tasks import Action, Ending, State
from storage.tables import Draft, Mail, MailText, Task
from storage.transaction import Transaction


@dataclass(frozen=True)
class Story:
    """A mail, with its latest draft and that draft's latest tasks."""

    mail: Mail
    text: MailText
    draft: Draft | None
    send: Task | None
    placing: Task | None

    @property
    def task(self) -> Task | None:
        return self.send if self.draft and self.draft.mode is Mode.SEND else self.placing

    @property
    def waits_for_person(self) -> bool:
        return bool(self.mail.handover and not self.mail.closed_at)

    @property
    def sender(self) -> str:
        return f"{self.text.name} <{self.text.address}>" if self.text.name else self.text.address


def story_of(tx: Transaction, mail: Mail) -> Story:
    draft = tx.drafts.latest_for(mail.id)
    latest = {task.action: task for task in tx.tasks.of_draft(draft.id)} if draft else {}
    return Story(mail, tx.mails.text(mail.id), draft, latest.get(Action.SEND), latest.get(Action.PLACE_DRAFT))


def headline(tx: Transaction, look: Look, story: Story) -> Markup:
    mail, draft = story.mail, story.draft
    if draft and not mail.handover:
        return join([bold(look.intent(draft.intent)), look.say(f"mode.{draft.mode}")])
    if not story.waits_for_person:
        return bold(look.intent(mail.intent))
    suited = None if mail.claimed_by else best_person(mail, today(tx, look.settings), look.settings)
    return join([look.say("card.for_person"), suited and look.person(suited)])


def status(look: Look, story: Story, *, brief: bool = False) -> Markup:
    mail, draft = story.mail, story.draft
    if mail.closed_by and not mail.answered_automatically:
        return look.say("status.closed", user=look.person(mail.closed_by))
    if mail.closed_at:
        return _answered(look, story)
    if mail.claimed_by and mail.handover:
        return look.say("status.claimed", user=look.person(mail.claimed_by))
    if mail.handover or draft is None:
        return look.say("status.unanswered")
    if draft.fate is not Fate.OPEN:
        return look.say(f"status.{draft.fate}")
    if draft.mode is Mode.SHADOW or story.task is None:
        return look.say("status.unanswered" if brief else "status.shadow")
    if brief and story.task is story.placing and story.task.state is State.COMPLETED:
        return look.say("status.in_gmail_briefly")
    return _under_way(look, story, story.task)


def not_sent_because(look: Look, story: Story) -> Markup | None:
    if story.send is None or story.task is story.send or story.send.reason in (None, Ending.LAPSED):
        return None
    return look.say("status.not_sent", why=look.why(story.send.reason))


def _answered(look: Look, story: Story) -> Markup:
    draft = story.draft
    if story.mail.answered_automatically:
        return look.say("status.sent")
    if draft is None or draft.distance is None or (draft.fate is Fate.DISCARDED and not draft.distance):
        return look.say("status.answered")
    if draft.mode is Mode.SHADOW:
        return look.say("status.answered_in_shadow", distance=look.share(draft.distance))
    if not draft.distance:
        return look.say("status.sent_unchanged")
    faults = join((look.texts(f"fault.{fault}") for fault in draft.faults), ", ")
    edited = look.say("status.sent_edited", distance=look.share(draft.distance))
    return join([edited, faults and look.say("status.counts_as_bad", faults=faults)], " ")


def _under_way(look: Look, story: Story, task: Task) -> Markup:
    if task.state in (State.FAILED, State.CANCELLED):
        return look.say("status.stopped", why=look.why(task.reason))
    if task.action is Action.PLACE_DRAFT:
        return look.say("status.in_gmail" if task.state is State.COMPLETED else "status.to_gmail")
    if task.state is State.APPROVED and task.due_at:
        return look.say("status.leaves_at", at=look.moment(task.due_at))
    if task.state is State.AWAITING_APPROVAL:
        return look.say("status.awaits_approval", why=look.why(task.reason))
    return look.say("status.leaves_soon" if task.state is State.PREPARED else "status.sending")
