"""Which cell a die is on: the landing rule, worked out once for every quarter millimetre of the sheet."""

import math
from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike, NDArray

from diedrop.errors import DiedropError
from diedrop.grid.distance import PER_MM, signed_distance
from diedrop.grid.geometry import Geometry, Outline

_BLOCK = 65_536  # points at a time, so that the working arrays stay in the processor's cache
_MOST_KEPT, _KEPT_BYTES = 6, 18_000_000  # a lookup takes 2 MB for A4, and up to 17 for the largest sheet
_SLACK = 1e-4  # mm; a die exactly at its reach is within it, whatever the rounding


class Lookup:
    """`cell` and `straddle` are maps of the sheet, rows first. Entry [j, i] is the point ((i-1)/4, (j-1)/4) mm.

    They have a border that is on no cell, where every point off the sheet is sent.
    """

    def __init__(self, geometry: Geometry, reach: float) -> None:
        width, height = (math.floor(side * PER_MM) + 1 for side in geometry.sheet)
        cells = geometry.columns * geometry.rows + len(geometry.regions)
        self.cell = np.full((height + 2, width + 2), -1, np.int8 if cells < 128 else np.int16)
        touched = np.zeros(self.cell.shape, np.uint8)
        maps = self.cell[1:-1, 1:-1], touched[1:-1, 1:-1]
        if geometry.hexes:
            _paint_outlines(geometry.layout, 0, reach, *maps)
        elif geometry.columns:
            _paint_layout(geometry, reach, *maps)
        if geometry.regions:
            _paint_outlines(geometry.regions, geometry.columns * geometry.rows, reach, *maps)
        self.straddle = touched > 1 if reach else np.zeros(touched.shape, bool)


def _room_taken(maps: Lookup) -> int:
    return max(maps.cell.nbytes + maps.straddle.nbytes, _KEPT_BYTES // _MOST_KEPT)


@cached(LRUCache(_KEPT_BYTES, _room_taken), lock=Lock())
def _lookup(geometry: Geometry, reach: float) -> Lookup:
    return Lookup(geometry, reach)


def lookup(geometry: Geometry, die_size: float) -> Lookup:
    if not 0 <= die_size <= 100:
        raise DiedropError(f"die_size must be from 0 to 100, not {die_size:g}")
    return _lookup(geometry, float(die_size) / 2 if geometry.touch else 0.0)


def sample(sheet: NDArray[Any], x: ArrayLike, y: ArrayLike, dtype: type) -> NDArray[Any]:
    """The entries of one of a Lookup's maps at these points."""
    try:
        xs, ys = np.broadcast_arrays(_floats(x), _floats(y))
    except (TypeError, ValueError) as error:
        raise DiedropError(f"x and y must be numbers, in arrays of matching shapes: {error}") from None
    found: NDArray[Any] = np.empty(xs.shape, dtype)
    xs, ys, answers, entries = xs.ravel(), ys.ravel(), found.reshape(-1), sheet.ravel()
    height, width = sheet.shape
    with np.errstate(invalid="ignore", over="ignore"):
        for start in range(0, len(xs), _BLOCK):
            block = slice(start, start + _BLOCK)
            place = _steps(ys[block], height)
            place *= width
            place += _steps(xs[block], width)
            place += width + 1
            # NaN becomes zero or an extreme integer, and so is clipped to a corner of the border.
            answers[block] = entries.take(place.astype(np.int32), mode="clip")
    return found


def _floats(values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(float)


def _steps(millimetres: NDArray[Any], entries: int) -> NDArray[np.float32]:
    steps = millimetres.astype(np.float32)
    steps *= PER_MM
    steps.clip(-1, entries - 2, out=steps)
    return np.rint(steps, out=steps)


def _paint_layout(geometry: Geometry, reach: float, cell: NDArray[Any], touched: NDArray[np.uint8]) -> None:
    column, across, next_across = _gaps(geometry, geometry.tile[0], geometry.columns, cell.shape[1])
    row, down, next_down = _gaps(geometry, geometry.tile[1], geometry.rows, cell.shape[0])
    # The nearest cell is in the nearest column and row; the second nearest shares one of the two.
    room = np.float32((reach + _SLACK) ** 2) - down[:, None]
    np.copyto(
        cell, (row * geometry.columns).astype(cell.dtype)[:, None] + column.astype(cell.dtype), where=across <= room
    )
    touched += across <= room
    touched += (next_across <= room) | (across <= np.float32((reach + _SLACK) ** 2) - next_down[:, None])


def _gaps(geometry: Geometry, tile: float, count: int, steps: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Along one axis: the nearest line of cells, and the squared gaps to it and to the second nearest."""
    centres = geometry.margin + (np.arange(count) + 0.5) * tile
    offsets = np.abs(np.arange(steps)[:, None] / PER_MM - np.append(centres, np.inf))
    gaps = np.maximum(np.sort(offsets)[:, :2] - (tile - geometry.gutter) / 2, 0).astype(np.float32) ** 2
    return offsets.argmin(axis=1), gaps[:, 0].copy(), gaps[:, 1].copy()


def _paint_outlines(
    outlines: Sequence[Outline], first: int, reach: float, cell: NDArray[Any], touched: NDArray[np.uint8]
) -> None:
    nearest = np.full(cell.shape, reach + _SLACK, np.float32)
    for index, outline in enumerate(outlines, first):
        window, distance = signed_distance(outline, reach + 1 / PER_MM, cell.shape)
        # A region that holds the whole die hides every cell beneath it.
        touched[window] *= distance > -reach
        touched[window] += distance <= reach + _SLACK
        distance = distance.clip(0, np.inf)
        np.copyto(cell[window], index, where=distance <= nearest[window])
        np.minimum(nearest[window], distance, out=nearest[window])
