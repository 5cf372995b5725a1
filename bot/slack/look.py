"""How one mailbox's things are named and shown, in its team's language."""

from dataclasses import dataclass
from datetime import date, datetime
from urllib.parse import quote

from babel.dates import format_date, format_datetime
from babel.numbers import format_percent

from bot.flows.denied import Denied
from bot.slack.blocks import Block, Markup, context, escape, mention, plain
from bot.slack.ids import Click, Ref
from core.catalogue import Texts, entries
from core.intents import OUT_OF_SCOPE
from core.settings.root import Settings
from core.tasks import BOT
from core.text import digest


@dataclass(frozen=True)
class Look:
    settings: Settings

    @property
    def box(self) -> str:
        return digest(self.settings.mailbox.address or "")[:8]

    @property
    def texts(self) -> Texts:
        return Texts(self.settings.company.language)

    def say(self, key: str, /, **values: object) -> Markup:
        return Markup(self.texts(key, **{name: escape(value) for name, value in values.items()}))

    def denial(self, denied: Denied) -> Markup:
        values = dict(denied.values)
        for name, show in (("user", self.person), ("intent", self.intent), ("phase", self.phase)):
            if name in values:
                values[name] = show(str(values[name]))
        return self.say(f"denied.{denied.reason}", **values)

    def why(self, reason: str | None) -> str:
        key = f"why.{reason}"
        return self.texts(key) if key in entries() else reason or ""

    def intent(self, name: str | None) -> str:
        if known := self.settings.intents.get(name or ""):
            return known.label(self.settings.company.language)
        return self.texts("intent.out_of_scope") if name in (None, OUT_OF_SCOPE) else str(name)

    def phase(self, phase: str | None) -> str:
        return self.texts(f"phase.{phase}")

    def person(self, user: str | None) -> str:
        return "Proeftijd" if user in (None, BOT) else mention(str(user))

    def moment(self, at: datetime) -> str:
        company = self.settings.company
        return str(format_datetime(at, "EEE d MMM HH:mm", tzinfo=company.time_zone, locale=company.language))

    def day(self, day: date) -> str:
        return format_date(day, "EEE d MMM", locale=self.settings.company.language)

    def days(self, first: date, last: date) -> str:
        return " – ".join(dict.fromkeys([self.day(first), self.day(last)]))

    def share(self, share: float | None) -> str:
        if share is None:
            return "–"
        # Near a threshold, 14.6% must not read as 15%.
        return format_percent(share, "0.#%", locale=self.settings.company.language)

    def more(self, count: int) -> list[Block]:
        """Under a list that leaves so many out."""
        return [context(self.say("card.more", count=count))] if count > 0 else []

    def thread_url(self, thread_id: str) -> str:
        account = quote(self.settings.mailbox.address or "", safe="@")
        return f"https://mail.google.com/mail/?authuser={account}#all/{quote(thread_id)}"

    def ref(self, row_id: int, *, target: str = "", round: int | None = None) -> Ref:
        return Ref(box=self.box, id=row_id, target=target, round=round)

    def button(self, click: Click, about: Ref | int, *, label: str = "", style: str = "") -> Block:
        ref = about if isinstance(about, Ref) else self.ref(about)
        text = plain(self.texts(f"button.{label or click}"), 75)
        button = {"type": "button", "action_id": str(click), "text": text, "value": ref.dump()}
        return button | ({"style": style} if style else {})

    def confirmed(self, button: Block, question: str) -> Block:
        return button | {
            "confirm": {
                "title": plain(self.texts("dialog.sure"), 100),
                "text": plain(question, 300),
                "confirm": button["text"],
                "deny": plain(self.texts("dialog.back"), 30),
            }
        }

    def gmail_button(self, thread_id: str) -> Block:
        text = plain(self.texts("button.gmail"), 75)
        return {
            "type": "button",
            "action_id": str(Click.GMAIL),
            "text": text,
            "url": self.thread_url(thread_id),
        }
