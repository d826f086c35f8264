"""The cells about each lying die, and how much of each of the network's answers falls on them.

An answer stands for a patch of the floor, which may cross several cells. So the grid is read at many spots in each.
"""

from __future__ import annotations

import numpy as np

from diedrop.attack.resolver import Ints, Mask
from diedrop.grid import Grid
from diedrop.lab.throwers.knocks import MOVES, STOPS, mirrored, nearest
from diedrop.lab.throwers.lying_dice import LyingDice
from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.thrower import MIRRORS
from diedrop.physics import Tray

BEYOND_WALL = 0.3  # the weight of a spot that no die could reach. It is read at the wall, where many dice stop

# The die's own place, then four spots in each other patch: each at its own distance, and its own share of the turn.
_RING = np.abs(MOVES[1:, None]).round(2)
_TURN = 2 * np.pi / (_RING == _RING.T).sum(axis=1, keepdims=True)
_IN_PATCH = np.array([0.92, 1.22, 0.78, 1.08]) * np.exp(1j * _TURN * np.array([-3, -1, 1, 3]) / 8)
_SPOTS = np.r_[0, (MOVES[1:, None] * _IN_PATCH).ravel()].astype(np.complex64)
_MOVE_OF = (np.arange(len(_SPOTS)) + 3) // 4
_BY_MOVE = np.eye(len(MOVES), dtype=np.float32)[_MOVE_OF]
_BY_STOP = np.eye(len(STOPS), dtype=np.float32)[nearest(STOPS, _SPOTS)] * np.abs(_SPOTS)[:, None] ** 2
# For each mirror, which of the true MOVES and STOPS the network's stand for.
MIRRORED_MOVES, MIRRORED_STOPS = (
    nearest(each, mirrored(each, np.arange(len(MIRRORS))[:, None])) for each in (MOVES, STOPS)
)


class Surroundings:
    def __init__(self, dice: LyingDice, grid: Grid, tray: Tray) -> None:
        size, (middle_x, middle_y) = tray.die_size, tray.centre
        left, top, right, bottom = np.add(tray.bounds, np.array([1, 1, -1, -1]) * size / 2).tolist()
        spot_x = (dice.at.real * size + middle_x)[..., None] + _SPOTS.real * size
        spot_y = (dice.at.imag * size + middle_y)[..., None] + _SPOTS.imag * size
        x, y = spot_x.clip(left, right), spot_y.clip(top, bottom)
        self.cells = grid.locate(x, y, size)  # (attacks, dice, spots)
        self.cells[..., 0] = dice.cell
        self._weights = ((x == spot_x) & (y == spot_y)) * np.float32(1 - BEYOND_WALL) + np.float32(BEYOND_WALL)
        # Each spot's place in a table of (attacks, cells), whose last column stands for no cell.
        width = len(grid.cells) + 1
        self.places: Ints = self.cells + width * (np.arange(len(x))[:, None, None] + (self.cells < 0))

    def by_move(self, at_spots: Floats | Mask) -> Floats:
        """(..., attacks, dice, MOVES): the mean in each patch."""
        return self._means(at_spots, _BY_MOVE)

    def by_stop(self, at_spots: Floats | Mask) -> Floats:
        return self._means(at_spots, _BY_STOP)

    def mean_over(self, cell: Ints, by_move: Floats) -> Floats:
        """(attacks, dice): the mean of a value of MOVES, over those that would end on each attack's cell."""
        there = (self.cells == cell[:, None, None]).astype(np.float32)
        return np.asarray(there @ by_move[_MOVE_OF] / there.sum(axis=2).clip(1))

    def _means(self, at_spots: Floats | Mask, patches: Floats) -> Floats:
        sums, whole = (
            (each.reshape(-1, len(_SPOTS)) @ patches).reshape(*each.shape[:-1], -1)
            for each in (at_spots * self._weights, self._weights)
        )
        return np.asarray(sums / whole)
