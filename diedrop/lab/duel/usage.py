"""What each technique did over some fights."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from diedrop.games.duel import Fight, Fighter, Fire
from diedrop.games.duel.scoring import attack_of
from diedrop.grid import Grid
from diedrop.grid.effects import EFFECTS

AMOUNTS = ("damage", *(effect.key for effect in EFFECTS))


@dataclass(frozen=True)
class Usage:
    """Totals for one fighter. Those of two sets of fights add up with `+`."""

    techniques: Counter[tuple[str, str]] = field(default_factory=Counter)  # by key, and "fired" or one of `AMOUNTS`
    ticks: Counter[tuple[str, int]] = field(
        default_factory=Counter
    )  # rounds begun under a status, by its name and `hp`

    def __add__(self, other: Usage) -> Usage:
        return Usage(self.techniques + other.techniques, self.ticks + other.ticks)

    def count(self, fight: Fight, fire: Fire) -> None:
        """Add the cells that fire as this attack ends."""
        for name in fire.result.fired if fire.result else ():
            cell = fight.grid.cells[fight.setup.cells[fight.actor][name]]
            faces = [die.face for die in attack_of(fight).lying if die.cell == name]
            self.techniques[cell.key or "", "fired"] += 1
            for key in AMOUNTS:
                if formula := getattr(cell.technique, key):
                    self.techniques[cell.key or "", key] += formula(sum(faces), len(faces), max(faces))

    def count_ticks(self, fighter: Fighter) -> None:
        """Add a round that begins."""
        self.ticks.update((each.name, each.status.hp) for each in fighter.statuses if each.status.hp)

    def hit_points(self) -> dict[str, int]:
        """What each status gave this fighter in all, or below 0 took."""
        totals = Counter[str]()
        for (name, hp), rounds in sorted(self.ticks.items()):
            totals[name] += hp * rounds
        return dict(totals)

    def as_json(self, grid: Grid, games: int) -> dict[str, dict[str, Any]]:
        return {
            key: {"name": technique.name, "fired": self.techniques[key, "fired"]}
            | {"per_fight": self.techniques[key, "fired"] / games}
            | {amount: self.techniques[key, amount] for amount in AMOUNTS}
            for key, technique in grid.techniques.items()
        }
