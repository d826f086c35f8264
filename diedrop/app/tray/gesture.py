"""From the movement of the mouse to a throw, in millimetres and seconds, so that the window's size plays no part."""

from __future__ import annotations

from math import hypot

import numpy as np

from diedrop.app.kit import Point
from diedrop.physics import MAX_SPEED

SWING = 0.08  # the release has the hand's mean velocity over this many seconds
GEARING = 0.6  # of the pointer's speed over the sheet: at the whole of it, an easy flick would clear the tray
QUIET = 0.035  # a moving mouse may be silent for this long, between reports or frames


class Gesture:
    def __init__(self, at: Point, time: float) -> None:
        self._trail = [(time, *at)]

    @property
    def at(self) -> Point:
        return self._trail[-1][1:]

    def move(self, at: Point, time: float) -> None:
        if time - self._trail[-1][0] > SWING:  # a mouse that is still sends nothing
            self._trail.append((time - SWING, *self.at))
        self._trail = [*self._trail[-200:], (time, *at)]

    def velocity(self, time: float) -> Point:
        times, xs, ys = np.array(self._trail).T
        end = max(time - QUIET, times[-1])
        x, y = (float(along[-1] - np.interp(end - SWING, times, along)) / SWING * GEARING for along in (xs, ys))
        cap = MAX_SPEED / max(hypot(x, y), MAX_SPEED)
        return x * cap, y * cap
