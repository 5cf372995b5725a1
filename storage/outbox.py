from datetime import timedelta
from functools import cache

from sqlalchemy import ColumnElement, Executable, Integer, and_, bindparam, exists, select
from sqlmodel import col

from storage.parameters import BOX
from storage.repository import Repository
from storage.tables import Card, CardKind, Digest, Mail, Priority, SlackEvent, Stage


def may_be_posted() -> ColumnElement[bool]:
    catching_up = exists().where(
        col(Mail.mailbox) == Card.mailbox,
        col(Mail.stage).in_((Stage.READ, Stage.SORT)),
        col(Mail.from_history),
    )
    return (col(Card.priority) < Priority.HISTORY) | ~catching_up


def _fits_in_digest() -> ColumnElement[bool]:
    """No Send card, and none that may be in Slack already."""
    return and_(
        col(Card.due_at).is_not(None),
        col(Card.kind) == CardKind.MAIL,
        col(Card.priority) > Priority.SEND,
        may_be_posted(),
        *(col(column).is_(None) for column in (Card.ts, Card.posting_since, Card.lease_until)),
    )


@cache
def _last_of_burst() -> Executable:
    waiting = select(col(Card.id)).where(col(Card.mailbox) == BOX, _fits_in_digest())
    return waiting.offset(bindparam("others", type_=Integer)).limit(1)


class Outbox(Repository):
    """Records which Slack messages are stale. What they should say is worked out at delivery."""

    made_stale: tuple[Card, ...] = ()

    def show(self, kind: CardKind, subject_id: int, priority: Priority, recipient: str = "") -> None:
        """Post the card, or update it if it is there."""
        query = self._about(kind, subject_id)
        card = next((card for card in query if card.recipient == recipient), None)
        if card is None:
            card = self._add(Card(kind=kind, subject_id=subject_id, recipient=recipient, priority=priority))
        card.priority = priority
        if priority < Priority.DRAFT:
            self._take_out_of_digest(card)
        self._mark_stale(card)

    def refresh(self, kind: CardKind, subject_id: int) -> None:
        """Update the cards that are there, and post none."""
        for card in self._about(kind, subject_id):
            self._mark_stale(card)

    def get(self, card_id: int) -> Card:
        return self._session.get_one(Card, card_id, with_for_update=True)

    def find(self, kind: CardKind, subject_id: int) -> Card | None:
        """The one in the review channel."""
        return next((card for card in self._about(kind, subject_id) if not card.recipient), None)

    def find_posted(self, channel: str, ts: str) -> Card | None:
        return self._first(self._rows(Card).where(Card.ts == ts, Card.channel == channel))

    def has_burst(self, size: int) -> bool:
        """Whether so many mail cards wait that a digest may stand in for."""
        values = {"box": self._mailbox, "others": size - 1}
        return self._session.connection().execute(_last_of_burst(), values).first() is not None

    def bundle(self, limit: int) -> None:
        """Let one digest stand in for the most urgent of them."""
        query = self._rows(Card).where(_fits_in_digest()).order_by(col(Card.priority), col(Card.id))
        if cards := self._all(query.limit(limit).with_for_update(skip_locked=True)):
            digest_id = self._add(Digest()).id
            for card in cards:
                card.digest_id, card.due_at = digest_id, None
            self.show(CardKind.DIGEST, digest_id, Priority(cards[0].priority))

    def bundled(self, digest_id: int) -> list[Card]:
        return self._all(self._rows(Card).where(Card.digest_id == digest_id).order_by(col(Card.id)))

    def delivered(self, claim: Card, *, channel: str | None, ts: str | None, shown: str | None) -> None:
        card = self.get(claim.id)
        card.channel, card.ts, card.shown = channel, ts, shown
        card.lease_until, card.posting_since, card.failures = None, None, 0
        if card.version == claim.version:
            card.due_at = None
        else:  # Also when a newer version was delivered first: this one has taken its place in Slack.
            card.due_at = card.due_at or self._now
            self.made_stale += (card,)

    def postpone(self, claim: Card, wait: timedelta) -> None:
        card = self.get(claim.id)
        if card.lease_until != claim.lease_until:  # It has passed to another bot.
            return
        card.lease_until, card.due_at, card.failures = None, self._now + wait, card.failures + 1

    def is_stuck(self, failures: int) -> bool:
        return bool(
            self._first(self._rows(Card).where(col(Card.due_at).is_not(None), Card.failures >= failures))
        )

    def is_new_event(self, event_id: str) -> bool:
        if self._first(self._rows(SlackEvent).where(SlackEvent.event_id == event_id)):
            return False
        self._add(SlackEvent(event_id=event_id))
        return True

    def _about(self, kind: CardKind, subject_id: int) -> list[Card]:
        query = self._rows(Card).where(Card.kind == kind, Card.subject_id == subject_id)
        return self._all(query.order_by(col(Card.id)))

    def _take_out_of_digest(self, card: Card) -> None:
        if card.digest_id is not None:
            self.refresh(CardKind.DIGEST, card.digest_id)
            card.digest_id = None

    def _mark_stale(self, card: Card) -> None:
        if card.digest_id is not None:
            self.refresh(CardKind.DIGEST, card.digest_id)
            return
        card.version += 1
        card.due_at = card.due_at or self._now
        self.made_stale += (card,)
