"""Remembering pictures, up to a size in memory: one at full zoom is as large as a thousand at none."""

from collections.abc import Callable
from typing import ParamSpec, cast

import pygame
from cachetools import LRUCache, cached

from diedrop.app import display

P = ParamSpec("P")
_OVERHEAD = 1000  # bytes that even an empty surface and its key take
_LARGE_WINDOW = 4_000_000  # pixels; from here on a cache has all its room


def cached_surfaces(megabytes: int) -> Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]]:
    """Like `lru_cache`, for a function that makes a surface. A small window needs, and gets, less room."""
    store: LRUCache[object, pygame.Surface] = LRUCache(megabytes * 10**6, _room_taken)
    return cast(Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]], cached(store))


def _room_taken(surface: pygame.Surface) -> float:
    share = min(max(display.area() / _LARGE_WINDOW, 0.25), 1)
    return (surface.width * surface.height * 4 + _OVERHEAD) / share
