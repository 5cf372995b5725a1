"""Whatever changes the outside world, or who is trusted, is a task."""

from enum import StrEnum

BOT = "proeftijd"  # The actor, when it is not a person.


class Action(StrEnum):
    PLACE_DRAFT = "place_draft"
    DELETE_DRAFT = "delete_draft"
    LABEL = "label"
    SEND = "send"
    CHANGE_PHASE = "change_phase"
    PAUSE = "pause"
    RESUME = "resume"
    TEACH = "teach"
    FORGET = "forget"
    ERASE = "erase"


GMAIL_ACTIONS = frozenset({Action.PLACE_DRAFT, Action.DELETE_DRAFT, Action.LABEL, Action.SEND})
UNDOABLE = frozenset({Action.PLACE_DRAFT, Action.CHANGE_PHASE, Action.TEACH})


class State(StrEnum):
    PREPARED = "prepared"
    AWAITING_APPROVAL = "awaiting_approval"
    APPROVED = "approved"
    RUNNING = "running"
    VERIFYING = "verifying"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"


TRANSITIONS: dict[State, set[State]] = {
    State.PREPARED: {State.AWAITING_APPROVAL, State.APPROVED, State.CANCELLED},
    State.AWAITING_APPROVAL: {State.APPROVED, State.CANCELLED},
    State.APPROVED: {State.RUNNING, State.CANCELLED},
    State.RUNNING: {State.VERIFYING, State.FAILED, State.AWAITING_APPROVAL, State.CANCELLED},
    State.VERIFYING: {State.COMPLETED, State.FAILED},
    State.COMPLETED: set(),
    State.FAILED: {State.PREPARED},
    State.CANCELLED: {State.PREPARED},
}
WAITING = frozenset({State.PREPARED, State.AWAITING_APPROVAL, State.APPROVED})
UNDER_WAY = WAITING | {State.RUNNING, State.VERIFYING}


class Refusal(StrEnum):
    """Why the gateway did not write."""

    PAYMENT_LANGUAGE_BLOCKED = "payment_language_blocked"
    THREAD_CHANGED = "thread_changed"
    PAUSED = "paused"
    INTENT_NOT_GRADUATED = "intent_not_graduated"
    SENDER_NOT_VERIFIED = "sender_not_verified"
    NEEDS_READER = "needs_reader"
    UNGROUNDED = "ungrounded"
    FACTS_CHANGED = "facts_changed"
    RATE_LIMITED = "rate_limited"
    HOURLY_CAP = "hourly_cap"
    NEW_DOMAIN = "new_domain"
    DOMAIN_NOT_ALLOWLISTED = "domain_not_allowlisted"


class Ending(StrEnum):
    """Why a task stopped short, when no check refused it."""

    BY_PERSON = "cancelled_by_person"
    NOT_APPROVED_IN_TIME = "not_approved_in_time"
    LAPSED = "lapsed"
    NOT_OUR_DRAFT = "not_our_draft"
    GMAIL_BUSY = "gmail_busy"
    GMAIL_REFUSED = "gmail_refused"
    UNSEEN = "unseen"
    WRONG_RECIPIENT = "wrong_recipient"
    STILL_FOUND = "still_found"
