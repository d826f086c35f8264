"""The defender's throw, chosen for where the attack dice lie.

`knocks` says what a throw does to each die, as learnt in `practice`; `stakes` says what that would leave of the attack;
and `search` finds the throw that leaves the least.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks, HouseRules, centres
from diedrop.attack.resolver import Ints
from diedrop.dice import Landing, die_named
from diedrop.grid import Grid
from diedrop.lab.progress import Advance, unwatched
from diedrop.lab.throwers.lying_dice import CellScorer, LyingDice
from diedrop.lab.throwers.neural_net import one_thread
from diedrop.lab.throwers.practice import room, skill
from diedrop.lab.throwers.search import Search
from diedrop.lab.throwers.stakes import Stakes
from diedrop.lab.throwers.thrower import Points, Thrower
from diedrop.physics import Hand

STYLES = ("best", "sweep", "drop")
SWEEP_SPEED = 1000.0
SWEEP_SHORT = 30.0  # mm before its target that a sweep comes down

_BLOCK = 512  # dice at a time, which keeps the arrays in the processor's cache


@dataclass(frozen=True)
class Defender:
    thrower: Thrower
    die: str = "d6"
    style: str = "best"
    rules: HouseRules = HouseRules()  # noqa: RUF009 - frozen

    @property
    def learns(self) -> bool:
        """In a tray with room for a die or two, there is nothing to learn."""
        return self.style == "best" and room(self.thrower.tray) > 2

    def learn(self, advance: Advance = unwatched) -> None:
        """Learn the table now, if it is new."""
        if self.learns:
            skill(self.thrower, advance)

    def hand(self, dice: ArrayLike, lying: Landing, attacks: Attacks) -> Hand:
        """A throw of `dice` at each of these attacks. Their dice are in the same order as those of `lying`."""
        return self.thrower.hand(dice, self.die, *self.throws(dice, lying, attacks))

    def throws(self, dice: ArrayLike, lying: Landing, attacks: Attacks) -> tuple[Points, Points]:
        """The aims and velocities that it would like, before the walls have their say."""
        if self.learns:
            return self._best(np.broadcast_to(dice, len(attacks)), lying, attacks)
        return scripted(attacks.grid, centres(attacks.grid)[attacks.pick], self.style == "sweep")

    @one_thread()
    def _best(self, thrown: Ints, lying: Landing, attacks: Attacks) -> tuple[Points, Points]:
        tray = self.thrower.tray
        aim, velocity = np.tile(tray.centre, (len(thrown), 1)), np.zeros((len(thrown), 2))
        for rows, search in self._searches(thrown, lying, attacks):
            aim[rows], velocity[rows] = (each[:, 0] for each in search.best().in_millimetres(tray))
        return aim, velocity

    @one_thread()
    def harm_stopped(self, dice: int, lying: Landing, attacks: Attacks) -> Points:
        """What it would expect to take off each attack, with no throw made. Only a defender that `learns` can say."""
        stopped = np.zeros(len(attacks))
        for rows, search in self._searches(dice * (attacks.pick >= 0), lying, attacks):
            stopped[rows] = search.stakes.undefended - search.rough_harm()
        return stopped

    def _searches(self, thrown: Ints, lying: Landing, attacks: Attacks) -> Iterator[tuple[Ints, Search]]:
        """For the attacks that call for a throw, in blocks, each with its rows."""
        tray, (network, tips) = self.thrower.tray, skill(self.thrower)
        cells = CellScorer(attacks)
        dice = LyingDice.of(tray, lying, attacks, cells)
        adds = die_named(self.die).faces if self.rules.defence_adds == "face" else (1,)
        sides = max((die.faces for die in lying.kind), key=len)  # stands for all of a mixed handful
        counts = (dice.cell >= 0).sum(axis=1) * (thrown > 0)
        for count in np.unique(counts[counts > 0]).tolist():
            alike = np.flatnonzero(counts == count)
            for rows in np.array_split(alike, -(-len(alike) * count // _BLOCK)):
                stakes = Stakes(LyingDice._make(each[rows, :count] for each in dice), cells, adds, sides, tray, tips)
                yield rows, Search(self.thrower, network, stakes, thrown[rows, None])


def scripted(grid: Grid, targets: ArrayLike, sweep: ArrayLike) -> tuple[Points, Points]:
    """The aim and velocity of a drop on each target, or of a sweep at it from the farther end of the sheet."""
    aim = np.array(targets, float)
    velocity = np.zeros_like(aim)
    along = int(grid.sheet[1] >= grid.sheet[0])
    heading = np.where(aim[..., along] >= grid.sheet[along] / 2, 1.0, -1.0) * sweep
    aim[..., along] -= heading * SWEEP_SHORT
    velocity[..., along] = heading * SWEEP_SPEED
    return aim, velocity
