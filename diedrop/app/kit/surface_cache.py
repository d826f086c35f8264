"""Remembering pictures, up to a size in memory: one at full zoom is as large as a thousand at none."""

from collections.abc import Callable
from typing import ParamSpec, cast

import pygame
from cachetools import LRUCache, cached

P = ParamSpec("P")
_OVERHEAD = 1000  # bytes that even an empty surface and its key take


def cached_surfaces(megabytes: int) -> Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]]:
    """Like `lru_cache`, for a function that makes a surface."""
    store: LRUCache[object, pygame.Surface] = LRUCache(megabytes * 10**6, _bytes)
    return cast(Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]], cached(store))


def _bytes(surface: pygame.Surface) -> int:
    return surface.width * surface.height * 4 + _OVERHEAD
