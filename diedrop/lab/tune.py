"""The smallest changes to a grid's costs and damage that give a wanted mean damage."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.grid import Grid, Technique
from diedrop.lab.attacks import attacker_throw, piece_sizes, play, score
from diedrop.lab.plan import Plan
from diedrop.lab.simulate import Advance, workers_for
from diedrop.lab.statistics import Estimate
from diedrop.lab.tally import DiceCounts, Tally, techniques_of
from diedrop.workers import ordered

Steps = tuple[int, ...]  # for each tuned technique in turn, the change to its cost and that to its damage

TOLERANCE = 0.03  # of the target
ROUNDS = 6
MOST_TUNED = 8  # techniques: those that the most dice land on
_SEARCHED = 30_000  # throws on which changes are tried, however many confirm them
_BEAM = 6
_SINGLE_STEPS = 30
_PATIENCE = 5  # further steps to try after the last that brought the mean closer
_STRIDES = [2**power for power in range(14)]


class Change(NamedTuple):
    key: str
    name: str
    field: str
    before: int | str
    after: int | str


class _Miss(NamedTuple):
    gap: float  # from the target
    grid: Grid
    landing: Landing


@dataclass(frozen=True)
class Tuning:
    plan: Plan  # with the grid as it was
    grid: Grid
    target: float
    tolerance: float
    before: Tally
    after: Tally  # from throws that played no part in choosing the changes

    @property
    def changes(self) -> list[Change]:
        changes = []
        for key, old in self.plan.grid.techniques.items():
            new = self.grid.techniques[key]
            changes.append(Change(key, old.name, "cost", old.cost, new.cost))
            changes.append(Change(key, old.name, "damage", str(old.damage), str(new.damage)))
        return [change for change in changes if change.before != change.after]

    @property
    def miss(self) -> Estimate:
        return self.after.damage - Estimate(self.target, self.target, self.target)


def tune(
    plan: Plan,
    target: float,
    throws: int,
    seed: int,
    tolerance: float | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    advance: Advance | None = None,
) -> Tuning:
    """Search for changes on one batch, then throw a fresh one with them. If that misses, search again on it.

    A search scores the same landings again, and so overrates a technique that the defender was not yet throwing at.
    Fresh starts could swing between two such for ever, so after two misses it goes on from the nearer of the last two.
    """
    if not 0 < target < np.inf:
        raise DiedropError(f"the target damage must be more than 0, not {target:g}")
    if tolerance is not None and not 0 < tolerance < np.inf:
        raise DiedropError(f"the tolerance must be a number above 0, not {tolerance:g}")
    grid, pieces = plan.grid, len(list(piece_sizes(throws)))
    misses: deque[_Miss] = deque(maxlen=2)
    for attempt in range(ROUNDS):
        tally, landing = _batch(plan.but(grid=grid), throws, seed, attempt * pieces, workers, cluster, advance)
        allowed = tolerance or max(TOLERANCE * target, min(tally.damage.margin, target / 2))
        if not attempt:
            before = tally
        gap = abs(tally.damage.value - target)
        if gap <= allowed:
            return Tuning(plan, grid, target, allowed, before, tally)
        misses.append(_Miss(gap, grid, landing))
        if attempt < 2:
            grid, reached = _Search(plan, landing, target).closest(allowed)
        else:
            nearer = min(misses, key=lambda miss: miss.gap)
            # The fewest steps often end near the tolerance's edge: leave some room for the next batch's luck.
            grid, reached = _Search(plan.but(grid=nearer.grid), nearer.landing, target).closest(0.7 * allowed)
        if abs(reached - target) > allowed + tally.damage.margin and attempt:  # a near miss may be this batch's luck
            raise DiedropError(
                f"no change to {grid.name}'s costs and damage was found that gives {target:g} ± {allowed:.2f};"
                f" the nearest gives {reached:.2f}. Widen --tolerance, or change the layout"
            )
    raise DiedropError(
        f"fresh throws did not confirm {target:g} ± {allowed:.2f} in {ROUNDS} rounds (the last gave {tally.damage});"
        " raise --throws or widen --tolerance"
    )


def _batch(
    plan: Plan, throws: int, seed: int, first: int, workers: int | None, cluster: str | None, advance: Advance | None
) -> tuple[Tally, Landing]:
    """The figures of a batch, and how the first of its attacks ended."""
    jobs = ((plan, seed, first + piece, size) for piece, size in piece_sizes(throws))
    total, landings = None, list[Landing]()
    for tally, landing in ordered(
        _piece, jobs, workers_for(throws * (plan.attack + plan.defence), workers, [plan]), cluster
    ):
        if sum(map(len, landings)) < _SEARCHED:
            landings.append(landing)
        total = total + tally if total else tally
        if advance:
            advance(tally.throws)
    assert total
    widest = max(len(landing.kind) for landing in landings)  # a piece with no pick has no defence dice
    return total, Landing.stacked([landing for landing in landings if len(landing.kind) == widest])


def _piece(job: tuple[Plan, int, int, int]) -> tuple[Tally, Landing]:
    plan, seed, piece, size = job
    played = play(plan, attacker_throw(plan, seed, piece, size), seed, piece)
    return Tally.of(played.final), played.last


class _Search:
    """Tries changes on dice that already lie: one step, then two, and so on."""

    def __init__(self, plan: Plan, landing: Landing, target: float) -> None:
        self.plan, self.landing, self.target = plan, landing, target
        self.defence_dice = len(landing.kind) - plan.attack
        names, technique = techniques_of(plan.grid)
        dice = DiceCounts.of(technique[score(plan, landing, self.defence_dice).cells], len(names)).dice
        landed = dict(zip(names, dice.tolist(), strict=True))
        strikes = [key for key, each in plan.grid.techniques.items() if each.damage and not each.hazard and landed[key]]
        if not strikes:
            raise DiedropError(
                f"no die landed on a technique of {plan.grid.name} that deals damage, so none can be tuned"
            )
        self.keys = sorted(strikes, key=lambda key: -landed[key])[:MOST_TUNED]
        self.mean = cache(self._mean)

    def closest(self, tolerance: float) -> tuple[Grid, float]:
        """The first grid within the tolerance, or else the closest; and its mean damage."""
        best = self._approach()
        beam, waited = [best], 0
        for _ in range(_SINGLE_STEPS):
            if self._gap(best) <= tolerance or waited == _PATIENCE:
                break
            further = {each for steps in beam for each in self._further(steps, 1)}
            beam = sorted(further, key=self._rank)[:_BEAM]
            waited += 1
            if beam and self._gap(beam[0]) < self._gap(best):
                best, waited = beam[0], 0
        return self._grid(best), self.mean(best)

    def _approach(self) -> Steps:
        """Long strides for as long as the target is more than a few single steps away."""
        steps, strides = (0,) * 2 * len(self.keys), _STRIDES
        while True:
            for stride in strides:
                best = min(self._further(steps, stride), key=self._rank, default=steps)
                if self._gap(best) <= self._gap(steps) * 7 / 8:
                    break
            else:
                return steps
            if stride == 1:
                return steps
            steps, strides = best, [each for each in _STRIDES if each >= stride / 2]

    def _further(self, steps: Steps, stride: int) -> Iterator[Steps]:
        """Each legal way to move one number further from where it began."""
        for place, step in enumerate(steps):
            for sign in (1, -1):
                moved = (*steps[:place], step + sign * stride, *steps[place + 1 :])
                if step * sign >= 0 and np.isfinite(self.mean(moved)):
                    yield moved

    def _gap(self, steps: Steps) -> float:
        return abs(self.mean(steps) - self.target)

    def _rank(self, steps: Steps) -> tuple[float, Steps]:
        return self._gap(steps), steps

    def _mean(self, steps: Steps) -> float:
        """Infinite for changes that are not allowed."""
        try:
            grid = self._grid(steps)
        except DiedropError:
            return np.inf
        # Only numbers change, so the plan needs no checking again.
        return float(score(self.plan.model_copy(update={"grid": grid}), self.landing, self.defence_dice).damage.mean())

    def _grid(self, steps: Steps) -> Grid:
        techniques = dict(self.plan.grid.techniques)
        for key, cost, damage in zip(self.keys, steps[::2], steps[1::2], strict=True):
            if cost or damage:
                techniques[key] = _changed(techniques[key], cost, damage)
        return self.plan.grid.but(techniques=techniques)


def _changed(technique: Technique, cost: int, damage: int) -> Technique:
    formula = technique.damage.plus(damage)
    if not formula or formula.negative:
        raise DiedropError(f"{technique.name} would deal no damage")
    return technique.but(cost=technique.cost + cost, damage=formula)
