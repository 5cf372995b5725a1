"""What the stand-ins saw, arranged for the invariants. Nothing here comes from the product's database."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from bench.chaos.customers import TAG, Customers
from bench.chaos.reviewers import Ban, actions_of
from bench.chaos.witness import Look, WitnessedGmail
from core.catalogue import Texts
from core.settings.sending import SendingSettings
from sandbox.gmail import Mail
from sandbox.server import Json
from sandbox.slack import FakeSlack

TEXTS = Texts("nl")


@dataclass(frozen=True)
class Record:
    gmail: WitnessedGmail
    slack: FakeSlack
    customers: Customers
    bans: list[Ban]
    caps: SendingSettings

    @cached_property
    def added(self) -> list[Mail]:
        """Every message that there ever was, as it came in."""
        return [change.mail for change in self.gmail.history if change.kind == "messagesAdded"]

    @cached_property
    def threads(self) -> dict[str, list[Mail]]:
        threads = defaultdict(list)
        for mail in self.added:
            threads[mail.thread_id].append(mail)
        return threads

    @cached_property
    def incoming(self) -> list[Mail]:
        return [mail for mail in self.added if mail.origin == "outside"]

    @cached_property
    def sends(self) -> list[Mail]:
        return [mail for mail in self.added if mail.origin == "api" and not mail.draft_id]

    @cached_property
    def drafts(self) -> list[Mail]:
        return [mail for mail in self.added if mail.origin == "api" and mail.draft_id]

    @cached_property
    def posts(self) -> list[Json]:
        """In the channel and in direct messages."""
        places = (self.slack.channel, *self.slack.users)
        return [post for place in places for post in self.slack.messages(place) if "metadata" in post]

    @cached_property
    def mail_cards(self) -> list[Json]:
        return [post for post in self.posts if "other_intent" in actions_of(post)]

    @cached_property
    def _cards_by_tag(self) -> dict[str, list[Json]]:
        digest = str(TEXTS("card.digest", count=0)).partition("0")[0]
        cards = defaultdict(list)
        for post in (*self.mail_cards, *(post for post in self.posts if post["text"].startswith(digest))):
            for tag in set(TAG.findall(json.dumps(post["blocks"]))):
                cards[tag].append(post)
        return cards

    def cards_of(self, mail: Mail) -> list[Json]:
        """Its own, and the digests that list it."""
        return self._cards_by_tag.get(TAG.findall(mail.subject)[0], [])

    def cards_that_say(self, key: str) -> list[Json]:
        words = str(TEXTS(key, at="\0")).partition("\0")[0]
        return [card for card in self.mail_cards if words in json.dumps(card, ensure_ascii=False)]

    def question_of(self, reply: Mail) -> Mail | None:
        thread, parent = self.threads[reply.thread_id], reply.header("In-Reply-To")
        return next((m for m in thread if m.origin == "outside" and m.header("Message-ID") == parent), None)

    def look_before(self, write: Mail) -> Look | None:
        looks = self.gmail.looks_at_thread.get(write.thread_id, ())
        return next((look for look in reversed(looks) if look.history_id < write.history_id), None)

    def came_after_the_look(self, change: Mail, write: Mail) -> bool:
        look = self.look_before(write)
        return change.origin != "api" and look is not None and look.history_id < change.history_id
