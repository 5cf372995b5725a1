"""The single exit to Gmail. No write is ever repeated here.

`send`, `place_draft` and `delete_draft` do not wait for quota: the read just before them has done so.
"""

import base64
import threading

from gmail.api import Api, Json
from gmail.client import GmailClient
from gmail.errors import Busy, GmailError
from gmail.quota import Quota


class Writer:
    def __init__(self, api: Api, quota: Quota, gmail: GmailClient) -> None:
        self._api = api
        self._quota = quota
        self._gmail = gmail
        self._label_ids: dict[str, str] = {}
        self._labels_lock = threading.Lock()

    def send(self, thread_id: str, raw: bytes) -> str:
        return str(self._api.call("messages.send", body=_message(thread_id, raw))["id"])

    def place_draft(self, thread_id: str, raw: bytes) -> str:
        return str(
            self._api.call("drafts.create", body={"message": _message(thread_id, raw)})["message"]["id"]
        )

    def find_draft(self, gmail_id: str) -> str | None:
        """The draft that still holds this very message. Editing or sending a draft replaces its message."""
        pages = self._gmail.pages("drafts.list", then=["messages.get", "drafts.delete"])
        drafts = (draft for page in pages for draft in page.get("drafts", []))
        return next((draft["id"] for draft in drafts if draft["message"]["id"] == gmail_id), None)

    def delete_draft(self, draft_id: str, gmail_id: str) -> str:
        """Gmail has no conditional delete, so nothing may come between the last look and the request."""
        self._api.call("messages.get", id=gmail_id, format="minimal")
        self._api.call("drafts.delete", id=draft_id)
        return draft_id

    def label(self, gmail_id: str, name: str, *, off: bool) -> str:
        try:
            label_id = self._label_id(name)
            self._quota.wait_for("messages.modify")
            change = {"removeLabelIds" if off else "addLabelIds": [label_id]}
            self._api.call("messages.modify", id=gmail_id, body=change)
        except GmailError as error:
            with self._labels_lock:
                self._label_ids.clear()  # Someone may have deleted the label.
            raise Busy(str(error)) from None  # Labelling twice does no harm, so it may be tried again.
        return label_id

    def _label_id(self, name: str) -> str:
        with self._labels_lock:
            if name not in self._label_ids:
                labels = self._gmail.read("labels.list").get("labels", [])
                found = next((label for label in labels if label["name"].casefold() == name.casefold()), None)
                if not found:
                    self._quota.wait_for("labels.create")
                    found = self._api.call("labels.create", body={"name": name})
                self._label_ids[name] = found["id"]
            return self._label_ids[name]


def _message(thread_id: str, raw: bytes) -> Json:
    return {"threadId": thread_id, "raw": base64.urlsafe_b64encode(raw).decode()}
