"""A replay's outcome, for the terminal."""

from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from core.intents import OUT_OF_SCOPE
from proeftijd.replay.figures import Figures

_COLUMNS = ("Mails", "Drafted", "No facts", "Person", "Median edit", "Days to Send, at best")


def print_summary(figures: Figures, report: Path | None) -> None:
    say = Console(markup=False, highlight=False, emoji=False).print
    others = ", ".join(f"{count:,} {kind}" for kind, count in figures.others.items())
    say(f"Read {figures.mails:,} mails of {ascii(figures.address)[1:-1] or 'an unknown address'}.")
    say(f"{figures.customer_mails:,} are from customers, and the team answered {figures.pairs:,} of those.")
    if others:
        say(f"The rest: {others}.")
    if figures.customer_mails:
        say(_table(figures))
        unaided = figures.unaided
        say(
            f"Could leave unaided: {unaided.measured:.0%} by drafts that match the team's replies already, "
            f"{unaided.with_todays_facts:.0%} if every intent graduates, and at most {unaided.at_best:.0%} "
            "if no facts are missing either."
        )
    say("The facts are today's. Nothing was sent, and none of this counts as evidence.")
    say(f"The report is in {report}." if report else "For the full report, add: --report replay.html")


def _table(figures: Figures) -> Table:
    columns = (Column(name, justify="right") for name in _COLUMNS)
    table = Table(Column("Intent", no_wrap=True), *columns, box=box.SIMPLE_HEAD)
    for name, one in figures.intents.items():
        counts = (f"{count:,}" for count in (one.mails, one.drafted, one.no_facts, one.to_person))
        median = "-" if one.median_distance is None else f"{one.median_distance:.0%}"
        table.add_row(
            name, *counts, median, "never" if name == OUT_OF_SCOPE else str(one.days_to_send_at_best or "-")
        )
    return table
