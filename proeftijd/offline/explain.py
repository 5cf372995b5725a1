"""`explain`: what the bot would make of a mail."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import indent

from bot.flows.mail.deciding import Answer
from bot.flows.mail.routing import Handover
from core.catalogue import Texts
from core.clock import utc_now
from core.intents import OUT_OF_SCOPE
from core.mail import UnreadableMail
from core.question import Question
from gmail.reading import read_mail
from proeftijd.offline.files import Result, report
from proeftijd.offline.workbench import Workbench, workbench

_EMPTY: Result = {
    "subject": "",
    "text": "",
    "new_text": "",
    "machine": False,
    "intent": OUT_OF_SCOPE,
    "confidence": None,
    "reason": None,
    "decided_by": None,
    "detail": "",
    "draft": None,
    "facts": [],
}


def explain(folder: Path, files: Sequence[Path], as_json: bool) -> int:
    with workbench(folder) as bench:
        texts = Texts(bench.settings.company.language)
        return report(files, partial(_examine, bench), partial(_show, texts), as_json)


def _examine(bench: Workbench, file: Path) -> Result:
    if file.suffix.lower() == ".mbox":
        raise ValueError("this holds many mails; `proeftijd replay` reads it")
    try:
        mail = read_mail(file.read_bytes(), bench.settings.mailbox.company())
    except UnreadableMail as error:
        return _EMPTY | {"reason": Handover.UNREADABLE, "error": str(error)}
    envelope, customer = mail.envelope, mail.envelope.customer
    read = _EMPTY | {"subject": envelope.subject, "text": mail.text, "new_text": mail.new_text}
    read |= {"address": customer and customer.address, "verified": bool(customer and customer.verified)}
    if mail.machine:
        return read | {"machine": True, "intent": None, "reason": mail.machine}
    if envelope.from_us:
        return read | {"intent": None, "reason": "own_mail"}
    address, name = (customer.address, customer.name) if customer else ("", "")
    decision, outcome = bench.handle(
        Question(text=mail.body, subject=envelope.subject, address=address, name=name), utc_now()
    )
    read |= {
        "intent": decision.intent,
        "confidence": round(decision.confidence, 3),
        "decided_by": decision.decided_by,
    }
    if isinstance(outcome, Answer):
        return read | {
            "reason": decision.reason,
            "draft": outcome.wording.text,
            "facts": list(outcome.facts.lines),
        }
    return read | {"reason": outcome.reason, "detail": outcome.detail}


def _show(texts: Texts, result: Result) -> str:
    def line(label: str, value: str = "") -> str:
        return f"  {texts(f'explain.{label}'):10} {value}".rstrip()

    sender = result["address"] or texts("explain.nobody")
    if result["address"] and not result["verified"]:
        sender = texts("explain.unverified", address=sender)
    lines = [result["file"], line("from", sender), line("subject", result["subject"])]
    why = texts(f"why.{result['reason']}") + (f" ({result['detail']})" if result["detail"] else "")
    if result["intent"] is None:
        return "\n".join([*lines, f"  {texts('explain.no_reply', why=why)}", ""])
    decider = texts(f"decided_by.{result['decided_by']}")
    sorting = texts(
        "explain.sorted", intent=result["intent"], decider=decider, confidence=result["confidence"]
    )
    lines += [indent(result["new_text"], "  > ", lambda _: True), line("intent", sorting)]
    if result["draft"] is None:
        return "\n".join([*lines, f"  {texts('explain.for_person', why=why)}", ""])
    facts = [line("facts", fact) for fact in result["facts"]]
    return "\n".join([*lines, *facts, line("draft"), indent(result["draft"], "  | ", lambda _: True), ""])
