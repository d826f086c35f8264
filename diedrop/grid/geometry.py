"""Where a grid's cells are, apart from what they do. Edits that leave this alone keep every landing's cell."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import shapely

Bounds = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius: float

    @property
    def bounds(self) -> Bounds:
        return self.x - self.radius, self.y - self.radius, self.x + self.radius, self.y + self.radius

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Point(self.x, self.y).buffer(self.radius, quad_segs=32)


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> Bounds:
        return self.x, self.y, self.x + self.width, self.y + self.height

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
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.points)


Outline = Circle | Rect | Polygon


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

    @property
    def tile(self) -> tuple[float, float]:
        """The width and height of a layout's cell with its gutter."""
        return (self.sheet[0] - 2 * self.margin) / self.columns, (self.sheet[1] - 2 * self.margin) / self.rows

    def cell(self, column: int, row: int) -> Rect:
        (width, height), inset = self.tile, self.margin + self.gutter / 2
        return Rect(inset + column * width, inset + row * height, width - self.gutter, height - self.gutter)
