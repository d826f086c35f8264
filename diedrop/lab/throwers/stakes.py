"""The harm that an attack would still do after a throw, from what the throw does to each of its dice.

Every way in which the dice could stay or go is scored once. A throw only weighs those ways, so many can be tried.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks
from diedrop.attack.grid_arrays import BONUS, PLAIN, arrays_of, open_roles
from diedrop.attack.resolver import Ints, Mask, on_cells
from diedrop.dice import Landing
from diedrop.lab.throwers.knocks import (
    FARTHEST_STOP,
    MOVED,
    MOVES,
    STOPPED,
    STOPS,
    Places,
    Throws,
    mirrored,
    nearest,
    places,
)
from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.thrower import MIRRORS
from diedrop.physics import Tray

MOST_DICE = 5  # that are weighed, the most harmful first. Any others are taken to stay
MOST_BESIDE = 3  # defence dice on one cell that are told apart

# For each mirror, which of the true MOVES and STOPS the network's stand for.
_MOVES, _STOPS = (nearest(each, mirrored(each, np.arange(len(MIRRORS))[:, None])) for each in (MOVES, STOPS))
# A sunflower of places about a die, and which of STOPS each is nearest. They tell how much of each its cell covers.
_SEEDS = np.arange(140)
_RADII = FARTHEST_STOP * ((_SEEDS + 0.5) / len(_SEEDS)) ** 0.85
_SPOTS = np.r_[STOPS, _RADII * np.exp(2.4j * _SEEDS)].astype(np.complex64)
_BY_STOP = np.eye(len(STOPS), dtype=np.float32)[nearest(STOPS, _SPOTS)]


class CellScorer:
    """The grid as it stands for each of some attacks."""

    def __init__(self, attacks: Attacks) -> None:
        self.grid, self.arrays, count = attacks.grid, arrays_of(attacks.grid), len(attacks)
        roles = open_roles(self.arrays, attacks.has)
        self.strikes = np.broadcast_to((roles == PLAIN) | (roles == BONUS), (count, roles.shape[1]))
        self.dearer = np.broadcast_to([each.change.cost for each in attacks.has], count)
        self.armour = attacks.blocked.astype(np.float32)
        self.at_minion = (attacks.fires & (self.arrays.roles[attacks.cells] == PLAIN)).sum(axis=1) > 1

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


@cache
def _blocks(adds: tuple[int, ...]) -> Floats:
    """(MOST_BESIDE, margins): the chance that one, two or more defence dice with these faces undo such a margin."""
    one = np.bincount(adds) / len(adds)
    totals = np.eye(1, MOST_BESIDE * max(adds) + 2)[0]
    found = [totals := np.convolve(totals, one)[: len(totals)] for _ in range(MOST_BESIDE)]
    return np.cumsum(np.fliplr(found), axis=1, dtype=np.float32)[:, ::-1]


class Stakes:
    """Of attacks that have the same number of dice lying.

    `adds` is what a defence die may add to a cost, and `sides` what an attack die may show.
    """

    def __init__(
        self,
        dice: LyingDice,
        cells: CellScorer,
        adds: tuple[int, ...],
        sides: tuple[int, ...],
        tray: Tray,
        tips: Floats,
    ) -> None:
        self.dice, self.cells, self.tips = dice, cells, tips
        self.fresh = np.array(sorted(sides))[[len(sides) // 4, -1 - len(sides) // 4]]  # a low face and a high one
        self.same = dice.cell[:, :, None] == dice.cell[:, None]
        self.by_way, self.picked = self._by_way(_blocks(adds))
        self.by_output = self._by_output(tray)
        others = (dice.face * (dice.harm + 1))[:, None] * ~np.eye(dice.face.shape[1], dtype=bool)
        self.others = (others / others.sum(axis=2, keepdims=True).clip(1)).astype(np.float32)

    def expected(self, odds: Floats, throws: Throws, thrown: Ints) -> Floats:
        """(attacks, throws): the harm, from the network's odds. `thrown` is (attacks, 1)."""
        sums = odds.reshape(*self.dice.face.shape, -1, odds.shape[1]) @ self.by_output
        first = np.arange(0, sums.size, sums.shape[3]).reshape(sums.shape[:3]) + throws.mirror[:, None]
        stays, alone, joined, beside = (
            sums.take(first + each * len(MIRRORS)) / sums[..., whole] for each, whole in enumerate((-2, -2, -2, -1))
        )
        ways = np.ones_like(stays[:, :1])
        for each in stays.swapaxes(0, 1)[:, :, None]:
            ways = np.concatenate([ways * (1 - each), ways * each], axis=1)
        harm, saved = np.hsplit(self.by_way @ ways, [1])

        # How many defence dice stop on a cell is binomial. Each die there gives an estimate of the chance.
        beside = self.same.astype(np.float32) @ beside / self.same.sum(axis=2, keepdims=True, dtype=np.float32)
        dice, elsewhere = thrown[..., None].astype(np.float32), (1 - beside).clip(1e-3)
        none = elsewhere**dice
        one = none * dice * beside / elsewhere
        two = one * (dice - 1) / 2 * beside / elsewhere
        saved *= np.concatenate([one, two, 1 - none - one - two], axis=1)
        # What a die adds where it goes depends on whether the others are still there.
        added = alone + (joined - alone) * (self.others @ stays)
        return np.asarray(harm[:, 0] - saved.sum(axis=1) + added.sum(axis=1))

    def _by_way(self, blocks: Floats) -> tuple[Floats, Floats]:
        """(attacks, 1 + MOST_BESIDE * dice, ways): the harm, then what defence dice beside each die take off it.

        Also (attacks, ways): the harm of the pick alone. Bit d of a way's number says whether die d stays.
        """
        dice, same, count = self.dice, self.same, self.dice.face.shape[1]
        stay = np.arange(2**count) >> np.arange(count)[:, None] & 1
        total = dice.total[..., None] - (same * dice.face[:, None]) @ (1 - stay)
        number = dice.number[..., None] - same @ (1 - stay)
        # A cell's highest die that stays stands for it, or else its last.
        leads = (np.tril(same, -1) @ stay == 0) & ((stay > 0) | ~np.triu(same, 1).any(axis=2, keepdims=True))
        attack, cell = dice.attack[..., None], dice.cell[..., None]
        harm, margin = self.cells.score(attack, cell, total, number, dice.face[..., None])
        harm *= leads & (margin > 0)
        added = harm * self.cells.adds(attack, cell)
        rivals = harm - added
        best, second = np.zeros((2, len(harm), 2**count), np.float32)
        for each in rivals.swapaxes(0, 1):
            best, second = np.maximum(best, each), np.maximum(second, np.minimum(best, each))
        whole = (best + added.sum(axis=1) - self.cells.armour[dice.attack[:, :1]]).clip(0)[:, None]
        saved = np.minimum(added + (rivals - second[:, None]).clip(0), whole)
        return np.concatenate([whole, *(saved * each.take(margin, mode="clip") for each in blocks)], axis=1), best

    def _by_output(self, tray: Tray) -> Floats:
        """(attacks, dice, outputs, sums): what each of the network's outputs counts for in each sum of `expected`.

        In each mirror they are: that the die stays as it is, what it adds where it goes (in two ways), and that a
        defence die stops on its cell. The last two are the wholes of the network's two questions.
        """
        dice, size = self.dice, tray.die_size
        points = (dice.at[..., None] + np.r_[MOVES, _SPOTS]) * size + complex(*tray.centre)
        left, top, right, bottom = np.add(tray.bounds, np.array([1, 1, -1, -1]) * size / 2).tolist()
        x, y = points.real.clip(left, right), points.imag.clip(top, bottom)
        found = self.cells.grid.locate(x, y, size)
        found[..., 0] = dice.cell
        ends, home = found[..., : len(MOVES)], found == dice.cell[..., None]
        moved = np.stack([home[..., : len(MOVES)] * (1 - self.tips), *self._arrivals(ends)], axis=2)
        # Places beyond a wall count only for a stop that has no others.
        weights = ((x == points.real) & (y == points.imag))[..., len(MOVES) :] + np.float32(0.01)
        covered = (weights * home[..., len(MOVES) :]) @ _BY_STOP / (weights @ _BY_STOP)

        sums = np.zeros((*dice.face.shape, 4 * len(MIRRORS) + 2, STOPPED.stop), np.float32)
        by_mirror = sums[:, :, :-2].reshape(*dice.face.shape, 4, len(MIRRORS), -1)
        by_mirror[:, :, :3, :, : len(MOVES)] = moved.take(_MOVES, axis=3)
        by_mirror[:, :, 3, :, STOPPED.start : -1] = covered.take(_STOPS, axis=2)
        sums[:, :, -2, MOVED] = sums[:, :, -1, STOPPED] = 1
        return sums.swapaxes(2, 3)

    def _arrivals(self, ends: Ints) -> Floats:
        """(2, attacks, dice, MOVES): the harm that a die adds on the cell at each end, alone and with the others."""
        dice, cells, count = self.dice, self.cells, self.dice.face.shape[1]
        row, die, move = np.nonzero(cells.grid.filled[ends])
        attack, cell, face = dice.attack[row, die], ends[row, die, move], dice.face[row, die]
        home, tips = cell == dice.cell[row, die], self.tips[move]
        # It keeps its face, which on its own cell is no arrival, or gets a fresh one.
        faces = np.stack(np.broadcast_arrays(face, *self.fresh))
        often = np.stack([(1 - tips) * ~home, tips / 2, tips / 2])
        alone = cells.harm(attack, cell, faces, 1, faces)

        piles = np.zeros((3, len(ends), len(cells.grid.cells)), int)
        for each in reversed(range(count)):
            pile = dice.total[:, each], dice.number[:, each], dice.face[:, each]
            piles[:, np.arange(len(ends)), dice.cell[:, each]] = pile
        some = np.flatnonzero(piles[1, row, cell] > home)
        total, number, high = piles[:, row[some], cell[some]]
        total, number, where = total - (face * home)[some], number - home[some], (attack[some], cell[some])
        joined, there = alone.copy(), np.zeros(len(row), np.float32)
        joined[:, some] = cells.harm(*where, total + faces[:, some], number + 1, np.maximum(high, faces[:, some]))
        there[some] = cells.harm(*where, total, number, high)
        before = np.where(cells.adds(attack, cell), there, self.picked[row, 2**count - 1 - 2**die])

        found = np.zeros((2, *ends.shape), np.float32)
        found[:, row, die, move] = (often * np.stack([alone, (joined - before).clip(0)])).sum(axis=1)
        return found
