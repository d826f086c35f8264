"""One gesture gives one throw, whatever the frames and the mouse do."""

from itertools import product
from math import hypot
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from diedrop.app.kit import mouse_watch
from diedrop.app.kit.mouse_clock import MouseClock
from diedrop.app.tray.gesture import GEARING, SWING, Gesture

PRESS, RELEASE = 0.3, 0.7
FLICKS = {
    "even": lambda time: 600 * time,
    "speeding up": lambda time: 800 * time**2,
    "slowing down": lambda time: 900 * time - 500 * time**2,
}


def speed(path, fps, rate, stall=(0, 0), merged=False, release=RELEASE, phase=0.0, watch=None):
    """The throw from a mouse that reports `rate` times a second. No frame is drawn during `stall`."""
    reports = np.arange(PRESS, RELEASE + 1e-9, 1 / rate)[1:]
    queue = [(PRESS, pygame.Event(pygame.MOUSEBUTTONDOWN))]
    queue += [(time, pygame.Event(pygame.MOUSEMOTION, pos=(path(time - PRESS), 0))) for time in reports]
    queue.append((release + 1e-6, pygame.Event(pygame.MOUSEBUTTONUP)))
    clock, since = MouseClock(), 0
    for now in np.arange(phase / fps, 2, 1 / fps):
        if stall[0] < now < stall[1]:
            continue
        events = [event for time, event in queue if since < time <= now]
        moves = [event for event in events if event.type == pygame.MOUSEMOTION]
        events = [event for event in events if not merged or event not in moves[:-1]]
        for event, when in zip(events, clock.spans(events, since, now), strict=True):
            if event.type == pygame.MOUSEBUTTONDOWN:
                gesture = Gesture((0, 0), when.end, watch)
            elif event.type == pygame.MOUSEMOTION:
                gesture.move(event.pos, when)
            else:
                return hypot(*gesture.velocity(when.end))
        since = now
    raise AssertionError("the button was never let go")


def true_speed(path):
    return GEARING * (path(RELEASE - PRESS) - path(RELEASE - PRESS - SWING)) / SWING


STALLS = [(0, 0), (0.5, 0.6), (0.58, 0.68), (0.62, 0.72), (0.66, 0.76), (0.695, 0.795), (0.55, 1.2)]


@pytest.mark.parametrize("flick", FLICKS)
@pytest.mark.parametrize("rate", [60, 125, 500])
def test_frame_rate_and_stalls_change_a_throw_by_under_a_tenth(flick, rate):
    for fps, stall, phase in product((20, 30, 60, 144), STALLS, (0.15, 0.7)):
        got = speed(FLICKS[flick], fps, rate, stall, phase=phase)
        assert got == pytest.approx(true_speed(FLICKS[flick]), rel=0.1), (fps, stall, phase)


def test_the_same_holds_where_the_system_merges_the_reports_that_wait():
    for flick, fps, stall, phase in product(FLICKS, (30, 60, 144), STALLS[:-1], (0.15, 0.7)):
        if (flick, fps) == ("speeding up", 30) and stall[0]:
            continue  # one report then stands for 130 ms, and how the speed grew within it is lost
        got = speed(FLICKS[flick], fps, 500, stall, merged=True, phase=phase)
        assert got == pytest.approx(true_speed(FLICKS[flick]), rel=0.1), (flick, fps, stall)


def watched(monkeypatch, path, rate, release=RELEASE):
    """A watch that has followed the drag on a desktop whose clock moves only while it sleeps."""
    clock = SimpleNamespace(now=PRESS + 0.011, perf_counter=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(mouse_watch, "time", clock)
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda desktop: (clock.now < release, False, False))
    monkeypatch.setattr(
        pygame.mouse, "get_pos", lambda desktop: (900 + path(int((min(clock.now, RELEASE) - PRESS) * rate) / rate), 40)
    )
    watch = mouse_watch.MouseWatch(tuple)
    watch.follow()
    return watch


@pytest.mark.parametrize("rate", [60, 125, 500])
def test_the_watch_sees_what_merged_reports_lose_in_a_stall_of_any_length(monkeypatch, rate):
    for path, fps, stall in product(FLICKS.values(), (20, 30, 144), STALLS):
        got = speed(path, fps, rate, stall, merged=True, watch=watched(monkeypatch, path, rate))
        assert got == pytest.approx(true_speed(path), rel=0.1), (fps, stall)
    held = watched(monkeypatch, FLICKS["even"], rate, RELEASE + 0.2)
    assert speed(FLICKS["even"], 60, rate, STALLS[-1], merged=True, release=RELEASE + 0.2, watch=held) == 0


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_dice_held_still_before_the_release_drop_straight(fps):
    assert speed(FLICKS["even"], fps, 125, release=RELEASE + 0.2) == 0


def test_reports_that_a_busy_system_delivers_in_bursts_keep_their_pace():
    """The frames, as milliseconds and reports, are from a loaded X server with a report every 8 ms."""
    frames = [(16, 2)] * 8 + [(20, 3), (28, 2), (20, 3), (22, 2), (16, 3), (16, 1), (19, 4), (19, 2), (16, 2)]
    frames += [(36, 0), (16, 7), (20, 2), (24, 3), (20, 3), (244, 1)]
    clock, gesture, now, x = MouseClock(), Gesture((0, 0), 0), 0, 0
    for number, (milliseconds, count) in enumerate(frames, 1):
        events = [pygame.Event(pygame.MOUSEMOTION, pos=(x := x + 4, 0)) for _ in range(count)]
        release = [pygame.Event(pygame.MOUSEBUTTONUP)] if number == len(frames) else []
        spans = clock.spans(events + release, now, now := now + milliseconds / 1000)
        for event, when in zip(events, spans, strict=False):
            gesture.move(event.pos, when)
    assert gesture.velocity(spans[-1].end) == pytest.approx((GEARING * 4 / 0.008, 0), rel=0.1)
