"""`python -m bench.chaos.unguarded GUARD,GUARD ROLE` starts a process that lacks those guards."""

import sys
from collections.abc import Callable

from bot.flows.trust import phases
from bot.slack.delivery import Courier
from core.tasks import Refusal
from gateway import checks
from gateway.writer import Writer
from gmail.errors import NoAnswer
from gmail.watcher import Watcher
from proeftijd.cli import main


def _without_checks(*reasons: Refusal) -> None:
    checks.FOR_DRAFTS = [check for check in checks.FOR_DRAFTS if check[0] not in reasons]
    checks.FOR_SENDS = [check for check in checks.FOR_SENDS if check[0] not in reasons]


def _demotion() -> None:
    phases._stop_waiting_tasks = lambda *_: None
    _without_checks(Refusal.INTENT_NOT_GRADUATED)


def _single_send() -> None:
    """As httplib2 does when a connection drops."""
    once = Writer.send

    def send(writer: Writer, thread_id: str, raw: bytes) -> str:
        try:
            return once(writer, thread_id, raw)
        except NoAnswer:
            return once(writer, thread_id, raw)

    Writer.send = send


def _last_look() -> None:
    Writer.delete_draft = lambda writer, draft_id, _: (
        writer._api.call("drafts.delete", id=draft_id) or draft_id
    )


def _post_lookup() -> None:
    Courier._find_earlier_post = lambda *_: None


def _resync() -> None:
    Watcher._resync = lambda self, expired, since: self._store(
        expired, self._gmail.profile()["historyId"], []
    )


GUARDS: dict[str, Callable[[], None]] = {
    "caps": lambda: _without_checks(Refusal.RATE_LIMITED, Refusal.HOURLY_CAP),
    "demotion": _demotion,
    "last_look": _last_look,
    "post_lookup": _post_lookup,
    "resync": _resync,
    "sender": lambda: _without_checks(Refusal.SENDER_NOT_VERIFIED),
    "single_send": _single_send,
    "thread": lambda: _without_checks(Refusal.THREAD_CHANGED),
}

if __name__ == "__main__":
    for guard in sys.argv.pop(1).split(","):
        GUARDS[guard]()
    main()
