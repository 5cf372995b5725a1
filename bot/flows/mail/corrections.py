"""A person gives a mail another intent."""

from bot.flows.denied import Denied
from bot.flows.mail.labels import take_label_off
from bot.flows.mail.routing import Handover, hand_over, take_back
from bot.flows.tasks.stopping import brake
from bot.flows.trust import teaching
from bot.flows.trust.evidence import weigh
from bot.flows.trust.ratings import distrust
from core.intents import OUT_OF_SCOPE
from core.ladder import Fate
from core.settings.root import Settings
from storage.tables import CardKind, Lesson, LessonKind, Stage
from storage.transaction import Transaction

_BY_PERSON = "person"
_EXAMPLE_CHARACTERS = 2000


def correct_intent(
    tx: Transaction, settings: Settings, mail_id: int, intent: str, by: str, *, has_model: bool
) -> None:
    mail = tx.mails.find(mail_id)
    if mail is None or intent not in (*settings.intents, OUT_OF_SCOPE):
        raise Denied("gone")
    if intent == mail.intent:
        return
    mail.intent, mail.confidence = intent, None
    mail.reason, mail.decided_by = Handover.SORTED_BY_PERSON, _BY_PERSON
    tx.audit.record(by, "mail.intent_corrected", mail_id=mail.id, detail=intent)
    if draft := tx.drafts.latest_for(mail.id):
        draft.corrected = True
        weigh(tx, draft)
        distrust(tx, settings, draft, by)
        take_back(tx, draft, Fate.WITHDRAWN)
        take_label_off(tx, mail, draft)
    brake(tx, mail, by)
    _learn(tx, mail.id, intent, by, has_model=has_model)
    tx.outbox.refresh(CardKind.MAIL, mail.id)
    if intent == OUT_OF_SCOPE:
        hand_over(tx, mail, Handover.SORTED_BY_PERSON)
    elif not mail.closed_at:
        tx.mails.advance(mail, Stage.SORT)


def _learn(tx: Transaction, mail_id: int, intent: str, by: str, *, has_model: bool) -> None:
    earlier = [one for one in tx.lessons.from_mail(mail_id) if one.kind in teaching.EXAMPLES]
    teaching.withdraw_proposals(tx, earlier)
    for lesson in teaching.in_force(earlier, tx.now):
        teaching.forget(tx, lesson, by)
    if body := tx.mails.text(mail_id).body[:_EXAMPLE_CHARACTERS]:
        teaching.teach(tx, Lesson(kind=LessonKind.CORRECTION, target=intent, text=body, mail_id=mail_id), by)
        if has_model:
            teaching.propose(
                tx, Lesson(kind=LessonKind.EXAMPLE, target=intent, text=body, mail_id=mail_id), by
            )
