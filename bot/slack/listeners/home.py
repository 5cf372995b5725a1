"""The App Home."""

from typing import Any

from slack_bolt import App

from bot.flows.desk import Desk
from bot.slack.blocks import Markup
from bot.slack.look import Look
from bot.slack.office import Office
from bot.slack.reports.home import home_view, visitor_view


def register(app: App, office: Office) -> None:
    @app.event("app_home_opened")
    def on_open(event: dict[str, Any]) -> None:
        if event.get("tab") == "home":
            publish_home(office, event["user"])


def publish_home(office: Office, user: str, first: Desk | None = None, remark: Markup | None = None) -> None:
    desks = sorted(office.desks, key=lambda desk: desk is not first)
    view = (
        home_view(desks, user, remark) if office.is_colleague(user) else visitor_view(Look(desks[0].settings))
    )
    office.slack.views_publish(user_id=user, view=view)
