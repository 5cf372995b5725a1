from datetime import date, timedelta

from bot.flows.reports.report import report, total_of
from bot.flows.reports.request import Period, Request
from bot.flows.today import today
from bot.slack.blocks import Block, Markup, context, section
from bot.slack.look import Look
from bot.slack.reports.layout import goal_meter, report_body
from bot.slack.reports.wording import Wording
from storage.transaction import Transaction


def weekly_report(tx: Transaction, look: Look, monday: date) -> tuple[Markup, list[Block]]:
    """Its trend is in text: the outbox has no second version to post if Slack rejects a chart."""
    say = Wording(look)
    last = min(monday + timedelta(days=6), today(tx, look.settings))
    week = report(tx, look.settings, Request(None, Period(monday, last)))
    title = look.say("stats.weekly", week=monday.isocalendar().week)
    if not week.total.mails:
        return title, [section(say("weekly_empty"))]
    top = [context(say.period(week)), goal_meter(say, week.total)]
    if (before := total_of(tx, Period.ending(monday - timedelta(days=1), 7))).mails:
        share, mails = look.share(before.automatic_share), say.counted("mails", before.mails)
        top.append(context(say("week_before", share=share, mails=mails)))
    return title, [*top, *report_body(say, week, chart=False)]
