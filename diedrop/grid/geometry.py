"""Where a grid's cells are, apart from what they do. Edits that leave this alone keep every landing's cell."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import cast

import shapely

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
HEX_ROW = math.sqrt(3) / 2  # from one row of hexes to the next, in their widths
_STRAY = 0.015  # mm


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius: float

    @property
    def bounds(self) -> Bounds:
        return self.x - self.radius, self.y - self.radius, self.x + self.radius, self.y + self.radius

    @property
    def area(self) -> float:
        return math.pi * self.radius**2

    @cached_property
    def shape(self) -> shapely.Polygon:
        return cast("shapely.Polygon", shapely.Point(self.x, self.y).buffer(self.radius, quad_segs=32))


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> Bounds:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.box(*self.bounds)


@dataclass(frozen=True)
class Polygon:
    points: tuple[tuple[float, float], ...]

    @cached_property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def area(self) -> float:
        return self.shape.area

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.points)


class Hexagon(Polygon):
    """A regular one, with a point at the top."""

    @classmethod
    def around(cls, x: float, y: float, width: float) -> Hexagon:
        side = width / 2 / HEX_ROW
        corners = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        return cls(tuple((x + across * width / 2, y + down * side / 2) for across, down in corners))


class Ellipse(Polygon):
    """An upright one, as a polygon that strays from it by less than `_STRAY`."""

    @classmethod
    def around(cls, x: float, y: float, across: float, down: float) -> Ellipse:
        """`across` and `down` are its radii."""
        quarter = min(max(math.ceil(math.pi / 4 * math.sqrt(max(across, down) / 2 / _STRAY)), 8), 100)
        angles = (math.pi / 2 * step / quarter for step in range(4 * quarter))
        return cls(tuple((x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles))


@dataclass(frozen=True)
class Ring:
    x: float
    y: float
    inner: float
    outer: float

    @property
    def bounds(self) -> Bounds:
        return Circle(self.x, self.y, self.outer).bounds

    @property
    def area(self) -> float:
        return math.pi * (self.outer**2 - self.inner**2)

    @cached_property
    def shape(self) -> shapely.Polygon:
        edge, hole = (Circle(self.x, self.y, radius).shape.exterior for radius in (self.outer, self.inner))
        return shapely.Polygon(edge, [hole.reverse()])  # the opposite way round, which is how painters tell a hole


Outline = Circle | Rect | Polygon | Ring


@lru_cache(maxsize=4096)
def centre_of(outline: Outline) -> tuple[float, float]:
    """The centroid, or for a shape that does not hold its own, the point deepest inside."""
    point = outline.shape.centroid
    if not outline.shape.contains(point):
        return shapely.maximum_inscribed_circle(outline.shape).coords[0][:2]  # type: ignore[return-value]
    return round(point.x, 9), round(point.y, 9)


@dataclass(frozen=True)
class Geometry:
    """Equal geometries put every point in the same cell, so this serves as a cache key."""

    sheet: tuple[float, float]
    margin: float
    gutter: float
    columns: int
    rows: int
    regions: tuple[Outline, ...]
    touch: bool
    hexes: bool = False  # regular, with a point at the top, and every second row half a tile to the right

    @cached_property
    def tile(self) -> tuple[float, float]:
        """The steps from one of the layout's columns to the next, and from one row to the next."""
        width, height = self.sheet[0] - 2 * self.margin, self.sheet[1] - 2 * self.margin
        if not self.hexes:
            return width / self.columns, height / self.rows
        across = min(width / self._breadth, height / (self.rows + 1 / 3) / HEX_ROW)
        return across, across * HEX_ROW

    @property
    def _breadth(self) -> float:
        """Of a layout of hexes, in tiles."""
        return self.columns + 0.5 if self.rows > 1 else self.columns

    @cached_property
    def corner(self) -> tuple[float, float]:
        """Half a step above and to the left of the first cell's centre. Hexes are centred on the sheet."""
        if not self.hexes:
            return self.margin, self.margin
        across, down = self.tile
        return (self.sheet[0] - across * self._breadth) / 2, (self.sheet[1] - down * self.rows) / 2

    @property
    def layout(self) -> tuple[Rect | Hexagon, ...]:
        """The layout's cells, row by row."""
        return _layout(replace(self, regions=()))

    def cell(self, column: int, row: int) -> Rect | Hexagon:
        (across, down), (left, top), gutter = self.tile, self.corner, self.gutter
        if self.hexes:
            x, y = left + (column + 0.5 + row % 2 / 2) * across, top + (row + 0.5) * down
            return Hexagon.around(x, y, across - gutter)
        return Rect(left + gutter / 2 + column * across, top + gutter / 2 + row * down, across - gutter, down - gutter)

    def place_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The column and row of the tile at a point, its gutter included."""
        across, down = self.tile
        x, y = (x - self.corner[0]) / across, (y - self.corner[1]) / down
        column, row = math.floor(x), math.floor(y)
        if self.hexes:
            near = [(math.floor(x - each % 2 / 2), each) for each in (row - 1, row, row + 1)]
            column, row = min(
                near, key=lambda at: math.hypot((at[0] + 0.5 + at[1] % 2 / 2 - x) * across, (at[1] + 0.5 - y) * down)
            )
        return (column, row) if 0 <= column < self.columns and 0 <= row < self.rows else None


@lru_cache(maxsize=8)
def _layout(geometry: Geometry) -> tuple[Rect | Hexagon, ...]:
    """Shared by every edit that leaves them alone, so that their shapes are made once."""
    return tuple(geometry.cell(column, row) for row in range(geometry.rows) for column in range(geometry.columns))
