"""The Gmail API's methods, once a request has passed its token, scope and quota."""

import base64
import html
from bisect import bisect_right
from collections.abc import Callable, Sequence
from email.utils import formataddr, formatdate
from typing import TypeVar

from sandbox.gmail.compose import gmail_message_id
from sandbox.gmail.errors import ApiError
from sandbox.gmail.mail import Content, Mail
from sandbox.gmail.mailbox import SYSTEM_LABELS, Change, Mailbox
from sandbox.server import Json

T = TypeVar("T")

_HISTORY_TYPES = {
    "messageAdded": "messagesAdded",
    "messageDeleted": "messagesDeleted",
    "labelAdded": "labelsAdded",
    "labelRemoved": "labelsRemoved",
}


class Methods:
    def __init__(self, mailbox: Mailbox, *, bare_history: bool, max_page: int) -> None:
        self._box = mailbox
        self._bare_history = bare_history
        self._max_page = max_page
        self.by_name: dict[str, Callable[[Json], Json | None]] = {
            "getProfile": self._profile,
            "history.list": self._history,
            "messages.list": self._list_messages,
            "messages.get": lambda arguments: _resource(self._mail(arguments["id"]), arguments),
            "messages.send": self._send,
            "messages.modify": self._modify,
            "threads.get": self._thread,
            "drafts.create": self._create_draft,
            "drafts.list": self._list_drafts,
            "drafts.get": self._get_draft,
            "drafts.delete": self._delete_draft,
            "labels.list": lambda _: {"labels": [self._label(label) for label in mailbox.labels]},
            "labels.create": self._create_label,
            "settings.sendAs.list": self._send_as,
        }

    def _profile(self, _: Json) -> Json:
        return {
            "emailAddress": self._box.address,
            "messagesTotal": len(self._box.mails),
            "threadsTotal": len({mail.thread_id for mail in self._box.mails.values()}),
            "historyId": str(self._box.history_id),
        }

    def _history(self, arguments: Json) -> Json:
        cursor = int(arguments.get("startHistoryId", ""))
        if not self._box.oldest_cursor <= cursor <= self._box.history_id:
            raise ApiError(404)
        kinds = {_HISTORY_TYPES[kind] for kind in arguments.get("historyTypes", _HISTORY_TYPES)}
        label = arguments.get("labelId")
        since = self._box.history[bisect_right(self._box.history, cursor, key=lambda change: change.id) :]
        changes = [c for c in since if c.kind in kinds and (label is None or label in c.mail.labels)]
        page = self._page("history", changes, self._record, arguments)
        return page | {"historyId": str(self._box.history_id)}

    def _record(self, change: Change) -> Json:
        entry: Json = {"message": _ids(change.mail) if self._bare_history else _labelled(change.mail)}
        if change.labels:
            entry["labelIds"] = change.labels
        return {"id": str(change.id), "messages": [_ids(change.mail)], change.kind: [entry]}

    def _list_messages(self, arguments: Json) -> Json:
        found = self._search(None, arguments)
        return self._page("messages", found, _ids, arguments) | {"resultSizeEstimate": len(found)}

    def _list_drafts(self, arguments: Json) -> Json:
        found = self._search("DRAFT", arguments)
        page = self._page(
            "drafts", found, lambda mail: {"id": mail.draft_id, "message": _ids(mail)}, arguments
        )
        return page | {"resultSizeEstimate": len(found)}

    def _search(self, label: str | None, arguments: Json) -> list[Mail]:
        terms = arguments.get("q", "").lower().split()
        wanted = set(arguments.get("labelIds", ()))
        everywhere = arguments.get("includeSpamTrash") == "true" or {"in:spam", "in:trash"} & set(terms)
        hidden = set() if everywhere else {"SPAM", "TRASH"} - wanted
        return [
            mail
            for mail in reversed(self._box.messages(label))
            if wanted <= mail.labels and not hidden & mail.labels and all(_matches(mail, t) for t in terms)
        ]

    def _page(self, name: str, items: Sequence[T], show: Callable[[T], Json], arguments: Json) -> Json:
        start = int(arguments.get("pageToken", 0))
        end = start + min(int(arguments.get("maxResults", 100)), self._max_page)
        page: Json = {name: [show(item) for item in items[start:end]]} if items[start:end] else {}
        return page | ({"nextPageToken": str(end)} if end < len(items) else {})

    def _thread(self, arguments: Json) -> Json:
        mails = self._box.thread(arguments["id"])
        if not mails:
            raise ApiError(404)
        return {
            "id": arguments["id"],
            "historyId": str(max(mail.history_id for mail in mails)),
            "messages": [_resource(mail, arguments) for mail in mails],
        }

    def _send(self, arguments: Json) -> Json:
        content, thread_id = self._outgoing(arguments["body"])
        recipients = content.addresses("To", "Cc", "Bcc")
        if not recipients or not all("@" in address for address in recipients):
            raise ApiError(400, "Recipient address required")
        return _labelled(self._box.add(content, ["SENT"], "api", thread_id))

    def _create_draft(self, arguments: Json) -> Json:
        content, thread_id = self._outgoing(arguments["body"].get("message", {}))
        draft = self._box.add_draft(content, "api", thread_id)
        return {"id": draft.draft_id, "message": _labelled(draft)}

    def _outgoing(self, message: Json) -> tuple[Content, str | None]:
        if not message.get("raw"):
            raise ApiError(400, "'raw' RFC822 payload message string required")
        content = Content(base64.urlsafe_b64decode(message["raw"] + "=="))
        thread_id = message.get("threadId")
        if thread_id and not self._box.thread(thread_id):
            raise ApiError(404)
        headers = {"Message-ID": gmail_message_id(), "Date": content.header("Date") or formatdate()}
        if not {self._box.address, *self._box.aliases} & set(content.addresses("From")):
            headers["From"] = formataddr((self._box.name, self._box.address))
        threaded = thread_id and self._box.belongs_in(content, thread_id)
        return content.with_headers(headers), thread_id if threaded else None

    def _get_draft(self, arguments: Json) -> Json:
        return {"id": arguments["id"], "message": _resource(self._draft(arguments["id"]), arguments)}

    def _delete_draft(self, arguments: Json) -> None:
        self._draft(arguments["id"])
        self._box.delete_draft(arguments["id"])

    def _modify(self, arguments: Json) -> Json:
        mail = self._mail(arguments["id"])
        add, remove = (arguments["body"].get(name, []) for name in ("addLabelIds", "removeLabelIds"))
        for label in (*add, *remove):
            if label not in self._box.labels or label in ("SENT", "DRAFT") or mail.draft_id:
                raise ApiError(400, f"Invalid label: {label}")
        return _labelled(self._box.relabel(mail.id, add, remove))

    def _create_label(self, arguments: Json) -> Json:
        name = arguments["body"].get("name", "").strip()
        if not name or name.upper() in SYSTEM_LABELS:
            raise ApiError(400, "Invalid label name")
        if name.lower() in map(str.lower, self._box.labels.values()):
            raise ApiError(409, "Label name exists or conflicts")
        label = f"Label_{len(self._box.labels)}"
        self._box.labels[label] = name
        return self._label(label)

    def _label(self, label: str) -> Json:
        return {
            "id": label,
            "name": self._box.labels[label],
            "type": "system" if label in SYSTEM_LABELS else "user",
        }

    def _send_as(self, _: Json) -> Json:
        shared = {"displayName": self._box.name, "replyToAddress": "", "signature": self._box.signature}
        primary: Json = {"sendAsEmail": self._box.address, "isPrimary": True, "isDefault": True}
        aliases: list[Json] = [
            {"sendAsEmail": alias, "verificationStatus": "accepted"} for alias in self._box.aliases
        ]
        return {"sendAs": [shared | identity for identity in (primary, *aliases)]}

    def _mail(self, mail_id: str) -> Mail:
        if mail_id not in self._box.mails:
            raise ApiError(404)
        return self._box.mails[mail_id]

    def _draft(self, draft_id: str) -> Mail:
        return self._mail(self._box.draft_mail_ids.get(draft_id, ""))


