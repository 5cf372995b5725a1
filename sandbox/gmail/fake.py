"""The Gmail stand-in as tests and the demo hold it: what customers and the team do, and what they see."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import datetime
from email.utils import formataddr
from pathlib import Path
from typing import Self

from sandbox.gmail import compose
from sandbox.gmail.api import Api
from sandbox.gmail.mail import Content, Mail, Origin
from sandbox.gmail.mailbox import Mailbox
from sandbox.gmail.methods import Methods
from sandbox.gmail.oauth import CLIENT
from sandbox.gmail.takeout import write_mbox
from sandbox.server import Json, serve


class FakeGmail(Mailbox):
    """One mailbox behind `url`, which replaces the discovery document's `rootUrl`.

    `quota` is in units a minute; None lifts it. `bare_history` leaves the labels out of history records.
    Faults go by method: "messages.send", "history.list", "freebusy.query", "token".
    """

    url: str
    token_url: str

    def __init__(
        self,
        address: str = "info@winkel.example",
        *,
        name: str = "",
        aliases: Iterable[str] = (),
        signature: str = "",
        quota: int | None = 6000,
        quota_status: int = 403,
        bare_history: bool = False,
        max_page: int = 500,
    ) -> None:
        super().__init__(address, name, aliases, signature)
        self.api = Api(self, Methods(self, bare_history=bare_history, max_page=max_page), quota, quota_status)
        self.faults = self.api.faults
        self.calls = self.api.calls
        self.calendars = self.api.calendars
        self.consent = self.api.consent
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self.url = self._running.enter_context(serve(self.api.answer))
        self.token_url = f"{self.url}token"
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def client_file(self) -> Json:
        """What Google Cloud gives to download for a desktop app."""
        return {"installed": {**CLIENT, "auth_uri": f"{self.url}consent", "token_uri": self.token_url}}

    def grant(self, *scopes: str) -> dict[str, str]:
        """An authorized-user file's content. Scopes may be short, as in "gmail.readonly"."""
        return self.api.tokens.grant(scopes) | {"token_uri": self.token_url}

    def revoke(self, grant: Mapping[str, str]) -> None:
        self.api.tokens.revoke(grant["refresh_token"])

    def expire_access_tokens(self) -> None:
        self.api.tokens.expire()

    def receive(
        self, raw: bytes, *, labels: Iterable[str] = ("INBOX", "UNREAD"), at: datetime | None = None
    ) -> Mail:
        content = Content(raw)
        return self.add(content, labels, "outside", self.thread_by_references(content), at=at)

    def customer_writes(
        self,
        sender: str,
        subject: str,
        text: str,
        *,
        to: str = "",
        authenticated: bool = True,
        reply_to: Mail | None = None,
        cc: str = "",
        headers: Mapping[str, str] | None = None,
        at: datetime | None = None,
    ) -> Mail:
        raw = compose.customer_mail(
            sender,
            subject,
            text,
            to=to or self.address,
            authenticated=authenticated,
            reply_to=reply_to,
            cc=cc,
            headers=headers,
        )
        return self.receive(raw, at=at)

    def reply(self, mail: Mail, text: str) -> Mail:
        content = compose.editor_sent(self._reply_headers(mail), text, quoting=mail)
        return self.add(content, ["SENT"], "person", mail.thread_id)

    def start_draft(self, mail: Mail, text: str) -> Mail:
        return self.add_draft(compose.editor_draft(self._reply_headers(mail), text), "person", mail.thread_id)

    def edit_draft(self, draft: Mail, text: str, *, keeps_draft_id: bool = True) -> Mail:
        """Gmail promises that the draft id stays, and is reported to change it."""
        content = compose.editor_draft(compose.editor_headers(draft), text)
        with self.lock:
            self.discard_draft(draft)
            if keeps_draft_id:
                return self.add(content, ["DRAFT"], "person", draft.thread_id, draft_id=draft.draft_id)
            return self.add_draft(content, "person", draft.thread_id)

    def send_draft(self, draft: Mail, text: str | None = None) -> Mail:
        """Send a draft from the web editor, as it stands or with `text` in its place."""
        with self.lock:
            draft = self.discard_draft(draft)
            text = draft.text if text is None else text
            earlier = [mail for mail in self.thread(draft.thread_id) if not mail.draft_id]
            quoting = earlier[-1] if earlier and "\n>" not in text else None
            content = compose.editor_sent(compose.editor_headers(draft), text, quoting)
            return self.add(content, ["SENT"], "person", draft.thread_id)

    def discard_draft(self, draft: Mail) -> Mail:
        if draft.draft_id not in self.draft_mail_ids:
            raise LookupError(f"Message {draft.id} is not a draft any more")
        return self.delete_draft(draft.draft_id)

    def mark_spam(self, mail: Mail) -> Mail:
        return self.relabel(mail.id, add=["SPAM"], remove=["INBOX"])

    def move_to_inbox(self, mail: Mail) -> Mail:
        return self.relabel(mail.id, add=["INBOX"], remove=["SPAM", "TRASH"])

    def drafts(self, thread_id: str | None = None) -> list[Mail]:
        mails = self.thread(thread_id) if thread_id else self.messages("DRAFT")
        return [mail for mail in mails if mail.draft_id]

    def sent(self, by: Origin | None = None) -> list[Mail]:
        """All sent mail, or only that sent by the "api" or by a "person"."""
        return [mail for mail in self.messages("SENT") if by in (None, mail.origin)]

    def export_mbox(self, path: Path) -> None:
        write_mbox(self, path)

    def _reply_headers(self, mail: Mail) -> dict[str, str]:
        return compose.reply_headers(mail) | {"From": formataddr((self.name, self.address))}
