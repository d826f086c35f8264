"""A batch as CSV, with a row for each throw or for each die."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.dice import Landing
from diedrop.lab.attacks import PlayedAttacks
from diedrop.lab.plan import Plan

_THROW = ("throw", "fumbles", "straddles", "dice")
_RESULT = ("hit", "undefended_damage", "damage", "self_damage", "riposte", "healed")
_ATTACK = ("defence_dice", "last_dice", "pick", "fired", *_RESULT)
_DIE = ("throw", "number", "die", "face", "x", "y", "cell", "name")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def header(plan: Plan, varied: Iterable[str], positions: bool = False) -> str:
    columns = [*_THROW, *(_ATTACK if plan.combat else ["readings"])]
    if positions:
        columns = [*_DIE] if plan.combat else [*_DIE, "text"]
    return _text([[*(f"vary_{key}" for key in varied), *columns]])


def rows(
    plan: Plan, varied: Iterable[str], first: int, thrown: Landing, played: PlayedAttacks | None, chance: Random
) -> str:
    """The rows of one piece, numbered from `first`. Each starts with the `varied` values."""
    columns: list[Sequence[object]] = [[_inert(value)] * len(thrown) for value in varied]
    straddles = plan.grid.straddling(thrown, plan.table.die_size).sum(axis=1)
    columns += [range(first, first + len(thrown)), thrown.out.sum(axis=1).tolist(), straddles.tolist()]
    columns.append(_dice(plan, thrown))
    if played:
        columns += _attacks(plan, played)
    else:
        columns.append(_lines(_readings(plan, thrown, chance, lambda name, text: _item(text or name)), "; "))
    return _text(zip(*columns, strict=True))


def die_rows(plan: Plan, varied: Iterable[str], first: int, thrown: Landing, chance: Random) -> str:
    """As `rows`, for each die as it first lay. One that left the tray has no place."""
    throws, dice = thrown.x.shape
    cells = plan.grid.cells_of(thrown, plan.table.die_size)
    places = np.array([*(_inert(cell.name) for cell in plan.grid.cells), ""], object)
    names = np.array([*(_inert(cell.technique.name if cell.technique else "") for cell in plan.grid.cells), ""], object)
    columns: list[ArrayLike] = [_inert(value) for value in varied]
    columns += [np.arange(first, first + throws)[:, None], np.arange(1, dice + 1), plan.kinds, thrown.face]
    columns += [np.where(thrown.out, None, axis.astype(float).round(2)) for axis in (thrown.x, thrown.y)]  # type: ignore[call-overload]
    columns += [places[cells], names[cells]]
    if not plan.combat:
        columns.append(_readings(plan, thrown, chance, lambda _, text: _inert(text)))
    return _text(zip(*(np.broadcast_to(column, (throws, dice)).ravel().tolist() for column in columns), strict=True))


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
    cells, faces = plan.grid.cells, int(landing.face.max(initial=0)) + 1
    codes = plan.grid.cells_of(landing, plan.table.die_size).astype(int) * faces + landing.face
    pairs, places = np.unique(codes, return_inverse=True)  # so that each cell and face is put into words only once
    texts = [
        f"{cells[cell].name}:{face}" if cell >= 0 and (blanks or cells[cell].technique) else ""
        for cell, face in (divmod(pair, faces) for pair in pairs.tolist())
    ]
    return _lines(np.array(texts, object)[places].reshape(codes.shape), ",")


def _readings(plan: Plan, thrown: Landing, chance: Random, words: Callable[[str, str], str]) -> NDArray[np.object_]:
    """For each die, `words` of its entry's name and what it reads there. `chance` throws any further dice."""
    cells, faces = plan.grid.cells_of(thrown, plan.table.die_size).astype(int), int(thrown.face.max(initial=0)) + 1
    found = np.full(cells.shape, "", object)
    for column, die in enumerate(thrown.kind):
        codes = cells[:, column] * faces + thrown.face[:, column]
        for code in np.unique(codes[codes >= 0]).tolist():
            if entry := plan.grid.cells[code // faces].technique:
                throws, face = np.flatnonzero(codes == code), code % faces
                times = 1 if entry.text.is_fixed(die.name, face, entry.roll) else len(throws)
                texts = [entry.reading(die.name, face, chance).text for _ in range(times)]
                found[throws, column] = [words(entry.name, text) for text in texts]
    return found


def _item(text: str) -> str:
    """One of a list that semicolons part, quoted as in CSV if it could not otherwise be told from its neighbours."""
    return '"' + text.replace('"', '""') + '"' if re.search(r'^"|[;\n]', text) else text


def _lines(texts: NDArray[np.object_], joint: str) -> list[str]:
    return [_inert(joint.join(filter(None, row))) for row in texts.tolist()]


def _inert(text: str) -> str:
    """Users' text, marked so that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER.fullmatch(text) else text


def _text(table: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()
