"""From the movement of the mouse to a throw, in millimetres and seconds, so that the window's size plays no part."""

from math import hypot

import numpy as np

from diedrop.app.kit import Point
from diedrop.app.kit.mouse_clock import QUIET, Span
from diedrop.app.kit.mouse_watch import MouseWatch
from diedrop.physics import MAX_SPEED

SWING = 0.08  # the release has the hand's mean velocity over this many seconds
GEARING = 0.6  # of the pointer's speed over the sheet: at the whole of it, an easy flick would clear the tray


class Gesture:
    def __init__(self, at: Point, time: float, watch: MouseWatch | None = None) -> None:
        self._trail, self._watch = [(time, *at)], watch

    @property
    def at(self) -> Point:
        return self._trail[-1][1:]

    def move(self, at: Point, when: Span) -> None:
        still = (when.start, *self.at)  # a mouse that is still sends nothing
        recent = [point for point in self._trail if when.end - SWING < point[0] <= when.start]
        earlier = [point for point in self._trail if point[0] <= min(when.end - SWING, when.start)]
        self._trail = [*earlier[-1:], *recent, still, (when.end, *at)]

    def velocity(self, time: float) -> Point:
        trail, watch = self._trail, self._watch
        if watch and watch.trail and watch.last_look - watch.trail[0][0] >= SWING:
            trail, time = list(watch.trail), watch.last_look
        times, xs, ys = np.array(trail).T
        end = max(time - QUIET, times[-1])
        x, y = (float(along[-1] - np.interp(end - SWING, times, along)) / SWING * GEARING for along in (xs, ys))
        cap = MAX_SPEED / max(hypot(x, y), MAX_SPEED)
        return x * cap, y * cap
