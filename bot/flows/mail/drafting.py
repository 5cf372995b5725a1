"""The second stage: sort a customer's mail, draft the reply, and route it by the intent's phase.

A mail comes through here again when its facts change, or a person gives it another intent.
"""

from dataclasses import replace

from bot.flows.desk import Desk
from bot.flows.mail import budget
from bot.flows.mail.claimed import storing
from bot.flows.mail.conversation import Conversation, conversation_of, taken_slots
from bot.flows.mail.deciding import Answer
from bot.flows.mail.overtaking import overtake
from bot.flows.mail.routing import Handover, clear_away, give_up, route, take_back
from bot.flows.notices import News
from bot.flows.tasks.stopping import is_braked
from bot.flows.team.oncall import page
from bot.flows.trust import teaching
from bot.flows.trust.evidence import fate_when_overtaken, weigh
from bot.flows.trust.phases import note_author
from bot.rules import Topic
from bot.triage import Decider, Decision
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE
from core.ladder import Fate, Mode, Phase
from core.settings.root import Settings
from promotion.ladder import mode_for
from storage.tables import Draft, DraftText, Lesson, Mail, MailKind, Rung, Stage
from storage.transaction import Transaction


def sort_and_draft(desk: Desk, claim: Mail) -> None:
    with desk.database.read() as tx:
        now, conversation, adopted = tx.now, conversation_of(tx, claim), tx.lessons.ever_adopted()
        over_budget = desk.brain.has_model and budget.is_spent(tx, desk.settings)
    decision = None
    if claim.intent is None:
        sorter = desk.brain.sorter(teaching.for_sorting(adopted, now), with_model=not over_budget)
        decision = sorter.sort(conversation.question)
        conversation = replace(conversation, question=replace(conversation.question, anchor=decision.anchor))
    intent = decision.intent if decision else claim.intent or OUT_OF_SCOPE
    outcome = _doubt(decision, conversation, over_budget=over_budget) or _answer(
        desk, intent, conversation, adopted
    )
    proven = (
        not decision or isinstance(outcome, NeedsPerson) or _is_proven(desk, decision, conversation, adopted)
    )

    with storing(desk.database, claim) as (tx, mail):
        if isinstance(outcome, Answer) and taken_slots(tx, mail).intersection(outcome.facts.slots):
            tx.mails.advance(mail, Stage.SORT)  # Another worker has just offered one of these times.
            return
        if decision:
            _record(tx, desk.settings, mail, decision)
        if isinstance(outcome, Answer):
            _store_draft(tx, desk.settings, mail, intent, outcome, proven=proven)
        else:
            budget.spend(tx, desk.settings, mail, outcome.tokens)
            give_up(tx, desk.settings, mail, outcome.reason, outcome.detail)


def _doubt(decision: Decision | None, conversation: Conversation, *, over_budget: bool) -> NeedsPerson | None:
    if decision and decision.intent == OUT_OF_SCOPE:
        return NeedsPerson(decision.reason, decision.detail)
    if decision and conversation.with_person:
        return NeedsPerson(Handover.THREAD_WITH_PERSON)
    return NeedsPerson(Handover.BUDGET_SPENT) if over_budget else None


def _answer(
    desk: Desk, intent: str, conversation: Conversation, adopted: list[Lesson]
) -> Answer | NeedsPerson:
    now = desk.database.clock()
    return desk.brain.answer(
        intent,
        conversation.question,
        now,
        taken_slots=conversation.taken_slots,
        style_examples=teaching.for_drafting(adopted, now, intent),
        signature=desk.gmail.alias_for([]).signature,
    )


def _is_proven(desk: Desk, decision: Decision, conversation: Conversation, adopted: list[Lesson]) -> bool:
    """Learning never loosens Send: the bot as it stood when its evidence was gathered must agree."""
    if not adopted:
        return True
    with desk.database.read() as tx:
        rung, now = tx.ladder.rung(decision.intent), tx.now
    tested = teaching.for_sorting(adopted, rung.lessons_tested_at)
    if rung.phase is not Phase.SEND or tested == teaching.for_sorting(adopted, now):
        return True
    again = desk.brain.sorter(tested, with_model=False).sort(conversation.question)
    if decision.decided_by is Decider.AGENT:  # The model is not asked twice; the old rules must let it pass.
        return again.decided_by is not Decider.RULE
    return again.intent == decision.intent


def _record(tx: Transaction, settings: Settings, mail: Mail, decision: Decision) -> None:
    mail.intent, mail.confidence = decision.intent, decision.confidence
    mail.reason, mail.decided_by = decision.reason, decision.decided_by
    budget.spend(tx, settings, mail, decision.tokens)
    text = tx.mails.text(mail.id)
    text.anchor, text.detail = decision.anchor, decision.detail
    earlier = [one for one, _ in tx.mails.conversation_before(mail) if one.kind is MailKind.CUSTOMER]
    for one in earlier:
        if not one.closed_at:
            overtake(tx, settings, one, by=mail)
    answered = [one for one in earlier if one.closed_at]
    if decision.reason == Topic.CORRECTION and answered and answered[-1].answered_automatically:
        _note_correction(tx, settings, answered[-1], mail)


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
            take_back(tx, draft, fate_when_overtaken(tx, draft, tx.now, settings))
        never_send = rung.phase is Phase.SEND and (
            draft is not None or mail.from_history or is_braked(tx, mail) or _mixes_intents(tx, mail)
        )
        mode = Mode.SUGGEST if never_send else _mode(settings, rung, proven=proven)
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
    budget.spend(tx, settings, mail, wording.tokens)
    rung.needs_review = True
    route(tx, mail, draft)


def _mixes_intents(tx: Transaction, mail: Mail) -> bool:
    """The reply would also close an earlier mail, of an intent that has not earned that."""
    return any(
        one.is_unanswered and one.intent != mail.intent for one, _ in tx.mails.conversation_before(mail)
    )


def _mode(settings: Settings, rung: Rung, *, proven: bool) -> Mode:
    mode = mode_for(rung.phase, rung.drafts_in_send, settings.ladder)
    rung.drafts_in_send += rung.phase is Phase.SEND
    return Mode.HELD_BACK if mode is Mode.SEND and not proven else mode
