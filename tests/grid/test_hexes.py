import numpy as np
import pytest
import shapely

from diedrop.grid import Grid
from diedrop.grid.progression import combat_options, master_options


def hexes(columns, rows, **more):
    return Grid.from_data({"kind": "table", "tiles": "hex", "layout": [["."] * columns] * rows, **more})


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (4, 1), (5, 8), (3, 12)])
def test_hexes_are_regular_and_fill_the_sheet_one_way(columns, rows):
    shapes = [cell.shape for cell in hexes(columns, rows, gutter=0).cells]
    sides = np.hypot(*np.diff(shapely.get_coordinates(shapes[-1]), axis=0).T)
    assert sides == pytest.approx([sides[0]] * 6)
    assert shapes[-1].area == pytest.approx(1.5 * 3**0.5 * sides[0] ** 2)
    whole = shapely.union_all([shape.buffer(1e-6) for shape in shapes])
    assert whole.geom_type == "Polygon" and not whole.interiors
    assert whole.area == pytest.approx(sum(shape.area for shape in shapes), rel=1e-5)
    left, top, right, bottom = whole.bounds
    assert (left + right, top + bottom, min(left, top)) == pytest.approx((210, 297, 10), abs=1e-4)


@pytest.mark.parametrize(("landing", "gutter"), [("touch", 6), ("touch", 22), ("centre", 0), ("centre", 3)])
def test_a_die_counts_for_the_nearest_hex_within_its_reach(landing, gutter):
    grid, reach = hexes(5, 8, landing=landing, gutter=gutter), 8 * (landing == "touch")
    x, y = np.random.default_rng(1).integers(0, (840, 1188), (1500, 2)).T / 4
    distances = shapely.distance(shapely.points(x, y)[:, None], [cell.shape for cell in grid.cells])
    first, second = np.sort(distances)[:, :2].T
    clear = (second - first > 0.01) & ((first == 0) | (abs(first - reach) > 0.01)) & (abs(second - reach) > 0.01)
    assert clear.mean() > 0.9
    assert (grid.locate(x, y, 16) == np.where(first <= reach, distances.argmin(axis=1), -1))[clear].all()
    assert (grid.straddles(x, y, 16) == (second < reach))[clear].all()
    for point in np.flatnonzero(clear & (first == 0)):
        assert grid.geometry.place_at(x[point], y[point]) == grid.cells[distances[point].argmin()].place


@pytest.mark.parametrize("gutter", [0, 6])
def test_a_hex_teaches_all_six_of_its_neighbours(gutter):
    grid = Grid(tiles="hex", gutter=gutter, techniques={"T": {"damage": 1}}, layout=". . .\n. T .\n. . .")
    assert set(combat_options(grid)) == {"B1", "C1", "A2", "C2", "B3", "C3"}
    assert master_options(grid) == ("A1", "A3")
