"""Having Linux's allocator, glibc, hand freed memory back. Left alone, it keeps the most that the app ever took."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_LARGE = 4 * 2**20  # bytes: more than a frame's or the engine's working arrays, for which fresh pages would be slow


def _call(name: str, *numbers: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):  # it may be another C library
        function(*numbers)


def keep_small() -> None:
    """One heap for all threads, where glibc would make eight a core; and pictures and the like stay out of it."""
    _call("mallopt", _M_ARENA_MAX, 1)
    _call("mallopt", _M_MMAP_THRESHOLD, _LARGE)
    _call("mallopt", _M_TRIM_THRESHOLD, 4 * _LARGE)


def release() -> None:
    """Hand back the gaps in the heap too."""
    _call("malloc_trim", 0)
