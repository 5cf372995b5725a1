"""Doubt goes to a person."""


class NeedsPerson(Exception):
    """Sorting, gathering or drafting cannot go on.

    `reason` has a text in the catalogue under `why.`; `detail` is shown beside it, as plain text.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail
        self.tokens = 0  # What a model's draft cost that was then turned down.
