"""For a process that runs for months."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8  # See mallopt(3).


def keep_one_heap() -> None:
    """Call it before any thread starts. Else glibc gives them many, and each keeps the most it ever held."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def keep_what_is_loaded() -> None:
    """Searching it for garbage would stop every thread for 0.1 s."""
    gc.collect()
    gc.freeze()
