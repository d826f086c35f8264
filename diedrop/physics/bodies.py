"""Dice in motion, as columns of one array."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from diedrop.physics.vectors import Index, Rows, rotate, unrotate
from diedrop.solids import solid

POSITION, VELOCITY, SPIN, TURN = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 13)
STATE = 13


class Hulls:
    """The shapes in a batch, in millimetres. Each table has one entry for each shape."""

    def __init__(self, shapes: Sequence[str], die_size: float) -> None:
        self.shapes = sorted(set(shapes))
        solids = [solid(shape) for shape in self.shapes]
        self.corners = (np.concatenate([each.corners for each in solids]) * die_size).astype(np.float32)
        owner = np.repeat(np.arange(len(solids)), [len(each.corners) for each in solids])
        # Added to the corners' reach, so that a die sees only those of its own shape.
        self.foreign = np.where(owner[:, None] == np.arange(len(solids)), 0, -1e9).astype(np.float32)
        sizes = [(each.inradius, each.radius, each.footprint, each.ridge, each.inertia * die_size) for each in solids]
        self.masses = np.array([each.volume for each in solids], np.float32)
        self.sizes = (np.array(sizes).T * die_size).astype(np.float32)


class Bodies:
    """Some dice. The vectors are views of `state`, so change them in place."""

    def __init__(self, state: Rows, shape: Index, hulls: Hulls) -> None:
        self.state, self.shape, self.hulls = state, shape, hulls
        self.position, self.velocity, self.spin, self.turn = state[POSITION], state[VELOCITY], state[SPIN], state[TURN]
        sizes = hulls.sizes if len(hulls.shapes) == 1 else hulls.sizes.take(shape, axis=1)
        self.inradius, self.radius, self.footprint, self.ridge, self.inertia = sizes

    def take(self, which: Index) -> Bodies:
        """A copy of some of these dice."""
        return Bodies(self.state.take(which, axis=1, mode="clip"), self.shape[which], self.hulls)

    def put(self, which: Index, dice: Bodies, rows: slice = slice(0, STATE)) -> None:
        if len(which) < 200:
            self.state[rows, which] = dice.state[rows]
        else:  # row by row is twice as fast once the calls' own cost no longer counts
            for row, values in zip(self.state[rows], dice.state[rows], strict=True):
                row[which] = values

    def reach(self, direction: Rows) -> Rows:
        """How far each corner (corners, dice) lies along a direction in the die's own axes."""
        reach: Rows = np.einsum("ci,in->cn", self.hulls.corners, direction)
        if len(self.hulls.shapes) > 1:
            reach += self.hulls.foreign.take(self.shape, axis=1)
        return reach

    def between_corners(self, weights: Rows) -> Rows:
        """The weighted mean of the corners, in the die's own axes."""
        total: Rows = np.einsum("ci,cn->in", self.hulls.corners, weights)
        total /= np.add.reduce(weights) + 1e-9
        return total

    def leading(self, direction: Rows, blunt: float) -> Rows:
        """From the centre to the part that leads in a direction: the corners within `blunt` radii of the first."""
        reach = self.reach(unrotate(self.turn, direction))
        reach -= reach.max(axis=0) - blunt * self.radius
        return rotate(self.turn, self.between_corners(np.maximum(reach, 0)))
