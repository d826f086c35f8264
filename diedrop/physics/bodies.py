"""Dice in motion, as columns of one array. Positions are in millimetres from the tray's centre, with z up."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Index, Mask, Rows, dot
from diedrop.solids import solid

POSITION, VELOCITY, SPIN, TURN = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 13)
MOTION = slice(VELOCITY.start, SPIN.stop)
STATE = 13
FLAT = 1.02  # a die whose centre is no higher than this many times its resting height lies flat


class Hulls:
    """The shapes in a batch, at size. All their corners are in one list, and all their faces in another."""

    def __init__(self, shapes: Sequence[str], die_size: float) -> None:
        self.shapes = sorted(set(shapes))
        self.mixed = len(self.shapes) > 1
        solids = [solid(shape) for shape in self.shapes]
        corners = [each.corners * die_size for each in solids]
        planes = [each.normals / (each.inradius * die_size) for each in solids]  # a face is where plane . point is 1
        self.corners, self.planes = np.concatenate(corners, dtype=np.float32), np.concatenate(planes, dtype=np.float32)
        # (corners or faces, shapes): added to a measure of each, these hide those of other shapes.
        hidden = (np.eye(len(solids), dtype=np.float32) - 1) * 1e6
        self.other_corners = hidden.repeat(list(map(len, corners)), axis=0)
        self.other_planes = hidden.repeat(list(map(len, planes)), axis=0)
        bearing = np.concatenate([each.bearing for each in solids])[:, None]
        self.borne = np.hstack([self.corners * bearing, bearing], dtype=np.float32)
        self.mass = np.array([each.volume for each in solids], np.float32)
        sizes = [(each.inradius, each.radius, each.base, each.footprint, each.inertia * die_size) for each in solids]
        self.sizes = np.array(sizes, np.float32).T * die_size
        self.inradius, self.radius, _, self.footprint, _ = self.sizes


class Bodies:
    """Some dice. The vectors are views of `state`, so change them in place."""

    def __init__(self, state: Rows, shape: Index, hulls: Hulls) -> None:
        self.state, self.shape, self.hulls = state, shape, hulls
        self.position, self.velocity, self.spin, self.turn = state[POSITION], state[VELOCITY], state[SPIN], state[TURN]
        sizes = hulls.sizes.take(shape, axis=1) if hulls.mixed else hulls.sizes[:, 0]
        self.inradius, self.radius, self.base, _, self.inertia = sizes

    @property
    def flat(self) -> Mask:
        return self.position[2] < self.inradius * FLAT

    @property
    def rise(self) -> Rows:
        """The energy of each die's travel and spin, as the height to which it would lift the die."""
        return (dot(self.velocity, self.velocity) + dot(self.spin, self.spin) * self.inertia) / (2 * GRAVITY)

    def take(self, which: Index) -> Bodies:
        """A copy of some of these dice."""
        return Bodies(self.state.take(which, axis=1, mode="wrap"), self.shape[which], self.hulls)

    def put(self, which: Index, dice: Bodies) -> None:
        if len(which) < 200:
            self.state[:, which] = dice.state
        else:  # row by row is twice as fast, once the calls' own cost no longer counts
            for row, values in zip(self.state, dice.state, strict=True):
                row[which] = values

    def reach(self, direction: Rows) -> Rows:
        """How far each corner (corners, dice) lies along a direction in the die's own axes."""
        reach: Rows = np.einsum("ci,in->cn", self.hulls.corners, direction)
        if self.hulls.mixed:
            reach += self.hulls.other_corners.take(self.shape, axis=1)
        return reach

    def between_corners(self, weights: Rows) -> Rows:
        """The weighted mean of the corners, in the die's own axes."""
        total: Rows = np.einsum("ci,cn->in", self.hulls.borne, weights)
        return total[:3] / (total[3] + TINY)
