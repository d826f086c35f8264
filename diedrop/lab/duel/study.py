"""What a bot knows of a weapon: how to throw it, and the harm that it does for each number of dice on either side.

It all comes from throws, so it holds for any grid and table. A smooth surface is fitted through throws of every size,
which takes far fewer of them than measuring each pair of numbers.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from math import ceil
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack import Attacks, AttackSequence, Dice, HouseRules
from diedrop.attack.resolver import Ints
from diedrop.dice import MAX_DICE
from diedrop.games.duel import Setup
from diedrop.lab.attacks import finish
from diedrop.lab.landing_cache import cached, cached_throw
from diedrop.lab.plan import Plan
from diedrop.lab.throwers.attacker import net_damage

Floats = NDArray[np.floating[Any]]

THROWS, HASTY_THROWS = 4_000, 1_200
DEFENDED = 2_400  # of those, at most. A defence is the dearest kind of throw
HALFWAY = 6  # dice
FEW = 4  # a handful of up to this many dice is aimed on its own account: a costly cell is out of its reach
MOST_STUDIED = MAX_DICE // 2  # dice a side, so that both fit the tray; the fitted surface goes on beyond it
AMOUNTS = "all statuses"  # the last status of a plan, for what all of a fighter's add to costs and damage


class HastyPlan(Plan):
    hasty: ClassVar[bool] = True


@dataclass(frozen=True, eq=False)
class Study:
    """One weapon against one kind of defence die. The arrays hold an entry for each attack thrown."""

    plan: Plan  # its `attack` and `defence` are the most dice thrown
    offence: Ints
    defence: Ints  # 0 where none was tried
    sequences: tuple[AttackSequence, AttackSequence]  # before and after the defence. Landings take ten times the room

    @cached_property
    def backfire(self) -> Floats:
        """(2, attacks), as `harm`: what hazards and recoil do. A technique that is stopped has no recoil."""
        return np.stack([each.self_damage for each in self._resolved(0)]).astype(float)

    @cached_property
    def ripostes(self) -> Ints:
        """(2, attacks), as `harm`: the dice with which the defender may strike back."""
        return np.stack([each.riposte_dice.sum(axis=1) for each in self._resolved(0)])

    @cached_property
    def harm(self) -> Floats:
        """(2, attacks), before and after the defence: damage, healing and worth, against no armour."""
        return self.harm_through(0)

    def harm_through(self, armour: int) -> Floats:
        return np.stack([_harm(each) for each in self._resolved(armour)])

    def _resolved(self, armour: int) -> list[Attacks]:
        plan = self.plan
        return [each.resolved(armour=armour, minion=plan.minion, has=plan.condition) for each in self.sequences]

    def expected(self, measure: Floats, offence: ArrayLike, defence: ArrayLike) -> Floats:
        """The mean of a `measure` of `harm`, (2, attacks, ...), for each pair of dice counts."""
        offence, defence = np.broadcast_arrays(offence, defence)
        return self.undefended(measure[0], offence) + self._change(measure, offence, defence)

    def undefended(self, measure: Floats, offence: Ints) -> Floats:
        """The mean of a measure of each attack, (attacks, ...), for each number of dice."""
        fit = np.linalg.pinv(_powers(self.offence, self.plan.attack, 3)) @ measure
        return np.asarray(_powers(offence, self.plan.attack, 3) @ fit)

    @cached_property
    def let_through(self) -> Floats:
        """For each number of defence dice, the mean harm of an attack of any size."""
        sizes = np.meshgrid(np.arange(1, self.plan.attack + 1), np.arange(2 * self.plan.defence + 1))
        return np.asarray(self.harm[0].mean() + self._change(self.harm, *sizes).mean(axis=1))

    def _change(self, measure: Floats, offence: Ints, defence: Ints) -> Floats:
        """What a defence does to a measure. Each attack is compared with itself, which cancels most of the luck."""

        def terms(offence: Ints, defence: Ints) -> Floats:
            attack, guard = _powers(offence, self.plan.attack, 2), _powers(defence, self.plan.defence, 2)
            return (attack[..., None] * guard[..., None, :]).reshape(*offence.shape, -1)

        tried = self.defence > 0
        fit = np.linalg.pinv(terms(self.offence[tried], self.defence[tried])) @ (measure[1] - measure[0])[tried]
        return np.asarray(terms(offence, defence) @ fit)


def _powers(dice: Ints, most: int, degree: int) -> Floats:
    """Powers of a measure that is 0 for no dice, and levels off as they are added. `most` were studied."""
    dice = np.minimum(dice, most if most < HALFWAY else 2 * most)[..., None]
    return np.asarray((dice / (dice + HALFWAY)) ** np.arange(1, degree + 1))


def plan_for(setup: Setup, attacker: int, target: int, kind: type[Plan] = Plan) -> Plan:
    """The largest attack and defence between two fighters."""
    striker, guard = setup.characters[attacker], setup.characters[target]
    return kind.from_data(
        {
            "grid": striker.weapon,
            "table": setup.table,
            "rules": HouseRules(defence_adds=setup.rules.defence_adds, fumble=setup.rules.fumble),
            "wobble": setup.wobble,
            "speed_error": setup.speed_error,
            "attack": min(striker.pool.dice, MOST_STUDIED),
            "die": striker.pool.die,
            "defence": min(guard.pool.dice, MOST_STUDIED),
            "defence_die": guard.pool.die,
            "minion": guard.minion,
        }
    )


def best_attacks(plan: Plan, dice: ArrayLike) -> Floats:
    """(2, ..., 2): the best aim and velocity for handfuls of these sizes, against a usual defence."""
    many = (np.asarray(dice) > FEW) | plan.hasty
    sizes = np.where(many, max(FEW + 1, round(0.7 * plan.attack)), FEW - 1).clip(max=plan.attack)
    aimed, which = np.unique(sizes, return_inverse=True)
    throws = [plan.best_attack(size, ceil(0.35 * plan.defence)) for size in aimed.tolist()]
    return np.array(throws).swapaxes(0, 1).take(which, axis=1)


@lru_cache(maxsize=32)
def study(plan: Plan) -> Study:
    """It is the same every time, so that a seed fixes a bot's play."""
    if AMOUNTS in plan.has:  # they seldom change the best throw by much, so the usual throws are scored again
        statuses = {name: each for name, each in plan.grid.statuses.items() if name != AMOUNTS}
        return replace(study(plan.but(grid=plan.grid.but(statuses=statuses), has=plan.has[:-1])), plan=plan)
    throws = HASTY_THROWS if plan.hasty else THROWS
    offence = 1 + np.arange(throws) % plan.attack
    defence = np.random.default_rng(0).integers(1, plan.defence + 1, throws) * (np.arange(throws) < DEFENDED)
    kept = cached(repr((plan.to_data(), throws)), [], partial(_thrown, plan, offence, defence))
    first, last, guards = map(Dice, kept[::2], kept[1::2])
    before = AttackSequence(plan.grid, plan.rules, defence, first)
    return Study(plan, offence, defence, (before, before._replace(attack=last, defence=guards)))


def _thrown(plan: Plan, offence: Ints, defence: Ints) -> list[Ints]:
    """The cells and faces of the attack dice before the defence and after it, and then of the defence dice."""
    land = partial(cached_throw, tray=plan.tray, throws=len(offence))
    thrown = land(plan.thrower.hand(offence, plan.die, *best_attacks(plan, offence)), piece=0)
    before, after = finish(plan, thrown, defence, partial(land, piece=1)).sequences
    none = Dice(*np.zeros((2, len(offence), 0), int))
    return [each for dice in (before.attack, after.attack, after.defence) for each in dice or none]


def _harm(attacks: Attacks) -> Floats:
    return np.asarray((net_damage(attacks) + attacks.self_damage).clip(0))
