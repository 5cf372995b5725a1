"""`proeftijd connect`: gathers the secrets. A token is stored only once it has been seen to work."""

import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import typer

from gmail.errors import GmailError
from proeftijd.folder import Mailbox
from proeftijd.secrets import Secret, Secrets
from proeftijd.setup.access import Access, reading, vetted_client, writing
from proeftijd.setup.allowlist import seed_allowlist
from proeftijd.setup.asking import agree, ask, done, heading, warn
from proeftijd.setup.checks import model, slack
from proeftijd.setup.consent import obtain_token, read_client
from storage.database import open_database

_SOURCE_SECRETS = {
    "woocommerce": (Secret.WOOCOMMERCE_KEY, Secret.WOOCOMMERCE_SECRET),
    "shopify": (Secret.SHOPIFY_CLIENT_ID, Secret.SHOPIFY_CLIENT_SECRET),
    "sql": (Secret.SQL_URL,),
}


@dataclass
class Connector:
    folder: Path
    mailboxes: Sequence[Mailbox]
    client_file: Path | None
    browser: bool
    sent_mails: int

    def everything(self) -> None:
        """Keeps what works, so that it can be run again after a stop or a change of settings."""
        self.slack(anew=False)
        for mailbox in self.mailboxes:
            if self.google(reading(mailbox), anew=False):
                typer.echo("\nAddresses that your team has written to need no approval for a reply.")
                if agree(f"Collect them from the newest {self.sent_mails} sent mails?", default=True):
                    self.allowlist(mailbox)
            if mailbox.secrets.find(Secret.GMAIL_WRITE_TOKEN) or _wants_gateway():
                self.google(writing(mailbox), anew=False)
            self.sources(mailbox, anew=False)
        if not Secrets(self.folder).find(Secret.OPENAI_API_KEY) and _wants_model():
            self.model()

    def slack(self, *, anew: bool = True) -> None:
        heading("Slack (your app is at https://api.slack.com/apps)")
        secrets, settings = Secrets(self.folder), self.mailboxes[0].settings.slack
        for secret, question, check in (
            (Secret.SLACK_BOT_TOKEN, "Bot token, xoxb-…, from Install App", slack.vet_bot_token),
            (Secret.SLACK_APP_TOKEN, "App-level token, xapp-…, from Basic Information", slack.vet_app_token),
        ):
            vet = partial(check, settings)
            if _is_wanted(secrets, secret, vet, anew=anew):
                _ask_secret(secrets, secret, question, vet)

    def google(self, access: Access, *, anew: bool = True) -> bool:
        """Returns whether a new token was stored."""
        secrets, address = access.mailbox.secrets, access.mailbox.address
        right = "read" if access.secret is Secret.GMAIL_READ_TOKEN else "draft and send for"
        heading(f"Google: permission to {right} {address}")

        def vet(token: str) -> str:
            access.open(token)
            if expiry := access.expiry(token):
                warn(f"{expiry.message}\n  {expiry.mend}")
            return f"May {right} {address}."

        if not _is_wanted(secrets, access.secret, vet, anew=anew):
            return False
        client = self._client
        while True:
            try:
                _keep(
                    secrets,
                    access.secret,
                    vet,
                    obtain_token(client, access.scopes, address, browser=self.browser),
                )
            except ValueError as problem:
                warn(str(problem))
                if not agree("Try again?", default=True):
                    raise typer.Exit(1) from None
            else:
                return True

    def allowlist(self, mailbox: Mailbox) -> None:
        with closing(open_database(Secrets(self.folder).database_url(), mailbox.address)) as database:
            try:
                count = seed_allowlist(vetted_client(mailbox, database), database, self.sent_mails)
            except GmailError as error:
                raise ValueError(f"{error}; run `proeftijd connect allowlist` to finish the list") from None
        done(f"Addresses on the allowlist from sent mail: {count}.")

    def sources(self, mailbox: Mailbox, *, anew: bool = True) -> None:
        secrets, facts = mailbox.secrets, mailbox.settings.facts
        for source in dict.fromkeys((facts.orders.source, facts.invoices.source)):
            has_older_app = source == "shopify" and secrets.find(Secret.SHOPIFY_TOKEN)
            for secret in () if has_older_app else _SOURCE_SECRETS.get(source, ()):
                if anew or not secrets.find(secret):
                    _refuse_if_overruled(secrets, secret)
                    question = f"{secret.name.replace('_', ' ').capitalize()} for {mailbox.address}"
                    _ask_secret(secrets, secret, question, lambda _: "Stored. `proeftijd doctor` tries it.")

    def model(self) -> None:
        secrets, settings = Secrets(self.folder), self.mailboxes[0].settings
        heading(f"Language model ({settings.model.name})")
        _refuse_if_overruled(secrets, Secret.OPENAI_API_KEY)

        def vet(key: str) -> str:
            with _in_environment(Secret.OPENAI_API_KEY, key):
                return model.vet_key(self.folder, settings)

        _ask_secret(secrets, Secret.OPENAI_API_KEY, "API key", vet)

    @cached_property
    def _client(self) -> dict[str, Any]:
        if self.client_file:
            return read_client(self.client_file)
        found = max(self.folder.glob("client_secret*.json"), key=os.path.getmtime, default=None)
        return ask(
            "The client file from Google Cloud (drag it here)",
            lambda answer: read_client(self.folder / _dragged(answer)),
            default=found.name if found else None,
        )


def _wants_gateway() -> bool:
    typer.echo(
        "\nReading is enough to start: drafts then appear only in Slack. To place drafts in Gmail, and"
    )
    typer.echo("to send once an intent has earned it, the gateway needs a permission of its own.")
    return agree("Give that permission now?", default=False)


def _wants_model() -> bool:
    typer.echo("\nWithout a language model, Proeftijd sorts by itself and drafts from templates. With one,")
    typer.echo("the text of each customer's mail and the facts for its reply go to the model's vendor.")
    return agree("Use a language model?", default=False)


def _is_wanted(secrets: Secrets, secret: Secret, vet: Callable[[str], str], *, anew: bool) -> bool:
    if not anew and (present := secrets.find(secret)):
        try:
            done(f"Already connected. {vet(present)}")
        except ValueError as problem:
            warn(str(problem))
        else:
            return False
    _refuse_if_overruled(secrets, secret)
    return True


def _refuse_if_overruled(secrets: Secrets, secret: Secret) -> None:
    if os.environ.get(variable := secrets.variable(secret), "").strip():
        raise ValueError(f"{variable} is set, and would overrule what is stored here; change or unset it")


def _ask_secret(secrets: Secrets, secret: Secret, question: str, vet: Callable[[str], str]) -> None:
    ask(question, partial(_keep, secrets, secret, vet), hidden=True)


def _keep(secrets: Secrets, secret: Secret, vet: Callable[[str], str], value: str) -> None:
    if not (value and value.isascii() and value.isprintable()):
        raise ValueError("That holds characters that no token has. Copy it again.")
    verdict = vet(value)
    secrets.store(secret, value)
    done(verdict)


def _dragged(answer: str) -> Path:
    """A terminal quotes or escapes the path of a file that is dropped on it."""
    path = " ".join(shlex.split(answer)) if os.name == "posix" else answer.removeprefix("& ").strip("\"'")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user.


@contextmanager
def _in_environment(secret: Secret, value: str) -> Iterator[None]:
    os.environ[secret.value] = value
    try:
        yield
    finally:
        del os.environ[secret.value]
