from sqlalchemy.orm.attributes import flag_modified

from storage.tables.columns import Claimable


def end_lease(row: Claimable) -> None:
    """Also a lease that was taken after `row` was read: on PostgreSQL a claim waits for no other writer."""
    row.lease_until = None
    flag_modified(row, "lease_until")
