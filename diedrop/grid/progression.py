"""How a grid grows: in combat, by training and from a master. A level adds a die, and leaves the grid alone."""

import shapely

from diedrop.errors import DiedropError
from diedrop.files import shown
from diedrop.grid.catchment import catch_sizes
from diedrop.grid.edits import free_key, paint, put_technique, set_upgrade
from diedrop.grid.model import Cell, Grid
from diedrop.grid.parts import Technique, Upgrade


def neighbours(grid: Grid) -> dict[str, list[Cell]]:
    """The cells that share a side with each cell. A region does so with any cell within a gutter of it."""
    shapes = [cell.shape for cell in grid.cells]
    found: dict[str, list[Cell]] = {cell.name: [] for cell in grid.cells}
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", grid.gutter + 0.01).T.tolist() if shapes else []
    for one, other in sorted(pairs):
        here, there = grid.cells[one], grid.cells[other]
        diagonal = here.place and there.place and here.place[0] != there.place[0] and here.place[1] != there.place[1]
        if one != other and (grid.tiles == "hex" or not diagonal):  # hexes never meet at a corner alone
            found[here.name].append(there)
    return found


def _open_blanks(grid: Grid) -> dict[str, list[Cell]]:
    """The blank cells that a die can land on, each with its filled neighbours."""
    beside = neighbours(grid)
    return {
        cell.name: [other for other in beside[cell.name] if other.technique]
        for cell, size in zip(grid.cells, catch_sizes(grid), strict=True)
        if size and not cell.technique
    }


def combat_options(grid: Grid) -> dict[str, tuple[str, ...]]:
    """Each blank cell that can be filled in combat, with the keys of the techniques that it can take."""
    options = {
        name: tuple(dict.fromkeys(cell.key for cell in filled if cell.key and not grid.techniques[cell.key].hazard))
        for name, filled in _open_blanks(grid).items()
    }
    return {name: keys for name, keys in options.items() if keys}


def training_options(grid: Grid) -> dict[str, tuple[str, ...]]:
    """Each cell that can be trained, with what can improve: "damage", and "cost" while it is above 0."""
    return {
        cell.name: ("damage", "cost") if cell.technique.cost else ("damage",)
        for cell in grid.cells
        if cell.technique and not cell.technique.hazard
    }


def master_options(grid: Grid) -> tuple[str, ...]:
    """The blank cells with no filled neighbour."""
    return tuple(name for name, filled in _open_blanks(grid).items() if not filled)


def learn_in_combat(grid: Grid, cell: str, key: str) -> Grid:
    """A blank cell takes a neighbour's technique, without that neighbour's training."""
    name = grid.cell(cell).name
    if key not in combat_options(grid).get(name, ()):
        rule = "in combat a blank cell takes the technique, hazards aside, of a cell that shares a side with it"
        raise DiedropError(f"{name} cannot take {shown(key)}: {rule}")
    return paint(grid, [name], key)


def train(grid: Grid, cell: str, what: str) -> Grid:
    """One cell gains 1 "damage" or loses 1 "cost"."""
    name = grid.cell(cell).name
    if what not in training_options(grid).get(name, ()):
        rule = "training gives a technique, hazards aside, 1 more damage or 1 less cost, never below 0"
        raise DiedropError(f"{name} cannot train {shown(what)}: {rule}")
    upgrade = grid.upgrades.get(name, Upgrade())
    return set_upgrade(grid, name, upgrade.damage + (what == "damage"), upgrade.cost - (what == "cost"))


def learn_from_master(grid: Grid, cell: str, technique: Technique) -> Grid:
    """A new technique goes in a blank cell that has no filled neighbour."""
    name = grid.cell(cell).name
    if name not in master_options(grid):
        raise DiedropError(f"{name} cannot take a master's technique: it needs a blank cell with no filled neighbour")
    if any(each.technique and each.technique.name.casefold() == technique.name.casefold() for each in grid.cells):
        raise DiedropError(f"{grid.name} already has {technique.name}, and a master teaches a new technique")
    key = next((key for key, each in grid.techniques.items() if each == technique), free_key(grid, technique.name))
    return paint(put_technique(grid, key, technique), [name], key)
