"""Mails and drafts, put straight into the database."""

from datetime import timedelta
from uuid import uuid4

from core.ladder import Fate, Mode
from storage.tables import Draft, MailKind, Stage


def add_mail(tx, days_ago=0, intent="order_status", **columns):
    thread = uuid4().hex
    tx.mails.enqueue([(thread, thread)])
    [mail] = tx.mails.in_thread(thread)
    tx.mails.advance(mail, Stage.DONE)
    received_at = tx.now - timedelta(days=days_ago)
    mail.sqlmodel_update({"kind": MailKind.CUSTOMER, "intent": intent, "received_at": received_at} | columns)
    return mail


def add_draft(tx, mail, **columns):
    """By default one that the team sent unchanged."""
    usual = {"mode": Mode.SUGGEST, "fate": Fate.ANSWERED, "distance": 0.0, "made_at": mail.received_at}
    epoch = tx.ladder.enrol(mail.intent).epoch
    return tx.drafts.add(Draft(mail_id=mail.id, intent=mail.intent, epoch=epoch, **usual | columns))
