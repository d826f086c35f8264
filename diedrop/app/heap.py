"""Handing memory back. Left alone, full caches stay full, and Linux's allocator keeps the most that the app took."""

import ctypes
import sys
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_PR_SET_THP_DISABLE = 41  # from prctl.h
_LARGE = 4 * 2**20  # bytes: more than a frame's or the engine's working arrays, for which fresh pages would be slow
_QUICKLY_CACHED = ("diedrop.app.", "diedrop.render.", "diedrop.grid.")  # unlike what the bots have studied


def _call(name: str, *numbers: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):  # it may be another C library
        function(*numbers)


def keep_small() -> None:
    """One heap for all threads, where glibc would make eight a core; and pictures and the like stay out of it."""
    _call("mallopt", _M_ARENA_MAX, 1)
    _call("mallopt", _M_MMAP_THRESHOLD, _LARGE)
    _call("mallopt", _M_TRIM_THRESHOLD, 4 * _LARGE)
    _call("prctl", _PR_SET_THP_DISABLE, 1, 0, 0, 0)  # pages of 2 MB, which numpy asks for, would fill the gaps again


def release() -> None:
    """Hand back the gaps in the heap too."""
    _call("malloc_trim", 0)


def empty_caches() -> None:
    """Those of pictures, words and shapes. One with no bound holds what is made once for good, such as the sounds."""
    for module in [module for name, module in sys.modules.copy().items() if name.startswith(_QUICKLY_CACHED)]:
        for each in vars(module).copy().values():
            if hasattr(each, "cache_clear") and each.__module__ == module.__name__ and _is_bounded(each):
                each.cache_clear()


def _is_bounded(cached: Any) -> bool:
    """cachetools' caches all are, and have no `cache_parameters`."""
    return not hasattr(cached, "cache_parameters") or cached.cache_parameters()["maxsize"] is not None
