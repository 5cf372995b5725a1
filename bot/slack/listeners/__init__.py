from slack_bolt import App

from bot.slack.listeners import asking, clicks, command, dialogs, home, reactions
from bot.slack.office import Office


def register(app: App, office: Office) -> None:
    for listener in (clicks, dialogs, reactions, command, home, asking):
        listener.register(app, office)
