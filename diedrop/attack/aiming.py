"""Where on a sheet to throw."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from diedrop.grid import Grid

Points = NDArray[np.floating[Any]]


def default_aim(grid: Grid) -> tuple[float, float]:
    """The centroid of the technique cells, hazards aside; the sheet's middle if there are none."""
    cells = [cell for cell in grid.cells if cell.technique and not cell.technique.hazard]
    if not cells:
        return grid.sheet[0] / 2, grid.sheet[1] / 2
    centroids = [cell.shape.centroid.coords[0] for cell in cells]
    x, y = np.average(centroids, axis=0, weights=[cell.shape.area for cell in cells]).round(6).tolist()
    return x, y


def centres(grid: Grid) -> Points:
    """The centre of each cell. A last row, which the index -1 finds, is the default aim."""
    return np.array([*(cell.centre for cell in grid.cells), default_aim(grid)])
