"""A few weeks in the shop, played by a team that sees only what people see: Slack and Gmail."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from sandbox.demo.settings import BURST
from sandbox.demo.shop import Kind, Shop
from sandbox.gmail import FakeGmail, Mail
from sandbox.server import Json
from sandbox.slack import FakeSlack
from sandbox.slack.blocks import controls

T = TypeVar("T")
Report = Callable[[str], None]

_PATIENCE_SECONDS = 60
_A_DAY = 10
_MOST_DAYS = 40
_OTHER_MAIL: tuple[Kind, ...] = ("general_info", "meeting_request", "complaint", "general_info", "legal")
_BEFORE_CLOSING = re.compile(r"(?=\n+Met vriendelijke groet)")
_MARKUP = "<!channel> <@U0SANNE> *vet* <https://elders.example|klik hier> &amp; `code`"
_OWN_WORDS = "Beste klant,\n\nDank voor uw bericht. Ik heb het even nagekeken en bel u er vanmiddag over."


class Weeks:
    def __init__(self, gmail: FakeGmail, slack: FakeSlack, shop: Shop, stop: threading.Event) -> None:
        self._gmail, self._slack, self._shop, self._stop = gmail, slack, shop, stop
        self._seen: Counter[tuple[Kind, str]] = Counter()
        self._sent: Mail | None = None

    def climb(self, report: Report) -> None:
        """Order questions earn Send. The team rewrites the invoice drafts, so those stay in Suggest."""
        self._sent = None
        for day in range(1, _MOST_DAYS):
            kinds: list[Kind] = ["order_status", "invoice_question"] * _A_DAY
            mails = [(kind, self._deliver(kind)) for kind in (*kinds, _OTHER_MAIL[day % len(_OTHER_MAIL)])]
            self._deliver("machine")
            phases = {kind: phase for kind, mail in mails if (phase := self._handle(kind, mail))}
            orders, invoices = phases.get("order_status", "?"), phases.get("invoice_question", "?")
            report(f"Dag {day}: bestelstatus in {orders}, factuurvraag in {invoices}.")
            if self._sent:
                break
            if self._seen["order_status", "Suggest"] >= 50:
                self._approve_proposal(report)
        else:
            raise TimeoutError("Bestelstatus did not reach Send")
        self._burst()
        sent = len(self._gmail.sent("api"))
        report(
            f"Bestelstatus verstuurt nu zelf ({sent} antwoorden). Klik op zo'n kaart op ‘Dit klopte niet’."
        )

    def fall(self, report: Report) -> None:
        shop, slack, sent = self._shop, self._slack, self._sent
        if sent is None:
            raise LookupError("No reply has gone out yet")
        slack.click(shop.member.id, self._card(sent), "wrong")
        page = self._wait("the page", lambda: slack.messages(shop.on_call.id))[-1]
        report(f"{shop.member.name} klikt op ‘Dit klopte niet’. {shop.on_call.name} krijgt: {page['text']}")
        mail = self._deliver("order_status")
        self._wait("a draft", lambda: self._gmail.drafts(mail.thread_id))
        report("De volgende vraag over een bestelling krijgt weer een concept in Gmail.")
        card = self._card(self._gmail.customer_writes(shop.visitors[0].sender, _MARKUP, f"Hallo {_MARKUP}"))
        report(f"Een mail met Slack-opmaak erin noemt {len(slack.mentions(card))} mensen.")

    def _deliver(self, kind: Kind) -> Mail:
        return self._shop.letter(kind).deliver(self._gmail)

    def _handle(self, kind: Kind, mail: Mail) -> str:
        """Does what the mail's card asks of the team, and returns the phase that it shows, if any."""
        card = self._card(mail)
        phase = next(
            (name for name in ("Shadow", "Suggest", "steekproef", "Send") if name in card["text"]), ""
        )
        self._seen[kind, phase] += 1
        turn = self._seen[kind, phase]
        if phase == "Send":
            self._wait("a reply", lambda: len(self._gmail.thread(mail.thread_id)) > 1)
            self._sent = self._sent if self._gmail.drafts(mail.thread_id) else mail
        elif phase in ("Suggest", "steekproef"):
            draft = self._wait("a draft", lambda: self._gmail.drafts(mail.thread_id))[0]
            self._gmail.send_draft(draft, _edited(kind, draft.text, turn))
        elif phase == "Shadow":
            if turn % 8 == 1:
                self._slack.click(self._shop.team[turn % 3].id, card, "right")
            self._gmail.reply(mail, _edited(kind, _draft_on(card), turn))
        elif kind not in ("complaint", "legal"):
            self._gmail.reply(mail, _OWN_WORDS)
        return "Send" if phase == "steekproef" else phase

    def _approve_proposal(self, report: Report) -> None:
        try:
            proposal = self._wait(
                "a proposal", lambda: self._latest('"approve"', "Bestelstatus naar Send"), seconds=3
            )
        except TimeoutError:
            return
        self._slack.click(self._shop.admin.id, proposal, "approve")
        self._wait("the promotion", lambda: not self._latest('"approve"', "Bestelstatus naar Send"))
        report(f"{self._shop.admin.name} bekijkt het bewijs en keurt Send goed.")

    def _burst(self) -> None:
        """Slack is slow for a moment while much mail comes in, so the cards become a digest."""
        self._slack.faults.stall("chat.postMessage", 3)
        mails = [self._deliver("invoice_question") for _ in range(BURST + 2)]
        self._card(mails[-1], seconds=10)

    def _card(self, mail: Mail, seconds: float = _PATIENCE_SECONDS) -> Json:
        def find() -> Json | None:
            messages = reversed(self._slack.messages(self._slack.channel))
            return next((one for one in messages if links_to(one, mail)), None)

        return self._wait("a card", find, seconds)

    def _latest(self, *texts: str) -> Json | None:
        messages = reversed(self._slack.messages(self._slack.channel)[-60:])
        return next((one for one in messages if all(text in json.dumps(one) for text in texts)), None)

    def _wait(self, what: str, find: Callable[[], T | None], seconds: float = _PATIENCE_SECONDS) -> T:
        deadline = time.monotonic() + seconds
        while not (found := find()):
            if self._stop.wait(0.03):
                raise InterruptedError("The demo was stopped")
            if time.monotonic() > deadline:
                raise TimeoutError(f"The demo waited in vain for {what}")
        return found


def links_to(message: Json, mail: Mail) -> bool:
    return any(
        control.get("url", "").endswith(mail.thread_id)
        for block in message.get("blocks", ())
        for control in controls(block)
    )


def _draft_on(card: Json) -> str:
    blocks = card["blocks"]
    title = next(index for index, block in enumerate(blocks) if "*Concept*" in json.dumps(block))
    return str(blocks[title + 1]["text"]["text"])


def _edited(kind: Kind, draft: str, turn: int) -> str:
    addition = ""
    if kind == "invoice_question" and turn % 4:
        addition = " Een kopie van de factuur vindt u ook in uw account, onder Mijn bestellingen."
    elif kind == "order_status" and turn % 3 == 0:
        addition = " Veel kookplezier!"
    return _BEFORE_CLOSING.sub(addition, draft, count=1)
