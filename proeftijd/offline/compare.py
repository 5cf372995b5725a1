"""`compare`: how a draft would be judged by the reply that was sent."""

from pathlib import Path

from core.clock import utc_now
from gmail.reading import read_mail
from proeftijd.folder import load_settings
from proeftijd.offline.files import Result, read_text, report
from promotion.comparison import compare


def compare_files(folder: Path, draft: Path, sent: Path, as_json: bool) -> int:
    settings = load_settings(folder)

    def examine(file: Path) -> Result:
        reply = read_mail(file.read_bytes(), settings.mailbox.company()).new_text
        found = compare(
            read_text(draft), reply, rewritten_at=settings.ladder.rewritten_at, today=utc_now().date()
        )
        return {"distance": round(found.distance, 4), "bad": found.bad, "reasons": list(found.faults)}

    return report([sent], examine, _show, as_json)


def _show(result: Result) -> str:
    verdict = f"bad ({', '.join(result['reasons'])})" if result["bad"] else "good"
    return f"Edit distance {result['distance']:.1%}; the draft counts as {verdict}."
