from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    beside: str = ""
    target: str = ""
    met: bool | None = None  # None for a figure that is only reported.


def markdown(rows: Iterable[Row]) -> str:
    verdicts = {True: "yes", False: "**no**", None: ""}
    lines = [[name.capitalize() for name in Row._fields], ["---"] * len(Row._fields)]
    lines += [[*row[:-1], verdicts[row.met]] for row in rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
