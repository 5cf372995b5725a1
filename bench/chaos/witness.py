"""The Gmail stand-in, keeping a record of what the gateway could know when it wrote."""

import time
from collections import defaultdict
from dataclasses import dataclass

from sandbox.demo import Shop
from sandbox.gmail import FakeGmail, Mail
from sandbox.server import Request, Response


@dataclass(frozen=True)
class Look:
    """One read by the gateway."""

    history_id: int  # It showed every change up to this one.
    answered_at: float


class WitnessedGmail(FakeGmail):
    def __init__(self) -> None:
        super().__init__(Shop.address, name=Shop.name, signature=Shop.signature, quota=None)
        self.looks_at_thread: defaultdict[str, list[Look]] = defaultdict(list)
        self.looks_at_draft: defaultdict[str, list[Look]] = defaultdict(list)
        self.removed_by_people: set[str] = set()
        self._answer, self.api.answer = self.api.answer, self._witness

    def discard_draft(self, draft: Mail) -> Mail:
        with self.lock:
            removed = super().discard_draft(draft)
            self.removed_by_people.add(removed.id)
            return removed

    def _witness(self, request: Request) -> Response:
        *_, kind, name = request.path.split("/")
        scopes = self.api.tokens.scopes_of(request.bearer) or ()
        history_id, mail = self.history_id, self.mails.get(name)
        response = self._answer(request)
        by_gateway = any(scope.endswith("gmail.modify") for scope in scopes)
        if by_gateway and request.verb == "GET" and response.status == 200:
            if kind == "threads":
                self.looks_at_thread[name].append(Look(history_id, time.time()))
            elif mail and mail.draft_id:
                self.looks_at_draft[mail.draft_id].append(Look(history_id, time.time()))
        return response
