"""Where a grid's cells are, apart from what they do. Edits that leave this alone keep every landing's cell."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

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

    @property
    def area(self) -> float:
        return math.pi * self.radius**2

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


Outline = Circle | Rect | Polygon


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

    @property
    def tile(self) -> tuple[float, float]:
        """The width and height of a layout's cell with its gutter."""
        return (self.sheet[0] - 2 * self.margin) / self.columns, (self.sheet[1] - 2 * self.margin) / self.rows

    @property
    def layout(self) -> tuple[Rect, ...]:
        """The layout's cells, row by row."""
        return _rects(self.tile, self.margin, self.gutter, self.columns, self.rows) if self.columns else ()

    def cell(self, column: int, row: int) -> Rect:
        return self.layout[row * self.columns + column]


@lru_cache(maxsize=8)
def _rects(tile: tuple[float, float], margin: float, gutter: float, columns: int, rows: int) -> tuple[Rect, ...]:
    """Shared by every edit that leaves them alone, so that their shapes are made once."""
    (width, height), inset = tile, margin + gutter / 2
    return tuple(
        Rect(inset + column * width, inset + row * height, width - gutter, height - gutter)
        for row in range(rows)
        for column in range(columns)
    )
