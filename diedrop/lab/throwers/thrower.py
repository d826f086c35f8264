"""A thrower at a table. Every automatic throw is made here, so that none starts where a wall would stop it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop import defaults
from diedrop.dice import Die
from diedrop.lab.landing_cache import tray_numbers
from diedrop.physics import Hand, Tray
from diedrop.physics.hand import MAX_SPEED, PITCH
from diedrop.physics.tray import GRAVITY

Points = NDArray[np.floating[Any]]  # (..., 2)

MIRRORS = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])  # about its centre, a tray is the same in each


@dataclass(frozen=True)
class Thrower:
    """All that moves dice, but for the throw itself."""

    tray: Tray
    height: float = defaults.HEIGHT
    wobble: float = defaults.WOBBLE
    speed_error: float = defaults.SPEED_ERROR

    @property
    def numbers(self) -> list[ArrayLike]:
        """For a key of the cache."""
        return [tray_numbers(self.tray), self.height, self.wobble, self.speed_error]

    @property
    def _spare(self) -> float:
        """How far dice fall before they could touch the top of a wall."""
        return self.height - self.tray.wall - self.tray.die_size

    @property
    def below_rim(self) -> float:
        """Seconds from then until they come down."""
        return sqrt(2 / GRAVITY) * (sqrt(self.height - self.tray.die_size / 2) - sqrt(max(self._spare, 0)))

    def hand(
        self, dice: ArrayLike, die: str | Sequence[str | Die], aim: ArrayLike, velocity: ArrayLike = (0.0, 0.0)
    ) -> Hand:
        """The nearest throw to this one that the walls allow."""
        return Hand(dice, die, *self.cleared(dice, aim, velocity), self.height, self.wobble, self.speed_error)

    def cleared(self, dice: ArrayLike, aim: ArrayLike, velocity: ArrayLike) -> tuple[Points, Points]:
        """The velocity, cut until it clears the wall behind; the aim, moved in until the handful enters the tray.

        A throw may meet the inside of the wall ahead before it comes down.
        """
        size = self.tray.die_size
        # A handful is a square of dice, turned any way.
        radius = (np.ceil(np.sqrt(np.maximum(dice, 1))) - 1) * PITCH * size / 2**0.5 + size / 2
        if self._spare < size:  # the hand itself is between the walls
            radius = radius + 2 * min(self.wobble, defaults.WOBBLE)

        aim, velocity = np.broadcast_arrays(aim, np.asarray(velocity, float))
        share = MAX_SPEED / np.maximum(np.sqrt(velocity[..., 0] ** 2 + velocity[..., 1] ** 2), MAX_SPEED)
        offset, reach = aim - self.tray.centre, (np.divide(self.tray.inside, 2) - radius[..., None]).clip(0)
        behind = ((reach + offset * np.sign(velocity)).clip(0) + 1e-9) / (np.abs(velocity) * self.below_rim + 1e-9)
        velocity = velocity * np.minimum(share, np.minimum(behind[..., 0], behind[..., 1]))[..., None]
        run = velocity * self.below_rim
        return np.clip(offset - run, -reach, reach) + run + self.tray.centre, velocity


def vectors(length: ArrayLike, angle: ArrayLike) -> Points:
    return np.stack([np.multiply(length, np.cos(angle)), np.multiply(length, np.sin(angle))], axis=-1)
