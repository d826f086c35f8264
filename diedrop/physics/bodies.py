"""Dice in motion, as columns of one array. Positions are in millimetres from the tray's centre, with z up."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Index, Rows, cross, dot, positive, times, to_die, to_table
from diedrop.solids import solid

POSITION, VELOCITY, SPIN, ORIENTATION = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 13)
MOTION = slice(VELOCITY.start, SPIN.stop)
STATE = 13


class Hulls:
    """The shapes in a batch, at size. The last axis of each table is the shape."""

    def __init__(self, shapes: Sequence[str], die_size: float) -> None:
        self.shapes = sorted(set(shapes))
        solids = [solid(shape) for shape in self.shapes]
        # A fourth row of ones, so that a weighted sum of corners gives the weights' own sum too.
        self.corner_table = _padded([np.c_[each.corners * die_size, np.ones(len(each.corners))] for each in solids])
        self.plane_table = _padded([each.normals / (each.inradius * die_size) for each in solids])  # plane . p <= 1
        self.up_table = _padded([each.up for each in solids])
        self.across_table = _padded([each.rest[:, 0] for each in solids])  # what points along x at angle 0
        self.corners = [self.corner_table[:, : len(each.corners), n].copy() for n, each in enumerate(solids)]
        self.faces = [len(each.faces) for each in solids]

        self.upright = np.array([shape == "d6" for shape in self.shapes])  # its sides are vertical as it lies
        self.mass = np.array([each.volume for each in solids], np.float32)
        sizes = [(each.inradius, each.radius, each.base, each.footprint, each.inertia * die_size) for each in solids]
        self.inradius, self.radius, self.base, self.footprint, self.inertia = np.array(sizes, np.float32).T * die_size
        self.tipping_height = np.hypot(self.inradius, self.base) - self.inradius


def _padded(vectors: Sequence[Rows]) -> Rows:
    """Each shape's list of vectors in one table (components, vectors, shapes). The zeros that fill it are inert."""
    table = np.zeros((vectors[0].shape[1], max(map(len, vectors)), len(vectors)), np.float32)
    for shape, each in enumerate(vectors):
        table[:, : len(each), shape] = each.T
    return table


class Bodies:
    """Some dice. The vectors are views of `state`, so change them in place.

    `shape` is an index into the hulls: one for each die, or one for them all, which is faster.
    """

    def __init__(self, state: Rows, shape: Index | int, hulls: Hulls) -> None:
        self.state, self.shape, self.hulls = state, shape, hulls
        self.position, self.velocity = state[POSITION], state[VELOCITY]
        self.spin, self.orientation = state[SPIN], state[ORIENTATION]

    def __len__(self) -> int:
        return self.state.shape[1]

    @property
    def inradius(self) -> Rows:
        return self.hulls.inradius[self.shape]

    @property
    def radius(self) -> Rows:
        return self.hulls.radius[self.shape]

    @property
    def base(self) -> Rows:
        return self.hulls.base[self.shape]

    @property
    def footprint(self) -> Rows:
        return self.hulls.footprint[self.shape]

    @property
    def tipping_height(self) -> Rows:
        """How far the centre of a flat die must rise for it to tip over an edge."""
        return self.hulls.tipping_height[self.shape]

    @property
    def mass(self) -> Rows:
        return self.hulls.mass[self.shape]

    @property
    def inertia(self) -> Rows:
        """Per unit of mass. A die's is the same about every axis."""
        return self.hulls.inertia[self.shape]

    @property
    def kinetic(self) -> Rows:
        """Kinetic energy, as the height to which it would lift the die."""
        return (dot(self.velocity, self.velocity) + dot(self.spin, self.spin) * self.inertia) * (0.5 / GRAVITY)

    def copy(self) -> Bodies:
        return Bodies(self.state.copy(), self.shape, self.hulls)

    def take(self, which: Index, shape: int | None = None) -> Bodies:
        """A copy of some of these dice. Give their `shape` if it is known that they share one."""
        state = self.state.take(which, axis=1, mode="wrap")
        if shape is not None:
            return Bodies(state, shape, self.hulls)
        return Bodies(state, self.shape if isinstance(self.shape, int) else self.shape[which], self.hulls)

    def put(self, which: Index, dice: Bodies) -> None:
        if len(which) < 200:
            self.state[:, which] = dice.state
        else:  # row by row is twice as fast, once the calls' own cost no longer counts
            for row, values in zip(self.state, dice.state, strict=True):
                row[which] = values

    def by_die(self, values: ArrayLike) -> NDArray[Any]:
        """A size such as `mass`, with an entry for each die even if they share one shape."""
        return np.full(len(self), values)

    def by_contact(self, values: Rows) -> Rows:
        """As `by_die`, for dice that are the first bodies of some contacts and then the second: (2, contacts)."""
        return self.by_die(values).reshape(2, -1)

    def push(self, arm: Rows, impulse: Rows) -> None:
        """Apply an impulse, per unit of mass, at the end of an arm from the centre."""
        self.velocity += impulse
        self.spin += cross(arm, impulse / self.inertia)

    def slow_to(self, kinetic: Rows) -> None:
        """Slow down the dice that have more energy than this."""
        self.state[MOTION] *= np.sqrt(np.minimum(positive(kinetic) / (self.kinetic + TINY), 1))

    def lift(self, height: Rows) -> None:
        """Raise the dice, at the cost of their speed."""
        self.position[2] += height
        self.state[MOTION] *= np.sqrt(positive(1 - height / (self.kinetic + TINY)))

    @cached_property
    def _corners(self) -> Rows:
        return self.hulls.corner_table.take(self.shape, axis=2)

    def reach(self, direction: Rows) -> Rows:
        """How far each corner (corners, dice) lies along a direction. This and all below are in a die's own axes."""
        if isinstance(self.shape, int):
            return times(self.hulls.corners[self.shape][:3].T, direction)
        return to_die(self._corners[:3], direction)

    def mean_corner(self, weights: Rows) -> Rows:
        if isinstance(self.shape, int):
            total = times(self.hulls.corners[self.shape], weights)
        else:
            total = to_table(self._corners, weights)
        return total[:3] / (total[3] + TINY)

    def farthest_corner(self, direction: Rows) -> Rows:
        reach = self.reach(direction)
        return self.mean_corner((reach == np.maximum.reduce(reach)).astype(np.float32))

    def planes(self) -> Rows:
        """Each die's faces: (3, faces, dice), or (3, faces, 1) if they share a shape."""
        if isinstance(self.shape, int):
            return self.hulls.plane_table[:, : self.hulls.faces[self.shape], self.shape, None]
        return self.hulls.plane_table.take(self.shape, axis=2)

    def uprightness(self, up: Rows) -> Rows:
        """The cosine (sides, dice) of the tilt from lying on each side."""
        if isinstance(self.shape, int):
            return times(self.hulls.up_table[..., self.shape].T, up)
        return to_die(self.hulls.up_table.take(self.shape, axis=2), up)
