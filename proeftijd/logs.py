"""Structured logs on standard error, without secrets or mail text.

An exception's message may quote what it choked on, so only its type and place are logged.
"""

import logging
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog
from structlog.typing import EventDict

_BEFORE_ANY_VALUE = re.compile(r"[A-Za-z ,.-]{0,80}")
_SAFE_MESSAGES_FROM = ("gmail.errors", "core.handover")


def start_logging(process: str, level: int = logging.INFO) -> None:
    on_terminal = sys.stderr.isatty()
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            lambda _logger, _method, event: {"process": process, **event},
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            _describe_exception,
            structlog.dev.ConsoleRenderer() if on_terminal else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Libraries()], force=True)
    # A tick that is skipped because the last one still runs is no news.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


@contextmanager
def only_trouble() -> Iterator[None]:
    """Keeps routine lines off standard error, also those of the processes that are started within."""
    (reading, writing), terminal = os.pipe(), os.dup(2)

    def pass_on() -> None:
        with os.fdopen(reading, "rb") as lines, os.fdopen(terminal, "wb", buffering=0) as shown:
            shown.writelines(line for line in lines if b'"level": "info"' not in line)

    passing = threading.Thread(target=pass_on, daemon=True)
    passing.start()
    os.dup2(writing, 2)
    os.close(writing)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        passing.join(1)  # A browser that we opened may keep the pipe open.


def _describe_exception(_logger: object, _method: str, event: EventDict) -> EventDict:
    error = event.pop("exc_info", None)
    error = sys.exception() if error is True else error
    if isinstance(error, BaseException):
        event["error"] = type(error).__name__
        if type(error).__module__ in _SAFE_MESSAGES_FROM:
            event["cause"] = str(error)
        elif type(error).__name__ == "SlackApiError":
            event["cause"] = error.response.get("error")  # type: ignore[attr-defined]
        else:
            frames = traceback.extract_tb(error.__traceback__)
            event["where"] = [
                f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames
            ]
    return event


class _Libraries(logging.Handler):
    """Libraries put whole payloads in their messages, so keep only the opening words."""

    def emit(self, record: logging.LogRecord) -> None:
        opening = _BEFORE_ANY_VALUE.findall(str(record.msg))[0].strip()
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().log(record.levelno, opening, library=record.name, exc_info=error)
