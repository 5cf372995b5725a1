"""What people say of a draft."""

from bot.flows.denied import Denied
from bot.flows.tasks.stopping import brake
from bot.flows.trust import phases
from bot.flows.trust.evidence import weigh
from core.ladder import Cause, Fate, Phase
from core.settings.root import Settings
from core.tasks import Action
from storage.tables import Draft
from storage.transaction import Transaction

BUTTON = "button"


def rate(
    tx: Transaction, settings: Settings, draft_id: int, user: str, *, good: bool, source: str = BUTTON
) -> bool:
    """Returns whether this changed the person's rating. A bad one for an automatic reply demotes."""
    draft = _draft(tx, draft_id)
    changed = tx.drafts.ratings(draft.id).get(user) != good
    tx.drafts.rate(draft.id, user, source, good)
    if changed:
        tx.audit.record(user, "draft.rated_good" if good else "draft.rated_bad", mail_id=draft.mail_id)
        _recount(tx, draft)
        if not good:
            distrust(tx, settings, draft, user)
            brake(tx, tx.mails.get(draft.mail_id), user)
    return changed


def unrate(tx: Transaction, draft_id: int, user: str, source: str) -> None:
    """Takes back a rating, but never the demotion that it caused."""
    draft = _draft(tx, draft_id)
    tx.drafts.unrate(draft.id, user, source)
    tx.audit.record(user, "draft.unrated", mail_id=draft.mail_id)
    _recount(tx, draft)


def explain_rating(tx: Transaction, draft_id: int, user: str, feedback: str) -> None:
    draft = _draft(tx, draft_id)
    text = tx.drafts.text(draft.id)
    if feedback and feedback not in text.feedback:
        text.feedback = f"{text.feedback}\n{feedback}".strip()
        tx.audit.record(user, "draft.explained", mail_id=draft.mail_id)
        weigh(tx, draft)


def was_to_be_sent(tx: Transaction, draft: Draft) -> bool:
    """True also once it has been stopped: it would have gone out."""
    return any(task.action is Action.SEND for task in tx.tasks.of_draft(draft.id))


def distrust(tx: Transaction, settings: Settings, draft: Draft, user: str) -> None:
    draft = _sent_in_its_place(tx, draft) or draft
    rung = tx.ladder.enrol(draft.intent)
    if rung.phase is Phase.SEND and was_to_be_sent(tx, draft):
        phases.move(tx, settings, rung, Phase.SUGGEST, Cause.FLAGGED, user, mail_id=draft.mail_id)


def _sent_in_its_place(tx: Transaction, draft: Draft) -> Draft | None:
    """A mail's card also says that it was answered automatically if the reply went to its follow-up."""
    mail = tx.mails.get(draft.mail_id)
    if not mail.answered_automatically:
        return None
    since = (tx.drafts.latest_for(one.id) for one in tx.mails.in_thread(mail.thread_id) if one.id >= mail.id)
    return next((one for one in since if one and one.fate is Fate.AUTOMATIC), None)


def _recount(tx: Transaction, draft: Draft) -> None:
    ratings = tx.drafts.ratings(draft.id)
    draft.rated, draft.flagged = bool(ratings), not all(ratings.values())
    weigh(tx, draft)


def _draft(tx: Transaction, draft_id: int) -> Draft:
    if draft := tx.drafts.find(draft_id):
        return draft
    raise Denied("gone")
