"""What pressing and dragging on the sheet does with each tool. Lengths are millimetres."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil, dist

import shapely

from diedrop.app.designer import region_handles
from diedrop.app.designer.editor import Editor
from diedrop.app.designer.region_handles import Handle, Point, Snap
from diedrop.errors import DiedropError
from diedrop.grid import BLANK, Grid, Region, edits
from diedrop.grid.layout import cell_name
from diedrop.grid.parts import MAX_POINTS

Drag = Callable[[Sequence[Point], Snap], object]  # takes the pointer's path since the last call
_CLICKED_SIZE = 15  # half the width of a shape that is made by a click
_BRUSH_STEP = 2.0


def cell_at(grid: Grid, at: Point) -> str:
    """The name of the topmost cell at a point. The layout's cells share out their gutters."""
    return _region_at(grid, at, decoration=False) or _tile_at(grid, at)[0]


def thing_at(grid: Grid, at: Point) -> str:
    """What a click selects: a cell, or a decoration that shows through the blank ones."""
    tile, key = _tile_at(grid, at)
    return _region_at(grid, at, decoration=False) or (key == BLANK and _region_at(grid, at, decoration=True)) or tile


def handle_at(editor: Editor, at: Point, reach: float) -> Handle | None:
    handles = region_handles.handles(editor.region.outline, reach) if editor.region else []
    return min((each for each in handles if dist(each.at, at) <= reach), key=lambda h: dist(h.at, at), default=None)


def paint(editor: Editor, at: Point, erase: bool) -> Drag:
    if not erase and editor.key is None:
        editor.add_technique()
    gesture, last = object(), at

    def drag(path: Sequence[Point], _: Snap | None = None) -> None:
        nonlocal last
        # A quick hand crosses several cells between two reports of the pointer.
        points = [point for start, end in pairwise([last, *path]) for point in _between(start, end)]
        names, last = {cell_at(editor.grid, point) for point in points} - {""}, path[-1]
        editor.change(lambda grid: edits.paint(grid, names, None if erase else editor.key), gesture)

    drag([at])
    return drag


def grab(editor: Editor, at: Point, reach: float) -> Drag | None:
    """Select what is at a point. A region, or a handle of the one selected, then follows the pointer."""
    handle = handle_at(editor, at, reach)
    if not handle:
        editor.select(thing_at(editor.grid, at))
    if not editor.region:
        return None
    gesture, start, name = object(), editor.grid, editor.selected

    def drag(path: Sequence[Point], snap: Snap) -> None:
        by = path[-1][0] - at[0], path[-1][1] - at[1]
        with suppress(DiedropError):  # a polygon that would cross itself stays as it last was
            grid = (
                region_handles.pulled(start, name, handle, by, snap)
                if handle
                else region_handles.moved(start, name, by, snap)
            )
            editor.design.edit(grid, gesture)

    return drag


def remove_corner(editor: Editor, number: int) -> None:
    points = list(editor.region.polygon or ()) if editor.region else []
    if len(points) <= 3:
        raise DiedropError("A polygon needs three corners.")
    del points[number]
    editor.change(lambda grid: edits.reshape_region(grid, editor.selected, points))


def draw_circle(editor: Editor, centre: Point, snap: Snap) -> Drag:
    """Outwards from its centre. A click alone leaves one of a usual size."""
    gesture, name = object(), edits.free_region_name(editor.grid, "Circle")

    def drag(path: Sequence[Point], snap: Snap) -> None:
        _put(editor, name, gesture, circle=region_handles.circle(centre, path[-1], snap))

    drag([(centre[0] + _CLICKED_SIZE, centre[1])], snap)
    return drag


def draw_rect(editor: Editor, corner: Point) -> Drag:
    """From one corner to the opposite one. A click alone leaves a square around that point."""
    gesture, name = object(), edits.free_region_name(editor.grid, "Rectangle")
    (x, y), size = corner, _CLICKED_SIZE

    def stretch(start: Point, end: Point) -> None:
        editor.change(lambda grid: edits.resize_region(grid, name, (*start, *end)), gesture)

    _put(editor, name, gesture, rect=(0, 0, size, size))
    stretch((x - size, y - size), (x + size, y + size))
    return lambda path, snap: stretch(corner, snap(path[-1]))


def add_corner(editor: Editor, at: Point, reach: float, snap: Snap) -> None:
    """A click on the first corner, or again on the last, closes the polygon."""
    corners, point = editor.corners, snap(at)
    if corners and any(dist(at, end) <= reach or point == end for end in (corners[0], corners[-1])):
        if len(corners) >= 3:
            close_polygon(editor)
    elif len(corners) >= MAX_POINTS:
        raise DiedropError(f"A polygon has at most {MAX_POINTS:,} corners.")
    elif corners and not shapely.LineString([*corners, point]).is_simple:
        raise DiedropError("That side would cross another.")
    else:
        corners.append(point)


def close_polygon(editor: Editor) -> None:
    if len(editor.corners) < 3:
        raise DiedropError("A polygon needs three corners.")
    if not shapely.Polygon(editor.corners).is_valid:
        raise DiedropError("The last side would cross another. Add a corner, or take one back with Backspace.")
    _put(editor, edits.free_region_name(editor.grid, "Polygon"), None, polygon=editor.corners)
    editor.use("select")


def _put(editor: Editor, name: str, gesture: object, **shape: object) -> None:
    fields = {"technique": editor.key, **shape}
    editor.change(lambda grid: edits.put_region(grid, name, Region.from_data(fields)), gesture)
    editor.select(name)


def _region_at(grid: Grid, at: Point, decoration: bool) -> str:
    x, y = at
    for name, region in reversed(grid.regions.items()):
        if region.decoration == decoration:
            left, top, right, bottom = region.outline.bounds
            if left <= x <= right and top <= y <= bottom and shapely.intersects_xy(region.shape, x, y):
                return name
    return ""


def _tile_at(grid: Grid, at: Point) -> tuple[str, str]:
    """The name and key of the layout's cell at a point."""
    if grid.layout and (place := grid.geometry.place_at(*at)):
        column, row = place
        return cell_name(column, row), grid.layout[row][column]
    return "", BLANK


def _between(start: Point, end: Point) -> list[Point]:
    steps = min(max(ceil(dist(start, end) / _BRUSH_STEP), 1), 400)
    return [
        (start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)
        for step in range(1, steps + 1)
    ]
