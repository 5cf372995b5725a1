from sqlmodel import Field

from storage.tables.columns import Row, json, prose


class Erasure(Row, table=True):
    """What an erasing task works on. It holds the address only until that is gone everywhere else."""

    task_id: int = Field(foreign_key="task.id", unique=True)
    address: str = prose()
    mails: list[int] = json(list)  # The customer's own, and our replies.
    cards: list[int] = json(list)  # Those that Slack has to update.
    mentions: int = 0  # Other rows that named or quoted the customer.
    purged: bool = False
    unreached: dict[str, list[int]] = json(dict)  # The ids of mails or cards, by what is left of them.
