"""What a designer can do to a grid. Each edit gives a new, checked grid, or raises a DiedropError that says why not.

Single settings need no edit of their own: `grid.but(gutter=4)`.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import TypeVar

from diedrop.errors import DiedropError
from diedrop.files import scalars, shown, suggestion
from diedrop.grid.arranging import mapped
from diedrop.grid.layout import BLANK, MAX_COLUMNS, MAX_ROWS, cell_name, matching
from diedrop.grid.model import Grid
from diedrop.grid.naming import named_for, named_for_its_shape, shape_word
from diedrop.grid.parts import SHAPES, Region, Technique, Upgrade
from diedrop.wording import numbered

T = TypeVar("T")


def blank_grid(kind: str = "weapon") -> Grid:
    return resize_layout(Grid(kind=kind), 5, 8)


def free_key(grid: Grid, name: str = "") -> str:
    """A key that no technique has: a letter of `name` if one is free."""
    taken = {key.upper() for key in grid.techniques}
    initials = [word[0] for word in name.split()]
    letters = [letter.upper() for letter in (*initials, *name, *ascii_uppercase) if letter.isalpha()]
    spare = (f"T{number}" for number in range(1, len(taken) + 2))
    return next(key for key in (*letters, *spare) if key not in taken)


def put_technique(grid: Grid, key: str, technique: Technique) -> Grid:
    """Add a technique, or replace the one with this key wherever it is used."""
    return grid.but(techniques=grid.techniques | {key: technique})


def rename_technique(grid: Grid, key: str, new_key: str) -> Grid:
    """Change the key that stands for a technique in the layout."""
    key, new_key = _known(key, grid.techniques, "technique"), scalars.text(new_key)
    _check_free(grid.techniques, key, new_key)
    techniques = _renamed(grid.techniques, {key: new_key})
    return grid.but(techniques=techniques, **_repainted(grid, _holding(grid, key), new_key))


def remove_technique(grid: Grid, key: str) -> Grid:
    """Its cells become blank."""
    key = _known(key, grid.techniques, "technique")
    return paint(grid, _holding(grid, key), None).but(techniques=_without(grid.techniques, [key]))


def paint(grid: Grid, cells: Iterable[str], key: str | None) -> Grid:
    """Put a technique, or None for blank, on the named cells. One that changes loses its upgrade."""
    key = None if key is None else _known(key, grid.techniques, "technique")
    changed = {cell.name for cell in map(grid.cell, cells) if cell.key != key}
    if not changed:
        return grid
    return grid.but(upgrades=_without(grid.upgrades, changed), **_repainted(grid, changed, key))


def set_upgrade(grid: Grid, cell: str, damage: int | str = 0, cost: int | str = 0) -> Grid:
    """Set how one cell differs from its technique. With no difference the upgrade goes."""
    name, upgrade = grid.cell(cell).name, Upgrade().but(damage=damage, cost=cost)
    return grid.but(
        upgrades=_without(grid.upgrades, [name]) if upgrade == Upgrade() else grid.upgrades | {name: upgrade}
    )


def resize_layout(grid: Grid, columns: int, rows: int) -> Grid:
    """Cells keep their names, so the change is at the right and bottom. 0 of either removes the layout."""
    if not (0 <= columns <= MAX_COLUMNS and 0 <= rows <= MAX_ROWS):
        raise DiedropError(f"a layout is at most {MAX_COLUMNS} columns by {MAX_ROWS} rows, not {columns} by {rows}")
    held = {cell.place: cell.key for cell in grid.cells}
    layout = [[held.get((column, row)) or BLANK for column in range(columns)] for row in range(rows)]
    kept = {cell_name(column, row) for column in range(columns) for row in range(rows)}
    gone = [cell.name for cell in grid.cells if cell.place and cell.name not in kept]
    return grid.but(layout=layout, upgrades=_without(grid.upgrades, gone))


def set_sheet(grid: Grid, sheet: str | tuple[float, float]) -> Grid:
    """Regions stay where they are if they all fit. If not, they shrink together with the sheet."""
    width, height = Grid().but(sheet=sheet).sheet
    regions = grid.regions
    if any(region.outline.bounds[2] > width or region.outline.bounds[3] > height for region in regions.values()):
        scale = min(width / grid.sheet[0], height / grid.sheet[1])
        left, top = (width - scale * grid.sheet[0]) / 2, (height - scale * grid.sheet[1]) / 2
        regions = {name: mapped(region, left, top, scale, scale) for name, region in regions.items()}
    return grid.but(sheet=(width, height), regions=regions)


def set_picture(grid: Grid, file: Path | None) -> Grid:
    """Lay a picture from anywhere under the cells; saving copies it beside the grid. None removes it.

    A grid's first picture is fitted between the captions.
    """
    if file is None:
        return grid.but(image="", image_fit=None)
    laid = {"image": file.resolve().name, "image_fit": grid.image_fit if grid.image else "fit"}
    return Grid.from_data(dict(grid) | laid, folder=file.resolve().parent)


def add_regions(grid: Grid, regions: Iterable[Region]) -> Grid:
    """On top, each named for its technique, or else for its shape."""
    taken = _names_taken(grid)
    return grid.but(regions=grid.regions | {_claim_name(_stem(grid, region), taken): region for region in regions})


def names_to_match(grid: Grid, before: Grid) -> dict[str, str]:
    """New names for the regions that nobody named, and whose technique or its name is not what it was `before`."""
    stems = {}
    for name, region in grid.regions.items():
        if name in before.regions:
            old, new = _stem(before, before.regions[name]), _stem(grid, region)
            if old != new and (named_for(name, old) or named_for_its_shape(name)):
                stems[name] = new
    taken = _names_taken(grid) - {name.casefold() for name in stems} if stems else set()
    return {name: _claim_name(stem, taken) for name, stem in stems.items()}


def _names_taken(grid: Grid) -> set[str]:
    return {name.casefold() for name in (*grid.regions, *(cell.name for cell in grid.cells))}


def _claim_name(stem: str, taken: set[str]) -> str:
    """The stem itself if it is free, or else the stem and a number."""
    name = next(name for name in numbered(stem, " ") if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _stem(grid: Grid, region: Region) -> str:
    return grid.techniques[region.technique].name if region.technique else shape_word(region)


def put_region(grid: Grid, name: str, region: Region) -> Grid:
    """Add a region on top, or replace the one with this name where it lies."""
    same = name in grid.regions and grid.regions[name].technique == region.technique
    upgrades = grid.upgrades if same or name not in grid.regions else _without(grid.upgrades, [name])
    return grid.but(regions=grid.regions | {name: region}, upgrades=upgrades)


def rename_region(grid: Grid, name: str, new_name: str) -> Grid:
    name, new_name = _known(name, grid.regions, "region"), scalars.text(new_name)
    _check_free(grid.regions, name, new_name)
    return rename_regions(grid, {name: new_name})


def rename_regions(grid: Grid, names: Mapping[str, str]) -> Grid:
    """All at once, to names that no other has."""
    return grid.but(regions=_renamed(grid.regions, names), upgrades=_renamed(grid.upgrades, names))


def remove_region(grid: Grid, *names: str) -> Grid:
    gone = [_known(name, grid.regions, "region") for name in names]
    return grid.but(regions=_without(grid.regions, gone), upgrades=_without(grid.upgrades, gone))


def restack_regions(grid: Grid, names: Sequence[str], steps: int) -> Grid:
    """Raise regions by `steps` places, or lower them if negative, stopping at the top or the bottom."""
    order = list(grid.regions)
    places = sorted(order.index(_known(name, grid.regions, "region")) for name in names)
    steps = min(max(steps, -places[0]), len(order) - 1 - places[-1])
    stacked = [name for place, name in enumerate(order) if place not in places]
    for place in places:
        stacked.insert(place + steps, order[place])
    return grid.but(regions={name: grid.regions[name] for name in stacked})


def reshape_region(grid: Grid, name: str, points: Iterable[tuple[float, float]]) -> Grid:
    """Make a region the polygon through these points, kept on the sheet: so a corner is moved, added or removed."""
    name, (width, height) = _known(name, grid.regions, "region"), grid.sheet
    polygon = [(min(max(round(x, 2), 0), width), min(max(round(y, 2), 0), height)) for x, y in points]
    return put_region(grid, name, grid.regions[name].but(**dict.fromkeys(SHAPES) | {"polygon": polygon}))


def _known(name: str, entries: Mapping[str, object], what: str) -> str:
    if (found := matching(name, entries)) not in entries:
        raise DiedropError(f"there is no {what} {shown(name)}; {suggestion(name, entries)}")
    return found


def _holding(grid: Grid, key: str) -> set[str]:
    return {cell.name for cell in grid.cells if cell.key == key}


def _repainted(grid: Grid, names: set[str], key: str | None) -> dict[str, object]:
    layout = [list(row) for row in grid.layout]
    regions = dict(grid.regions)
    for cell in map(grid.cell, names):
        if cell.place:
            layout[cell.place[1]][cell.place[0]] = key or BLANK
        else:
            regions[cell.name] = regions[cell.name].but(technique=key or "")
    return {"layout": layout, "regions": regions}


def _without(entries: Mapping[str, T], names: Iterable[str]) -> dict[str, T]:
    gone = set(names)
    return {name: entry for name, entry in entries.items() if name not in gone}


def _check_free(entries: Mapping[str, object], name: str, new_name: str) -> None:
    if new_name != name and new_name in entries:
        raise DiedropError(f"{shown(new_name)} is already taken; choose another")


def _renamed(entries: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names.get(key, key): entry for key, entry in entries.items()}
