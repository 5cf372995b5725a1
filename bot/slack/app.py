from concurrent.futures import ThreadPoolExecutor

import structlog
from slack_bolt import App

from bot.slack.listeners import register
from bot.slack.office import Office
from storage.turns import go_first

log = structlog.get_logger()


def create_app(office: Office) -> App:
    # A pool of their own, so that no backlog of mail can make a click late.
    listeners = ThreadPoolExecutor(10, thread_name_prefix="slack", initializer=go_first)
    app = App(client=office.slack, listener_executor=listeners, request_verification_enabled=False)
    register(app, office)

    @app.error
    def log_failure(error: Exception) -> None:
        log.error("slack.listener_failed", exc_info=error)

    return app
