"""For a die on a line, an arrow into the cell that it counts for."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from diedrop.app.kit import Point, Ui, theme
from diedrop.app.tray.lid import SheetTransform
from diedrop.app.tray.marks import covers_of, light_cell
from diedrop.dice import Landing
from diedrop.grid import Grid
from diedrop.solids import solid

_LENGTH = 0.5  # of an arrow, in the edges of a d6
_HEAD = ((0, 0), (1, 0.4), (0.72, 0), (1, -0.4))  # its corners, back from the tip and aside


class Arrow(NamedTuple):
    cell: int
    corners: tuple[Point, ...]  # in millimetres, the tip first; none if the die hides the cell


def draw_arrows(ui: Ui, transform: SheetTransform, grid: Grid, landing: Landing, die_size: float) -> None:
    for cell, corners in arrows(grid, landing, die_size):
        if corners:
            path = [transform.point(*corner) for corner in corners]
            ui.line(path, theme.WHITE, 3, closed=True)
            ui.polygon(path, theme.INK)
        else:
            light_cell(ui, transform, grid.cells[cell], theme.WHITE, 2)


@lru_cache(maxsize=2)
def arrows(grid: Grid, landing: Landing, die_size: float) -> list[Arrow]:
    """One for each die that lies over an edge, unless every cell that it touches is blank."""
    shapes = np.array([cell.shape for cell in grid.cells], object)
    found = []
    for i, index in enumerate(grid.cells_of(landing, die_size)[0].tolist()):
        if index < 0:
            continue
        centre = shapely.Point(landing.x[0, i], landing.y[0, i])
        covers = shapely.union_all([cover.shape for cover in covers_of(grid.geometry, index)])
        own, body = shapes[index].difference(covers), centre.buffer(die_size / 2)
        touched = [index, *np.flatnonzero(shapely.intersects(shapes, body)).tolist()]
        if not own.contains(body) and any(grid.cells[each].technique for each in touched):
            found.append(Arrow(index, _corners(landing, i, own, die_size)))
    return found


def _corners(landing: Landing, i: int, cell: shapely.Geometry, die_size: float) -> tuple[Point, ...]:
    """An arrowhead on the die's rim, in the middle of the widest arc from which its tip is in the cell."""
    centre, angles = np.array([landing.x[0, i], landing.y[0, i]], float), np.radians(np.arange(0, 360, 5))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    shape = solid(landing.kind[i].shape)
    lying = shape.corners @ shape.pose(int(landing.side[0, i]), float(landing.angle[0, i])).T
    rims = (ways @ lying[:, :2].T).max(axis=1, keepdims=True) * die_size
    tips = centre + ways * (rims + _LENGTH * die_size * 0.88)
    inside = shapely.intersects_xy(cell, *tips.T)
    if not inside.any():
        return ()
    others = np.delete(np.column_stack([landing.x[0], landing.y[0]]), i, axis=0)
    clear = inside & ~(np.linalg.norm(tips[:, None] - others, axis=2) < die_size * 0.7).any(axis=1)
    if clear.any():  # on another die, it would seem to be that one's
        inside = clear
    best = int(np.argmin((ways @ ways[~inside].T).max(axis=1, initial=-1) + ~inside))
    along, aside = ways[best] * _LENGTH * die_size, ways[best, ::-1] * (1, -1) * _LENGTH * die_size
    return tuple((x, y) for x, y in (tips[best] - np.array(_HEAD) @ (along, aside)).tolist())
