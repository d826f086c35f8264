"""A throw can drive several dice onto one cell, whose cost none of them could beat alone."""

from __future__ import annotations

import numpy as np

from diedrop.attack.resolver import Ints, Mask
from diedrop.lab.throwers.lying_dice import CellScorer, LyingDice
from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.surroundings import Surroundings

LEFT = 0.4  # the share of the other cells' harm that such a throw leaves, about
TOTALS = np.array([-1.2, 0, 1.2])  # standard deviations. Three totals stand for all that tipped dice could show


class PileUp:
    """For each attack, the one cell on which that is most to be feared. `fresh` is what a tipped die may show."""

    def __init__(self, dice: LyingDice, cells: CellScorer, around: Surroundings, fresh: Ints) -> None:
        self.dice, self.cells, self.around, self.fresh = dice, cells, around, fresh
        self.cell = self._most_feared()  # or -1
        self.home: Mask = dice.cell == self.cell[:, None]  # the dice that are on it already

    def _most_feared(self) -> Ints:
        dice, cells, (attacks, count) = self.dice, self.cells, self.dice.face.shape
        # For each cell, the product of their spots on it, summed over the pairs of dice that are not both there.
        pairs, near, lying = np.zeros((3, attacks * len(cells.technique)), np.int32)
        for places in self.around.places.swapaxes(0, 1):
            spots, home = np.bincount(places.ravel(), minlength=len(near)).astype(np.int32), places[:, 0]
            pairs += spots * near
            pairs[home] -= spots[home] * lying[home]
            near += spots
            lying[home] += spots[home]
        high = np.full((attacks, len(cells.examples)), self.fresh[-2])
        harm = cells.harm(dice.attack[:, :1], cells.examples, count * high, count, high)
        feared = pairs.reshape(attacks, -1).astype(np.float32) * harm.take(cells.technique, axis=1)
        return np.where(feared.any(axis=1), feared.argmax(axis=1), -1)

    def by_way(self, tips: Floats, picked: Floats) -> Floats:
        """(attacks, 1, ways): the harm that is added if the dice of a way end there.

        `picked` is the harm of the pick if only the dice of a way stay where they are.
        """
        dice, cells, there = self.dice, self.cells, self.dice.in_way
        attack, cell = dice.attack[:, :1], self.cell[:, None]
        tipped, change = self.around.mean_over(self.cell, tips) * ~self.home, self.fresh.mean() - dice.face
        mean = dice.face + tipped * change
        spread = np.sqrt((tipped * (self.fresh.var() + (1 - tipped) * change**2)) @ there)
        totals = np.rint(mean @ there + TOTALS[:, None, None] * spread).astype(int)
        high = np.rint(mean[..., None] * there).max(axis=1).astype(int)
        harm = cells.harm(attack, cell, totals, there.sum(axis=0), high)

        stayed = (dice.face * self.home)[..., None] * there
        before = cells.harm(attack, cell, stayed.sum(axis=1), self.home @ there, stayed.max(axis=1))
        before = np.maximum(before, LEFT * picked[:, ::-1] * ~cells.adds(attack, cell))
        added = (harm - before).clip(0).mean(axis=0) * (~self.home @ there > 0)
        return np.asarray(added[:, None], np.float32)
