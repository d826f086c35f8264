"""The smallest changes to a grid's costs and damage that give a wanted mean damage."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from diedrop.attack import Attacks
from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.grid import Grid
from diedrop.lab.attacks import attacker_throw, pieces, play, score
from diedrop.lab.plan import Plan
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Estimate
from diedrop.lab.step_search import Change, StepSearch, changes_between
from diedrop.lab.tally import DiceCounts, Tally, techniques_of

TOLERANCE = 0.03  # of the target
ROUNDS = 6
_SEARCHED = 30_000  # throws on which changes are tried, however many confirm them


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
        return changes_between(self.plan.grid, self.grid)

    @property
    def miss(self) -> Estimate:
        return self.after.damage - Estimate(self.target, self.target, self.target)


def tune(
    plan: Plan, target: float, throws: int, seed: int, tolerance: float | None = None, runner: Runner = HERE
) -> Tuning:
    """Search for changes on one batch, then throw a fresh one with them. If that misses, search again on it.

    A search scores the same landings again, and so overrates a technique that the defender was not yet throwing at.
    Fresh starts could swing between two such for ever, so after two misses it goes on from the nearer of the last two.
    """
    if not 0 < target < np.inf:
        raise DiedropError(f"the target damage must be more than 0, not {target:g}")
    if tolerance is not None and not 0 < tolerance < np.inf:
        raise DiedropError(f"the tolerance must be a number above 0, not {tolerance:g}")
    grid, count = plan.grid, len(pieces(throws, plan.attack))
    misses: deque[_Miss] = deque(maxlen=2)
    for attempt in range(ROUNDS):
        tally, landing = _batch(plan.but(grid=grid), throws, seed, attempt * count, runner)
        allowed = tolerance or max(TOLERANCE * target, min(tally.damage.margin, target / 2))
        if not attempt:
            before = tally
        gap = abs(tally.damage.value - target)
        if gap <= allowed:
            return Tuning(plan, grid, target, allowed, before, tally)
        misses.append(_Miss(gap, grid, landing))
        if attempt < 2:
            grid, reached = _search(plan, landing, target).closest(allowed)
        else:
            nearer = min(misses, key=lambda miss: miss.gap)
            # The fewest steps often end near the tolerance's edge: leave some room for the next batch's luck.
            grid, reached = _search(plan.but(grid=nearer.grid), nearer.landing, target).closest(0.7 * allowed)
        if abs(reached - target) > allowed + tally.damage.margin and attempt:  # a near miss may be this batch's luck
            raise DiedropError(
                f"no change to {grid.name}'s costs and damage was found that gives {target:g} ± {allowed:.2f};"
                f" the nearest gives {reached:.2f}. Widen --tolerance, or change the layout"
            )
    raise DiedropError(
        f"fresh throws did not confirm {target:g} ± {allowed:.2f} in {ROUNDS} rounds (the last gave {tally.damage});"
        " raise --throws or widen --tolerance"
    )


def _batch(plan: Plan, throws: int, seed: int, first: int, runner: Runner) -> tuple[Tally, Landing]:
    """The figures of a batch, and how the first of its attacks ended."""
    jobs = ((plan, seed, piece, len(part)) for piece, part in enumerate(pieces(throws, plan.attack), first))
    total, landings = None, list[Landing]()
    for tally, landing in runner.results(_piece, jobs, throws * (plan.attack + plan.defence)):
        if sum(map(len, landings)) < _SEARCHED:
            landings.append(landing)
        total = total + tally if total else tally
        runner.advance(tally.throws)
    assert total
    widest = max(len(landing.kind) for landing in landings)  # a piece with no pick has no defence dice
    return total, Landing.stacked([landing for landing in landings if len(landing.kind) == widest])


def _piece(job: tuple[Plan, int, int, int]) -> tuple[Tally, Landing]:
    plan, seed, piece, size = job
    played = play(plan, attacker_throw(plan, seed, piece, size), seed, piece)
    return Tally.of(played.final), played.last


def _search(plan: Plan, landing: Landing, target: float) -> StepSearch:
    """It tries changes on dice that already lie."""
    defence_dice = len(landing.kind) - plan.attack
    landed = dice_on_techniques(score(plan, landing, defence_dice))
    strikes = {key: dice for key, dice in landed.items() if plan.grid.techniques[key].damage}
    if not strikes:
        raise DiedropError(f"no die landed on a technique of {plan.grid.name} that deals damage, so none can be tuned")

    def mean_damage(grid: Grid) -> float:
        # Only numbers change, so the plan needs no checking again.
        return float(score(plan.model_copy(update={"grid": grid}), landing, defence_dice).damage.mean())

    return StepSearch(plan.grid, strikes, mean_damage, target)


def dice_on_techniques(attacks: Attacks) -> Counter[str]:
    """By key, for those that any die is on, hazards aside."""
    names, technique = techniques_of(attacks.grid)
    landed = zip(names, DiceCounts.of(technique[attacks.cells], len(names)).dice.tolist(), strict=True)
    return Counter({key: dice for key, dice in landed if dice and not attacks.grid.techniques[key].hazard})
