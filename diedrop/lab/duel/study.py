"""What a bot knows of a weapon: where to aim it, and the harm that it does for each number of dice on either side.

It all comes from throws, so it holds for any grid and table. A smooth surface is fitted through throws of every size,
which takes far fewer of them than measuring each pair of numbers.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack import DEFENCE_STYLES, Attacks, HouseRules, centres, defence_throw, lift_blanks
from diedrop.attack.resolver import Ints
from diedrop.dice import Landing
from diedrop.games.duel import Setup
from diedrop.grid import Grid
from diedrop.lab.aim import aim_map, net_damage
from diedrop.lab.attacks import score
from diedrop.lab.landing_cache import cached_throw
from diedrop.lab.plan import Plan
from diedrop.physics import Hand

Floats = NDArray[np.floating[Any]]

THROWS = 4_000
DEFENDED = 2_400  # of those. A defence is the dearest kind of throw
HALFWAY = 6  # dice
FEW = 4  # a handful of up to this many dice is aimed on its own account: a costly cell is out of its reach
MOST_STUDIED = 20  # dice a side; a larger handful is taken to do as well as this many


@dataclass(frozen=True, eq=False)
class Study:
    """One weapon against one kind of defence die. The arrays hold an entry for each attack thrown."""

    plan: Plan  # its `attack` and `defence` are the most dice thrown
    offence: Ints
    defence: Ints
    style: Ints  # of the defence, as an index; -1 where none was tried
    thrown: Landing
    met: Ints  # the attacks that were defended
    defended: Landing | None  # how those lay afterwards

    @cached_property
    def harm(self) -> Floats:
        """(2, attacks), before and after the defence: damage, healing and worth, against no armour."""
        return self.harm_through(0)

    @cached_property
    def backfire(self) -> Floats:
        """The harm from hazards and recoil."""
        return score(self.plan, self.thrown).self_damage.astype(float)

    def harm_through(self, armour: int) -> Floats:
        plan = self.plan.model_copy(update={"armour": armour})  # statuses may give more than a plan allows
        harm = np.tile(_harm(score(plan, self.thrown)), (2, 1))
        if self.defended is not None:
            harm[1, self.met] = _harm(score(plan, self.defended, len(self.defended.kind) - len(self.thrown.kind)))
        return harm

    def expected(self, measure: Floats, offence: ArrayLike, defence: ArrayLike) -> Floats:
        """The mean of a `measure` of `harm`, (2, attacks, ...), for each pair of dice counts, in the better style."""
        offence, defence = np.broadcast_arrays(offence, defence)
        changes = np.stack([self._change(measure, style, offence, defence) for style in range(len(DEFENCE_STYLES))])
        styles = self.styles[np.minimum(defence, self.plan.defence)]
        change: Floats = np.take_along_axis(changes, styles[None, ..., None], axis=0)[0]
        return self.undefended(measure[0], offence) + change

    def undefended(self, measure: Floats, offence: Ints) -> Floats:
        """The mean of a measure of each attack, (attacks, ...), for each number of dice."""
        fit = np.linalg.pinv(_powers(self.offence, self.plan.attack, 3)) @ measure
        return np.asarray(_powers(offence, self.plan.attack, 3) @ fit)

    @cached_property
    def styles(self) -> NDArray[np.intp]:
        """For each number of defence dice, the index of the style that stops most."""
        return np.asarray(self._changes.argmin(axis=0))

    @cached_property
    def let_through(self) -> Floats:
        """For each number of defence dice, the mean harm of an attack of any size."""
        return np.asarray(self.harm[0].mean() + self._changes.min(axis=0))

    @cached_property
    def _changes(self) -> Floats:
        sizes = np.meshgrid(np.arange(1, self.plan.attack + 1), np.arange(self.plan.defence + 1))
        return np.stack([self._change(self.harm, style, *sizes).mean(axis=1) for style in range(len(DEFENCE_STYLES))])

    def _change(self, measure: Floats, style: int, offence: Ints, defence: Ints) -> Floats:
        """What a defence does to a measure. Each attack is compared with itself, which cancels most of the luck."""

        def terms(offence: Ints, defence: Ints) -> Floats:
            attack, guard = _powers(offence, self.plan.attack, 2), _powers(defence, self.plan.defence, 2)
            return (attack[..., None] * guard[..., None, :]).reshape(*offence.shape, -1)

        tried = self.style == style
        fit = np.linalg.pinv(terms(self.offence[tried], self.defence[tried])) @ (measure[1] - measure[0])[tried]
        return np.asarray(terms(offence, defence) @ fit)


def _powers(dice: Ints, most: int, degree: int) -> Floats:
    """Powers of a measure that is 0 for no dice, and levels off as they are added."""
    dice = np.minimum(dice, most)[..., None]
    return np.asarray((dice / (dice + HALFWAY)) ** np.arange(1, degree + 1))


def plan_for(setup: Setup, attacker: int, target: int) -> Plan:
    """The largest attack and defence between two fighters."""
    striker, guard = setup.characters[attacker], setup.characters[target]
    return Plan.from_data(
        {
            "grid": striker.weapon,
            "table": setup.table,
            "rules": HouseRules(defence_adds=setup.rules.defence_adds, fumble=setup.rules.fumble),
            "wobble": setup.wobble,
            "attack": min(striker.pool.dice, MOST_STUDIED),
            "die": striker.pool.die,
            "defence": min(guard.pool.dice, MOST_STUDIED),
            "defence_die": guard.pool.die,
            "minion": guard.minion,
        }
    )


def best_aims(plan: Plan, dice: ArrayLike) -> Floats:
    """For handfuls of these sizes, the aim with the most damage plus worth, less the harm from hazards."""
    many = max(FEW + 1, round(0.7 * plan.attack))
    aims = [_best_aim(plan.but(attack=min(size, plan.attack), defence=0, defence_die="d6")) for size in (FEW - 1, many)]
    return np.array(aims, float).take((np.asarray(dice) > FEW).astype(int), axis=0)


@lru_cache(maxsize=64)
def _best_aim(plan: Plan) -> tuple[float, float]:
    return aim_map(plan, net=True).best


@lru_cache(maxsize=32)
def study(plan: Plan) -> Study:
    """It is the same every time, so that a seed fixes a bot's play."""
    grid, tray, height = plan.grid, plan.tray, plan.table.height
    offence = 1 + np.arange(THROWS) % plan.attack
    rng = np.random.default_rng(0)
    defence = rng.integers(1, plan.defence + 1, THROWS)
    style = np.where(np.arange(THROWS) < DEFENDED, rng.integers(len(DEFENCE_STYLES), size=THROWS), -1)
    hand = Hand(offence, plan.die, best_aims(plan, offence), height=height, wobble=plan.wobble)
    landing = cached_throw(hand, tray, THROWS, 0)
    first = score(plan, landing)
    defended = None
    if (met := np.flatnonzero(first.hit & (style >= 0))).size:
        hand = Hand(defence[met], plan.defence_die, *defences(grid, first.pick[met], style[met]), height, plan.wobble)
        lying = lift_blanks(grid, landing.rows(met), tray.die_size, plan.rules)
        defended = cached_throw(hand, tray, len(met), 1, lying)
    return Study(plan, offence, defence, style, landing, met, defended)


def defences(grid: Grid, cells: ArrayLike, styles: ArrayLike) -> tuple[Floats, Floats]:
    """The aim and velocity of a defence at each of these cells, each in its own style."""
    targets = centres(grid)[np.asarray(cells)]
    throws = np.array([defence_throw(grid, targets, style) for style in DEFENCE_STYLES])
    aim, velocity = throws[np.asarray(styles), :, np.arange(len(targets))].swapaxes(0, 1)
    return aim, velocity


def _harm(attacks: Attacks) -> Floats:
    return np.asarray((net_damage(attacks) + attacks.self_damage).clip(0))
