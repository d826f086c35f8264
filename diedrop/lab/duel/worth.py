"""What Hard takes a status to be worth: the damage that would do as much for its chance of winning."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from diedrop.grid import Condition, Grid, Technique
from diedrop.lab.duel.strategy import Side, outlook

MOST_ROUNDS = 5  # of a status that are counted; few fights have more left to run
STEP = 0.5  # hit points. A finer worth would be noise


class Worths(NamedTuple):
    """What each status that a weapon gives does for its wielder, in hit points: below 0 if it does harm."""

    on_target: dict[str, float]
    on_attacker: dict[str, float]

    def of(self, technique: Technique) -> float:
        """As a technique's `worth` is given, which for a hazard is the harm that it does."""
        gains = [self.on_target.get(name, 0) for name in technique.on_target]
        gains += [self.on_attacker.get(name, 0) for name in technique.on_attacker]
        return -sum(gains) if technique.hazard else sum(gains)

    def less(self, target_has: Mapping[str, float], attacker_has: Mapping[str, float]) -> Worths:
        """When the two already have these shares of the statuses' rounds to come. A status does not stack."""
        return Worths(
            {name: worth * (1 - target_has.get(name, 0)) for name, worth in self.on_target.items()},
            {name: worth * (1 - attacker_has.get(name, 0)) for name, worth in self.on_attacker.items()},
        )

    def written_into(self, grid: Grid) -> Grid:
        """The grid with a `worth` for each technique that gives a status and has none."""
        weighed = {key: each.but(worth=self.of(each)) for key, each in _unweighed(grid).items()}
        return grid.but(techniques=grid.techniques | weighed) if weighed else grid


def _unweighed(grid: Grid) -> dict[str, Technique]:
    placed = {cell.key for cell in grid.cells}
    return {
        key: each
        for key, each in grid.techniques.items()
        if key in placed and each.worth is None and (each.status or each.gain)
    }


def weighed(side: Side, worths: Worths) -> Side:
    return side._replace(plan=side.plan.but(grid=worths.written_into(side.plan.grid)))


@lru_cache(maxsize=64)
def worths(own: Side, enemy: Side, rolled_initiative: bool, early: bool | None = None, links: bool = True) -> Worths:
    """While the enemy has over half their hit points, or after, or on the whole. Late on, a status may not run out.

    A status that opens a technique is worth what that technique gives too, so each of those `links` takes another pass.
    """
    known, half = Worths({}, {}), enemy.levels // 2
    levels = {None: range(enemy.levels), True: range(half, enemy.levels), False: range(max(half, 1))}
    for _ in range(sum(bool(each.needs) for each in _unweighed(own.plan.grid).values()) if links else 0):
        known = _one_pass(own, enemy, rolled_initiative, known, levels[None])
    return _one_pass(own, enemy, rolled_initiative, known, levels[early])


def _one_pass(own: Side, enemy: Side, rolled_initiative: bool, known: Worths, levels: range) -> Worths:
    techniques = _unweighed(own.plan.grid).values()
    worth = partial(_worth, weighed(own, known), enemy, rolled_initiative, levels)
    return Worths(
        {name: worth(name, on_target=True) for each in techniques for name in each.on_target},
        {name: worth(name, on_target=False) for each in techniques for name in each.on_attacker},
    )


def _worth(own: Side, enemy: Side, rolled_initiative: bool, levels: range, name: str, on_target: bool) -> float:
    """The chance of winning that the status adds over that which a hit point of damage adds, at the enemy's levels."""
    status = own.plan.grid.all_statuses[name]
    condition, rounds = Condition.of((name, status)), min(status.rounds, MOST_ROUNDS)
    afflicted = (own, enemy.under(condition)) if on_target else (own.under(condition), enemy)
    usual = outlook(own, enemy, rolled_initiative, (own, enemy), rounds).value
    gained = (outlook(own, enemy, rolled_initiative, afflicted, rounds).value - usual)[:, levels].sum()
    per_point = -np.diff(usual, prepend=1)[:, levels].sum() * enemy.levels / enemy.hp
    worth = np.clip(gained / max(per_point, 1e-3), -enemy.hp, enemy.hp)
    return round(float(worth) / STEP) * STEP
