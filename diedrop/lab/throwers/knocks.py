"""What a throw does to a die that lies in the tray, as a neural network tells it. No grid comes into this.

A point is a complex number, in die widths from the tray's centre. The network sees each throw mirrored to head right
and down. It answers two questions about a die: by which of MOVES it moves and, if it stays about where it is, by which
of STOPS a thrown die ends.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.thrower import MIRRORS, Points, Thrower
from diedrop.physics import Tray
from diedrop.physics.hand import MAX_SPEED

Places = NDArray[np.complex64]


def _rings(*rings: tuple[float, int]) -> Places:
    """Rings of so many points, each turned half a step from the last."""
    turns = [(radius, (np.arange(count) + ring % 2 / 2) / count) for ring, (radius, count) in enumerate(rings)]
    return np.concatenate([radius * np.exp(2j * np.pi * turn) for radius, turn in turns]).astype(np.complex64)


MOVES = _rings((0, 1), (0.15, 4), (0.5, 6), (1.1, 8), (2, 8), (3.4, 10), (6.5, 10))
STOPS = _rings((0.7, 4), (1.5, 6), (2.8, 8), (5.5, 6))
FARTHEST_STOP = 9
# The network's outputs. Each question has one more answer than it has points: out of the tray, or too far to matter.
MOVED = slice(0, len(MOVES) + 1)
STOPPED = slice(MOVED.stop, MOVED.stop + len(STOPS) + 1)


class Throws(NamedTuple):
    """Each is (attacks, throws)."""

    aim: Places
    heading: Places  # of length 1
    speed: NDArray[np.floating[Any]]  # as a share of the fastest

    def in_millimetres(self, tray: Tray) -> tuple[Points, Points]:
        """The aims and velocities, as a `Hand` takes them."""
        return _pairs(self.aim * tray.die_size) + tray.centre, _pairs(self.heading * self.speed * MAX_SPEED)

    def cleared(self, thrower: Thrower, dice: ArrayLike) -> Throws:
        """The nearest throws that the walls allow. `dice` is (attacks, 1)."""
        aim, velocity = thrower.cleared(dice, *self.in_millimetres(thrower.tray))
        speed = np.hypot(velocity[..., 0], velocity[..., 1], dtype=np.float32) / MAX_SPEED
        return Throws(places(thrower.tray, aim[..., 0], aim[..., 1]), self.heading, speed)

    @property
    def mirror(self) -> NDArray[np.intp]:
        """Which of MIRRORS makes each throw head right and down."""
        return np.asarray((self.heading.real < 0) + 2 * (self.heading.imag < 0))


def places(tray: Tray, x: ArrayLike, y: ArrayLike) -> Places:
    return np.asarray((np.add(x, np.multiply(y, 1j)) - complex(*tray.centre)) / tray.die_size, np.complex64)


def _pairs(points: NDArray[Any]) -> Points:
    return np.stack([points.real, points.imag], axis=-1)


def mirrored(points: Places, mirror: ArrayLike) -> Places:
    signs = MIRRORS[np.asarray(mirror)]
    return np.asarray(points.real * signs[..., 0] + 1j * points.imag * signs[..., 1], np.complex64)


def nearest(points: Places, offsets: Places) -> NDArray[np.intp]:
    return np.asarray(np.abs(offsets[..., None] - points).argmin(axis=-1))


def neighbours(at: Places) -> Places:
    """(6, attacks, dice): how the other dice lie about each, near and farther off. A die at NaN is absent.

    These are Fourier terms of their bearings, so one multiplication turns them to any heading.
    """
    apart = at[:, None] - at[:, :, None]
    apart[np.isnan(apart)] = 0
    distance = np.abs(apart)
    bearing = apart / np.maximum(distance, 1e-6)
    weights = (np.exp(-((distance / reach) ** 2)) * (distance > 0) for reach in (1.8, 4))
    return np.stack([(weight * bearing**term).sum(axis=2) for weight in weights for term in range(3)])


def features(thrower: Thrower, dice: ArrayLike, throws: Throws, at: Places, around: Places) -> Floats:
    """(attacks * dice * throws, features): each die as each throw sees it, in numbers of about 1."""
    aim, heading, speed = (each[:, None] for each in throws)
    at, back = at[..., None], heading.conj()
    right, down = np.copysign(np.float32(1), heading.real), np.copysign(np.float32(1), heading.imag)
    handed, gap = right * down, (at - aim) * back / 3  # the real part is along the throw
    along, across, thrown = gap.real, gap.imag * handed, np.reshape(dice, (-1, 1, 1))
    columns = [np.ones(1), np.log(thrown / 4), 3 * speed - 2, along.clip(-2, 5), across.clip(-2.5, 2.5)]
    columns += [2 * np.exp(-2 * across**2), 2 * np.exp(-(across**2) - (along - 0.3) ** 2)]
    cosine, sine, tray = np.abs(heading.real), np.abs(heading.imag), thrower.tray
    for inside, way, share, aside, of_aim, of_die in (
        (tray.inside[0], right, cosine, -sine, aim.real, at.real),
        (tray.inside[1], down, sine, cosine, aim.imag, at.imag),
    ):
        half = inside / tray.die_size / 2
        ahead, room = half - of_die * way, half - of_aim * way
        columns += [3 * share - 2, 2 * share * speed - 1, room / 5 - 1, 2 * np.exp(-room / 3)]
        columns += [2 * np.exp((room - 2 * half) / 3), 3 * np.exp(-ahead / 2), 3 * np.exp((ahead - 2 * half) / 2)]
        # Dice that come back off a wall meet the die as they would its image in that wall.
        columns += [(along + ahead * share / 1.5).clip(-2, 6) / 1.5 - 1, (across + ahead * aside / 1.5).clip(-2.5, 2.5)]
        # How narrowly the handful clears the wall behind it, and the wall ahead.
        run = share * speed * (thrower.below_rim * MAX_SPEED / tray.die_size)
        columns += [4 * np.exp(-clear.clip(0) / 1.5) for clear in (2 * half - room - run, room + run)]
    for crowd, side, line in (around[:3, ..., None] * 2, around[3:, ..., None]):
        side, line = side * back, line * back**2
        columns += [crowd.real, side.real, side.imag * handed, line.real, line.imag * handed]
    found = np.empty((len(columns), *gap.shape), np.float32)
    for row, column in zip(found, columns, strict=True):
        row[:] = column
    return found.reshape(len(columns), -1).T
