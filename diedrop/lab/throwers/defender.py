"""The defender's throw, chosen for where the attack dice lie.

Some hundred throws at the most harmful dice are weighed. What each does to each die comes from `defence_odds`, and what
that would cost the attacker from the attack as it stands. The best throw leaves the least harm to be expected.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks, HouseRules, centres
from diedrop.attack.grid_arrays import BONUS, HAZARD, arrays_of
from diedrop.attack.resolver import Ints, Mask
from diedrop.dice import Die, Landing, die_named
from diedrop.grid import Grid
from diedrop.lab.progress import Advance
from diedrop.lab.throwers.defence_odds import DefenceOdds, defence_odds, face_class
from diedrop.lab.throwers.knocks import HANDFUL, knocks, room, share_with_workers, square_of, squares
from diedrop.lab.throwers.neural_net import Floats
from diedrop.lab.throwers.thrower import Points, Thrower
from diedrop.physics import Hand

STYLES = ("best", "sweep", "drop")
SWEEP_SPEED = 1000.0
SWEEP_SHORT = 30.0  # mm before its target that a sweep comes down

TARGETS = 2  # dice, the most harmful, at which throws are weighed
NEW_THREAT = 0.5  # how much a die on a new cell counts beside a cell that still fires, as only one is picked
BY_PIPS = 0.75  # about how much of a cell's harm goes by the pips on it
TOGETHER = 1.3  # one error of aim spares or strikes all of a cell's dice, which widens the spread of their total
_BLOCK = 256  # attacks at a time, which keeps the arrays in the processor's cache


class _Stakes(NamedTuple):
    """(dice, attacks). The dice of a cell follow each other, and the most harmful cell comes first."""

    at: Points  # from the tray's centre
    square: Ints
    face_class: Ints
    last: Mask  # of its cell's dice
    rival: Mask  # on the last die: whether the cell, by firing, keeps the later ones from being picked
    lone: Mask  # whether the die has its cell to itself
    harm: Floats  # on the last die: what the cell does if it fires
    margin: Floats  # by which the cell's dice beat its cost
    total: Floats
    face: Floats
    # For a lone die:
    if_still: Floats  # whether it fires as it is
    if_tipped: Floats  # the chance that it fires with a fresh face
    blocks: Floats  # the chance that a defence die beside it stops it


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

    def learn(self, advance: Advance) -> None:
        """Learn the table now, if it is new."""
        if self.learns:
            knocks(self.thrower, advance)

    def hand(self, dice: ArrayLike, lying: Landing, attacks: Attacks) -> Hand:
        """A throw of `dice` at each of these attacks. Their dice are in the same order as those of `lying`."""
        return self.thrower.hand(dice, self.die, *self.throws(dice, lying, attacks))

    def throws(self, dice: ArrayLike, lying: Landing, attacks: Attacks) -> tuple[Points, Points]:
        """The aims and velocities that it would like, before the walls have their say."""
        if self.learns:
            return self._best(np.broadcast_to(dice, len(attacks)), lying, attacks)
        return scripted(attacks.grid, centres(attacks.grid)[attacks.pick], self.style == "sweep")

    def _best(self, dice: Ints, lying: Landing, attacks: Attacks) -> tuple[Points, Points]:
        tray = self.thrower.tray
        aim, velocity = np.tile(tray.centre, (len(dice), 1)), np.zeros((len(dice), 2))
        counts = lying.in_tray.sum(axis=1) * (dice > 0)
        if not counts.any():
            return aim, velocity
        stakes, middles = self._stakes(lying, attacks), squares(tray).reshape(-1, 2)
        odds = defence_odds(attacks.grid, _largest(lying).name, self.thrower)
        fullest_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        for rows in np.array_split(fullest_first, -(-len(fullest_first) // _BLOCK)):
            some = _Stakes._make(each[:, rows] for each in stakes)
            choice = _least_harm(odds, some, counts[rows], dice[rows], np.array(_largest(lying).faces), self._adds)
            # The throws were learnt for dice in the middles of squares.
            near = np.linalg.norm(stakes.at[:, rows] - odds.target[choice], axis=2)
            target = np.where(np.arange(len(near))[:, None] < counts[rows], near, np.inf).argmin(axis=0), rows
            aim[rows] += odds.aim[choice] + stakes.at[target] - middles[stakes.square[target]]
            velocity[rows] = odds.velocity[choice]
        return aim, velocity

    def _stakes(self, lying: Landing, attacks: Attacks) -> _Stakes:
        arrays = arrays_of(attacks.grid)
        worth, hazard, bonus = arrays.worths, arrays.roles == HAZARD, arrays.roles == BONUS
        cells = np.where(lying.in_tray, attacks.cells, -1)
        first = (cells[:, :, None] == cells[:, None]).argmax(axis=2)  # the die that holds each cell's figures
        figures: list[Any] = [attacks.cell_damage, attacks.total, attacks.cost, attacks.beats, attacks.fires]
        harm, total, cost, beats, fires = (np.take_along_axis(each, first, axis=1) for each in figures)
        harm = (harm + worth[cells]).clip(0) * ~hazard[cells]
        order = np.lexsort((-attacks.faces, cells, -harm * np.where(beats, 1, 0.01), cells < 0))[
            :, : lying.in_tray.sum(axis=1).max()
        ]
        figures = [cells, harm, total - cost, total, beats, fires, attacks.faces, lying.x, lying.y]
        cells, harm, margin, total, beats, fires, face, x, y = (
            np.take_along_axis(each, order, 1).T for each in figures
        )
        at = np.nan_to_num(np.stack([x, y], axis=-1) - self.thrower.tray.centre)
        last = np.r_[cells[1:] != cells[:-1], np.ones_like(beats[:1])]
        plain = last & ~bonus[cells] & ~hazard[cells]
        rival = plain & ((plain & fires).sum(axis=0) < 2)  # at a minion they all fire

        sides = np.array(_largest(lying).faces)
        lone = last & np.r_[np.ones_like(beats[:1]), last[:-1]]
        can_fire = beats | (margin <= 0)  # else a status bars it
        numbers = (
            harm * can_fire * last,
            margin,
            np.maximum(total, 1),
            face,
            beats,
            ((margin - face + sides.max()) / len(sides)).clip(0, 1),
            ((self._adds.max() + 1 - margin) / len(self._adds)).clip(0, 1),
        )
        places = at, square_of(self.thrower.tray, at), face_class(face, sides), last, rival & can_fire, lone
        return _Stakes._make([*places, *(each.astype(np.float32) for each in numbers)])

    @property
    def _adds(self) -> Ints:
        """What a defence die may add to a cost."""
        return np.array(die_named(self.die).faces if self.rules.defence_adds == "face" else [1])


def _largest(lying: Landing) -> Die:
    """The kind that stands for all of a mixed handful."""
    return max(lying.kind, key=lambda die: len(die.faces))


def _least_harm(odds: DefenceOdds, stakes: _Stakes, counts: Ints, dice: Ints, sides: Ints, adds: Ints) -> Ints:
    """For each attack, the best of the throws at its first dice. Attacks with more dice must come first."""
    row = odds.row[stakes.square]
    targets = (np.where(counts > die, row[min(die, len(row) - 1)], row[0]) for die in range(TARGETS))
    tried = np.hstack([*(odds.knocking[each] for each in targets), odds.joining[row[0]]])
    harm, new, lost, spread = np.zeros((4, *tried.shape), np.float32)  # the last two are of the present cell's total
    unpicked = np.ones(tried.shape, np.float32)  # the chance that no earlier cell fires
    thrown = dice.astype(np.float32)[:, None]
    more = (thrown / HANDFUL) ** 0.8  # the odds of a knock, against those that were learnt
    mean, variance, add, add_squared = map(float, (sides.mean(), sides.var(), adds.mean(), np.mean(adds**2)))
    for die in range(counts[0]):
        some = slice(np.count_nonzero(counts > die))
        own = _Stakes._make(each[die, some, None] for each in stakes)
        places = tried[some] + row[die, some, None] * len(odds.aim)
        gone, tipped, joined = (each.take(places) for each in (odds.gone, odds.tipped, odds.joined))
        scale = more[some] / (1 + gone * (more[some] - 1))
        gone, tipped, guards = gone * scale, tipped * scale, joined * thrown[some]
        new[some] += scale * odds.arrival.take(places + own.face_class * odds.gone.size)

        # The total of several dice, less the defence beside them, is taken to be bell-shaped.
        lost[some] += gone * own.face + tipped * (own.face - mean)
        spread[some] += TOGETHER * gone * (1 - gone) * own.face**2 + tipped * ((own.face - mean) ** 2 + variance)
        lead = own.margin - 0.5 - lost[some] - guards * add
        fires = 0.5 + 0.5 * np.tanh(
            0.85 * lead / np.sqrt(spread[some] + guards * (add_squared - joined * add**2) + 0.1)
        )
        left = fires * (1 - BY_PIPS * fires * lost[some] / own.total)
        # That of a lone die is not.
        alone = ((1 - gone - tipped) * own.if_still + tipped * own.if_tipped) * np.exp(-guards * own.blocks)
        fires, left = np.where(own.lone, alone, fires), np.where(own.lone, alone, left)

        harm[some] += own.harm * left * np.where(own.rival, unpicked[some], 1)
        unpicked[some] *= 1 - fires * own.rival
        lost[some] *= ~own.last
        spread[some] *= ~own.last
    harm += new * (NEW_THREAT + (1 - NEW_THREAT) * unpicked)
    return np.asarray(tried[np.arange(len(tried)), harm.argmin(axis=1)])


def prepare_workers(defenders: Iterable[Defender], workers: int | None) -> None:
    """Learn each new table here, so that no two workers do."""
    if workers != 1:
        for thrower in {each.thrower for each in defenders if each.learns}:
            share_with_workers(thrower)


def scripted(grid: Grid, targets: ArrayLike, sweep: ArrayLike) -> tuple[Points, Points]:
    """The aim and velocity of a drop on each target, or of a sweep at it from the farther end of the sheet."""
    aim = np.array(targets, float)
    velocity = np.zeros_like(aim)
    along = int(grid.sheet[1] >= grid.sheet[0])
    heading = np.where(aim[..., along] >= grid.sheet[along] / 2, 1.0, -1.0) * sweep
    aim[..., along] -= heading * SWEEP_SHORT
    velocity[..., along] = heading * SWEEP_SPEED
    return aim, velocity
