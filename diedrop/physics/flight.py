"""One throw with its path kept, to be played back at any frame rate."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from diedrop.dice import Landing
from diedrop.physics.bodies import ORIENTATION, POSITION, SPIN
from diedrop.physics.engine import Batch
from diedrop.physics.hand import Hand
from diedrop.physics.release import Release
from diedrop.physics.resting import lay
from diedrop.physics.throwing import Seed, checked, chunk_seed
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Index, Rows, dot, length, rotated, rotations

SETTING_DOWN = 0.15  # seconds in which a cocked die is shown moving to a free place
SOFTEST_KNOCK = 130.0  # mm/s; above what the floor needs to hold a die up for one step


class Knock(NamedTuple):
    time: float
    die: int
    speed: float  # how hard it was, in mm/s
    on: str  # "floor", "wall" or "die"


@dataclass(frozen=True, eq=False)
class Flight:
    landing: Landing
    knocks: list[Knock]
    times: Rows
    states: Rows  # (times, STATE, dice): at release, after the fall, after each step, and at rest
    tray: Tray

    @property
    def seconds(self) -> float:
        """How long the path takes to play."""
        return float(self.times[-1])

    def at(self, time: float) -> tuple[Rows, Rows]:
        """Positions (dice, 3) on the sheet, with z up, and rotations (dice, 3, 3). An absent die is at NaN."""
        time = min(max(time, 0.0), self.seconds)
        frame = min(int(self.times.searchsorted(time, side="right")), len(self.times) - 1)
        before, after = self.states[frame - 1], self.states[frame]
        start, end = float(self.times[frame - 1]), float(self.times[frame])
        share = (time - start) / (end - start) if end > start else 1.0
        position = before[POSITION] + (after[POSITION] - before[POSITION]) * share
        if frame == 1:  # the fall is one long frame
            position[2] += 0.5 * GRAVITY * time * (end - time) * (before[POSITION][2] > after[POSITION][2])
            orientation = rotated(before[ORIENTATION], before[SPIN] * time)
        else:
            nearest = after[ORIENTATION] * np.copysign(1, dot(before[ORIENTATION], after[ORIENTATION]))
            orientation = before[ORIENTATION] + (nearest - before[ORIENTATION]) * share
            orientation /= length(orientation)
        return position.T + np.array([*self.tray.centre, 0], np.float32), rotations(orientation).transpose(2, 0, 1)


def record(
    hand: Hand | Release,
    tray: Tray = Tray(),  # noqa: B008 - frozen
    lying: Landing | None = None,
    seed: Seed = None,
) -> Flight:
    """The same throw as `throw(hand, tray, lying, throws=1, seed=seed)`, with its path."""
    lying, _ = checked(hand, tray, lying, 1)
    batch = Batch(hand, tray, lying, np.random.default_rng(chunk_seed(seed, 0)))
    world = batch.world
    knocks: list[Knock] = []
    pause = 0.0

    def heard(on: str, dice: Index, speeds: Rows) -> None:
        for die, speed in zip(dice.tolist(), speeds.tolist(), strict=True):
            if speed > SOFTEST_KNOCK:
                knocks.append(Knock(float(world.clock[0]) + pause, die, speed, on))

    world.listener = heard
    frames = [(0.0, world.state.copy())]
    batch.fall()
    while True:
        frames.append((float(world.clock[0]) + pause, world.state.copy()))
        if not batch.step():
            if not batch.finish():
                break
            pause += SETTING_DOWN
    landing = batch.landing()
    shown = landing.present & (landing.in_tray | world.stirred)
    frames.append((float(landing.seconds[0]) + pause, lay(landing, tray, shown)))
    times, states = zip(*frames, strict=True)
    return Flight(landing, knocks, np.array(times, np.float32), np.array(states)[..., 0], tray)
