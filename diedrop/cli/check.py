"""`diedrop check`: find the faults in files, and the techniques that can never fire."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from diedrop.cli.options import DieKind, Json, TableFile
from diedrop.cli.output import note, say, show_json
from diedrop.cli.remarks import REMARKS
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.dice import Die
    from diedrop.grid import Grid

Names = Annotated[
    list[str],
    Argument(metavar="GRID...", help="Grids, by path or shipped name. Characters, tables and story content too."),
]
Dice = Annotated[int, Option("--dice", metavar="N", help="The most dice that an attack can have.")]


def command(names: Names, dice: Dice = 10, die: DieKind = "d6", table: TableFile = None, json: Json = False) -> None:
    """Check files, and warn of techniques that can never fire."""
    from diedrop.dice import MAX_DICE, die_named
    from diedrop.table import load_table

    if not 1 <= dice <= MAX_DICE:
        raise DiedropError(f"--dice must be from 1 to {MAX_DICE}, not {dice}")
    pool, die_size = (dice, die_named(die)), load_table(table).die_size
    reports: list[dict[str, object]] = []
    for name in names:
        remarks = REMARKS.hold_warnings()
        try:
            summary, advice = _checked(name, pool, die_size)
        except DiedropError as error:
            reports.append({"file": name, "ok": False, "faults": str(error).splitlines(), "warnings": []})
            note(error)
            continue
        warnings = list(dict.fromkeys([*(each.removesuffix(".") for each in remarks), *advice]))
        reports.append({"file": name, "ok": True, "faults": [], "warnings": warnings})
        if not json:
            say(f"{name}: ok ({summary})")
            for warning in warnings:
                say(f"{name}: warning: {warning}", style="yellow")
    if json:
        show_json({"files": reports})
    if not all(report["ok"] for report in reports):
        raise Exit(1)


def _checked(name: str, pool: tuple[int, Die], die_size: float) -> tuple[str, list[str]]:
    """What a file holds, and the warnings about it. Its keys tell which kind of file it is."""
    from diedrop.dice import die_named
    from diedrop.files import keys_of
    from diedrop.grid import find_grid, load_grid
    from diedrop.grid.advice import warnings
    from diedrop.table import load_table

    with suppress(DiedropError):
        name = str(find_grid(name))
    keys = keys_of(name)
    if not keys & {"layout", "regions", "techniques"}:
        from diedrop.games.duel.character import load_character
        from diedrop.games.stories import content_named
        from diedrop.library.shelves import is_table

        if content := content_named(name):
            return content.summary, []
        if keys & {"weapon", "pool", "hp"} or (not keys and not Path(name).exists()):
            character = load_character(name)
            _check_picture(character.weapon, name, "weapon")
            return f"the character {character.name}", warnings(
                character.weapon, character.pool.dice, die_named(character.pool.die), die_size
            )
        if is_table(keys):
            tray = load_table(name).tray_for()
            return f"a table with bounce {tray.bounce:g} and friction {tray.friction:g}", []
    grid = load_grid(name)
    _check_picture(grid, name, "image")
    return _summary(grid), warnings(grid, *pool, die_size)


def _check_picture(grid: Grid, file: str, key: str) -> None:
    from diedrop.files import fault_at
    from diedrop.render.picture import picture_fault

    if cause := picture_fault(grid):
        fix = "; copy it there, or remove the grid's `image` line" if grid.missing_picture else ""
        raise fault_at(file, key, cause + fix)


def _summary(grid: Grid) -> str:
    filled = sum(cell.technique is not None for cell in grid.cells)
    kind = "weapon" if grid.kind == "weapon" else "die-drop table"
    return f"{grid.name}, a {kind} with {filled} of {len(grid.cells)} cells filled"
