"""Faults that lie between a grid's entries: a technique that is not defined, a shape off the sheet."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Protocol

from diedrop.files import Fault, on_disk, shown, suggestion
from diedrop.files.faults import Where
from diedrop.grid.effects import STATUS_USES
from diedrop.grid.formula import MAX_AMOUNT
from diedrop.grid.geometry import tile_size
from diedrop.grid.layout import BLANK, Layout, cell_name, ragged
from diedrop.grid.parts import Region, Status, Technique, Upgrade

PICTURES = (".png", ".jpg", ".jpeg")
_SMALLEST_CELL = 1.0  # mm
_OVERHANG = 0.02  # mm; rounding may leave a shape this far over the edge


class Entries(Protocol):
    kind: str
    sheet: tuple[float, float]
    margin: float
    gutter: float
    tiles: str
    techniques: dict[str, Technique]
    layout: Layout
    regions: dict[str, Region]
    upgrades: dict[str, Upgrade]

    @property
    def all_statuses(self) -> Mapping[str, Status]: ...


def grid_faults(grid: Entries) -> Iterator[Fault]:
    held = {cell_name(column, row): key for row, keys in enumerate(grid.layout) for column, key in enumerate(keys)}
    yield from _technique_faults(grid)
    yield from _layout_faults(grid)
    yield from _region_faults(grid, held)
    held |= {name: region.technique or BLANK for name, region in grid.regions.items() if not region.decoration}
    for name, upgrade in grid.upgrades.items():
        if name not in held:
            filled = [cell for cell, key in held.items() if key != BLANK]
            yield Fault(("upgrades", name), f"there is no cell {shown(name)}; {suggestion(name, filled)}")
        elif held[name] == BLANK:
            yield Fault(("upgrades", name), "this cell is blank; give it a technique, or remove the upgrade")
        elif (base := grid.techniques.get(held[name])) and (
            max(base.cost + upgrade.cost, abs(base.damage.flat + upgrade.damage)) > MAX_AMOUNT
        ):
            yield Fault(("upgrades", name), f"with this upgrade the cost or damage passes the limit of {MAX_AMOUNT:,}")


def _technique_faults(grid: Entries) -> Iterator[Fault]:
    statuses = grid.all_statuses
    for key, technique in grid.techniques.items():
        if key == BLANK or key.split() != [key]:
            yield Fault(("techniques", key), "a technique's key is one word other than a dot; put the rest in `name`")
        for use in STATUS_USES:
            for name in getattr(technique, use.key):
                if name not in statuses:
                    yield Fault(("techniques", key, use.key), _unknown_status(name, statuses))


def _unknown_status(name: str, statuses: Mapping[str, Status]) -> str:
    if name == "none":
        return "unknown status 'none'; for no status, leave this key out"
    parts = re.split(r" ?[,;&+] ?| and ", name)
    if all(part in statuses for part in parts):
        return f"unknown status {shown(name)}; put several in square brackets, as [{', '.join(parts)}]"
    return f"unknown status {shown(name)}; define it under `statuses`, or {suggestion(name, statuses)}"


def _unknown_technique(where: Where, key: str, grid: Entries) -> Fault:
    named = next((known for known, each in grid.techniques.items() if each.name.casefold() == key.casefold()), None)
    if named:
        fix = f"use its key, {shown(named)}"
    elif BLANK in key or key == "…" or all(letter in grid.techniques for letter in key):
        fix = "put spaces between the cells"
    elif not key.strip("-–—_|,·0"):
        fix = "write a dot for a blank cell, and only spaces between cells"
    else:
        fix = "define it under `techniques`" + (f", or {suggestion(key, grid.techniques)}" if grid.techniques else "")
    return Fault(where, f"unknown technique {shown(key)}; {fix}")


def _layout_faults(grid: Entries) -> Iterator[Fault]:
    if not grid.layout:
        return
    yield from ragged(grid.layout)
    for row, keys in enumerate(grid.layout):
        for key in dict.fromkeys(keys):
            if key != BLANK and key not in grid.techniques:
                yield _unknown_technique(("layout", row), key, grid)
    steps = tile_size(grid.sheet, grid.margin, len(grid.layout[0]), len(grid.layout), grid.tiles == "hex")
    tile = steps[0] if grid.tiles == "hex" else min(steps)
    if tile < _SMALLEST_CELL:
        yield Fault(("margin",), f"a margin of {grid.margin:g} mm leaves no room for the cells; make it smaller")
    elif tile - grid.gutter < _SMALLEST_CELL / 2:
        cause = f"a gutter of {grid.gutter:g} mm leaves nothing of tiles {tile:.1f} mm across; make it narrower"
        yield Fault(("gutter",), cause)


def _region_faults(grid: Entries, layout_cells: Mapping[str, str]) -> Iterator[Fault]:
    width, height = grid.sheet
    for name, region in grid.regions.items():
        if not name:
            yield Fault(("regions", name), "a region needs a name")
        if name.upper() in layout_cells:
            yield Fault(("regions", name), "a cell of the layout has this name; rename the region")
        if region.technique and region.technique not in grid.techniques:
            yield _unknown_technique(("regions", name, "technique"), region.technique, grid)
        left, top, right, bottom = region.outline.bounds
        if min(left, top, width - right, height - bottom) < -_OVERHANG:
            span = f"x {left:g} to {right:g}, y {top:g} to {bottom:g}"
            cause = f"the shape ({span}) goes off the sheet of {width:g} by {height:g} mm; move it or make it smaller"
            yield Fault(("regions", name), cause)


def image_fault(image: str, folder: Path | None) -> str:
    """Why a grid may not show this picture, or nothing. Grids get passed around, so it stays in their folder."""
    outside = "the picture must lie in or below the grid's own folder; copy it there and give its name"
    if PureWindowsPath(image).anchor or ".." in PureWindowsPath(image).parts:
        return outside
    if "\n" in image or "\t" in image:
        return "in double quotes, \\n and \\t are not a backslash and a letter; write the path with /"
    if not image.lower().endswith(PICTURES):
        return f"{shown(image)} is not a PNG or JPEG picture; convert it to one"
    if folder is None:
        return ""
    try:
        return "" if on_disk(folder / image).resolve().is_relative_to(folder.resolve()) else outside
    except (OSError, RuntimeError):  # there is no such picture, which is no fault of the grid
        return ""
