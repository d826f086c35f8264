"""Faults that lie between a grid's entries: a technique that is not defined, a shape off the sheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from diedrop.files import Fault, on_disk, shown, suggestion
from diedrop.files.faults import Where
from diedrop.grid.effects import STATUS_USES
from diedrop.grid.formula import MAX_AMOUNT
from diedrop.grid.geometry import Geometry
from diedrop.grid.layout import BLANK, cell_name
from diedrop.grid.parts import Status

if TYPE_CHECKING:
    from diedrop.grid.model import Grid

PICTURES = (".png", ".jpg", ".jpeg")
_SMALLEST_CELL = 1.0  # mm
_OVERHANG = 0.02  # mm; rounding may leave a shape this far over the edge


def grid_faults(grid: Grid) -> Iterator[Fault]:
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


def _technique_faults(grid: Grid) -> Iterator[Fault]:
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


def _unknown_technique(where: Where, key: str, grid: Grid) -> Fault:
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


def _layout_faults(grid: Grid) -> Iterator[Fault]:
    if not grid.layout:
        return
    usual = Counter(map(len, grid.layout)).most_common(1)[0][0]
    for row, keys in enumerate(grid.layout):
        if len(keys) != usual:
            fix = f"the layout is ragged, so give every row {usual}, with spaces between and a dot for a blank"
            yield Fault(("layout", row), f"row {row + 1} has {len(keys)} cells and others have {usual}; {fix}")
        for key in dict.fromkeys(keys):
            if key != BLANK and key not in grid.techniques:
                yield _unknown_technique(("layout", row), key, grid)
    # Not `grid.geometry`, which would stay cached in a copy that is then given other fields.
    bare = Geometry(grid.sheet, grid.margin, grid.gutter, grid.columns, grid.rows, (), False, grid.tiles == "hex")
    tile = bare.tile[0] if bare.hexes else min(bare.tile)
    if tile < _SMALLEST_CELL:
        yield Fault(("margin",), f"a margin of {grid.margin:g} mm leaves no room for the cells; make it smaller")
    elif tile - grid.gutter < _SMALLEST_CELL / 2:
        cause = f"a gutter of {grid.gutter:g} mm leaves nothing of tiles {tile:.1f} mm across; make it narrower"
        yield Fault(("gutter",), cause)


def _region_faults(grid: Grid, layout_cells: Mapping[str, str]) -> Iterator[Fault]:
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
