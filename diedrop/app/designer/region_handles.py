"""Snapping, and the handles by which a region is resized and reshaped. Lengths are millimetres."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import Literal, NamedTuple

from diedrop.grid import Grid, edits
from diedrop.grid.geometry import Circle, Outline, Polygon

Point = tuple[float, float]
FINEST = 0.1  # the step when snapping is off, so that files hold short numbers
_FRAME = [(0, 0), (1, 0), (1, 1), (0, 1), (0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]


@dataclass(frozen=True)
class Snap:
    """Pulls points onto the sheet, and onto a guide within `reach` or else a lattice of `step`."""

    sheet: tuple[float, float]
    step: float = FINEST
    guides: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())
    reach: float = 0

    @classmethod
    def on(cls, grid: Grid, step: float, reach: float) -> Snap:
        """With the sheet's middle and the edges of the layout's cells as guides. A step of 0 is no snapping."""
        if not step:
            return cls(grid.sheet)
        across = [edge for column in range(grid.columns) for edge in grid.geometry.cell(column, 0).bounds[::2]]
        down = [edge for row in range(grid.rows) for edge in grid.geometry.cell(0, row).bounds[1::2]]
        return cls(grid.sheet, step, ((grid.sheet[0] / 2, *across), (grid.sheet[1] / 2, *down)), min(reach, step / 4))

    def __call__(self, point: Point) -> Point:
        return self.along(0, point[0]), self.along(1, point[1])

    def along(self, axis: int, length: float) -> float:
        guide = min(self.guides[axis], key=lambda guide: abs(guide - length), default=None)
        near = guide if guide is not None and abs(guide - length) <= self.reach else None
        snapped = round(length / self.step) * self.step if near is None else near
        return min(max(round(snapped, 2), 0), self.sheet[axis])


class Handle(NamedTuple):
    """A place to pull an outline by: on its frame, on a polygon's corner, or midway along a side to add a corner."""

    kind: Literal["frame", "corner", "side"]
    number: int
    at: Point


def handles(outline: Outline, reach: float) -> list[Handle]:
    """`reach` is how near the pointer must come to one; those that would crowd others are left out."""
    # A polygon's frame stands clear of it, as a corner may lie on the frame's own.
    clear = 2 * reach if isinstance(outline, Polygon) else 0
    left, top, right, bottom = outline.bounds
    width, height = right - left + 2 * clear, bottom - top + 2 * clear
    frame = [
        Handle("frame", number, (left - clear + across * width, top - clear + down * height))
        for number, (across, down) in enumerate(_FRAME)
    ]
    if isinstance(outline, Circle):
        return frame[4:]
    if not isinstance(outline, Polygon):
        return frame if min(width, height) > 4 * reach else frame[:4]
    points = outline.points
    sides = zip(points, points[1:] + points[:1], strict=True)
    corners = [Handle("corner", number, point) for number, point in enumerate(points)]
    middles = [
        Handle("side", number, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
        for number, (a, b) in enumerate(sides)
        if dist(a, b) > 4 * reach
    ]
    return frame[:4] + corners + middles


def circle(centre: Point, edge: Point, snap: Snap) -> tuple[float, float, float]:
    """The circle through `edge`, or the largest around that centre that stays on the sheet."""
    least, step = edits.SMALLEST_REGION, min(snap.step, 1)  # a coarser step would leave few sizes to choose from
    x, y = (min(max(at, least), side - least) for at, side in zip(centre, snap.sheet, strict=True))
    radius = max(round(dist(centre, edge) / step) * step, least)
    return x, y, round(min(radius, x, y, snap.sheet[0] - x, snap.sheet[1] - y), 6)


def moved(grid: Grid, name: str, by: Point, snap: Snap) -> Grid:
    """A circle's centre, a rectangle's corner or a polygon's first point is what snaps."""
    outline = grid.regions[name].outline
    x, y = outline.points[0] if isinstance(outline, Polygon) else (outline.x, outline.y)
    to = snap((x + by[0], y + by[1]))
    return edits.move_region(grid, name, to[0] - x, to[1] - y)


def pulled(grid: Grid, name: str, handle: Handle, by: Point, snap: Snap) -> Grid:
    """The grid once a region's handle has been dragged this far."""
    region, to = grid.regions[name], (handle.at[0] + by[0], handle.at[1] + by[1])
    if region.circle:
        return edits.put_region(grid, name, region.but(circle=circle(region.circle[:2], to, snap)))
    if region.polygon and handle.kind != "frame":
        before, after = region.polygon[: handle.number + (handle.kind == "side")], region.polygon[handle.number + 1 :]
        return edits.reshape_region(grid, name, (*before, snap(to), *after))
    edges = list(region.outline.bounds)
    for axis, share in enumerate(_FRAME[handle.number]):
        if share != 0.5:
            edge = axis + 2 * int(share)
            edges[edge] = snap.along(axis, edges[edge] + by[axis])
    return edits.resize_region(grid, name, (edges[0], edges[1], edges[2], edges[3]))
