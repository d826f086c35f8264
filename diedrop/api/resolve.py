"""Score dice that fell on real paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from diedrop.api.options import Source, plain
from diedrop.arguments import checked_arguments
from diedrop.attack import MAX_ARMOUR, AttackSequence, Dice, HouseRules, Outcome
from diedrop.dice import MAX_DICE, die_named
from diedrop.errors import DiedropError
from diedrop.grid import Grid, load_grid

TypedDice = str | Sequence[str | tuple[str, int]]

TOP_FACE = 20
_DIE = re.compile(r"[\s,;]*(?:out(?=\s*(?:[,;]|$))|([^\s,;:=][^:=]*)[:=]\s*(\d{1,9})(?![^\s,;]))[\s,;]*", re.IGNORECASE)


@dataclass(frozen=True)
class ScoredAttack:
    grid: Grid
    outcome: Outcome

    def __repr__(self) -> str:
        return f"<Attack with {self.grid.name}: {self.damage} damage>"

    @property
    def damage(self) -> int:
        """After armour."""
        return self.outcome.damage

    def as_json(self) -> dict[str, Any]:
        """What `diedrop resolve --json` prints."""
        return plain(_as_json(self.grid, self.outcome))


class ReadDie(NamedTuple):
    cell: str
    face: int
    name: str = ""
    text: str = ""
    roll: str = ""


@dataclass(frozen=True)
class ReadTable:
    grid: Grid
    dice: list[ReadDie]

    def __repr__(self) -> str:
        return f"<Dice on {self.grid.name}: {'; '.join(die.text for die in self.dice)}>"

    def as_json(self) -> dict[str, Any]:
        """What `diedrop resolve --json` prints."""
        return {"dice": [die._asdict() for die in self.dice]}


@checked_arguments
def resolve(
    grid: Source,
    attack: TypedDice,
    defence: TypedDice | None = None,
    *,
    armour: int = 0,
    minion: bool = False,
    pick: str | None = None,
    has: str | Sequence[str] | None = None,
    defence_adds: str = "face",
    fumble: str = "die",
    die: str | None = None,
    seed: int | None = None,
) -> ScoredAttack | ReadTable:
    """Score dice that fell on real paper, as `diedrop resolve` does.

    Args:
        grid: A weapon or a die-drop table, by name or path or as a `Grid`.
        attack: The dice, as "C4:6,C3:1" or `[("C4", 6), ("C3", 1)]`. A fumbled die is "out".
        defence: The defence dice, likewise.
        armour: The target's.
        minion: The target is one, so every cell that beats its cost fires.
        pick: The cell to fire; by default the best.
        has: A status that the attacker has, or a list.
        defence_adds: What a defence die adds to a cost: "face" or "one".
        fumble: What is lost when a die leaves the tray: "die" or "throw".
        die: On a table, the kind of these dice.
        seed: On a table, repeats its further rolls.

    Returns:
        A result with `as_json()`. For a weapon it has `damage` and the whole `outcome`; for a table, `dice`.

    >>> diedrop.resolve("longsword", attack="C4:6,C3:1", armour=1).damage
    15
    """
    sheet = grid if isinstance(grid, Grid) else load_grid(grid)
    attacking, defending = _dice(sheet, attack, "--attack"), _dice(sheet, defence or [], "--defence")
    if (dice := len(attacking.cells) + len(defending.cells)) > MAX_DICE:
        raise DiedropError(f"the tray holds at most {MAX_DICE} dice, not {dice:,}")
    if sheet.kind == "table" and not (defence or armour or minion or pick or has):
        return _read_table(sheet, attacking, die, seed)
    if not 0 <= armour <= MAX_ARMOUR:
        raise DiedropError(f"armour is from 0 to {MAX_ARMOUR} points, not {armour}")
    rules = HouseRules.from_data({"defence_adds": defence_adds, "fumble": fumble})
    sequence = AttackSequence(sheet, rules).attacked(attacking, attacking.cells < 0)
    sequence = sequence.defended(defending, defending.cells < 0)
    cell = None if pick is None else sheet.index(pick)
    condition = sheet.condition([has] if isinstance(has, str) else has or ())
    return ScoredAttack(sheet, sequence.resolved(armour=armour, minion=minion, pick=cell, has=condition).outcome())


def _dice(grid: Grid, typed: TypedDice, option: str) -> Dice:
    """A die that left the tray is on cell -1."""
    parts = (
        [typed]
        if isinstance(typed, str)
        else [each if isinstance(each, str) else "{}:{}".format(*each) for each in typed]
    )
    dice, text, position = [], ",".join(parts).strip(" ,;"), 0
    while position < len(text):
        die = _DIE.match(text, position)
        if not die:
            raise DiedropError(f"{option} takes dice as CELL:FACE, such as C4:6,C3:1, and not '{text[position:][:40]}'")
        name, face = die.groups()
        if name and not 1 <= int(face) <= TOP_FACE:
            raise DiedropError(f"{option}: a die shows from 1 to {TOP_FACE}, not {face}; list each die by itself")
        dice.append((grid.index(name) if name else -1, int(face or 0)))
        position = die.end()
    return Dice(*np.array(dice, int).reshape(-1, 2).T)


def _as_json(grid: Grid, outcome: Outcome) -> dict[str, object]:
    cells = {
        score.name: {
            "technique": score.technique.name,
            "faces": score.faces,
            "cost": score.cost,
            "beats": score.beats,
            "barred": bool(score.barred),
            "fires": score.fires,
            "damage": score.damage if score.beats else 0,
        }
        for score in outcome.scores
    }
    return {
        "damage": outcome.damage,
        "self_damage": outcome.self_damage,
        "healed": outcome.healed,
        "riposte": outcome.riposte,
        "pick": None if outcome.pick is None else grid.cells[outcome.pick].name,
        "blocked": outcome.blocked,
        "statuses": outcome.statuses,
        "self_statuses": outcome.self_statuses,
        "cells": cells,
    }


def _read_table(grid: Grid, dice: Dice, die: str | None, seed: int | None) -> ReadTable:
    entries = [(grid.cells[index], int(face)) for index, face in zip(*dice, strict=True) if index >= 0]
    kinds = set(grid.handful or ("d6",))
    if not die and len(kinds) > 1 and any(cell.technique and cell.technique.text.by_kind for cell, _ in entries):
        raise DiedropError(f"what {grid.name} says depends on the kind of die; give one kind at a time, with --die")
    kind, chance, rows = die_named(die or min(kinds)).name, Random(seed), []
    for cell, face in entries:
        entry = (cell.technique.name, *cell.technique.reading(kind, face, chance)) if cell.technique else ()
        rows.append(ReadDie(cell.name, face, *entry))
    return ReadTable(grid, rows)
