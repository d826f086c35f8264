"""Counts over many throws. Those of two batches add up with `+`, so none needs to keep its throws."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from diedrop.attack import Attacks
from diedrop.dice import Landing
from diedrop.grid import Grid
from diedrop.grid.effects import Ints
from diedrop.lab.statistics import Additive, Estimate, Moments, mean_of_counts, share
from diedrop.physics import Tray

HEAT_SQUARES = 80  # along the tray's longer side


@lru_cache(32)
def techniques_of(grid: Grid) -> tuple[dict[str, str], Ints]:
    """The name of each technique by its key, and each cell's place among them: -1 for a blank and for no cell.

    A table's region that has a text of its own counts as a technique.
    """
    names = {key: technique.name for key, technique in grid.techniques.items()}
    names |= {cell.name: cell.name for cell in grid.cells if cell.technique and (cell.key or cell.name) not in names}
    places = {key: place for place, key in enumerate(names)}
    return names, np.array([*(places[cell.key or cell.name] if cell.technique else -1 for cell in grid.cells), -1])


@dataclass(frozen=True, eq=False)
class DiceCounts(Additive):
    """For each of some places: the sum over throws of the dice on it, and of their square; and the throws with any."""

    dice: Ints
    squares: Ints
    throws: Ints

    @classmethod
    def of(cls, places: Ints, count: int) -> DiceCounts:
        """From the place of each die, (throws, dice), with -1 for none."""
        pairs = places + count * np.arange(len(places))[:, None]
        pairs, dice = np.unique(pairs[places >= 0], return_counts=True)
        sums = (np.bincount(pairs % max(count, 1), dice**power, count).astype(np.int64) for power in (1, 2, 0))
        return cls(*sums)


@dataclass(frozen=True, eq=False)
class Spread(Additive):
    """Where the dice of a first throw came to rest."""

    dice: int
    fumbles: Moments
    straddles: Moments
    cells: DiceCounts
    techniques: DiceCounts
    heat: Ints  # dice in each square of the tray, rows first

    @classmethod
    def of(cls, grid: Grid, tray: Tray, landing: Landing) -> Spread:
        cells = grid.cells_of(landing, tray.die_size)
        names, technique = techniques_of(grid)
        return cls(
            dice=cells.size,
            fumbles=Moments.of(landing.out.sum(axis=1)),
            straddles=Moments.of(grid.straddling(landing, tray.die_size).sum(axis=1)),
            cells=DiceCounts.of(cells, len(grid.cells)),
            techniques=DiceCounts.of(technique[cells], len(names)),
            heat=heat(tray, landing),
        )

    @property
    def throws(self) -> int:
        return self.fumbles.count

    @property
    def fumble_rate(self) -> Estimate:
        return self.fumbles.share_of(self.dice // self.throws)

    @property
    def straddle_rate(self) -> Estimate:
        return self.straddles.share_of(self.dice // self.throws)

    def shares(self, landed: DiceCounts) -> list[Estimate]:
        """For `cells` or `techniques`, the share of the thrown dice on each."""
        sums = zip(landed.dice.tolist(), landed.squares.tolist(), strict=True)
        return [Moments(self.throws, dice, squares).share_of(self.dice // self.throws) for dice, squares in sums]

    def reached(self, landed: DiceCounts) -> list[Estimate]:
        """For `cells` or `techniques`, the share of throws that put a die on each."""
        return [share(throws, self.throws) for throws in landed.throws.tolist()]


def heat(tray: Tray, landing: Landing) -> Ints:
    """How many dice lie in each square of the tray, rows first. The squares fill `tray.bounds`."""
    left, top, _, _ = tray.bounds
    width, length = tray.inside
    columns, rows = (max(1, round(side / max(width, length) * HEAT_SQUARES)) for side in (width, length))
    inside = landing.in_tray
    column = ((landing.x[inside] - left) * (columns / width)).astype(np.intp).clip(0, columns - 1)
    row = ((landing.y[inside] - top) * (rows / length)).astype(np.intp).clip(0, rows - 1)
    return np.bincount(row * columns + column, minlength=rows * columns).reshape(rows, columns)


@dataclass(frozen=True, eq=False)
class Tally(Additive):
    """What some attacks did."""

    throws: int
    damages: Counter[int]  # how many attacks dealt each amount
    self_damages: Counter[int]
    heals: Counter[int]
    hits: int
    ripostes: int
    cells: Ints  # the attacks in which each cell fired
    techniques: Ints  # and each technique, in the order of `techniques_of`

    @classmethod
    def of(cls, attacks: Attacks) -> Tally:
        names, technique = techniques_of(attacks.grid)
        fires = np.flatnonzero(attacks.fires.T)
        cells = attacks.cells.T.ravel().take(fires)
        # Two cells of one technique can fire in one attack, which counts once.
        pairs = np.sort(technique.take(cells) * len(attacks) + fires % len(attacks))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        return cls(
            throws=len(attacks),
            damages=_counted(attacks.damage),
            self_damages=_counted(attacks.self_damage),
            heals=_counted(attacks.healed),
            hits=int(np.count_nonzero(attacks.hit)),
            ripostes=int(np.count_nonzero(attacks.riposte)),
            cells=np.bincount(cells, minlength=len(attacks.grid.cells)),
            techniques=np.diff(np.searchsorted(pairs, np.arange(len(names) + 1) * len(attacks))),
        )

    @property
    def damage(self) -> Estimate:
        return mean_of_counts(self.damages)

    @property
    def self_damage(self) -> Estimate:
        return mean_of_counts(self.self_damages)

    @property
    def healed(self) -> Estimate:
        return mean_of_counts(self.heals)

    @property
    def hit_rate(self) -> Estimate:
        return share(self.hits, self.throws)

    @property
    def riposte_rate(self) -> Estimate:
        return share(self.ripostes, self.throws)

    def rates(self, fired: Ints) -> list[Estimate]:
        """For `cells` or `techniques`, the share of attacks in which each fired."""
        return [share(times, self.throws) for times in fired.tolist()]

    def percentile(self, percent: float) -> int:
        """The least damage that this many attacks in a hundred do not exceed."""
        amounts = sorted(self.damages)
        reached = np.cumsum([self.damages[amount] for amount in amounts])
        return amounts[np.searchsorted(reached, self.throws * percent / 100)]

    def bands(self, most: int) -> list[tuple[int, int, int]]:
        """The distribution as (lowest, highest, attacks): no damage, then at most `most` bands of a round width."""
        top = max(self.damages)
        width = next(step * 10**power for power in range(20) for step in (1, 2, 5) if step * 10**power * most >= top)
        counts = [0] * (-(-top // width) + 1)
        for amount, attacks in self.damages.items():
            counts[-(-amount // width)] += attacks
        return [(max(0, (band - 1) * width + 1), band * width, attacks) for band, attacks in enumerate(counts)]


def _counted(amounts: Ints) -> Counter[int]:
    if not amounts.any():
        return Counter({0: len(amounts)})
    values, counts = np.unique(amounts, return_counts=True)
    return Counter(dict(zip(values.tolist(), counts.tolist(), strict=True)))
