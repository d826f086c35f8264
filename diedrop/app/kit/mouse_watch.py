"""Follows a drag from another thread. Windows and macOS merge the reports that wait, so a slow frame loses them."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import pygame

from diedrop.app.kit.mouse_clock import QUIET, USUAL_PERIOD
from diedrop.box import Point

# On these, SDL asks the system for the pointer afresh, which any thread may do. On X11 it waits for the event loop.
_DRIVERS = ("windows", "cocoa")
_PAUSE = 0.002  # seconds between looks


class MouseWatch:
    """When the pointer was where, until the left button comes up. `convert` takes a place on the desktop."""

    def __init__(self, convert: Callable[[Point], Point]) -> None:
        self.trail: deque[tuple[float, float, float]] = deque(maxlen=500)
        self.last_look = 0.0
        self._convert = convert

    def start(self) -> MouseWatch:
        if pygame.display.get_driver() in _DRIVERS:
            Thread(target=self.follow, daemon=True).start()
        return self

    def follow(self) -> None:
        with suppress(pygame.error):  # the window has closed
            while pygame.mouse.get_pressed(desktop=True)[0]:
                self._note(time.perf_counter(), self._convert(pygame.mouse.get_pos(desktop=True)))
                time.sleep(_PAUSE)

    def _note(self, now: float, at: Point) -> None:
        if not self.trail or at != self.trail[-1][1:]:
            if self.trail and now - self.trail[-1][0] > QUIET:  # it was still until one report ago
                self.trail.append((now - USUAL_PERIOD, *self.trail[-1][1:]))
            self.trail.append((now, *at))
        self.last_look = now
