"""How far each point of a fine lattice on the sheet is from a shape's edge."""

import math
from threading import Lock
from typing import Any

import numpy as np
import shapely
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from diedrop.grid.geometry import HEX_ROW, Circle, Hexagon, Outline, Polygon, Rect, Ring

PER_MM = 4  # no point is more than 0.18 mm from the lattice
_LONGEST_EDGE = 24.0  # mm; a longer edge is cut up, as a slanted one's box is mostly out of reach
_LARGEST_KEPT = 40_000  # points
_MOST_KEPT, _KEPT_BYTES = 300, 30_000_000

Field = NDArray[np.floating[Any]]


def signed_distance(outline: Outline, limit: float, lattice: tuple[int, ...]) -> tuple[tuple[slice, slice], Field]:
    """The part of the lattice within `limit` of the shape, and its distances: negative inside, true up to `limit`."""
    left, top, right, bottom = outline.bounds
    rows, columns = _span(top - limit, bottom + limit, lattice[0]), _span(left - limit, right + limit, lattice[1])
    x, y = _axes(rows, columns)
    distance: Field
    if isinstance(outline, Circle):
        distance = np.sqrt((x - outline.x) ** 2 + (y - outline.y) ** 2) - outline.radius
    elif isinstance(outline, Ring):
        radius = np.sqrt((x - outline.x) ** 2 + (y - outline.y) ** 2)
        distance = np.maximum(radius - outline.outer, outline.inner - radius)
    elif isinstance(outline, Rect):
        across, down = np.maximum(left - x, x - right), np.maximum(top - y, y - bottom)
        distance = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
        distance += np.maximum(np.minimum(across, 0), np.minimum(down, 0))
    elif isinstance(outline, Hexagon):
        distance = _to_hexagon(np.abs(x - (left + right) / 2), np.abs(y - (top + bottom) / 2), (right - left) / 2)
    else:
        to_polygon = _kept_to_polygon if x.size * y.size <= _LARGEST_KEPT else _to_polygon
        distance = to_polygon(outline, limit, rows, columns)
    return (slice(*rows), slice(*columns)), distance


def _axes(rows: tuple[int, int], columns: tuple[int, int]) -> tuple[Field, Field]:
    return np.arange(*columns, dtype=np.float32) / PER_MM, np.arange(*rows, dtype=np.float32)[:, None] / PER_MM


def _to_hexagon(x: Field, y: Field, apothem: float) -> Field:
    """For points in one quarter, from its centre: the nearest edge is the upright one or the slanting one."""
    slant = x / 2 + y * HEX_ROW
    out = np.maximum(x, slant) - apothem
    along = np.where(x > slant, y, np.abs(x * HEX_ROW - y / 2))
    past = np.maximum(along - apothem / 2 / HEX_ROW, 0)
    return np.where(out > 0, np.sqrt(out**2 + past**2), out)


def _to_polygon(polygon: Polygon, limit: float, rows: tuple[int, int], columns: tuple[int, int]) -> Field:
    x, y = _axes(rows, columns)
    distance = _to_edges(polygon, x, y, limit)
    np.negative(distance, out=distance, where=_inside(polygon, x, y[:, 0]))
    distance.flags.writeable = False
    return distance


def _room_taken(distance: Field) -> int:
    return max(distance.nbytes, _KEPT_BYTES // _MOST_KEPT)


# Dragging one region of hundreds leaves the rest as they were.
_kept_to_polygon = cached(LRUCache(_KEPT_BYTES, _room_taken), lock=Lock())(_to_polygon)


def _span(low: float, high: float, count: int) -> tuple[int, int]:
    return min(max(math.floor(low * PER_MM), 0), count - 1), min(math.ceil(high * PER_MM) + 1, count)


def _to_edges(polygon: Polygon, x: Field, y: Field, limit: float) -> Field:
    corners = shapely.get_coordinates(shapely.segmentize(polygon.shape, _LONGEST_EDGE))
    starts, ends, origin = corners[:-1], corners[1:], (x[0], y[0, 0])
    first = ((np.minimum(starts, ends) - limit - origin) * PER_MM).clip(0).astype(int)
    last = ((np.maximum(starts, ends) + limit - origin) * PER_MM).astype(int) + 2
    squared = np.full((len(y), len(x)), limit**2, np.float32)
    edges = zip(((starts + ends) / 2).tolist(), (ends - starts).tolist(), first.tolist(), last.tolist(), strict=True)
    for (mid_x, mid_y), (run, rise), (left, top), (right, bottom) in edges:
        length = math.hypot(run, rise)
        if not length:
            continue
        dx, dy = x[left:right] - mid_x, y[top:bottom] - mid_y
        along = np.abs(dx * (run / length) + dy * (rise / length))
        aside = dx * (rise / length) - dy * (run / length)
        along -= length / 2
        along *= along.clip(0, np.inf)
        aside *= aside
        along += aside
        near = squared[top:bottom, left:right]
        np.minimum(near, along, out=near)
    return np.sqrt(squared, out=squared)


def _inside(polygon: Polygon, x: Field, y: Field) -> NDArray[Any]:
    """A point is inside when an odd number of edges cross its row to the left of it."""
    x0, y0 = np.array(polygon.points).T
    x1, y1 = np.roll(x0, 1), np.roll(y0, 1)
    row, edge = np.nonzero((y0 <= y[:, None]) != (y1 <= y[:, None]))
    crossing = x0[edge] + (y[row] - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
    places = np.sort(row * len(x) + np.searchsorted(x, crossing))
    runs = np.diff(places, prepend=0, append=len(y) * len(x))
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(len(y), len(x))
