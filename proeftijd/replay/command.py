"""`replay`: finds the mail, asks before it spends anything, plays it, and tells the outcome."""

import json
import os
import sys
import tempfile
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from rich.prompt import Confirm

from core.catalogue import Texts
from core.clock import utc_now
from core.contract import Failure
from gmail.errors import GmailError
from proeftijd.offline.files import cause_of, printable
from proeftijd.offline.workbench import Workbench, workbench
from proeftijd.replay.entry import UNDATED
from proeftijd.replay.figures import figures_of
from proeftijd.replay.history import History
from proeftijd.replay.report import write_report
from proeftijd.replay.sources import from_files, from_gmail
from proeftijd.replay.summary import print_summary
from proeftijd.replay.tally import Tally
from proeftijd.secrets import Secret
from proeftijd.setup.access import vetted_client

# Every further call would fail the same way.
_HOPELESS = (Failure.KEY_REJECTED, Failure.NOT_FOUND, Failure.AGENT_TOKEN_REJECTED, Failure.AGENT_MISMATCH)


@dataclass(frozen=True, kw_only=True)
class Request:
    source: Path | None
    days: int | None
    report: Path | None
    use_model: bool
    yes: bool
    as_json: bool

    def __post_init__(self) -> None:
        if not (self.source or self.days):
            raise ValueError("name an .mbox file or a folder of .eml files, or use --days for the mailbox")
        if self.report and self.report.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"the report's name must end in .html, unlike {self.report}")
        if self.report and not self.report.parent.is_dir():
            raise ValueError(f"there is no folder {self.report.parent} for the report")
        if self.report and (self.report.is_dir() or not os.access(self.report.parent, os.W_OK)):
            raise ValueError(f"the report cannot be written to {self.report}")


def run(folder: Path, request: Request) -> int:
    """Returns the exit status."""
    now = utc_now()
    with workbench(folder, use_model=request.use_model) as bench, tempfile.TemporaryDirectory() as spool:
        if request.source is None:
            history = _of_mailbox(bench, now - timedelta(days=request.days or 0), Path(spool))
        else:
            try:
                history = _of_files(bench, request.source, request.days)
            except (OSError, ValueError) as error:
                _complain(request.source, cause_of(error, request.source), request)
                return 1
        if bench.brain.has_model:
            _agree_on_calls(history, bench, yes=request.yes)
        tally = _play(history, bench, now)
        figures = figures_of(tally, history.address, bench.settings.ladder)
        for entry, cause in tally.unreadable:
            if request.source and not entry.place.in_mbox:
                _complain(entry.place.file, cause, request)
        if request.as_json:
            print(json.dumps({"file": request.source and str(request.source)} | asdict(figures)))
        else:
            print_summary(figures, request.report)
        if request.report:
            write_report(request.report, figures, tally, history, bench, now)
    return 0


def _of_files(bench: Workbench, source: Path, days: int | None) -> History:
    with _progress() as progress:
        entries = from_files(source, progress)
    if days:
        last = min(utc_now(), max((entry.at for entry in entries if not entry.set_aside), default=UNDATED))
        entries = [entry for entry in entries if last - entry.at <= timedelta(days=days)]
    return History(entries, bench.mailbox.address, bench.settings.mailbox.company())


def _of_mailbox(bench: Workbench, since: datetime, spool: Path) -> History:
    mailbox = bench.mailbox
    if not (mailbox.address and mailbox.secrets.find(Secret.GMAIL_READ_TOKEN)):
        raise ValueError("no mailbox is connected here; run `proeftijd connect`, or name an .mbox file")
    gmail = vetted_client(mailbox, bench.database)
    try:
        with _progress() as progress:
            entries = from_gmail(gmail, since, spool, progress)
        return History(entries, mailbox.address, gmail.company(), gmail.alias_for([]).signature)
    except GmailError as error:
        raise ValueError(f"Gmail: {error}") from None


def _agree_on_calls(history: History, bench: Workbench, *, yes: bool) -> None:
    with _progress() as progress:
        read = progress.track(history.conversations(), len(history.threads), description="Counting")
        mails = sum(len(conversation.asked) for conversation in read)
    print(
        f"This makes at most {2 * mails:,} calls to {bench.settings.model.name}, retries aside: one to sort "
        f"and one to draft each of {mails:,} customer mails. Their text goes to the model's provider.",
        file=sys.stderr,
    )
    if not (
        yes or (sys.stdin.isatty() and Confirm.ask("Go on?", console=Console(stderr=True), default=False))
    ):
        raise ValueError("no call was made; agree with --yes, take fewer with --days, or use --no-model")


def _play(history: History, bench: Workbench, now: datetime) -> Tally:
    tally = Tally(bench.settings.intents)
    tally.others.update(history.left_out)
    with _progress() as progress:
        for played in progress.track(history.play(bench, now), len(history.threads), description="Replaying"):
            tally.add(*played)
            if failure := next((one for one in _HOPELESS if one in tally.reasons), None):
                raise ValueError(Texts("en")(f"why.{failure}"))
    return tally


def _complain(file: Path, cause: str, request: Request) -> None:
    if request.as_json:
        print(json.dumps({"file": str(file), "error": cause}))
    else:
        print(printable(f"{file}: {cause}"), file=sys.stderr)


def _progress() -> Progress:
    return Progress(console=Console(stderr=True), redirect_stdout=False, refresh_per_second=4)
