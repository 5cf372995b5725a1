"""A few weeks in the shop, played by a team that sees only what people see: Slack and Gmail."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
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
_RECENT_MESSAGES = 100
_FIRST_MAIL: tuple[Kind, ...] = (
    "machine",
    "meeting_request",
    "invoice_question",
    "complaint",
    "general_info",
)
_OTHER_MAIL: tuple[Kind, ...] = (
    "general_info",
    "machine",
    "meeting_request",
    "complaint",
    "machine",
    "legal",
)
_PROPOSAL = "*Bestelstatus naar Send*"
_BEFORE_CLOSING = re.compile(r"(?=\n+Met vriendelijke groet)")
_MARKUP = "<!channel> <@U0SANNE> *vet* <https://elders.example|klik hier> &amp; `code`"
_OWN_WORDS = "Beste klant,\n\nDank voor uw bericht. Ik heb het even nagekeken en bel u er vanmiddag over."


class Weeks:
    def __init__(self, gmail: FakeGmail, slack: FakeSlack, shop: Shop, stop: threading.Event) -> None:
        self._gmail, self._slack, self._shop, self._stop = gmail, slack, shop, stop
        self._seen: Counter[tuple[Kind, str]] = Counter()
        self._phases: dict[Kind, str] = {"order_status": "Shadow", "invoice_question": "Shadow"}
        self._evenings: list[int] = []  # When each played day ended, in Gmail's milliseconds.
        self._sent: Mail | None = None

    def open_shop(self) -> None:
        """Some mail for a visitor's first look."""
        for kind in _FIRST_MAIL:
            mail = self._deliver(kind)
        self._card(mail)

    def climb(self, report: Report) -> None:
        """Order questions earn Send. The team rewrites the invoice drafts, so those stay in Suggest.

        It starts from wherever a visitor has left things, and ends with an automatic reply.
        """
        self._sent = None
        for _ in range(_MOST_DAYS):
            self._tidy_up(report)
            if self._approve_proposal(report):
                self._burst()
            self._play_a_day()
            orders, invoices = self._phases.values()
            report(f"Dag {len(self._evenings)}: bestelstatus in {orders}, factuurvraag in {invoices}.")
            if self._sent:
                self._wait("de bevestiging", partial(self._is_shown_as_sent, self._sent))
                sent = len(self._gmail.sent("api"))
                report(f"Bestelstatus haalde Send ({sent} keer verstuurd). Probeer ‘Dit klopte niet’.")
                return
        raise TimeoutError(f"Bestelstatus heeft Send in {_MOST_DAYS} dagen niet gehaald.")

    def fall(self, report: Report) -> None:
        shop, slack, sent = self._shop, self._slack, self._sent
        if sent is None:
            raise LookupError("No reply has gone out yet")
        slack.click(shop.member.id, self._card(sent), "wrong")
        self._wait("de oproep", lambda: slack.messages(shop.on_call.id))
        report(
            f"{shop.member.name} klikt op ‘Dit klopte niet’. Bestelstatus is terug in Suggest "
            f"en {shop.on_call.name} krijgt een oproep."
        )
        mail = self._deliver("order_status")
        self._wait("een concept", lambda: self._gmail.drafts(mail.thread_id))
        report("De volgende vraag over een bestelling krijgt weer een concept in Gmail.")
        card = self._card(self._gmail.customer_writes(shop.visitors[0].sender, _MARKUP, f"Hallo {_MARKUP}"))
        report(f"Een mail met Slack-opmaak erin noemt {len(slack.mentions(card))} mensen.")

    def age_of(self, mail: Mail) -> timedelta:
        """How long ago its conversation began, if each played day had been a real one."""
        began = self._gmail.thread(mail.thread_id)[0].internal_date
        return timedelta(days=sum(began <= evening for evening in self._evenings[:-1]))

    def _tidy_up(self, report: Report) -> None:
        """A pause, or one draft left lying, would hold up the climb for good."""
        for draft in self._gmail.drafts():
            self._send(draft, draft.text)
        switches = [one["text"] for one in self._messages() if one["text"].startswith(("⏸️", "▶️"))]
        if switches and "gepauzeerd" in switches[0]:
            self._slack.command(self._shop.admin.id, "resume")
            report(f"{self._shop.admin.name} hervat het versturen.")

    def _play_a_day(self) -> None:
        invoices = _A_DAY if self._phases["invoice_question"] == "Shadow" else 1
        kinds: list[Kind] = [_OTHER_MAIL[len(self._evenings) % len(_OTHER_MAIL)]]
        kinds += ["invoice_question"] * invoices
        kinds += ["order_status"] * _A_DAY
        mails = [(kind, self._deliver(kind)) for kind in kinds]
        for kind, mail in mails:
            if kind != "machine":
                self._handle(kind, mail)
        self._evenings.append(self._gmail.messages()[-1].internal_date)

    def _deliver(self, kind: Kind) -> Mail:
        return self._shop.letter(kind).deliver(self._gmail)

    def _handle(self, kind: Kind, mail: Mail) -> None:
        """Does what the mail's card asks of the team."""
        card = self._card(mail)
        phase = next((name for name in ("Shadow", "Suggest", "Send") if name in card["text"]), "")
        self._seen[kind, phase] += 1
        turn = self._seen[kind, phase]
        if phase and kind in self._phases:
            self._phases[kind] = phase
        if phase == "Shadow":
            if turn % 8 == 1:
                self._slack.click(self._shop.team[turn % 3].id, card, "right")
            self._gmail.reply(mail, _edited(kind, _draft_on(card), turn))
        elif phase:
            self._see_it_off(kind, mail, turn)
        elif kind not in ("complaint", "legal"):
            self._gmail.reply(mail, _OWN_WORDS)

    def _see_it_off(self, kind: Kind, mail: Mail, turn: int) -> None:
        reply = self._wait("een concept of antwoord", lambda: self._gmail.thread(mail.thread_id)[1:])[-1]
        if reply.draft_id:
            self._send(reply, _edited(kind, reply.text, turn))
        elif reply.origin == "api":
            self._sent = mail

    def _send(self, draft: Mail, text: str) -> None:
        with suppress(LookupError):  # The visitor was quicker.
            self._gmail.send_draft(draft, text)

    def _approve_proposal(self, report: Report) -> bool:
        if self._phases["order_status"] == "Suggest" and self._seen["order_status", "Suggest"] >= 50:
            with suppress(TimeoutError):  # The bot may still be measuring yesterday's replies.
                self._wait("een voorstel", self._proposal, seconds=1.5)
        if not (proposal := self._proposal()):
            return False
        self._slack.click(self._shop.admin.id, proposal, "approve")
        self._wait("de promotie", lambda: not self._proposal())
        report(f"{self._shop.admin.name} bekijkt het bewijs en keurt Send goed.")
        return True

    def _proposal(self) -> Json | None:
        proposals = (one for one in self._messages() if one["text"] == _PROPOSAL)
        return next((one for one in proposals if '"approve"' in json.dumps(one)), None)

    def _burst(self) -> None:
        """Slack is slow while much mail comes in, so the cards become a digest."""
        if self._phases["invoice_question"] != "Suggest":
            return
        drafted = threading.Event()
        self._slack.faults.meanwhile("chat.postMessage", lambda _: drafted.wait(8))
        mails = [self._deliver("invoice_question") for _ in range(BURST + 3)]
        with suppress(TimeoutError):
            self._wait(
                "de concepten", lambda: any(self._gmail.drafts(one.thread_id) for one in mails[-2:]), 8
            )
        drafted.set()
        self._card(mails[-1])
        for turn, draft in enumerate(self._gmail.drafts()):
            self._send(draft, _edited("invoice_question", draft.text, turn))

    def _card(self, mail: Mail) -> Json:
        def find() -> Json | None:
            return next((one for one in self._messages()[:_RECENT_MESSAGES] if links_to(one, mail)), None)

        return self._wait("een kaart in Slack", find)

    def _is_shown_as_sent(self, mail: Mail) -> bool:
        return "✅" in json.dumps(self._card(mail), ensure_ascii=False)

    def _messages(self) -> list[Json]:
        """The bot's, newest first."""
        messages = reversed(self._slack.messages(self._slack.channel))
        return [one for one in messages if one["user"] == self._slack.bot_user_id]

    def _wait(self, what: str, find: Callable[[], T | None], seconds: float = _PATIENCE_SECONDS) -> T:
        deadline = time.monotonic() + seconds
        while not (found := find()):
            if self._stop.wait(0.08):
                raise InterruptedError("The demo was stopped")
            if time.monotonic() > deadline:
                raise TimeoutError(f"De demo wachtte vergeefs op {what}.")
        return found


def links_to(message: Json, mail: Mail) -> bool:
    return any(
        control.get("url", "").endswith(mail.thread_id)
        for block in message.get("blocks", ())
        for control in controls(block)
    )


def _draft_on(card: Json) -> str:
    blocks = card["blocks"]
    titles = (index for index, block in enumerate(blocks) if "*Concept*" in json.dumps(block))
    return next((str(blocks[title + 1]["text"]["text"]) for title in titles), _OWN_WORDS)


def _edited(kind: Kind, draft: str, turn: int) -> str:
    addition = ""
    if kind == "invoice_question" and turn % 4:
        addition = " Een kopie van de factuur vindt u ook in uw account, onder Mijn bestellingen."
    elif kind == "order_status" and (turn % 3 == 0 or turn <= 15):  # At first the team fiddles more.
        addition = " Veel kookplezier!"
    return _BEFORE_CLOSING.sub(addition, draft, count=1)
