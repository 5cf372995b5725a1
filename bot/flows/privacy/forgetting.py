"""What retention and erasing share: lessons lose their text, and Slack follows the database."""

from collections.abc import Collection

from bot.flows.trust.teaching import withdraw_proposals
from core.tasks import Action, State
from storage.tables import CardKind, Lesson
from storage.transaction import Transaction


def unlearn(tx: Transaction, lessons: Collection[Lesson]) -> None:
    """As if they had never been adopted: also the bot as it stood earlier has to do without them."""
    for lesson in lessons:
        lesson.text, lesson.adopted_at, lesson.dropped_at = "", None, tx.now
        tx.lessons.unpublish(lesson)
    withdraw_proposals(tx, lessons)


def redraw_cards(tx: Transaction, mail_ids: Collection[int]) -> None:
    """Every card that may show one of the mails. One that comes out the same costs no call to Slack."""
    promotions = tx.tasks.in_state([State.AWAITING_APPROVAL], Action.CHANGE_PHASE)  # With the worst drafts.
    for task in promotions:
        tx.outbox.refresh(CardKind.TASK, task.id)
    for notice_id in tx.privacy.notices_about(mail_ids):
        tx.outbox.refresh(CardKind.NOTICE, notice_id)
    for kind, subject_id in tx.privacy.cards_of(mail_ids):
        tx.outbox.refresh(kind, subject_id)
