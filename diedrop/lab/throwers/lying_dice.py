"""The attack dice as the defender finds them, and what the cells would do with other dice on them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks
from diedrop.attack.grid_arrays import BONUS, PLAIN, arrays_of, open_roles
from diedrop.attack.resolver import Ints, Mask, on_cells
from diedrop.dice import Landing
from diedrop.grid import Grid, Technique
from diedrop.lab.throwers.knocks import Places, places
from diedrop.lab.throwers.neural_net import Floats
from diedrop.physics import Tray

MOST_DICE = 5  # that are weighed, the most harmful first. Any others are taken to stay


@lru_cache(maxsize=32)
def _techniques(grid: Grid) -> tuple[Ints, Ints]:
    """A cell of each technique; and for each cell, and last for none, which of those it is like. The blank is first."""
    examples: dict[Technique | None, int] = {None: -1}
    like = [examples.setdefault(cell.technique, index) for index, cell in enumerate(grid.cells)]
    return np.unique([*like, -1], return_inverse=True)


class CellScorer:
    """The grid as it stands for each of some attacks."""

    def __init__(self, attacks: Attacks) -> None:
        self.grid, self.arrays, count = attacks.grid, arrays_of(attacks.grid), len(attacks)
        roles = open_roles(self.arrays, attacks.has)
        self.strikes = np.broadcast_to((roles == PLAIN) | (roles == BONUS), (count, roles.shape[1]))
        self.dearer = np.broadcast_to([each.change.cost for each in attacks.has], count)
        self.armour = attacks.blocked.astype(np.float32)
        self.at_minion = (attacks.fires & (self.arrays.roles[attacks.cells] == PLAIN)).sum(axis=1) > 1
        self.examples, self.technique = _techniques(self.grid)

    def score(self, attack: Ints, cell: Ints, total: Ints, count: ArrayLike, high: Ints) -> tuple[Floats, Ints]:
        """What a cell would do by firing with such dice on it, and by how much they beat its cost."""
        cells, *amounts = (each.reshape(1, -1) for each in np.broadcast_arrays(cell, total, count, high))
        words = dict(zip(("SUM", "DICE", "HIGH"), amounts, strict=True))
        _, cost, worth, found = on_cells(cells, words, self.arrays, self.arrays.roles[None], np.zeros(1, int))
        harm = (worth + found["damage"].astype(np.float32)).reshape(total.shape).clip(0) * self.strikes[attack, cell]
        return harm, total - (cost.reshape(total.shape) + self.dearer[attack]).clip(0)

    def harm(self, attack: Ints, cell: Ints, total: Ints, count: ArrayLike, high: Ints) -> Floats:
        harm, margin = self.score(attack, cell, total, count, high)
        return harm * (margin > 0)

    def adds(self, attack: Ints, cell: Ints) -> Mask:
        """Whether a cell fires beside the pick."""
        return np.asarray((self.arrays.roles[cell] == BONUS) | self.at_minion[attack])


class LyingDice(NamedTuple):
    """(attacks, dice). The dice of a cell follow each other, highest first, and the most harmful cell leads."""

    attack: Ints
    cell: Ints
    face: Ints
    at: Places
    total: Ints  # of all the dice on the cell
    number: Ints
    harm: Floats  # what the cell would do by firing

    @property
    def in_way(self) -> Ints:
        """(dice, ways): a way is a set of the dice, and bit d of its number says whether die d is in it."""
        count = self.face.shape[1]
        return np.arange(2**count) >> np.arange(count)[:, None] & 1

    @classmethod
    def of(cls, tray: Tray, lying: Landing, attacks: Attacks, cells: CellScorer) -> LyingDice:
        cell, face = np.where(lying.in_tray, attacks.cells, -1), attacks.faces.astype(np.int32)
        same = cell[:, :, None] == cell[:, None]
        attack, faces = np.broadcast_to(np.arange(len(cell))[:, None], cell.shape), same * face[:, None]
        total, number = faces.sum(axis=2), same.sum(axis=2)
        harm, margin = cells.score(attack, cell, total, number, faces.max(axis=2))
        order = np.lexsort((-face, cell, -harm * np.where(margin > 0, 1, 0.01), cell < 0))[:, :MOST_DICE]
        found = attack, cell, face, places(tray, lying.x, lying.y), total, number, harm
        return cls._make(np.take_along_axis(each, order, axis=1) for each in found)
