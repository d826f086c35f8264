"""What a batch found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.lab.attacks import PlayedAttacks
from diedrop.lab.plan import Plan
from diedrop.lab.statistics import Estimate, Moments
from diedrop.lab.tally import Spread, Tally, techniques_of
from diedrop.wording import counted


@dataclass(frozen=True, eq=False)
class Simulation:
    """The figures of a batch. Those of two pieces of one batch add up with `+`."""

    plan: Plan
    seed: int
    spread: Spread
    tallies: tuple[Tally, ...]  # before the defence and after it; none for a die-drop table
    stopped: Moments  # the damage that the defence took off each attack
    defence_fumbles: Moments  # the dice that left the tray, in each defence that was thrown
    changes: Moments = Moments()  # noqa: RUF009 - frozen. In a sweep, each throw less the same one in the first row

    @classmethod
    def of(cls, plan: Plan, seed: int, thrown: Landing, played: PlayedAttacks | None) -> Simulation:
        spread = Spread.of(plan.grid, plan.tray, thrown)
        if played is None:
            return cls(plan, seed, spread, (), Moments(), Moments())
        before = Tally.of(played.undefended)
        after = before if played.final is played.undefended else Tally.of(played.final)
        stopped, defence = Moments.of(played.undefended.damage - played.final.damage), played.defence
        fumbles = Moments.of(defence.out.sum(axis=1)[defence.present.any(axis=1)])
        return cls(plan, seed, spread, (before, after), stopped, fumbles)

    def __add__(self, other: Simulation) -> Simulation:
        tallies = tuple(ours + theirs for ours, theirs in zip(self.tallies, other.tallies, strict=True))
        stopped, fumbles = self.stopped + other.stopped, self.defence_fumbles + other.defence_fumbles
        spread, changes = self.spread + other.spread, self.changes + other.changes
        return Simulation(self.plan, self.seed, spread, tallies, stopped, fumbles, changes)

    def __repr__(self) -> str:
        damage = f", damage {self.damage}" if self.tallies else ""
        return f"<Simulation of {self.plan.grid.name}: {self.throws:,} throws, seed {self.seed}{damage}>"

    @property
    def throws(self) -> int:
        return self.spread.throws

    @property
    def count(self) -> str:
        """How many were thrown, in words."""
        return counted(self.throws, self.plan.unit)

    @property
    def tally(self) -> Tally:
        if not self.tallies:
            raise DiedropError(f"{self.plan.grid.name} is a die-drop table, which has no combat")
        return self.tallies[-1]

    @property
    def damage(self) -> Estimate:
        return self.tally.damage

    @property
    def defence_fumble_rate(self) -> Estimate:
        """Of the defence dice thrown, those that leave the tray."""
        return self.defence_fumbles.share_of(self.plan.defence) if self.defence_fumbles.count else Estimate(0, 0, 0)

    @property
    def change(self) -> Estimate:
        """In a sweep, the mean damage less the first row's; for a die-drop table, the straddle rate less that row's."""
        return self.changes.mean

    def as_json(self) -> dict[str, Any]:
        """What `diedrop simulate --json` prints."""
        grid, spread = self.plan.grid, self.spread
        names, _ = techniques_of(grid)
        cells = {cell.name: {"technique": cell.technique and cell.technique.name} for cell in grid.cells}
        techniques = {key: {"name": name} for key, name in names.items()}
        result: dict[str, Any] = {"grid": grid.name, "kind": grid.kind, "throws": self.throws, "seed": self.seed}
        for places, landed in ((cells, spread.cells), (techniques, spread.techniques)):
            _extend(places, "share", spread.shares(landed))
            _extend(places, "reached", spread.reached(landed))
        if self.tallies:
            _extend(cells, "fire_rate", self.tally.rates(self.tally.cells))
            _extend(techniques, "fire_rate", self.tally.rates(self.tally.techniques))
            result |= self._combat_json()
        result |= spread.fumble_rate.keyed("fumble_rate") | spread.straddle_rate.keyed("straddle_rate")
        result |= {"techniques": techniques, "cells": cells}
        return result | {"settings": self.plan.as_json(), "assumptions": self.plan.assumptions}

    def _combat_json(self) -> dict[str, Any]:
        undefended, tally = self.tallies
        distribution = {str(amount): times / self.throws for amount, times in sorted(tally.damages.items())}
        shape = {"median": tally.percentile(50), "p90": tally.percentile(90), "max": max(tally.damages)}
        return {
            "damage": tally.damage.as_json() | shape | {"distribution": distribution},
            "undefended_damage": undefended.damage.as_json(),
            "stopped_by_defence": self.stopped.mean.as_difference(),
            "self_damage": tally.self_damage.as_json(),
            "healed": tally.healed.as_json(),
            **tally.hit_rate.keyed("hit_rate"),
            **tally.riposte_rate.keyed("riposte_rate"),
            **self.defence_fumble_rate.keyed("defence_fumble_rate"),
        }


def _extend(places: dict[str, dict[str, Any]], key: str, estimates: list[Estimate]) -> None:
    for figures, estimate in zip(places.values(), estimates, strict=True):
        figures |= estimate.keyed(key)
