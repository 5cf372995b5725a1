class Denied(Exception):
    """What a person asked for is not done, and nothing is stored.

    `reason` has a text in the catalogue under `denied.`, which `values` fill in.
    """

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values
