from collections.abc import Iterator
from contextlib import contextmanager

from storage.claims import still_held
from storage.database import Database
from storage.tables import Mail
from storage.transaction import Transaction


class LeaseLost(Exception):
    """The mail was closed, or passed to another worker, while this one was busy with it."""


@contextmanager
def storing(database: Database, claim: Mail) -> Iterator[tuple[Transaction, Mail]]:
    """The transaction in which a worker stores its result and the mail's next stage."""
    with database.write() as tx:
        mail = tx.mails.get_locked(claim.id)
        if not still_held(claim, mail, tx.now):
            raise LeaseLost
        yield tx, mail
