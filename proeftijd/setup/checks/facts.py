"""The fact sources that the intents use, each asked once."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta

from bot.facts.knowledge.library import Library
from bot.facts.layouts import Layout
from bot.facts.sources.calendar import busy_periods
from bot.facts.sources.choice import open_source
from core.catalogue import Texts
from core.clock import utc_now
from core.settings.facts import FileSource, OrderSource
from core.spreadsheets import Unreadable
from proeftijd.brain import source_secrets
from proeftijd.folder import Mailbox
from proeftijd.setup.findings import Fault, Finding, Level
from storage.database import open_database
from storage.knowledge import Knowledge

_NOBODY = "nobody@proeftijd.invalid"
_ENGLISH = Texts("en")
_MENDS = {
    "file": "Mend the file, or check [facts.{name}] in proeftijd.toml.",
    "sheet": "Enable the Google Sheets API, share the sheet with the mailbox, and check [facts.{name}].",
}
_MEND_SERVICE = "Check [facts.{name}] in proeftijd.toml. `proeftijd connect sources` takes new keys."


def table(mailbox: Mailbox, settings: OrderSource, layout: Layout) -> Iterator[Finding]:
    name, secrets = layout.name, source_secrets(mailbox.secrets)
    if settings == FileSource() and not any(
        (mailbox.folder / f"{name}.{end}").exists() for end in ("csv", "xlsx")
    ):
        message = f"There is no {name}.csv, so questions about {name} go to a person."
        yield Finding(
            Level.WARNING, message, f"Put your own export beside proeftijd.toml; see examples/{name}.csv."
        )
        return
    source = open_source(settings, layout, mailbox.folder, secrets, mailbox.settings.facts.timeout_seconds)
    try:
        records = source.records_of(_NOBODY, utc_now())
    except Unreadable as problem:
        mend = _MENDS.get(settings.source, _MEND_SERVICE).format(name=name)
        raise Fault(f"Cannot use {source.name}: {problem.explain(_ENGLISH)}", mend) from None
    if records.fresh:
        yield Finding(Level.OK, f"{records.source} can be read.")
    else:
        message = (
            f"{records.source} is older than facts.{name}.fresh_for, so no reply from it is sent unaided."
        )
        yield Finding(Level.WARNING, message, "Export it again, and regularly.")


def calendar(mailbox: Mailbox) -> Iterator[Finding]:
    facts, now = mailbox.settings.facts, utc_now()
    if not facts.meetings.calendars:
        message = "No calendar is set, so meeting requests go to a person."
        yield Finding(
            Level.NOTE, message, "To use one, set facts.meetings.calendars and run `proeftijd connect`."
        )
        return
    try:
        busy_periods(now, now + timedelta(days=1), facts, source_secrets(mailbox.secrets))
    except Unreadable as problem:
        raise Fault(
            f"Cannot use Google Calendar: {problem.explain(_ENGLISH)}",
            "Enable the Google Calendar API, share the calendar, and run `proeftijd connect`.",
        ) from None
    yield Finding(Level.OK, f"Can see when {', '.join(facts.meetings.calendars)} is free.")


def knowledge(mailbox: Mailbox) -> Iterator[Finding]:
    settings = mailbox.settings
    in_english = settings.company.model_copy(update={"language": "en"})
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(open_database(f"sqlite:///{scratch}/knowledge.sqlite3")) as database,
    ):
        library = Library(mailbox.folder / settings.facts.knowledge, Knowledge(database), in_english)
        library.refresh()
        documents = library.documents()
    for document in documents:
        if document.problem:
            yield Finding(
                Level.WARNING, f"{document.source} is not used: {document.problem}.", "Mend or remove it."
            )
    if passages := sum(document.passages for document in documents):
        yield Finding(Level.OK, f"Passages that can be read: {passages}.")
    else:
        message = f"There are no answers in {settings.facts.knowledge}/, so general questions go to a person."
        yield Finding(Level.WARNING, message, "Put your own texts there; see examples/knowledge.md.")
