"""What an erasure did, and what it could not reach. Slack and the command line say the same."""

from core.catalogue import Texts
from core.tasks import State
from storage.tables import Stage, Task
from storage.transaction import Transaction

_LISTED = 30
_NEVER_REACHED = ("gmail", "sources", "backups", "slack", "model")


def what_is_held(tx: Transaction, texts: Texts, address: str) -> str:
    mails = tx.privacy.mails_of(address)
    return texts(
        "erasure.held", mails=len(mails), unanswered=sum(one.stage is not Stage.DONE for one in mails)
    )


def erasure_report(tx: Transaction, texts: Texts, task: Task) -> list[str]:
    """Plain text, a paragraph each, without the address."""
    erasure = tx.privacy.erasure(task.id)
    match task.state:
        case State.AWAITING_APPROVAL:
            return [what_is_held(tx, texts, erasure.address)]
        case State.RUNNING:
            return [texts("erasure.waits_for_mail")]
        case State.VERIFYING | State.COMPLETED:
            left = [texts(f"erasure.{what}", ids=_listed(ids)) for what, ids in erasure.unreached.items()]
            left += [texts(f"erasure.left.{place}") for place in _NEVER_REACHED]
            left += [texts("erasure.left.postgresql")] * tx.privacy.is_on_a_server
            done = [texts("erasure.done", mails=len(erasure.mails), mentions=erasure.mentions)]
            if task.state is State.VERIFYING:
                done.append(
                    texts("erasure.waits_for_others" if erasure.purged else "erasure.waits_for_files")
                )
            return [" ".join(done), "\n• ".join([texts("erasure.not_reached"), *left])]
        case _:
            return []


def _listed(ids: list[int]) -> str:
    return ", ".join(map(str, ids[:_LISTED])) + (f" (+{len(ids) - _LISTED})" if len(ids) > _LISTED else "")
