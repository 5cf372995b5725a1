"""What each kind of card shows, worked out from the database at the moment of delivery."""

from bot.slack.blocks import Message
from bot.slack.cards.digest import digest_card
from bot.slack.cards.mail import mail_card
from bot.slack.cards.notice import notice_card
from bot.slack.cards.task import task_card
from bot.slack.look import Look
from storage.tables import Card, CardKind
from storage.transaction import Transaction


def render(tx: Transaction, look: Look, card: Card) -> Message:
    match card.kind:
        case CardKind.MAIL:
            return mail_card(tx, look, tx.mails.get(card.subject_id))
        case CardKind.TASK:
            return task_card(tx, look, tx.tasks.get(card.subject_id))
        case CardKind.NOTICE:
            return notice_card(tx, look, tx.notices.get(card.subject_id))
        case CardKind.DIGEST:
            return digest_card(tx, look, card.subject_id)
