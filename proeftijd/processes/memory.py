import ctypes
import gc
import platform

_M_ARENA_MAX = -8  # See mallopt(3).


def tune_memory() -> None:
    """For a process that runs for months. Call it when all is loaded, and before its threads start."""
    # What the start has loaded stays for good. Searching it for garbage would stop every thread for 0.1 s.
    gc.collect()
    gc.freeze()
    # Else glibc spreads the threads over many heaps, and each keeps the most that it ever held.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
