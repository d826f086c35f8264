"""When the mouse did what it reports. pygame's events carry no time, and a slow frame delivers many at once."""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import dist, inf
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame

from diedrop.box import Point

QUIET = 0.035  # seconds; a moving mouse is never silent for longer
_DELAY = 0.025  # a busy system may hold reports back for this long
USUAL_PERIOD = 0.008
_RECENT = 0.16  # seconds of movement from which the next is foreseen


class Span(NamedTuple):
    """The time that a movement took. Any other event starts and ends at once."""

    start: float
    end: float


class MouseClock:
    """A moving mouse reports at a steady rate. The rate is learnt from earlier frames, and times those that follow."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, int]] = deque(maxlen=32)  # seconds of steady movement, and their reports
        self._heard = -inf  # the last frame that had a report
        self._trail: list[tuple[float, Point]] = [(-inf, (0, 0))]  # when and where each recent frame's reports ended

    def spans(self, events: Sequence[pygame.Event], since: float, now: float) -> list[Span]:
        """A span for each of the events that came between two frames."""
        places = [event.pos for event in events if event.type == pygame.MOUSEMOTION]
        released = any(event.type == pygame.MOUSEBUTTONUP for event in events)
        start, step = self._reports(places, released, since, now) if places else (since - self._lag, 0.0)
        spans, time = [], start
        for event in events:
            spans.append(Span(time, time + step if event.type == pygame.MOUSEMOTION else time))
            time = spans[-1].end
        if places:
            recent = [point for point in self._trail if point[0] > time - _RECENT]
            self._heard, self._trail = now, [*recent[-32:], (time, places[-1])]
        return spans

    @property
    def _lag(self) -> float:
        """How long the last report took to arrive. A release that follows it is as late."""
        return min(self._heard - self._trail[-1][0], _DELAY) if self._frames else 0

    def _reports(self, places: Sequence[Point], released: bool, since: float, now: float) -> tuple[float, float]:
        """When the first of a frame's movements started, and how long each took."""
        count, last, moving = len(places), self._trail[-1][0], since - self._heard < QUIET + _DELAY
        if moving and not released:
            self._frames.append((now - self._heard, count))
        period = self._period()
        if count > 2 or (self._frames and median(each for _, each in self._frames) >= 2):
            start = max(last, since - period - _DELAY, -inf if moving else now - count * period)
            return start, min(period, (now + _DELAY - start) / count)
        # Windows and macOS merge the reports that wait, so one may stand for the whole frame, or all up to the release.
        start = last if moving else max(min(since, now - count * period), last)
        end = self._arrival(places[-1], since, now) if released and moving else now
        return start, max(end - start, 0) / count

    def _arrival(self, place: Point, since: float, now: float) -> float:
        """When the mouse got to a place, if it went on speeding up or slowing down as it had been."""
        times, places = zip(*self._trail, strict=True)
        if len(set(times)) < 2:
            return now
        gone = list(accumulate((dist(*pair) for pair in pairwise([*places, place])), initial=0.0))
        course = np.polynomial.Polynomial.fit(times, gone[:-1], 2 if len(set(times)) > 3 else 1)
        moments = np.linspace(since, now, 200)
        short = gone[-1] - gone[-2] - np.maximum.accumulate(course(moments) - course(times[-1]))
        return float(moments[np.argmin(short.clip(0))])

    def _period(self) -> float:
        """The mean over the usual frames: in others the mouse stopped, or its reports were merged."""
        usual = median(seconds / count for seconds, count in self._frames) if self._frames else 0
        steady = [(seconds, count) for seconds, count in self._frames if seconds / count < usual * 2.5 + 1e-9]
        return sum(seconds for seconds, _ in steady) / sum(count for _, count in steady) if steady else USUAL_PERIOD
