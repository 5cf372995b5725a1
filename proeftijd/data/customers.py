"""A customer's rights, from the command line and across all mailboxes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.flows.denied import Denied
from bot.flows.privacy.erasing import carry_on
from bot.flows.privacy.report import erasure_report, what_is_held
from bot.flows.privacy.requests import ask_to_erase, begin_erasing, parse_address
from core.catalogue import Texts
from core.settings.root import Settings
from core.tasks import BOT, State
from proeftijd.data.dossier import Dossier
from proeftijd.data.files import new_private_file
from proeftijd.data.installation import opened
from storage.database import Database

_ENGLISH = Texts("en")

Views = list[tuple[Database, Settings]]


def export(folder: Path, typed: str, file: Path) -> None:
    with _every_mailbox(folder) as views:
        address = parse_address(typed)
        with new_private_file(file), file.open("w", encoding="utf-8") as out:
            for database, settings in views:
                with database.read() as tx:
                    out.writelines(f"{part}\n\n" for part in Dossier(tx, settings).about(address))
                    print(f"{database.mailbox}: {what_is_held(tx, _ENGLISH, address)}")
    print(f"Wrote {file}. Read it before you pass it on: it may name other people.")


def erase(folder: Path, typed: str, confirm: Callable[[], str]) -> bool:
    """False if it failed. Whoever can open the database counts as an admin."""
    with _every_mailbox(folder) as views:
        address = parse_address(typed)
        for database, _ in views:
            if address == database.mailbox:
                raise Denied("own_address")
            with database.read() as tx:
                print(f"{database.mailbox}: {what_is_held(tx, _ENGLISH, address)}")
        if confirm().strip().lower() != address:
            raise ValueError("the confirmation names another address; nothing was erased")
        return State.FAILED not in [_erase(database, settings, address) for database, settings in views]


def _erase(database: Database, settings: Settings, address: str) -> State:
    with database.write() as tx:
        task = ask_to_erase(tx, address, BOT)
        if task.state is State.AWAITING_APPROVAL:
            tx.audit.record(BOT, "erase.confirmed_at_command_line", task_id=task.id)
            tx.tasks.move(task, State.APPROVED)
            begin_erasing(tx, task)
    carry_on(database, settings, task.id)
    with database.read() as tx:
        task = tx.tasks.get(task.id)
        print(f"\n{database.mailbox}: task {task.id} is {task.state}.")
        print(*erasure_report(tx, _ENGLISH, task) or [_ENGLISH(f"why.{task.reason}")], sep="\n")
        if task.state in (State.RUNNING, State.VERIFYING):
            print("The running service finishes this, and shows the outcome on the task's card in Slack.")
        return task.state


@contextmanager
def _every_mailbox(folder: Path) -> Iterator[Views]:
    """Also those that have left the settings, but not the database."""
    with opened(folder) as present:
        views = [(database, mailbox.settings) for mailbox, database in present]
        first, settings = views[0]
        with first.read() as tx:
            former = set(tx.privacy.mailboxes_with_mail()) - {mailbox.address for mailbox, _ in present}
        try:
            yield views + [(first.for_mailbox(address), settings) for address in sorted(former)]
        except Denied as denied:
            raise ValueError(_ENGLISH(f"denied.{denied.reason}")) from None
