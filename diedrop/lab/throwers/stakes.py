"""The harm that an attack would still do after a throw, from what the throw does to each of its dice.

Every way in which the dice could stay or go is scored once, and so is every way in which they could be driven together
onto one cell. A throw only weighs those ways, so many can be tried.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from diedrop.attack.resolver import Ints, Mask
from diedrop.lab.throwers.knocks import MOVED, MOVES, STOPPED, Throws
from diedrop.lab.throwers.lying_dice import CellScorer, LyingDice
from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.pile_up import PileUp
from diedrop.lab.throwers.surroundings import MIRRORED_MOVES, MIRRORED_STOPS, Surroundings
from diedrop.lab.throwers.thrower import MIRRORS
from diedrop.physics import Tray

MOST_BESIDE = 3  # defence dice on one cell that are told apart
FRESH_FACES = 6  # that stand for all of a die's
# The network tells each die's fate alone, but a handful hits or misses as one.
MISSED = 0.5  # of the least chance to stay that any die has, the share in which they all stay
_SUMS = 5  # in each mirror: see `_by_output`


@cache
def _blocks(adds: tuple[int, ...]) -> Floats:
    """(MOST_BESIDE, margins): the chance that one, two or more defence dice with these faces undo such a margin."""
    one = np.bincount(adds) / len(adds)
    totals = np.eye(1, MOST_BESIDE * max(adds) + 2)[0]
    found = [totals := np.convolve(totals, one)[: len(totals)] for _ in range(MOST_BESIDE)]
    return np.cumsum(np.fliplr(found), axis=1, dtype=np.float32)[:, ::-1]


def _chances_of_ways(chances: Floats) -> Floats:
    """(attacks, ways, throws) from each die's chance, (attacks, dice, throws)."""
    ways = np.ones_like(chances[:, :1])
    for each in chances.swapaxes(0, 1)[:, :, None]:
        ways = np.concatenate([ways * (1 - each), ways * each], axis=1)
    return ways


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
        self.fresh = np.sort(sides)[(2 * np.arange(FRESH_FACES) + 1) * len(sides) // (2 * FRESH_FACES)]
        self.same = dice.cell[:, :, None] == dice.cell[:, None]
        self.by_way, self.picked = self._by_way(_blocks(adds))
        around = Surroundings(dice, cells.grid, tray)
        self.pile_up = PileUp(dice, cells, around, self.fresh)
        self.by_pile = self.pile_up.by_way(tips, self.picked)
        self.by_output = self._by_output(around)
        others = (dice.face * (dice.harm + 1))[:, None] * ~np.eye(dice.face.shape[1], dtype=bool)
        self.others = (others / others.sum(axis=2, keepdims=True).clip(1)).astype(np.float32)

    @property
    def undefended(self) -> Floats:
        """Each attack's harm if all its dice stay."""
        return self.by_way[:, 0, -1]

    def expected(self, odds: Floats, throws: Throws, thrown: Ints) -> Floats:
        """(attacks, throws): the harm, from the network's odds. `thrown` is (attacks, 1)."""
        sums = odds.reshape(*self.dice.face.shape, -1, odds.shape[1]) @ self.by_output
        first = np.arange(0, sums.size, sums.shape[3]).reshape(sums.shape[:3]) + throws.mirror[:, None]
        stays, piled, alone, joined, beside = (
            sums.take(first + each * len(MIRRORS)) / sums[..., -2 if each < _SUMS - 1 else -1] for each in range(_SUMS)
        )
        missed = MISSED * stays.min(axis=1, keepdims=True)
        ways = _chances_of_ways((stays - missed) / (1 - missed)) * (1 - missed)
        ways[:, -1:] += missed
        harm, saved = np.hsplit(self.by_way @ ways, [1])
        piled = (piled - missed * self.pile_up.home[..., None]) / (1 - missed)
        harm += self.by_pile @ _chances_of_ways(piled.clip(0, 1)) * (1 - missed)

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

        Also (attacks, ways): the harm of the pick alone. The dice in a way are those that stay.
        """
        dice, same, count = self.dice, self.same, self.dice.face.shape[1]
        stay = dice.in_way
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

    def _by_output(self, around: Surroundings) -> Floats:
        """(attacks, dice, outputs, sums): what each of the network's outputs counts for in each sum of `expected`.

        In each mirror they are: that the die stays as it is, that it ends in the pile-up, what it adds on another cell
        (in two ways), and that a defence die stops on its cell. The last two are the wholes of the network's questions.
        """
        dice, tips = self.dice, self.tips
        home = around.cells == dice.cell[..., None]
        on_pile = around.cells == self.pile_up.cell[:, None, None]
        at_spots = np.concatenate([[home, on_pile], self._arrivals(around, on_pile)], dtype=np.float32)
        home_share, piled, *added = around.by_move(at_spots)
        piled *= 1 - tips * self.pile_up.home[..., None]
        alone, joined = (kept + (fresh - kept) * tips for kept, fresh in (added[:2], added[2:]))
        moved = np.stack([home_share * (1 - tips), piled, alone, joined], axis=2)

        sums = np.zeros((*dice.face.shape, _SUMS * len(MIRRORS) + 2, STOPPED.stop), np.float32)
        by_mirror = sums[:, :, :-2].reshape(*dice.face.shape, _SUMS, len(MIRRORS), -1)
        by_mirror[:, :, :-1, :, : len(MOVES)] = moved.take(MIRRORED_MOVES, axis=3)
        by_mirror[:, :, -1, :, STOPPED.start : -1] = around.by_stop(home).take(MIRRORED_STOPS, axis=2)
        sums[:, :, -2, MOVED] = sums[:, :, -1, STOPPED] = 1
        return sums.swapaxes(2, 3)

    def _arrivals(self, around: Surroundings, on_pile: Mask) -> Floats:
        """(4, attacks, dice, spots): the harm that a die would add by moving to each spot, but in the pile-up.

        That is alone, with its face and with a fresh one; then the same with the other dice as they lie.
        """
        dice, cells, (attacks, count) = self.dice, self.cells, self.dice.face.shape
        # Empty cells of one technique are scored once. So a slot is a technique, or after those, the cell of a die.
        techniques, rows = len(cells.examples), np.arange(attacks)[:, None]
        slots = np.tile(cells.technique, (attacks, 1))
        slots[rows, dice.cell] = own = techniques + self.same.argmax(axis=2)
        keys = slots.take(around.places) + np.arange(dice.face.size).reshape(attacks, count, 1) * (techniques + count)
        reached = np.zeros((attacks, count, techniques + count), bool)
        reached.put(keys, True)
        row, die, slot = reached.nonzero()
        cell = np.hstack([np.tile(cells.examples, (attacks, 1)), dice.cell])[row, slot]
        attack, face, home = dice.attack[row, die], dice.face[row, die], slot == own[row, die]
        faces = np.stack(np.broadcast_arrays(face, *self.fresh))
        alone = cells.harm(attack, cell, faces, 1, faces)

        pile = dice.face[row] * (own[row] == slot[:, None]) * (np.arange(count) != die[:, None])
        some = np.flatnonzero(pile.any(axis=1))
        where, pile = (attack[some], cell[some]), pile[some]
        total, number, high = pile.sum(axis=1), (pile != 0).sum(axis=1), pile.max(axis=1)
        joined, there = alone.copy(), np.zeros(len(row), np.float32)
        joined[:, some] = cells.harm(*where, total + faces[:, some], number + 1, np.maximum(high, faces[:, some]))
        there[some] = cells.harm(*where, total, number, high)
        before = np.where(cells.adds(attack, cell), there, self.picked[row, 2**count - 1 - 2**die])

        added = []
        for each in alone, (joined - before).clip(0):
            added += [each[0] * ~home, each[1:].mean(axis=0)]  # with its own face on its own cell, a die has stayed
        found = np.zeros((len(added), reached.size), np.float32)
        found[:, reached.ravel()] = added
        # A spot in the pile-up reads as a blank, which is the first technique, unless the die lies on that cell.
        return found.take(np.where(on_pile & ~self.pile_up.home[..., None], 0, keys), axis=1)
