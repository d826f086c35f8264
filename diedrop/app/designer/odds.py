"""The figures for one grid, from throws that are made once and scored again after each edit."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from diedrop.attack import resolve
from diedrop.dice import Landing
from diedrop.grid import Grid
from diedrop.grid.effects import Ints
from diedrop.grid.geometry import Geometry
from diedrop.lab.attacks import play
from diedrop.lab.landing_cache import cached_throw
from diedrop.lab.plan import Plan
from diedrop.lab.statistics import Estimate, mean
from diedrop.lab.tally import Tally, heat, techniques_of
from diedrop.solids import Floats

Throwing = Callable[[Callable[[], Any]], Any]  # does a job of physics, wherever it will least slow the window

PIECES, PIECE = 20, 5_000  # throws of up to six dice
DEFENDED_PIECES = 8  # each half the size
_DICE_A_PIECE = 30_000  # so that a large handful's first figures come as soon as a small one's
_DICE_SCORED = 150_000  # at a time; all at once would take 27 MB
_DEFENCE_SEED = 1


def piece_size(dice: int) -> int:
    return min(PIECE, _DICE_A_PIECE // dice)


class Throws:
    """Undefended landings for one handful, aim and table."""

    def __init__(self, plan: Plan, piece: Landing, earlier: Throws | None = None) -> None:
        self.plan = plan
        self.landing: Landing = Landing.stacked([earlier.landing, piece]) if earlier else piece
        self.pieces = len(self.landing) // piece_size(plan.attack)
        self.heat: Ints = heat(plan.tray, piece) + (earlier.heat if earlier else 0)
        self.faces = np.asfortranarray(self.landing.face)  # the resolver works along each die's column
        self._located: tuple[Geometry, Ints, Ints] | None = None

    @classmethod
    def extended(cls, run: Throwing, plan: Plan, earlier: Throws | None) -> Throws:
        """One piece more than `earlier`, or the first piece if that was thrown another way."""
        throw = partial(cached_throw, plan.hand, plan.tray, piece_size(plan.attack))
        if earlier is None:  # the very first figures do not wait for a process to start
            return cls(plan, throw(0))
        if not earlier.suit(plan):
            return cls(plan, run(partial(throw, 0)))
        return cls(plan, run(partial(throw, earlier.pieces)), earlier)

    def suit(self, plan: Plan) -> bool:
        return plan.throw_key == self.plan.throw_key

    def located(self, grid: Grid) -> tuple[Ints, Ints]:
        """Each die's cell, and the number of dice on each cell. Only a change of shape makes this work again."""
        if not self._located or self._located[0] != grid.geometry:
            cells = np.asfortranarray(grid.cells_of(self.landing, self.plan.table.die_size))
            self._located = grid.geometry, cells, np.bincount(cells.ravel("K") + 1, minlength=len(grid.cells) + 1)[1:]
        return self._located[1:]


@dataclass(frozen=True, eq=False)
class Odds:
    """A chance is that of firing in an attack; on a die-drop table, that of one die landing there."""

    grid: Grid
    throws: Throws
    landed: Ints  # the dice on each cell
    tally: Tally | None = None  # a table has none
    damages: Ints | None = None  # of each attack
    change: Estimate | None = None  # in mean damage, since the last edit
    earlier_chances: dict[str, float] = field(default_factory=dict)  # the techniques', before that edit

    @classmethod
    def scored(cls, grid: Grid, throws: Throws, before: Odds | Grid | None = None, has: tuple[str, ...] = ()) -> Odds:
        """`before` is what the last edit started from: its figures, or its grid, to be scored on these throws."""
        if isinstance(before, Grid):
            before = cls.scored(before, throws, has=tuple(name for name in has if name in before.all_statuses))
        earlier = before.technique_chances if before else {}
        cells, landed = throws.located(grid)
        if grid.kind == "table":
            return cls(grid, throws, landed, earlier_chances=earlier)
        tallies, dealt, change = [], [], None
        for first in range(0, len(cells), step := _DICE_SCORED // cells.shape[1]):
            rows = slice(first, first + step)
            attacks = resolve(grid, cells[rows], throws.faces[rows], has=grid.condition(has))
            tallies.append(Tally.of(attacks))
            dealt.append(attacks.damage)
        damages = np.concatenate(dealt)
        if before and before.damages is not None:
            # Throw by throw, so that luck common to both cancels.
            common = min(len(damages), len(before.damages))
            change = mean(damages[:common] - before.damages[:common])
        return cls(grid, throws, landed, sum(tallies[1:], tallies[0]), damages, change, earlier)

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of the thrown dice that land on each cell, by its name."""
        return self._by_cell(self.landed / self.throws.faces.size)

    @cached_property
    def cell_chances(self) -> dict[str, float]:
        return self._by_cell(self.tally.cells / self.tally.throws) if self.tally else self.shares

    @cached_property
    def technique_chances(self) -> dict[str, float]:
        """By key, or by name for a table's region that has a text of its own."""
        names, places = techniques_of(self.grid)
        if self.tally:
            chances = self.tally.techniques / self.tally.throws
        else:
            chances = np.bincount(places[:-1] + 1, self.landed, len(names) + 1)[1:] / self.throws.faces.size
        return dict(zip(names, chances.tolist(), strict=True))

    def _by_cell(self, values: Floats) -> dict[str, float]:
        return dict(zip((cell.name for cell in self.grid.cells), values.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class DefendedOdds:
    """Attacks against a defence. The defender aims by what the grid says, so these are thrown afresh for each grid."""

    plan: Plan
    pieces: int
    tally: Tally

    @classmethod
    def extended(cls, run: Throwing, plan: Plan, throws: Throws, earlier: DefendedOdds | None) -> DefendedOdds:
        """One piece more than `earlier`, which is for the same plan."""
        piece, size = earlier.pieces if earlier else 0, piece_size(max(plan.attack, plan.defence)) // 2
        thrown = throws.landing.rows(slice(piece * size, (piece + 1) * size))
        tally = run(partial(_defend, plan, thrown, piece))
        return cls(plan, piece + 1, earlier.tally + tally if earlier else tally)


def _defend(plan: Plan, thrown: Landing, piece: int) -> Tally:
    return Tally.of(play(plan, thrown, _DEFENCE_SEED, piece).final)
