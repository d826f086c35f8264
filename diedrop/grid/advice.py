"""Warnings about a grid that is valid but will not play as its author hopes."""

import math
from collections.abc import Iterator

from diedrop import defaults
from diedrop.dice import DICE, Die
from diedrop.grid.catchment import catch_sizes
from diedrop.grid.effect_advice import effect_warnings
from diedrop.grid.model import Cell, Grid, die_width
from diedrop.grid.row_advice import row_warnings
from diedrop.wording import first_few


def warnings(grid: Grid, dice: int = 10, die: Die = DICE["d6"], die_size: float = defaults.DIE_SIZE) -> list[str]:
    """Above all, the techniques and cells that can never fire with a pool of `dice` such dice."""
    if not any(cell.technique for cell in grid.cells) and not grid.techniques:
        return ["Every cell is blank" if grid.cells else "There are no cells; add a layout or regions"]
    width = die_width(die.shape, die_size)
    hindrances: dict[str, dict[str, str]] = {key: {} for key in grid.techniques}
    for cell, size in zip(grid.cells, catch_sizes(grid, width), strict=True):
        if cell.technique:
            why = _hindrance(grid, cell, dice, die, width) if size else "other regions take every die that lands there"
            hindrances.setdefault(cell.key or cell.name, {})[cell.name] = why
    found = [warning for key, cells in hindrances.items() for warning in _told(grid, key, cells)]
    if grid.kind == "table":
        return [*found, *row_warnings(grid, die.name)]
    if grid.handful:
        found.append("The handful is read only with `kind: table`; a weapon's dice are its character's pool")
    return [*found, *effect_warnings(grid, dice, max(die.faces))]


def _told(grid: Grid, key: str, cells: dict[str, str]) -> Iterator[str]:
    technique = grid.techniques.get(key)
    name, never = technique.name if technique else key, f"can never {'fire' if grid.kind == 'weapon' else 'be read'}"
    if not cells:
        yield f"{name} {never}: it is on no cell"
    for why in dict.fromkeys(filter(None, cells.values())):
        where = [cell for cell in cells if cells[cell] == why]
        yield f"{name} {never}: {why}" if len(where) == len(cells) else f"{name} {never} on {first_few(where)}: {why}"


def _hindrance(grid: Grid, cell: Cell, dice: int, die: Die, width: float) -> str:
    cost, top = cell.technique.cost if cell.technique else 0, max(die.faces)
    cost += sum(min(status.cost, 0) for status in grid.statuses.values())  # at its cheapest
    if grid.kind != "weapon" or cost < top:
        return ""
    if cost >= dice * top:
        return f"its cost is {cost}, and {dice}{die} add up to {dice * top} at most"
    # Oler's bound on how many points a die's width apart fit in a convex shape.
    room = cell.shape.convex_hull.buffer(width / 2 if grid.landing == "touch" else 0)
    most = int(2 / math.sqrt(3) * room.area / width**2 + room.length / (2 * width) + 1)
    return f"its cost is {cost}, and there is room for only {most}{die}" if cost >= most * top else ""
