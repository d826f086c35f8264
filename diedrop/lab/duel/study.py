"""What a bot knows of a weapon: where to aim it, and the harm that it does for each number of dice on either side.

It all comes from throws, so it holds for any grid and table. A smooth surface is fitted through throws of every size,
which takes far fewer of them than measuring each pair of numbers.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack import DEFENCE_STYLES, Attacks, HouseRules, centres, defence_throw, lift_blanks, resolve_landing
from diedrop.games.duel import Setup
from diedrop.lab.aim import aim_map, net_damage
from diedrop.lab.kept import kept_throw
from diedrop.lab.plan import Plan
from diedrop.physics import Hand, throw

Floats = NDArray[np.float64]

THROWS = 4_000
FEW = 4  # a handful of up to this many dice is aimed on its own account: a costly cell is out of its reach
MOST_STUDIED = 20  # dice a side; a larger handful is taken to do as well as this many


@dataclass(frozen=True, eq=False)
class Study:
    """One weapon against one kind of defence die. The arrays hold a column for each throw."""

    plan: Plan  # its `attack` and `defence` are the most dice thrown
    offence: NDArray[np.int64]
    defence: NDArray[np.int64]
    harm: Floats  # to the target: damage before armour, plus worth. Rows: undefended, then each style
    backfire: Floats  # (throws,), to the attacker

    def chances(self, outcomes: Floats, offence: ArrayLike, defence: ArrayLike) -> Floats:
        """The mean of `outcomes`, (rows of `harm`, throws, kinds), for each pair of dice counts, best defended."""
        offence, defence = np.broadcast_arrays(offence, defence)
        terms = self._terms(offence, defence)
        fits = np.stack([terms @ self._fit(outcomes, style) for style in range(len(DEFENCE_STYLES))])
        styles = self.styles[np.minimum(defence, self.plan.defence)]
        return np.take_along_axis(fits, styles[None, ..., None], axis=0)[0]

    @cached_property
    def styles(self) -> NDArray[np.intp]:
        """For each number of defence dice, the index of the style that lets least through."""
        return np.asarray(self._let_through.argmin(axis=0))

    @cached_property
    def let_through(self) -> Floats:
        """For each number of defence dice, the mean harm of an attack of any size."""
        return np.asarray(self._let_through.min(axis=0))

    @cached_property
    def _let_through(self) -> Floats:
        sizes = np.meshgrid(np.arange(1, self.plan.attack + 1), np.arange(self.plan.defence + 1))
        terms = self._terms(*sizes).mean(axis=1)
        return np.stack([terms @ self._fit(self.harm, style) for style in range(len(DEFENCE_STYLES))])

    def _fit(self, outcomes: Floats, style: int) -> Floats:
        terms = np.concatenate([self._terms(self.offence, dice) for dice in (0 * self.defence, self.defence)])
        return np.asarray(np.linalg.pinv(terms) @ np.concatenate([outcomes[0], outcomes[1 + style]]))

    def _terms(self, offence: NDArray[np.int64], defence: NDArray[np.int64]) -> Floats:
        """Powers of two measures that level off as dice are added. All are 0 when there is no attack."""
        offence, defence = np.minimum(offence, self.plan.attack), np.minimum(defence, self.plan.defence)
        attack, guard = offence / (offence + 6), defence / (defence + 5)
        return np.stack([attack**i * guard**j for i in (1, 2, 3) for j in (0, 1, 2)], axis=-1)


def plan_for(setup: Setup, attacker: int, target: int) -> Plan:
    """The largest attack and defence between two fighters."""
    striker, guard = setup.characters[attacker], setup.characters[target]
    return Plan(
        grid=striker.weapon,
        table=setup.table,
        rules=HouseRules(defence_adds=setup.rules.defence_adds, fumble=setup.rules.fumble),
        wobble=setup.wobble,
        attack=min(striker.pool.dice, MOST_STUDIED),
        die=striker.pool.die,
        defence=min(guard.pool.dice, MOST_STUDIED),
        defence_die=guard.pool.die,
        minion=guard.minion,
    )


def best_aims(plan: Plan, dice: ArrayLike) -> Floats:
    """For handfuls of these sizes, the aim with the most damage plus worth, less the harm from hazards."""
    many = max(FEW + 1, round(0.7 * plan.attack))
    aims = [_best_aim(plan.but(attack=min(size, plan.attack), defence=0, defence_die="d6")) for size in (FEW - 1, many)]
    return np.array(aims)[(np.asarray(dice) > FEW).astype(int)]


@lru_cache(maxsize=64)
def _best_aim(plan: Plan) -> tuple[float, float]:
    return aim_map(plan, net=True).best


@lru_cache(maxsize=32)
def study(plan: Plan) -> Study:
    """It is the same every time, so that a seed fixes a bot's play."""
    grid, tray, height = plan.grid, plan.tray, plan.table.height
    offence = 1 + np.arange(THROWS) % plan.attack
    defence = 1 + np.arange(THROWS) // plan.attack % plan.defence
    hand = Hand(offence, plan.die, best_aims(plan, offence), height=height, wobble=plan.wobble)
    landing = kept_throw(hand, tray, THROWS, 0)
    first = resolve_landing(grid, landing, 0, tray.die_size, minion=plan.minion, rules=plan.rules)
    harm = np.tile(_harm(first), (1 + len(DEFENCE_STYLES), 1))
    if (threats := np.flatnonzero(first.hit)).size:
        lying = lift_blanks(grid, landing.rows(threats), tray.die_size, plan.rules)
        for row, style in enumerate(DEFENCE_STYLES, 1):
            aim, velocity = defence_throw(grid, centres(grid)[first.pick[threats]], style)
            hand = Hand(defence[threats], plan.defence_die, aim, velocity, height, plan.wobble)
            after = throw(hand, tray, lying, seed=row)
            scored = resolve_landing(grid, after, len(hand.kind), tray.die_size, minion=plan.minion, rules=plan.rules)
            harm[row, threats] = _harm(scored)
    return Study(plan, offence, defence, harm, first.self_damage.astype(float))


def _harm(attacks: Attacks) -> Floats:
    return np.asarray((net_damage(attacks) + attacks.self_damage).clip(0))
