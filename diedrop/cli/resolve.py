"""`diedrop resolve`: score dice that fell on real paper."""

from __future__ import annotations

import re
from random import Random
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from diedrop.cli.options import Armour, GridName, Has, Json, Minion
from diedrop.cli.output import say, show_json, show_table
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.attack import Outcome
    from diedrop.grid import Grid

TOP_FACE = 20
_DIE = re.compile(r"[\s,;]*(?:out(?=\s*(?:[,;]|$))|([^\s,;:=][^:=]*)[:=]\s*(\d{1,9})(?![^\s,;]))[\s,;]*", re.IGNORECASE)

AttackDice = Annotated[
    list[str],
    Option("--attack", metavar="CELL:FACE,...", help="The attack dice, such as C4:6,C3:1. A fumbled die is `out`."),
]
DefenceDice = Annotated[
    list[str] | None, Option("--defence", "--defense", metavar="CELL:FACE,...", help="The defence dice, likewise.")
]
Pick = Annotated[str | None, Option("--pick", metavar="CELL", help="The cell to fire; by default the best.")]
DefenceAdds = Annotated[
    str, Option("--defence-adds", "--defense-adds", metavar="face|one", help="What a defence die adds to a cost.")
]
Fumble = Annotated[str, Option("--fumble", metavar="die|throw", help="What is lost when a die leaves the tray.")]
TableDie = Annotated[str | None, Option("--die", metavar="KIND", help="On a die-drop table, the kind of these dice.")]
TableSeed = Annotated[int | None, Option("--seed", min=0, metavar="N", help="On a table, repeat its further rolls.")]


class Dice(NamedTuple):
    cells: list[int]  # -1 for a die that left the tray
    faces: list[int]

    @property
    def out(self) -> list[bool]:
        return [cell < 0 for cell in self.cells]


def command(
    grid: GridName,
    attack: AttackDice,
    defence: DefenceDice = None,
    armour: Armour = 0,
    minion: Minion = False,
    pick: Pick = None,
    has: Has = None,
    defence_adds: DefenceAdds = "face",
    fumble: Fumble = "die",
    die: TableDie = None,
    seed: TableSeed = None,
    json: Json = False,
) -> None:
    """Score dice that fell on real paper."""
    from diedrop.attack import MAX_ARMOUR, HouseRules, counting, resolve
    from diedrop.dice import MAX_DICE
    from diedrop.grid import load_grid

    sheet = load_grid(grid)
    attacking, defending = _dice(sheet, attack, "--attack"), _dice(sheet, defence or [], "--defence")
    if len(attacking.cells + defending.cells) > MAX_DICE:
        raise DiedropError(f"the tray holds at most {MAX_DICE} dice, not {len(attacking.cells + defending.cells):,}")
    if sheet.kind == "table" and not (defence or armour or minion or pick or has):
        _read_table(sheet, attacking, die, seed, json)
        return
    if not 0 <= armour <= MAX_ARMOUR:
        raise DiedropError(f"armour is from 0 to {MAX_ARMOUR} points, not {armour}")
    rules = HouseRules.from_data({"defence_adds": defence_adds, "fumble": fumble})
    outcome = resolve(
        sheet,
        counting(attacking.cells, attacking.out, rules),
        attacking.faces,
        counting(defending.cells, defending.out, rules),
        defending.faces,
        armour=armour,
        minion=minion,
        rules=rules,
        pick=None if pick is None else sheet.index(pick),
        has=sheet.condition(has or ()),
    ).outcome()
    if json:
        show_json(_as_json(sheet, outcome))
    else:
        _show(sheet, outcome)


def _dice(grid: Grid, typed: list[str], option: str) -> Dice:
    dice, text, position = Dice([], []), ",".join(typed).strip(" ,;"), 0
    while position < len(text):
        die = _DIE.match(text, position)
        if not die:
            raise DiedropError(f"{option} takes dice as CELL:FACE, such as C4:6,C3:1, and not '{text[position:][:40]}'")
        name, face = die.groups()
        if name and not 1 <= int(face) <= TOP_FACE:
            raise DiedropError(f"{option}: a die shows from 1 to {TOP_FACE}, not {face}; list each die by itself")
        dice.cells.append(grid.index(name) if name else -1)
        dice.faces.append(int(face or 0))
        position = die.end()
    return dice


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


def _show(grid: Grid, outcome: Outcome) -> None:
    from diedrop.attack import takes_words

    rows = []
    for score in outcome.scores:
        role = "hazard" if score.technique.hazard else "bonus action" if score.technique.bonus else "at a minion"
        fires = "" if not score.fires else "yes, the pick" if score.cell == outcome.pick else f"yes, {role}"
        rows.append((score.name, score.technique.name, str(score), fires))
    if rows:
        show_table(grid.name, ("Cell", "Technique", "Dice", "Fires"), rows, left=range(4))
    else:
        say("No attack die counts on a technique.")
    say(f"{takes_words('The defender', outcome.damage, outcome.statuses, outcome.blocked)}.", style="bold")
    for remark in outcome.remarks:
        say(remark)
    if dice := len(outcome.riposte_dice):
        say(f"The defender rolled a cell's exact cost, and may riposte with {dice} {'die' if dice == 1 else 'dice'}.")


def _read_table(grid: Grid, dice: Dice, die: str | None, seed: int | None, json: bool) -> None:
    from diedrop.dice import die_named

    entries = [(grid.cells[index], face) for index, face in zip(*dice, strict=True) if index >= 0]
    kinds = set(grid.handful or ("d6",))
    if not die and len(kinds) > 1 and any(cell.technique and cell.technique.text.by_kind for cell, _ in entries):
        raise DiedropError(f"what {grid.name} says depends on the kind of die; give one kind at a time, with --die")
    kind, chance, rows = die_named(die or min(kinds)).name, Random(seed), []
    for cell, face in entries:
        entry = (cell.technique.name, *cell.technique.reading(kind, face, chance)) if cell.technique else ("", "", "")
        rows.append((cell.name, face, *entry))
    if json:
        show_json({"dice": [dict(zip(("cell", "face", "name", "text", "roll"), row, strict=True)) for row in rows]})
    else:
        told = [(*row, f"{text} ({roll})" if roll else text) for *row, text, roll in rows]
        show_table(grid.name, ("Cell", "Face", "Name", "Text"), told, left=(0, 2, 3))
