from enum import StrEnum


class News(StrEnum):
    """The kinds of notice."""

    PHASE = "phase"
    CUSTOMER_CORRECTED = "customer_corrected"
    BOUNCED = "bounced"
    NEEDS_PERSON = "needs_person"
    DRAFT_LEFT = "draft_left"
    OVERDUE = "overdue"
    PAUSED = "paused"
    RESUMED = "resumed"
    MORNING = "morning"
    WEEKLY = "weekly"
    TEMPLATE_ADVICE = "template_advice"
    ALARM = "alarm"
    RECOVERED = "recovered"
