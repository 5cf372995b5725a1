"""What a visitor can do on the page. Each method is a request, with its parameters for fields."""

import base64

from sandbox.gmail import FakeGmail, Mail
from sandbox.server import Json
from sandbox.slack import FakeSlack


class Refused(Exception):
    """Its text is for the visitor."""


class Visitor:
    def __init__(self, gmail: FakeGmail, slack: FakeSlack) -> None:
        self._gmail = gmail
        self._slack = slack

    def say(self, user: str, channel: str, text: str) -> None:
        word, _, rest = text.strip().partition(" ")
        if word == "/proeftijd":
            self._slack.command(user, rest, channel, timeout=0)
        elif word.startswith("/"):
            raise Refused(f"Slack kent {word} niet. Probeer /proeftijd help.")
        elif channel == user:
            self._slack.dm(user, text)
        elif word.lower() == "@proeftijd":
            self._slack.mention(user, rest, channel)
        else:
            self._slack.say(user, text, channel)

    def click(
        self, user: str, surface: Json, action_id: str, block_id: str, value: str | None = None
    ) -> None:
        self._slack.click(user, surface, action_id, value, block_id)

    def react(self, user: str, message: Json, name: str, on: bool) -> None:
        (self._slack.react if on else self._slack.unreact)(user, message, name)

    def open_home(self, user: str) -> None:
        self._slack.open_home(user, timeout=0)

    def submit_view(self, user: str, values: Json) -> Json:
        return self._slack.submit_view(user, values)

    def close_view(self, user: str) -> None:
        self._slack.close_view(user)

    def write(self, sender: str, subject: str, text: str, authenticated: bool) -> Json:
        return {
            "thread": self._gmail.customer_writes(
                sender, subject, text, authenticated=authenticated
            ).thread_id
        }

    def drop(self, eml: str) -> Json:
        return {"thread": self._gmail.receive(base64.b64decode(eml)).thread_id}

    def reply(self, mail: str, text: str) -> None:
        self._gmail.reply(self._mail(mail), text)

    def follow_up(self, mail: str, text: str) -> None:
        thread = [other for other in self._gmail.thread(self._mail(mail).thread_id) if not other.draft_id]
        subject = f"Re: {thread[0].subject}"
        self._gmail.customer_writes(thread[0].header("From"), subject, text, reply_to=thread[-1])

    def save_draft(self, mail: str, text: str) -> None:
        self._gmail.edit_draft(self._mail(mail), text)

    def send_draft(self, mail: str, text: str) -> None:
        self._gmail.send_draft(self._mail(mail), text)

    def discard_draft(self, mail: str) -> None:
        self._gmail.discard_draft(self._mail(mail))

    def _mail(self, mail_id: str) -> Mail:
        if mail_id not in self._gmail.mails:
            raise Refused("Dit bericht is intussen veranderd of verdwenen.")
        return self._gmail.mails[mail_id]
