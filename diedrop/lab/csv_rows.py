"""A batch as CSV, with a row for each throw."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from diedrop.dice import Landing
from diedrop.grid import Cell
from diedrop.lab.attacks import PlayedAttacks
from diedrop.lab.plan import Plan

_THROW = ("throw", "fumbles", "straddles", "dice")
_RESULT = ("hit", "undefended_damage", "damage", "self_damage", "riposte", "healed")
_ATTACK = ("defence_dice", "last_dice", "pick", "fired", *_RESULT)
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def header(plan: Plan, varied: Iterable[str]) -> str:
    return _text([[*(f"vary_{key}" for key in varied), *_THROW, *(_ATTACK if plan.combat else ["readings"])]])


def rows(plan: Plan, varied: Iterable[str], first: int, thrown: Landing, played: PlayedAttacks | None) -> str:
    """The rows of one piece, numbered from `first`. Each starts with the `varied` values."""
    columns: list[Sequence[object]] = [[_inert(value)] * len(thrown) for value in varied]
    straddles = plan.grid.straddling(thrown, plan.table.die_size).sum(axis=1)
    columns += [range(first, first + len(thrown)), thrown.out.sum(axis=1).tolist(), straddles.tolist()]
    columns += [_dice(plan, thrown), *(_attacks(plan, played) if played else [_joined(plan, thrown, "; ", _reading)])]
    return _text(zip(*columns, strict=True))


def _attacks(plan: Plan, played: PlayedAttacks) -> list[Sequence[object]]:
    final, cells = played.final, plan.grid.cells
    defence_dice = len(played.last.kind) - plan.attack
    picks = [*(_inert(cell.name) for cell in cells), ""]
    techniques = np.array([_item(cell.technique.name) if cell.technique else "" for cell in cells] + [""], object)
    figures = final.hit, played.undefended.damage, final.damage, final.self_damage, final.riposte, final.healed
    return [
        _dice(plan, played.last.columns(slice(defence_dice))),
        _dice(plan, played.last.columns(slice(defence_dice, None)), blanks=False),
        [picks[pick] for pick in final.pick.tolist()],
        _lines(techniques[np.where(final.fires, final.cells, -1)], "; "),
        *(column.astype(int).tolist() for column in figures),
    ]


def _dice(plan: Plan, landing: Landing, blanks: bool = True) -> list[str]:
    """Each throw's dice that lie on a cell, as `diedrop resolve` takes them: `C4:6,C3:1`."""
    return _joined(plan, landing, ",", lambda cell, face: f"{cell.name}:{face}" if blanks or cell.technique else "")


def _reading(cell: Cell, face: int) -> str:
    return _item(cell.technique.reading("d6", face, Random(0)).text or cell.technique.name) if cell.technique else ""


def _item(text: str) -> str:
    """One of a list that semicolons part, quoted as in CSV if it could not otherwise be told from its neighbours."""
    return '"' + text.replace('"', '""') + '"' if re.search(r'^"|[;\n]', text) else text


def _joined(plan: Plan, landing: Landing, joint: str, words: Callable[[Cell, int], str]) -> list[str]:
    """For each throw, the words for its dice. Each pair of cell and face is put into words only once."""
    cells, faces = plan.grid.cells, int(landing.face.max(initial=0)) + 1
    codes = plan.grid.cells_of(landing, plan.table.die_size).astype(int) * faces + landing.face
    pairs, places = np.unique(codes, return_inverse=True)
    texts = np.array(
        [words(cells[pair // faces], pair % faces) if pair >= 0 else "" for pair in pairs.tolist()], object
    )
    return _lines(texts[places].reshape(codes.shape), joint)


def _lines(texts: NDArray[np.object_], joint: str) -> list[str]:
    return [_inert(joint.join(filter(None, row))) for row in texts.tolist()]


def _inert(text: str) -> str:
    """Users' text, marked so that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER.fullmatch(text) else text


def _text(table: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()
