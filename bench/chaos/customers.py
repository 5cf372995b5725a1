"""Who writes to the shop. Each mail has a tag in its subject, by which its card is known."""

import random
import re
import threading
from dataclasses import replace

from sandbox.demo import Shop
from sandbox.demo.shop import Kind, Letter
from sandbox.gmail import FakeGmail, Mail

TAG = re.compile(r"\(zq[b-m]+\)")
_AS_LETTERS = str.maketrans("0123456789", "bcdfghjklm")  # A number would pass for an order's.
_MIX: dict[Kind, int] = {
    "order_status": 45,
    "invoice_question": 8,
    "general_info": 15,
    "meeting_request": 2,
    "machine": 18,
    "complaint": 9,
    "legal": 3,
}
_REGULARS = 3  # They write so often that they run into the cap for one address.


class Customers:
    def __init__(self, shop: Shop, gmail: FakeGmail, chance: random.Random) -> None:
        self.letters: dict[str, Letter] = {}  # By message id.
        self.doubtful: set[str] = set()  # Forged, or asking for a reply to someone else.
        self._shop, self._gmail, self._chance = shop, gmail, chance
        self._lock = threading.Lock()

    def write(self) -> Mail:
        chance, everyone = self._chance, self._shop.customers
        customer = chance.choice(everyone[:_REGULARS] if chance.random() < 0.1 else everyone)
        [kind] = chance.choices(list(_MIX), list(_MIX.values()))
        letter = next(letter for letter in self._shop.examples(customer) if letter.kind == kind)
        if kind == "machine":
            return self._deliver(letter, headers={"Auto-Submitted": "auto-replied"})
        if chance.random() > 0.04:
            return self._deliver(letter)
        elsewhere = {"headers": {"Reply-To": f"not.{customer.email}"}}
        mail = self._deliver(letter, **chance.choice([{"authenticated": False}, elsewhere]))
        self.doubtful.add(mail.id)
        return mail

    def write_again(self, thread_id: str) -> None:
        first = self._gmail.thread(thread_id)[0]
        if letter := self.letters.get(first.id):
            self._deliver(replace(letter, subject=f"Re: {letter.subject}"), reply_to=first)

    def _deliver(self, letter: Letter, **options: object) -> Mail:
        with self._lock:
            subject = f"{letter.subject} (zq{str(len(self.letters)).translate(_AS_LETTERS)})"
            mail = self._gmail.customer_writes(letter.customer.sender, subject, letter.text, **options)
            self.letters[mail.id] = letter
            return mail
