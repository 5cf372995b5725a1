"""`proeftijd stats`: the report that Slack shows, as text or as JSON."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.flows.denied import Denied
from bot.flows.reports.export import export_csv
from bot.flows.reports.ledger import update_tallies
from bot.flows.reports.marks import Count, Spread
from bot.flows.reports.prospects import Prospect
from bot.flows.reports.report import AUTOMATIC_GOAL, Report, report
from bot.flows.reports.request import read_request
from bot.flows.reports.sums import Tally
from bot.flows.today import today
from bot.slack.look import Look
from bot.slack.reports.next_step import next_step
from bot.slack.reports.trend import Trend
from bot.slack.reports.wording import Wording
from core.catalogue import Texts
from core.settings.root import Settings
from proeftijd.data.installation import opened
from proeftijd.folder import choose_mailboxes
from storage.database import Database


def show_stats(folder: Path, words: list[str], *, as_json: bool, csv: Path | None, only: str | None) -> None:
    with opened(folder) as present:
        databases = {mailbox.address: database for mailbox, database in present}
        chosen = choose_mailboxes([mailbox for mailbox, _ in present], only)
        if csv and len(chosen) > 1:
            raise ValueError(f"choose a mailbox with --mailbox: {', '.join(databases)}")
        for place, mailbox in enumerate(chosen):
            settings = mailbox.settings
            figures = _figures(databases[mailbox.address], settings, words, csv)
            english = settings.company.model_copy(update={"language": "en"})
            say = Wording(Look(settings.model_copy(update={"company": english})))
            if as_json:
                print(json.dumps({"mailbox": mailbox.address, **_as_data(say, figures)}, default=str))
            else:
                print("\n" * bool(place) + "\n".join(_as_text(say, figures, mailbox.address)))


def _figures(database: Database, settings: Settings, words: list[str], csv: Path | None) -> Report:
    update_tallies(database, settings)
    with database.read() as tx:
        try:
            request = read_request(words, settings, today(tx, settings))
        except Denied as denied:
            raise ValueError(Texts("en")(f"denied.{denied.reason}", **denied.values)) from None
        if csv:
            csv.write_bytes(export_csv(tx, request, Look(settings).texts))
        return report(tx, settings, request)


def _as_text(say: Wording, figures: Report, address: str) -> Iterator[str]:
    total = figures.total
    yield from (f"{say.title(figures)} · {address} · {say.period(figures)}", "")
    yield f"{say.headline(total)} ({say.against_goal(total)})" if total.mails else say("empty")
    if reasons := list(say.gap(figures)):
        lines = [
            f"{share:>5} {what}" + (detail and f" ({detail.rstrip('.')})") for share, what, detail in reasons
        ]
        yield from _paragraph(say("gap.title"), [*lines, say.outlook(figures)])
    for trend in (Trend(say, series) for series in figures.trends):
        yield from _paragraph(trend.title, [*trend.bars().splitlines(), trend.legend])
    for prospect in figures.prospects:
        step = next_step(say, prospect)
        needs = [step.title and f"{step.title}:", *(f"- {need}" for need in step.needs), step.remark]
        title = f"{say.look.intent(prospect.intent)} · {say.look.phase(prospect.phase)}"
        yield from _paragraph(title, [*say.quality(figures.by_intent[prospect.intent]), *needs])
    if total.mails:
        yield from ("", *(f"{name}: {value}" for name, value in say.overall(total).items()))
    if footnote := say.footnote(total):
        yield from ("", footnote)


def _paragraph(title: str, lines: list[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines if line)]


def _as_data(say: Wording, figures: Report) -> dict[str, Any]:
    return {
        "first_day": figures.period.first,
        "last_day": figures.period.last,
        "automatic_goal": AUTOMATIC_GOAL,
        "machine_mails": figures.total.counts[Count.MACHINE],
        **_tally_data(figures.total),
        "intents": {
            one.intent: _prospect_data(say, one) | _tally_data(figures.by_intent[one.intent])
            for one in figures.prospects
        },
        "trends": {
            series.intent: {"step": series.step, "points": [point._asdict() for point in series.points]}
            for series in figures.trends
        },
    }


def _prospect_data(say: Wording, prospect: Prospect) -> dict[str, Any]:
    return {
        "phase": prospect.phase,
        "blockers": prospect.standing.blockers,
        "needs": next_step(say, prospect).needs,
        "drafts_to_go": prospect.drafts_to_go,
        "expected_promotion": prospect.expected,
    }


def _tally_data(tally: Tally) -> dict[str, Any]:
    def spread(of: Spread) -> dict[str, float | None]:
        return {"count": tally.size(of), "median": tally.quantile(of, 0.5), "p90": tally.quantile(of, 0.9)}

    return {
        "mails": tally.mails,
        "automatic_share": tally.automatic_share,
        "outcomes": tally.by_kind(Count.OUTCOME),
        "handovers": tally.by_kind(Count.HANDOVER),
        "judged": tally.counts[Count.JUDGED],
        "bad": tally.counts[Count.BAD],
        "bad_share": tally.bad_share,
        "distance": spread(Spread.DISTANCE),
        "shadow_distance": spread(Spread.SHADOW_DISTANCE),
        "first_reply_seconds": spread(Spread.WAIT),
        "refusals": tally.by_kind(Count.REFUSAL),
        "tokens": tally.counts[Count.TOKENS],
    }
