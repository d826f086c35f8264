"""Snapping, and the handles by which regions are resized and reshaped. Lengths are millimetres."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import Literal, NamedTuple

from diedrop.app.kit import Point
from diedrop.grid import Grid, arranging, edits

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
    """A place to pull by: on a frame, a ring's hole, a polygon's corner, or midway along a side to add a corner."""

    kind: Literal["frame", "hole", "corner", "side"]
    number: int
    at: Point


def handles(grid: Grid, names: Sequence[str], reach: float) -> list[Handle]:
    """`reach` is how near the pointer must come to one; those that would crowd others are left out."""
    if not names:
        return []
    region, several = grid.regions[names[0]], len(names) > 1
    # A polygon's frame stands clear of it, as a corner may lie on the frame's own.
    clear = 2 * reach if region.polygon and not several else 0
    left, top, right, bottom = arranging.bounds_of(grid, names)
    width, height = right - left + 2 * clear, bottom - top + 2 * clear
    frame = [
        Handle("frame", number, (left - clear + across * width, top - clear + down * height))
        for number, (across, down) in enumerate(_FRAME)
    ]
    if region.circle and not several:
        return frame[4:]
    if region.ring and not several:
        x, y, inner, _ = region.ring
        return [*frame[4:], Handle("hole", 0, (x + inner * 0.5**0.5, y - inner * 0.5**0.5))]
    if several or not region.polygon:
        return frame if min(width, height) > 4 * reach else frame[:4]
    points = region.polygon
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
    least, step = arranging.SMALLEST_REGION, min(snap.step, 1)  # a coarser step would leave few sizes to choose from
    x, y = (min(max(at, least), side - least) for at, side in zip(centre, snap.sheet, strict=True))
    radius = max(round(dist(centre, edge) / step) * step, least)
    return x, y, round(min(radius, x, y, snap.sheet[0] - x, snap.sheet[1] - y), 6)


def moved(grid: Grid, names: Sequence[str], held: str, by: Point, snap: Snap) -> Grid:
    """What snaps is the `held` region's first point: a round shape's centre, or a corner."""
    region = grid.regions[held]
    x, y = region.polygon[0] if region.polygon else getattr(region, region.kind)[:2]
    to = snap((x + by[0], y + by[1]))
    return arranging.move(grid, names, to[0] - x, to[1] - y)


def pulled(grid: Grid, names: Sequence[str], handle: Handle, by: Point, snap: Snap) -> Grid:
    """The grid once a handle has been dragged this far."""
    name, to = names[0], (handle.at[0] + by[0], handle.at[1] + by[1])
    region = grid.regions[name]
    if region.circle and len(names) == 1:
        return edits.put_region(grid, name, region.but(circle=circle(region.circle[:2], to, snap)))
    if region.ring and len(names) == 1:
        x, y, inner, outer = region.ring
        radius = circle((x, y), to, snap)[2]
        radii = (radius, outer) if handle.kind == "hole" else (inner, radius)
        return edits.put_region(grid, name, region.but(ring=(x, y, *radii)))
    if region.polygon and handle.kind != "frame":
        before, after = region.polygon[: handle.number + (handle.kind == "side")], region.polygon[handle.number + 1 :]
        return edits.reshape_region(grid, name, (*before, snap(to), *after))
    edges = list(arranging.bounds_of(grid, names))
    for axis, share in enumerate(_FRAME[handle.number]):
        if share != 0.5:
            edge = axis + 2 * int(share)
            edges[edge] = snap.along(axis, edges[edge] + by[axis])
    return arranging.resize(grid, names, (edges[0], edges[1], edges[2], edges[3]))
