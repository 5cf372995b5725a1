from bot.slack.blocks import Message, section
from bot.slack.cards.mail import mail_item
from bot.slack.look import Look
from storage.transaction import Transaction

DIGEST_SIZE = 20


def digest_card(tx: Transaction, look: Look, digest_id: int) -> Message:
    mails = [tx.mails.get(card.subject_id) for card in tx.outbox.bundled(digest_id)]
    title = look.say("card.digest", count=len(mails)) if mails else look.say("card.digest_empty")
    return Message(title, [section(title), *(block for mail in mails for block in mail_item(tx, look, mail))])
