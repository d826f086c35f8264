"""A thrower at a table. Every automatic throw is made here, so that none starts where a wall would stop it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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

    def hand(
        self, dice: ArrayLike, die: str | Sequence[str | Die], aim: ArrayLike, velocity: ArrayLike = (0.0, 0.0)
    ) -> Hand:
        """The nearest throw to this one that the walls allow."""
        return Hand(dice, die, *self.cleared(dice, aim, velocity), self.height, self.wobble, self.speed_error)

    def cleared(self, dice: ArrayLike, aim: ArrayLike, velocity: ArrayLike) -> tuple[Points, Points]:
        """The aim, moved in until the handful fits the tray; the velocity, cut until it clears the wall behind."""
        size, half = self.tray.die_size, np.array(self.tray.inside) / 2
        spare = self.height - self.tray.wall - size
        # A handful is a square of dice, turned any way.
        radius = (np.ceil(np.sqrt(np.maximum(dice, 1)))[..., None] - 1) * PITCH * size / 2**0.5 + size / 2
        if spare < size:  # the hand itself is between the walls
            radius = radius + 2 * min(self.wobble, defaults.WOBBLE)
        reach = (half - radius).clip(0)
        offset = np.subtract(aim, self.tray.centre).clip(-reach, reach)

        velocity = np.asarray(velocity, float)
        below_rim = (2 / GRAVITY) ** 0.5 * ((self.height - size / 2) ** 0.5 - max(spare, 0) ** 0.5)  # seconds
        behind = (reach + offset * np.sign(velocity)).clip(0)
        run = np.abs(velocity) * below_rim
        share = np.divide(behind, run, out=np.ones_like(behind), where=run > np.maximum(behind, 1e-6))
        capped = MAX_SPEED / np.maximum(np.hypot(velocity[..., :1], velocity[..., 1:]), MAX_SPEED)
        return offset + self.tray.centre, velocity * np.minimum(share.min(axis=-1, keepdims=True), capped)


def vectors(length: ArrayLike, angle: ArrayLike) -> Points:
    return np.stack([np.multiply(length, np.cos(angle)), np.multiply(length, np.sin(angle))], axis=-1)
