from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def new_private_file(file: Path) -> Iterator[None]:
    """Only its owner can read it. It replaces nothing, and is removed again if the block fails."""
    try:
        file.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise ValueError(f"{file} exists already; choose another name") from None
    try:
        yield
    except BaseException:
        file.unlink()
        raise