def _matches(mail: Mail, term: str) -> bool:
    if term.startswith("-"):
        return not _matches(mail, term[1:])
    operator, _, value = term.replace('"', "").partition(":")
    match operator:
        case "after":
            return mail.internal_date >= int(value) * 1000
        case "before":
            return mail.internal_date < int(value) * 1000
        case "in" | "is":
            return value.upper().removesuffix("S") in mail.labels
        case "to" | "from":
            return value in mail.header(operator).lower()
    raise ApiError(501, f"The sandbox cannot search for {term!r}")


def _ids(mail: Mail) -> Json:
    return {"id": mail.id, "threadId": mail.thread_id}


def _labelled(mail: Mail) -> Json:
    return _ids(mail) | ({"labelIds": sorted(mail.labels)} if mail.labels else {})


def _resource(mail: Mail, arguments: Json) -> Json:
    resource = _labelled(mail) | {
        "snippet": html.escape(" ".join(mail.text[:200].split())),
        "sizeEstimate": len(mail.raw),
        "historyId": str(mail.history_id),
        "internalDate": str(mail.internal_date),
    }
    match arguments.get("format", "full"):
        case "minimal":
            return resource
        case "raw":
            return resource | {"raw": base64.urlsafe_b64encode(mail.raw).decode()}
        case "metadata":
            wanted = {name.lower() for name in arguments.get("metadataHeaders", ())}
            headers = [
                {"name": n, "value": v} for n, v in mail.content.headers if not wanted or n.lower() in wanted
            ]
            mime_type = mail.header("Content-Type").partition(";")[0].lower() or "text/plain"
            return resource | {"payload": {"mimeType": mime_type} | ({"headers": headers} if headers else {})}
    raise ApiError(501, "The sandbox gives the formats raw, metadata and minimal")
