from slack_bolt import App

from bot.slack.office import Office


def register(app: App, office: Office) -> None:
    pass
