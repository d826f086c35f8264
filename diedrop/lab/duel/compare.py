"""Characters side by side: what they deal, who beats whom, and which allocation beats which."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from diedrop.games.duel.setup import distinct
from diedrop.games.duel.splits import scaled
from diedrop.lab.duel.matches import Contender, Match, play_matches
from diedrop.lab.duel.study import plan_for
from diedrop.lab.plan import Plan, unsimulated
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.simulate import simulate_all
from diedrop.lab.statistics import Estimate

EVEN = Estimate(0.5, 0.5, 0.5)  # a fighter against its own double needs no trial
DEFENCE_DICE = (0, 2, 4, 6)
STYLES = ((0, 10, 0), (1, 9, 0), (0, 8, 2), (2, 7, 1), (0, 6, 4), (0, 4, 6))  # allocations, for a pool of ten


@dataclass(frozen=True)
class Figures:
    """A figure for each row and column."""

    rows: list[str]
    columns: list[str]
    figures: list[list[Estimate]]

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "columns": self.columns,
            "values": [[figure.value for figure in row] for row in self.figures],
            "ci95": [[figure.ci95 for figure in row] for row in self.figures],
        }

    def best_mix(self) -> tuple[dict[str, float], float]:
        """For a table of win rates: the mix of rows with the best worst case, and the rate that it makes sure of."""
        from scipy.optimize import linprog  # slow to load

        wins = np.array([[figure.value for figure in row] for row in self.figures])
        rows, columns = wins.shape
        at_least = np.c_[-wins.T, np.ones(columns)]
        solved = linprog([0] * rows + [-1], at_least, np.zeros(columns), [[1] * rows + [0]], [1])
        *shares, sure = solved.x.round(6).tolist()
        return {row: share for row, share in zip(self.rows, shares, strict=True) if share > 0}, sure

    def never_bettered(self) -> list[str]:
        """The rows that no other beats by more than the noise, whatever the column."""
        return [
            name
            for name, row in zip(self.rows, self.figures, strict=True)
            if all((theirs - own).low <= 0 for other in self.figures for own, theirs in zip(row, other, strict=True))
        ]

    @property
    def turned(self) -> Figures:
        """A table of win rates as the other side sees it."""
        return Figures(
            self.columns, self.rows, [list(map(_lost, column)) for column in zip(*self.figures, strict=True)]
        )


@dataclass(frozen=True)
class Comparison:
    names: tuple[str, ...]
    damage: list[Figures]  # for each contender: attack dice down, defence dice across
    wins: Figures
    rivals: tuple[str, str]  # the first two contenders, or the only one and its double
    allocations: Figures

    @property
    def choices(self) -> list[tuple[str, Figures]]:
        """Each rival, with the allocations as they see them."""
        return [(self.rivals[0], self.allocations), (self.rivals[1], self.allocations.turned)][: len(self.names)]

    def as_json(self) -> dict[str, Any]:
        mixes = {
            name: dict(zip(("mix", "wins_at_least"), table.best_mix(), strict=True))
            | {"never_bettered": table.never_bettered()}
            for name, table in self.choices
        }
        return {
            "fighters": self.names,
            "damage": {name: table.as_json() for name, table in zip(self.names, self.damage, strict=True)},
            "wins": self.wins.as_json(),
            "allocations": self.allocations.as_json() | {"fighters": self.rivals, "best": mixes},
        }


class PlannedComparison:
    """A comparison that is planned, so that its size is known before it is run."""

    def __init__(self, mirrors: Sequence[Match]) -> None:
        """Each contender comes as a match against its double. All share a table and rules."""
        contenders, base = [match.a for match in mirrors], mirrors[0]
        self.contenders, self.base = contenders, base
        self.names = distinct([each.called for each in contenders])
        self.attacks = [
            sorted({max(round(_spare(each) * fifths / 5), 1) for fifths in range(1, 6)}) for each in contenders
        ]
        self.pairs = list(combinations(range(len(contenders)), 2))
        first, second = contenders[0], contenders[min(1, len(contenders) - 1)]
        self.splits = _splits(first), _splits(second)
        rows, columns = (range(len(splits)) for splits in self.splits)
        self.cells = list(product(rows, columns) if self.pairs else combinations(rows, 2))
        self.matches = [base.but(a=contenders[a], b=contenders[b]) for a, b in self.pairs] + [
            base.but(a=first.but(allocation=self.splits[0][row]), b=second.but(allocation=self.splits[1][column]))
            for row, column in self.cells
        ]

    @property
    def batches(self) -> int:
        return sum(map(len, self.attacks)) * len(DEFENCE_DICE)

    def damage(self, throws: int, seed: int, runner: Runner = HERE) -> list[Figures]:
        plans = [
            self._plan(each, attack, defence)
            for each, attacks in zip(self.contenders, self.attacks, strict=True)
            for attack, defence in product(attacks, DEFENCE_DICE)
        ]
        found = iter(simulate_all(plans, throws, seed, runner))
        return [
            Figures(
                [f"{attack}{each.pool.die}" for attack in attacks],
                [str(defence) for defence in DEFENCE_DICE],
                [[next(found).tally.damage for _ in DEFENCE_DICE] for _ in attacks],
            )
            for each, attacks in zip(self.contenders, self.attacks, strict=True)
        ]

    def fight(self, damage: list[Figures], games: int, seed: int, runner: Runner = HERE) -> Comparison:
        """The round robin, and allocation against allocation."""
        scores = [record.score for record in play_matches(self.matches, games, seed, runner)]
        wins = _filled(self.names, self.names, dict(zip(self.pairs, scores, strict=False)))
        rows, columns = (["/".join(map(str, split)) for split in splits] for splits in self.splits)
        allocations = _filled(rows, columns, dict(zip(self.cells, scores[len(self.pairs) :], strict=True)))
        rivals = self.names[0], self.names[1] if self.pairs else "its double"
        return Comparison(self.names, damage, wins, rivals, allocations)

    @property
    def assumptions(self) -> list[str]:
        return [
            *(f"{name}: {each.words}." for name, each in zip(self.names, self.contenders, strict=True)),
            "Damage is from the best throw, on a target with no armour who defends with d6 as well as Hard does.",
            "A draw counts as half a win. In the table of allocations, each fighter keeps to one for a whole fight.",
            *unsimulated(each.weapon for each in self.contenders),
            *self.base.conditions,
        ]

    def _plan(self, contender: Contender, attack: int, defence: int) -> Plan:
        largest = plan_for(self.base.but(a=contender, b=contender).setup, 0, 1).but(minion=False)
        return largest.but(attack=attack, defence=defence, defence_die="d6", aim="best")


def _spare(contender: Contender) -> int:
    return contender.pool.dice - contender.armour


def _splits(contender: Contender) -> list[tuple[int, int, int]]:
    return list(dict.fromkeys(scaled(style, _spare(contender)) for style in STYLES))


def _lost(won: Estimate) -> Estimate:
    return Estimate(1 - won.value, 1 - won.high, 1 - won.low)


def _filled(rows: Sequence[str], columns: Sequence[str], played: dict[tuple[int, int], Estimate]) -> Figures:
    """A pairing that was not played is another seen from the other side, or a fighter against its double."""
    known = {(column, row): _lost(score) for (row, column), score in played.items()} | played
    figures = [[known.get((row, column), EVEN) for column in range(len(columns))] for row in range(len(rows))]
    return Figures(list(rows), list(columns), figures)
