"""The search for the defender's throw: from all sides first, and then by steps from the best so far."""

from __future__ import annotations

import numpy as np

from diedrop.attack.resolver import Ints
from diedrop.lab.throwers.knocks import Throws, features, neighbours
from diedrop.lab.throwers.neural_net import Floats, Network
from diedrop.lab.throwers.practice import LEAD
from diedrop.lab.throwers.stakes import Stakes
from diedrop.lab.throwers.thrower import Thrower

# The first throws: how far from the worst die toward the middle of them all, at what share of the highest speed, and
# from how many sides.
FIRST = (0, 1, 5), (1, 1, 5), (1, 0.5, 3), (1, 0.1, 1)
# One step: along and across in die widths, a turn in radians, and a share of the highest speed.
STEP = np.array([0.8, 0.7, 0.35, 0.2], np.float32)
ROUNDS = 1.2, 0.8  # the size of each one's steps
_EACH_WAY = np.r_[np.eye(len(STEP)), -np.eye(len(STEP)), np.zeros((1, len(STEP)))].astype(np.float32)


class Search:
    """For several attacks at once. `thrown` is (attacks, 1)."""

    def __init__(self, thrower: Thrower, network: Network, stakes: Stakes, thrown: Ints) -> None:
        self.thrower, self.network, self.stakes, self.thrown = thrower, network, stakes, thrown
        self.around = neighbours(stakes.dice.at)
        self.tried: list[tuple[Throws, Floats]] = []

    def best(self) -> Throws:
        self._try(self._first())
        middle = self._least()
        for size in ROUNDS:
            more, less, here = np.hsplit(self._try(_stepped(middle, size * _EACH_WAY)), (len(STEP), 2 * len(STEP)))
            # Go to the foot of the parabola through each three, but no farther than one step.
            curve = np.maximum(more + less - 2 * here, np.abs(more - less) / 2 + 1e-6)
            middle = _stepped(middle, (size * (less - more) / 2 / curve)[:, None]).cleared(self.thrower, self.thrown)
        self._try(middle)
        return self._least()

    def rough_harm(self) -> Floats:
        """For each attack, what the best of the first throws would leave."""
        return np.asarray(self._try(self._first()).min(axis=1))

    def _first(self) -> Throws:
        dice = self.stakes.dice
        weights = (dice.face * (dice.harm + 0.1)).astype(np.float32)
        worst, middle = dice.at[:, :1], np.average(dice.at, axis=1, weights=weights, keepdims=True)
        toward, speed, turn = np.array(
            [(*each, (side + ring / 2) / sides) for ring, (*each, sides) in enumerate(FIRST) for side in range(sides)],
            np.float32,
        ).T
        heading = np.exp(2j * np.pi * turn)
        return Throws(*np.broadcast_arrays(worst + (middle - worst) * toward - heading * LEAD * speed, heading, speed))

    def _try(self, throws: Throws) -> Floats:
        throws = throws.cleared(self.thrower, self.thrown)
        odds = self.network(features(self.thrower, self.thrown, throws, self.stakes.dice.at, self.around))
        harm = self.stakes.expected(odds, throws, self.thrown)
        self.tried.append((throws, harm))
        return harm

    def _least(self) -> Throws:
        throws, harms = zip(*self.tried, strict=True)
        least = np.hstack(harms).argmin(axis=1, keepdims=True)
        return Throws._make(np.take_along_axis(np.hstack(each), least, axis=1) for each in zip(*throws, strict=True))


def _stepped(throws: Throws, steps: Floats) -> Throws:
    """A throw turns about the place that it is meant for, and a faster one comes down farther from there."""
    along, across, turn, faster = np.moveaxis(steps * STEP, -1, 0)
    heading, speed = throws.heading * np.exp(1j * turn), (throws.speed + faster).clip(0, 1)
    meant = throws.aim + throws.heading * (LEAD * throws.speed + along + 1j * across)
    return Throws(meant - heading * LEAD * speed, heading, speed)
