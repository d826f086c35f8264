"""A batch as CSV, with a row for each throw."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from diedrop.dice import Landing
from diedrop.lab.attacks import Played
from diedrop.lab.plan import Plan

_THROW = ("throw", "fumbles", "straddles", "dice")
_ATTACK = ("defence_dice", "last_dice", "pick", "fired", "hit", "undefended_damage", "damage", "self_damage", "riposte")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def header(plan: Plan, varied: Iterable[str]) -> str:
    return _text([[*(f"vary_{key}" for key in varied), *_THROW, *(_ATTACK if plan.combat else ["readings"])]])


def rows(plan: Plan, varied: Iterable[str], first: int, thrown: Landing, played: Played | None) -> str:
    """The rows of one piece, numbered from `first`. Each starts with the `varied` values."""
    columns: list[Sequence[object]] = [[_inert(value)] * len(thrown) for value in varied]
    straddles = plan.grid.straddling(thrown, plan.table.die_size).sum(axis=1)
    columns += [range(first, first + len(thrown)), thrown.out.sum(axis=1).tolist(), straddles.tolist()]
    columns += [_dice(plan, thrown), *(_attacks(plan, played) if played else [_readings(plan, thrown)])]
    return _text(zip(*columns, strict=True))


def _attacks(plan: Plan, played: Played) -> list[Sequence[object]]:
    final, cells = played.final, plan.grid.cells
    guards = len(played.last.kind) - plan.attack
    picks = [*(_inert(cell.name) for cell in cells), ""]
    techniques = np.array([cell.technique.name if cell.technique else "" for cell in cells] + [""], object)
    fired = techniques[np.where(final.fires, final.cells, -1)].tolist()
    figures = final.hit, played.undefended.damage, final.damage, final.self_damage, final.riposte
    return [
        _dice(plan, played.last.columns(slice(guards))),
        _dice(plan, played.last.columns(slice(guards, None)), blanks=False),
        [picks[pick] for pick in final.pick.tolist()],
        [_inert("; ".join(filter(None, names))) for names in fired],
        *(column.astype(int).tolist() for column in figures),
    ]


def _dice(plan: Plan, landing: Landing, blanks: bool = True) -> list[str]:
    """Each throw's dice that lie on a cell, as `diedrop resolve` takes them: `C4:6,C3:1`."""
    names = [cell.name if blanks or cell.technique else "" for cell in plan.grid.cells] + [""]
    return [
        _inert(",".join([f"{names[cell]}:{face}" for cell, face in dice if names[cell]]))
        for dice in _cells_and_faces(plan, landing)
    ]


def _readings(plan: Plan, landing: Landing) -> list[str]:
    entries = [cell.technique for cell in plan.grid.cells] + [None]
    return [
        _inert("; ".join(entry.text_for(face) or entry.name for cell, face in dice if (entry := entries[cell])))
        for dice in _cells_and_faces(plan, landing)
    ]


def _cells_and_faces(plan: Plan, landing: Landing) -> Iterable[Iterable[tuple[int, int]]]:
    return map(zip, plan.grid.cells_of(landing, plan.table.die_size).tolist(), landing.face.tolist())


def _inert(text: str) -> str:
    """Users' text, marked so that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER.fullmatch(text) else text


def _text(table: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()
