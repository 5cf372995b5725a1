"""Pan & Pollepel: an invented webshop with a team, customers, files and mail."""

import csv
import random
import string
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Literal

from sandbox.gmail import FakeGmail, Mail
from sandbox.slack import User

Kind = Literal[
    "order_status", "invoice_question", "meeting_request", "general_info", "complaint", "legal", "machine"
]

MIX: Mapping[Kind, int] = {
    "order_status": 50,
    "invoice_question": 14,
    "general_info": 14,
    "meeting_request": 8,
    "machine": 8,
    "complaint": 4,
    "legal": 2,
}

_FIRST_NAMES = (
    "Anna, Bram, Carla, Daan, Eva, Femke, Gijs, Hanna, Ilse, Jeroen, Karim, Lotte, Mehmet, Noor, Olaf, "
    "Priya, Quinten, Roos, Sem, Tess, Umut, Vera, Wouter, Yara, Zeynep, Bas, Marit, Thijs, Naima, Ruben, "
    "Sofie, Kees, Lieke, Hugo, Mila, Pieter, Esra, Floris, Julia, Niels"
)
_LAST_NAMES = (
    "de Jong, Jansen, van den Berg, Bakker, Visser, Smit, Meijer, de Boer, Mulder, de Groot, Bos, Vos, "
    "Peters, Hendriks, Dekker, van Leeuwen, Brouwer, de Wit, Dijkstra, Yilmaz, El Idrissi, Pinas, "
    "Kuipers, van der Meer, Kok, Jacobs, Vermeulen, Schouten, van Dam, Hoekstra, Koster, Prins, Blom, "
    "Huisman, Kramer, Postma, Veenstra, Willems, Maas, Verhoeven, Chen, Scholten, Kaya, van Vliet, "
    "Martens, Groen, Timmermans, Gerritsen, Jonker, Smeets"
)
_PRODUCTS = ("koekenpan", "braadpan", "snijplank", "messenset", "theepot", "ovenschaal", "pepermolen", "wok")
_VISITORS = 6


@dataclass(frozen=True)
class Customer:
    """Each has one order and one invoice. They are rows in the shop's files."""

    name: str
    email: str
    product: str
    order: Mapping[str, str]
    invoice: Mapping[str, str]

    @property
    def sender(self) -> str:
        return f"{self.name} <{self.email}>"


@dataclass(frozen=True)
class Letter:
    kind: Kind
    customer: Customer
    subject: str
    text: str

    def deliver(self, gmail: FakeGmail) -> Mail:
        headers = {"Auto-Submitted": "auto-replied"} if self.kind == "machine" else {}
        return gmail.customer_writes(self.customer.sender, self.subject, self.text, headers=headers)


class Shop:
    """The same seed gives the same customers and mails. `visitors` are kept apart for the demo page."""

    name = "Pan & Pollepel"
    address = "info@panenpollepel.example"
    signature = '<div dir="ltr"><b>Pan &amp; Pollepel</b><br>Kookgerei uit Utrecht</div>'
    customer_domains = ("postbus.example", "thuismail.example", "brievenbus.example")
    admin = User("U0SANNE", "Sanne de Vries")
    on_call = User("U0JORIS", "Joris van Dijk")
    member = User("U0FATIMA", "Fatima Amrani")
    team = (admin, on_call, member)

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self._wording = tomllib.loads(files(__package__).joinpath("letters.toml").read_text("utf-8"))
        names = [" ".join(name) for name in product(_FIRST_NAMES.split(", "), _LAST_NAMES.split(", "))]
        self._random.shuffle(names)
        self.customers = [self._customer(number, name) for number, name in enumerate(names)]
        self.visitors, self._unheard = self.customers[:_VISITORS], self.customers[_VISITORS:]

    def write_files(self, folder: Path) -> None:
        (folder / "knowledge").mkdir(parents=True, exist_ok=True)
        for page in files(__package__).joinpath("knowledge").iterdir():
            (folder / "knowledge" / page.name).write_bytes(page.read_bytes())
        _write_table(folder / "orders.csv", [customer.order for customer in self.customers])
        _write_table(folder / "invoices.csv", [customer.invoice for customer in self.customers])

    def letter(self, kind: Kind | None = None, language: Literal["nl", "en"] | None = None) -> Letter:
        """A mail from a customer who has not written before. What is left open follows the usual mix."""
        if not self._unheard:
            raise LookupError(f"All {len(self.customers)} customers have written already")
        kind = kind or self._random.choices(list(MIX), list(MIX.values()))[0]
        is_english = kind in self._wording["en"] and self._random.random() < 0.1
        return self._write(
            self._unheard.pop(), kind, language or ("en" if is_english else "nl"), self._random
        )

    def examples(self, customer: Customer) -> list[Letter]:
        """One Dutch mail of each kind."""
        return [self._write(customer, kind, "nl", random.Random(customer.email)) for kind in MIX]

    def _write(self, customer: Customer, kind: Kind, language: str, chance: random.Random) -> Letter:
        wording = self._wording[language]
        subjects, texts = wording[kind]["subjects"], wording[kind]["texts"]
        index = chance.randrange(len(texts))
        subject = subjects[index] if len(subjects) == len(texts) else chance.choice(subjects)
        greeting, closing = chance.choice(wording["greetings"]), chance.choice(wording["closings"])
        text = f"{greeting}\n\n{texts[index]}\n\n{closing}\n{customer.name}"
        facts = {**customer.order, **customer.invoice, "product": customer.product}
        return Letter(kind, customer, subject.format_map(facts), text.format_map(facts))

    def _customer(self, number: int, name: str) -> Customer:
        chance, today = self._random, datetime.now(UTC).date()
        email = f"{name.lower().replace(' ', '.', 1).replace(' ', '')}@{chance.choice(self.customer_domains)}"
        carrier, prefix, digits = chance.choice([("PostNL", "3SPENP", 9), ("DHL", "JVGL", 20)])
        is_shipped = chance.random() < 0.85
        expected = today + timedelta(days=chance.randint(2, 5))
        order = {
            "order": str(104_200 + number),
            "email": email,
            "status": "verzonden" if is_shipped else "in behandeling",
            "carrier": carrier if is_shipped else "",
            "tracking": prefix + "".join(chance.choices(string.digits, k=digits)) if is_shipped else "",
            "expected": str(expected + timedelta(days=expected.isoweekday() == 7)),
        }
        invoice = {
            "invoice": f"F{today.year}-{3100 + number}",
            "email": email,
            "amount": f"{chance.randint(14, 240)}.{chance.choice(('00', '50', '95'))}",
            "due": str(today + timedelta(days=chance.randint(7, 28))),
            "status": chance.choice(("open", "betaald")),
        }
        return Customer(name, email, chance.choice(_PRODUCTS), order, invoice)


def _write_table(path: Path, rows: list[Mapping[str, str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
