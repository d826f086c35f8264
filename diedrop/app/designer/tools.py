"""What pressing and dragging on the sheet does with each tool. Lengths are millimetres."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil, dist

import shapely

from diedrop.app.designer import region_handles
from diedrop.app.designer.editor import Editor
from diedrop.app.designer.region_handles import Handle, Snap
from diedrop.app.kit import Point
from diedrop.errors import DiedropError
from diedrop.grid import BLANK, Grid, arranging, edits
from diedrop.grid.layout import cell_name
from diedrop.grid.parts import MAX_POINTS

Drag = Callable[[Sequence[Point], Snap], object]  # takes the pointer's path since the last call
_CLICKED_SIZE = 15  # half the width of a shape that is made by a click
_BRUSH_STEP = 2.0
_HOLE = 0.6  # of a new ring's radius


def cell_at(grid: Grid, at: Point) -> str:
    """The name of the topmost cell at a point. The layout's cells share out their gutters."""
    return _region_at(grid, at, decoration=False) or _tile_at(grid, at)[0]


def thing_at(grid: Grid, at: Point) -> str:
    """What a click selects: plain text, a cell, or a decoration that shows through the blank ones."""
    if text := _region_at(grid, at, decoration=True, words=True):
        return text
    tile, key = _tile_at(grid, at)
    return _region_at(grid, at, decoration=False) or (key == BLANK and _region_at(grid, at, decoration=True)) or tile


def handle_at(editor: Editor, at: Point, reach: float) -> Handle | None:
    handles = region_handles.handles(editor.grid, editor.shapes, reach)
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


def grab(editor: Editor, at: Point, reach: float, adding: bool) -> Drag | None:
    """A handle follows the pointer, or else the shape at a point with all that are selected with it.

    Elsewhere, or when `adding` to the selection, there is nothing to drag.
    """
    handle, held = handle_at(editor, at, reach), thing_at(editor.grid, at)
    if not handle and held not in editor.shapes:
        if adding:
            return None
        editor.select(held)
    if not editor.shapes:
        return None
    gesture, start, names = object(), editor.grid, editor.shapes

    def drag(path: Sequence[Point], snap: Snap) -> None:
        by = path[-1][0] - at[0], path[-1][1] - at[1]
        with suppress(DiedropError):  # a polygon that would cross itself stays as it last was
            grid = (
                region_handles.pulled(start, names, handle, by, snap)
                if handle
                else region_handles.moved(start, names, held, by, snap)
            )
            editor.design.edit(grid, gesture)

    return drag


def box_select(editor: Editor, corner: Point) -> Drag:
    """Add to the selection the shapes that lie wholly in the box from a corner to the pointer."""
    already = editor.shapes

    def drag(path: Sequence[Point], _: Snap) -> None:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, path[-1], strict=True))
        editor.box = left, top, right, bottom
        bounds = {name: region.outline.bounds for name, region in editor.grid.regions.items()}
        inside = [
            name for name, at in bounds.items() if left <= at[0] and top <= at[1] and at[2] <= right and at[3] <= bottom
        ]
        editor.select_shapes([*already, *inside])

    return drag


def click(editor: Editor, at: Point, reach: float, adding: bool) -> None:
    """A press that never became a drag adds or drops one shape, or picks it out of several."""
    name = thing_at(editor.grid, at)
    if adding and name in editor.grid.regions:
        editor.toggle_shape(name)
    elif not adding and not handle_at(editor, at, reach):
        editor.select(name)


def remove_corner(editor: Editor, number: int) -> None:
    points = list(editor.region.polygon or ()) if editor.region else []
    if len(points) <= 3:
        raise DiedropError("A polygon needs three corners.")
    del points[number]
    editor.change(lambda grid: edits.reshape_region(grid, editor.selected, points))


def draw_round(editor: Editor, centre: Point, snap: Snap) -> Drag:
    """A circle, ring or bullseye, outwards from its centre. A click alone leaves one of a usual size."""
    gesture, tool = object(), editor.tool

    def drag(path: Sequence[Point], snap: Snap) -> None:
        x, y, radius = region_handles.circle(centre, path[-1], snap)
        shapes: list[dict[str, object]] = [{"technique": editor.key, "circle": (x, y, radius)}]
        if tool == "ring":
            shapes = [{"technique": editor.key, "ring": (x, y, round(radius * _HOLE, 2), radius)}]
        elif tool == "bullseye":
            shapes = _bullseye(editor, x, y, radius)
        editor.add_shapes(shapes, gesture)

    drag([(centre[0] + _CLICKED_SIZE * {"ring": 2, "bullseye": 4}.get(tool, 1), centre[1])], snap)
    return drag


def _bullseye(editor: Editor, x: float, y: float, radius: float) -> list[dict[str, object]]:
    """The chosen technique in the middle, and round it the two before it in the list, hazards aside, or blanks."""
    keys = [key for key, each in editor.grid.techniques.items() if key == editor.key or not each.hazard]
    outwards = keys[keys.index(editor.key) :: -1] if editor.key else []
    bull, inner, outer = [*outwards, "", "", ""][:3]
    third, two_thirds = round(radius / 3, 2), round(radius * 2 / 3, 2)
    return [
        {"technique": outer, "ring": (x, y, two_thirds, radius)},
        {"technique": inner, "ring": (x, y, third, two_thirds)},
        {"technique": bull, "circle": (x, y, third)},
    ]


def draw_boxed(editor: Editor, corner: Point) -> Drag:
    """A rectangle, ellipse or text, from one corner of its box to the other. A click alone leaves a usual one."""
    gesture, (x, y), size = object(), corner, _CLICKED_SIZE
    shape: dict[str, object] = {"technique": editor.key, "rect": (0, 0, size, size)}
    across, down = size, size
    if editor.tool == "ellipse":
        shape, across = {"technique": editor.key, "ellipse": (size, size, size, size)}, round(1.6 * size)
    elif editor.tool == "text":
        shape, across, down = {"words": "Text", "rect": (0, 0, size, size)}, 2 * size, size // 3

    def stretch(start: Point, end: Point) -> None:
        editor.add_shapes([shape], gesture)
        editor.change(lambda grid: arranging.resize(grid, editor.shapes, (*start, *end)), gesture)

    stretch((x - across, y - down), (x + across, y + down))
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
    editor.add_shapes([{"technique": editor.key, "polygon": editor.corners}])
    editor.use("select")


def _region_at(grid: Grid, at: Point, decoration: bool, words: bool = False) -> str:
    x, y = at
    for name, region in reversed(grid.regions.items()):
        if region.decoration == decoration and bool(region.words) == words:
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
