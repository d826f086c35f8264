"""Moving, resizing, mirroring and aligning regions, one or several together. They always stay on the sheet."""

from collections.abc import Sequence
from typing import Literal

from diedrop.grid.geometry import Bounds
from diedrop.grid.model import Grid
from diedrop.grid.parts import Region

Axis = Literal[0, 1]  # x or y
SMALLEST_REGION = 2.0  # mm across, when resized by hand


def bounds_of(grid: Grid, names: Sequence[str]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*(grid.regions[name].outline.bounds for name in names), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def move(grid: Grid, names: Sequence[str], dx: float, dy: float) -> Grid:
    """All stop when one reaches the sheet's edge."""
    left, top, right, bottom = bounds_of(grid, names)
    dx, dy = min(max(dx, -left), grid.sheet[0] - right), min(max(dy, -top), grid.sheet[1] - bottom)
    return _all_mapped(grid, names, dx, dy, 1, 1)


def resize(grid: Grid, names: Sequence[str], box: Bounds) -> Grid:
    """Stretch them over the box between two corners. A circle or ring stays round, in the middle of its share."""
    left, top, right, bottom = bounds_of(grid, names)
    (x, width), (y, height) = _on_sheet(box[0], box[2], grid.sheet[0]), _on_sheet(box[1], box[3], grid.sheet[1])
    across, down = width / (right - left), height / (bottom - top)
    return _all_mapped(grid, names, x - across * left, y - down * top, across, down)


def mirror(grid: Grid, names: Sequence[str], axis: Axis, over_sheet: bool = False) -> Grid:
    """Swap left and right, or top and bottom: where they lie, or over the sheet's middle."""
    span = grid.sheet[axis] if over_sheet else sum(bounds_of(grid, names)[axis::2])
    return _all_mapped(grid, names, 0, span, 1, -1) if axis else _all_mapped(grid, names, span, 0, -1, 1)


def align(grid: Grid, names: Sequence[str], axis: Axis, share: float) -> Grid:
    """Line up their near edges (0), middles (0.5) or far edges (1). One alone lines up with the sheet's margins."""
    start, end = bounds_of(grid, names)[axis::2] if len(names) > 1 else (grid.margin, grid.sheet[axis] - grid.margin)
    for name in names:
        low, high = grid.regions[name].outline.bounds[axis::2]
        by = start - low + share * ((end - start) - (high - low))
        grid = move(grid, [name], 0, by) if axis else move(grid, [name], by, 0)
    return grid


def mapped(region: Region, dx: float, dy: float, across: float, down: float) -> Region:
    """Scaled about the sheet's corner and then shifted, to a hundredth of a millimetre. A negative scale mirrors."""

    def point(x: float, y: float) -> tuple[float, float]:
        return round(dx + across * x, 2), round(dy + down * y, 2)

    def size(width: float, height: float) -> tuple[float, float]:
        return round(width * abs(across), 2), round(height * abs(down), 2)

    if disc := region.circle or region.ring:
        radii = (min(size(radius, radius)) for radius in disc[2:])
        return region.but(**{region.kind: (*point(*disc[:2]), *radii)})
    if region.ellipse:
        return region.but(ellipse=(*point(*region.ellipse[:2]), *size(*region.ellipse[2:])))
    if region.rect:
        x, y, width, height = region.rect
        corner = map(min, point(x, y), point(x + width, y + height))
        return region.but(rect=(*corner, *size(width, height)))
    return region.but(polygon=[point(*corner) for corner in region.polygon or ()])


def _all_mapped(grid: Grid, names: Sequence[str], dx: float, dy: float, across: float, down: float) -> Grid:
    return grid.but(regions=grid.regions | {name: mapped(grid.regions[name], dx, dy, across, down) for name in names})


def _on_sheet(one: float, other: float, side: float) -> tuple[float, float]:
    start = min(max(min(one, other), 0), side - SMALLEST_REGION)
    return start, max(min(max(one, other), side) - start, SMALLEST_REGION)
