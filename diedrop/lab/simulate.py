"""Headless batches: one plan, or a sweep of several on the same luck."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from numpy.typing import NDArray

from diedrop.errors import DiedropError
from diedrop.lab.attacks import attacker_throw, pieces, play
from diedrop.lab.csv_rows import die_rows, rows
from diedrop.lab.plan import Plan
from diedrop.lab.results import Simulation
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Moments

_SHARING = 8  # at most this many plans score one landing, so that a long sweep still fills every core


def simulate_all(
    plans: Sequence[Plan],
    throws: int,
    seed: int,
    runner: Runner = HERE,
    csv: tuple[Sequence[Sequence[str]], Callable[[str], object]] | None = None,
    positions: bool = False,
) -> list[Simulation]:
    """A batch for each plan. All start from one seed, so their differences are surer than their figures.

    `csv` is the values that start each plan's rows, and the function that takes the text. With `positions`,
    it has a row for each die.
    """
    if len({plan.combat for plan in plans}) > 1:
        raise DiedropError("a weapon and a die-drop table have no figures in common; simulate them apart")
    groups = [{row: (plans[row], csv[0][row] if csv else None) for row in group} for group in _groups(plans)]
    parts = enumerate(pieces(throws, max(plan.attack for plan in plans)))
    jobs = (_Job(group, seed, piece, part, positions) for piece, part in parts for group in groups)
    dice = throws * sum(plan.attack + plan.defence * plan.defended for plan in plans)
    totals: dict[int, Simulation] = {}
    for by_row in runner.results(_run, jobs, dice):
        for row, piece in by_row.items():
            if row == 0:
                first = piece.scores
            found = replace(piece.simulation, changes=Moments.of(piece.scores - first))
            totals[row] = totals[row] + found if row in totals else found
            if csv:
                csv[1](piece.csv)
            runner.advance(found.throws)
    return [replace(totals[row], plan=plan) for row, plan in enumerate(plans)]


def _groups(plans: Sequence[Plan]) -> Iterator[list[int]]:
    """The rows, gathered so that those with the same first throw make it only once."""
    alike: dict[object, list[int]] = {}
    for row, plan in enumerate(plans):
        alike.setdefault(plan.throw_key, []).append(row)
    for group in alike.values():
        yield from (group[start : start + _SHARING] for start in range(0, len(group), _SHARING))


@dataclass(frozen=True)
class _Job:
    plans: dict[int, tuple[Plan, Sequence[str] | None]]  # by row, each with the start of its CSV rows if wanted
    seed: int
    piece: int
    throws: range
    positions: bool


@dataclass(frozen=True)
class _Piece:
    simulation: Simulation
    scores: NDArray[Any]  # for each throw, the figure on which a sweep's rows are compared
    csv: str


def _run(job: _Job) -> dict[int, _Piece]:
    thrown = attacker_throw(next(iter(job.plans.values()))[0], job.seed, job.piece, len(job.throws))
    by_row = {}
    for row, (plan, varied) in job.plans.items():
        played = play(plan, thrown, job.seed, job.piece) if plan.combat else None
        scores = played.final.damage if played else plan.grid.straddling(thrown, plan.table.die_size).mean(axis=1)
        csv, first, chance = "", job.throws.start + 1, Random(f"{job.seed} {job.piece}")
        if varied is not None and job.positions:
            csv = die_rows(plan, varied, first, thrown, chance)
        elif varied is not None:
            csv = rows(plan, varied, first, thrown, played, chance)
        by_row[row] = _Piece(Simulation.of(plan, job.seed, thrown, played), scores, csv)
    return by_row
