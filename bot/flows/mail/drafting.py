"""The second stage: sort a customer's mail, draft the reply, and route it by the intent's phase.

A mail comes through here again when its facts change, or a person gives it another intent.
"""

from dataclasses import replace

from bot.flows.desk import Desk
from bot.flows.mail.claimed import storing
from bot.flows.mail.conversation import Conversation, conversation_of, taken_slots
from bot.flows.mail.deciding import Answer
from bot.flows.mail.routing import Handover, clear_away, hand_back, hand_over, route, take_back
from bot.flows.notices import News
from bot.flows.team.oncall import page
from bot.flows.trust import teaching
from bot.flows.trust.evidence import fate_when_overtaken, weigh
from bot.flows.trust.phases import note_author
from bot.rules import Topic
from bot.triage import Decision
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE
from core.ladder import Fate, Mode, Phase
from core.settings.root import Settings
from core.tasks import Refusal
from promotion.ladder import mode_for
from storage.tables import Draft, DraftText, Lesson, LessonKind, Mail, MailKind, Rung, Stage
from storage.transaction import Transaction

BY_PERSON = "person"
_STYLE_EXAMPLES = 5


def sort_and_draft(desk: Desk, claim: Mail) -> None:
    with desk.database.read() as tx:
        now, conversation, adopted = tx.now, conversation_of(tx, claim), tx.lessons.ever_adopted()
    decision = None
    if claim.intent is None:
        decision = desk.brain.sorter(teaching.for_sorting(adopted, now)).sort(conversation.question)
        conversation = replace(conversation, question=replace(conversation.question, anchor=decision.anchor))
    intent = decision.intent if decision else claim.intent or OUT_OF_SCOPE
    outcome = _answer(desk, intent, decision, conversation, teaching.in_force(adopted, now))
    proven = isinstance(outcome, Answer) and (not decision or _is_proven(desk, intent, conversation, adopted))

    with storing(desk.database, claim) as (tx, mail):
        if isinstance(outcome, Answer) and taken_slots(tx, mail).intersection(outcome.facts.slots):
            tx.mails.advance(mail, Stage.SORT)  # Another worker has just offered one of these times.
            return
        if decision:
            _record(tx, desk.settings, mail, decision)
        if isinstance(outcome, Answer):
            _store_draft(tx, desk.settings, mail, intent, outcome, proven=proven)
        elif draft := tx.drafts.latest_for(mail.id):
            take_back(tx, draft, fate_when_overtaken(draft, tx.now, desk.settings))
            hand_back(tx, mail, outcome.reason, outcome.detail)
        else:
            hand_over(tx, mail, outcome.reason, outcome.detail)


def _answer(
    desk: Desk, intent: str, decision: Decision | None, conversation: Conversation, lessons: list[Lesson]
) -> Answer | NeedsPerson:
    if decision and intent == OUT_OF_SCOPE:
        return NeedsPerson(decision.reason, decision.detail)
    if decision and conversation.with_person:
        return NeedsPerson(Handover.THREAD_WITH_PERSON)
    style = [lesson.text for lesson in lessons if lesson.kind is LessonKind.STYLE and lesson.target == intent]
    return desk.brain.answer(
        intent,
        conversation.question,
        desk.database.clock(),
        taken_slots=conversation.taken_slots,
        style_examples=style[-_STYLE_EXAMPLES:],
        signature=desk.gmail.alias_for([]).signature,
    )


def _is_proven(desk: Desk, intent: str, conversation: Conversation, adopted: list[Lesson]) -> bool:
    """Learning never loosens Send: the bot as it stood when its evidence was gathered must agree."""
    if not adopted:
        return True
    with desk.database.read() as tx:
        rung, now = tx.ladder.rung(intent), tx.now
    tested = teaching.for_sorting(adopted, rung.lessons_tested_at)
    if rung.phase is not Phase.SEND or tested == teaching.for_sorting(adopted, now):
        return True
    return desk.brain.sorter(tested).sort(conversation.question).intent == intent


def _record(tx: Transaction, settings: Settings, mail: Mail, decision: Decision) -> None:
    mail.intent, mail.confidence = decision.intent, decision.confidence
    mail.reason, mail.decided_by = decision.reason, decision.decided_by
    mail.tokens += decision.tokens
    text = tx.mails.text(mail.id)
    text.anchor, text.detail = decision.anchor, decision.detail
    earlier = [one for one, _ in tx.mails.conversation_before(mail) if one.kind is MailKind.CUSTOMER]
    for one in earlier:
        if not one.closed_at:
            _overtake(tx, settings, one, by=mail)
    answered = [one for one in earlier if one.closed_at]
    if decision.reason == Topic.CORRECTION and answered and answered[-1].answered_automatically:
        _note_correction(tx, settings, answered[-1], mail)


def _overtake(tx: Transaction, settings: Settings, mail: Mail, *, by: Mail) -> None:
    if draft := tx.drafts.latest_for(mail.id):
        take_back(tx, draft, fate_when_overtaken(draft, by.received_at, settings))
    if mail.handover == Refusal.THREAD_CHANGED:
        mail.handover = mail.handed_over_at = None
    tx.mails.advance(mail, Stage.OPEN)


def _note_correction(tx: Transaction, settings: Settings, answered: Mail, correction: Mail) -> None:
    if draft := tx.drafts.latest_for(answered.id):
        draft.corrected = True
        weigh(tx, draft)
        page(
            tx,
            settings,
            tx.notices.announce(News.CUSTOMER_CORRECTED, mail_id=correction.id, intent=draft.intent),
        )


def _store_draft(
    tx: Transaction, settings: Settings, mail: Mail, intent: str, answer: Answer, *, proven: bool
) -> None:
    facts, wording = answer.facts, answer.wording
    rung = note_author(tx, settings, intent, wording.author)
    draft = tx.drafts.latest_for(mail.id)
    if (
        draft
        and draft.fate is Fate.OPEN
        and (draft.intent, draft.epoch) == (intent, rung.epoch)
        and not draft.rated
    ):
        clear_away(tx, draft)  # Refreshed in place, it keeps its age and its turn in the count.
    else:
        if draft:
            take_back(tx, draft, fate_when_overtaken(draft, tx.now, settings))
        mode = _mode(settings, rung, by_hand=draft is not None or mail.decided_by == BY_PERSON, proven=proven)
        draft = tx.drafts.add(
            Draft(mail_id=mail.id, intent=intent, epoch=rung.epoch, mode=mode, made_at=tx.now)
        )
    draft.facts_digest, draft.facts_fresh, draft.facts_confirmed_at = facts.digest, facts.fresh, tx.now
    if draft.mode is Mode.SEND and not facts.fresh:
        draft.mode = Mode.SUGGEST
    tx.drafts.store_text(
        DraftText(
            draft_id=draft.id,
            text=wording.text,
            language=wording.language,
            grounds=wording.grounds,
            facts=list(facts.lines),
        )
    )
    tx.drafts.offer_slots(draft.id, facts.slots)
    mail.tokens += wording.tokens
    rung.needs_review = True
    route(tx, mail, draft)


def _mode(settings: Settings, rung: Rung, *, by_hand: bool, proven: bool) -> Mode:
    """A mail that a person has had a hand in is never sent by itself."""
    if rung.phase is Phase.SEND and by_hand:
        return Mode.SUGGEST
    mode = mode_for(rung.phase, rung.drafts_in_send, settings.ladder)
    rung.drafts_in_send += rung.phase is Phase.SEND
    return Mode.HELD_BACK if mode is Mode.SEND and not proven else mode
