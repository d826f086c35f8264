"""The fewest steps on a grid's costs and damage that bring some figure to a target."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from diedrop.errors import DiedropError
from diedrop.grid import Grid, Technique

Steps = tuple[int, ...]  # for each tuned technique in turn, the change to its cost and that to its damage

MOST_TUNED = 8  # techniques: those that the most dice land on
_BEAM = 6
_SINGLE_STEPS = 30
_PATIENCE = 5  # further steps to try after the last that brought the figure closer
_STRIDES = [2**power for power in range(14)]


class Change(NamedTuple):
    key: str
    name: str
    field: str
    before: int | str
    after: int | str

    def __str__(self) -> str:
        return f"{self.name}'s {self.field}: {self.before} to {self.after}"


def changes_between(before: Grid, after: Grid) -> list[Change]:
    changes = []
    for key, old in before.techniques.items():
        new = after.techniques[key]
        changes.append(Change(key, old.name, "cost", old.cost, new.cost))
        changes.append(Change(key, old.name, "damage", str(old.damage), str(new.damage)))
    return [change for change in changes if change.before != change.after]


class StepSearch:
    """Tries one step, then two, and so on. `landed` is the number of dice on each technique that may be changed."""

    def __init__(self, grid: Grid, landed: Mapping[str, int], figure: Callable[[Grid], float], target: float) -> None:
        self.grid, self.figure, self.target = grid, figure, target
        self.keys = sorted(filter(landed.get, landed), key=lambda key: -landed[key])[:MOST_TUNED]
        self._reached = cache(self._figure_after)

    def closest(self, tolerance: float) -> tuple[Grid, float]:
        """The first grid within the tolerance, or else the closest; and its figure."""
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
        return self._grid(best), self._reached(best)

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
                if step * sign >= 0 and np.isfinite(self._reached(moved)):
                    yield moved

    def _gap(self, steps: Steps) -> float:
        return abs(self._reached(steps) - self.target)

    def _rank(self, steps: Steps) -> tuple[float, Steps]:
        return self._gap(steps), steps

    def _figure_after(self, steps: Steps) -> float:
        """Infinite for changes that are not allowed."""
        try:
            grid = self._grid(steps)
        except DiedropError:
            return np.inf
        return self.figure(grid)

    def _grid(self, steps: Steps) -> Grid:
        techniques = dict(self.grid.techniques)
        for key, cost, damage in zip(self.keys, steps[::2], steps[1::2], strict=True):
            if cost or damage:
                techniques[key] = _changed(techniques[key], cost, damage)
        return self.grid.but(techniques=techniques)


def _changed(technique: Technique, cost: int, damage: int) -> Technique:
    formula = technique.damage.plus(damage)
    if damage and (not technique.damage or not formula or formula.negative):
        raise DiedropError(f"a step may not change whether {technique.name} deals damage")
    return technique.but(cost=technique.cost + cost, damage=formula)
