"""The part of the sheet that each cell really catches: its shape, plus a die's reach, less what others take."""

import numpy as np
import shapely
from numpy.typing import NDArray

from diedrop import defaults
from diedrop.grid.distance import PER_MM
from diedrop.grid.lookup import lookup
from diedrop.grid.model import Grid


def catch_sizes(grid: Grid, die_size: float = defaults.DIE_SIZE) -> NDArray[np.float64]:
    """For each cell, the square millimetres in which a die's centre counts for it."""
    bands = np.array_split(lookup(grid.geometry, die_size).cell, 32)  # bincount takes eight bytes a point
    points = sum(np.bincount(band[band >= 0], minlength=len(grid.cells)) for band in bands)
    return np.asarray(points / PER_MM**2)


def catch_area(grid: Grid, index: int, die_size: float = defaults.DIE_SIZE) -> shapely.MultiPolygon:
    """Where a die's centre counts for one cell. It is traced from the lookup, so it shows what is scored."""
    caught = lookup(grid.geometry, die_size).cell == index
    # The map's border catches nothing, so along each row the changes come in pairs.
    rows, changes = np.divmod(np.flatnonzero(caught[:, 1:] != caught[:, :-1]), caught.shape[1] - 1)
    strips = shapely.box(changes[::2] - 0.5, rows[::2] - 1.5, changes[1::2] - 0.5, rows[::2] - 0.5)
    traced = shapely.transform(shapely.union_all(strips).simplify(0.9), lambda steps: steps / PER_MM)
    return shapely.MultiPolygon(shapely.get_parts(traced).tolist())
