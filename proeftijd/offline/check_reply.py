"""`check-reply`: what the gateway would refuse in a text."""

from collections.abc import Sequence
from pathlib import Path

from gateway.checks import refusals_in_text
from proeftijd.offline.files import Result, read_text, report


def check_replies(files: Sequence[Path], as_json: bool) -> int:
    return report(files, lambda file: {"blocked": refusals_in_text(read_text(file))}, _show, as_json)


def _show(result: Result) -> str:
    return f"{result['file']}: {', '.join(result['blocked']) or 'nothing in the text blocks it'}"
