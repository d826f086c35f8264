import weakref

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from diedrop import DiedropError, Landing
from diedrop.grid import Grid, edits, load_grid
from diedrop.grid.catchment import catch_area, catch_sizes
from diedrop.grid.lookup import lookup

RING = np.r_[0, 0.2 * np.exp(2j * np.pi * np.arange(16) / 16), 0.1 * np.exp(2j * np.pi * np.arange(6) / 6)]


def exact(grid, x, y, die_size):
    """The landing rule in its own words, on shapely's distances. Also whether the die straddles."""
    points, reach = shapely.points(x, y), die_size / 2 if grid.landing == "touch" else 0
    distance = np.array([shapely.distance(cell.shape, points) for cell in grid.cells])
    found, touched = np.full(x.shape, -1), np.zeros(x.shape, int)
    for in_layout in (True, False):
        group = np.array([i for i, cell in enumerate(grid.cells) if bool(cell.place) == in_layout])[::-1]
        if len(group):
            found = np.where(distance[group].min(axis=0) <= reach, group[distance[group].argmin(axis=0)], found)
    for cell, away in zip(grid.cells, distance, strict=True):
        if not cell.place:
            touched[(away == 0) & (shapely.distance(cell.shape.boundary, points) >= reach)] = 0
        touched += away <= reach
    on_sheet = (x >= 0) & (y >= 0) & (x <= grid.sheet[0]) & (y <= grid.sheet[1])
    return np.where(on_sheet, found, -1), on_sheet & (touched > 1) & (reach > 0)


def random_grid(random):
    width, height = random.uniform(100, 230, 2).round(1)
    regions = {}
    for number in range(random.integers(0, 6)):
        size = random.uniform(2, 45)
        x, y = random.uniform(size, (width - size, height - size))
        corners = random.integers(4, 12)
        turns = (np.arange(corners) + random.uniform(0, 0.9, corners)) / corners
        star = x + y * 1j + random.uniform(0.1, 1, corners) * size * np.exp(2j * np.pi * turns)
        shapes = {
            "circle": [x, y, size],
            "rect": [x, y, size, size / 2],
            "polygon": np.c_[star.real, star.imag].tolist(),
        }
        kind = random.choice(list(shapes))
        regions[f"Region {number}"] = {kind: shapes[kind]}
    layout = [["."] * random.integers(1, 6)] * random.integers(0 if regions else 1, 6)
    settings = {"margin": random.choice([0, 10]), "gutter": random.choice([0, 3.3, 12])}
    landing = random.choice(["touch", "touch", "centre"])
    return Grid().but(sheet=[width, height], layout=layout, regions=regions, landing=landing, **settings)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([8, 16, 20]))
def test_locate_and_straddles_agree_with_shapely_beyond_a_fifth_of_a_millimetre(seed, die_size):
    random = np.random.default_rng(seed)
    grid = random_grid(random)
    x, y = (random.uniform(-3, side + 3, 1500) for side in grid.sheet)
    ours = grid.locate(x, y, die_size), grid.straddles(x, y, die_size)
    for which, truth in enumerate(exact(grid, x, y, die_size)):
        differs = ours[which] != truth
        assert differs.mean() < 0.03
        nearby = exact(grid, x[differs, None] + RING.real, y[differs, None] + RING.imag, die_size)[which]
        assert (nearby != truth[differs, None]).any(axis=1).all()


def test_more_cells_than_a_byte_can_count():
    grid = Grid().but(gutter=1, layout=[["."] * 26] * 40)
    x, y = np.array([cell.centre for cell in grid.cells]).T
    assert grid.locate(x, y).tolist() == list(range(1040))


def test_points_off_the_sheet_or_not_finite_are_on_no_cell():
    grid = Grid().but(margin=0, gutter=0, layout=".")
    odd = [-0.3, 297.3, 1e300, -1e300, np.inf, -np.inf, np.nan]
    assert grid.locate(0.1, 296.9) == 0
    for x, y in (odd, 100), (100, odd), (odd, np.c_[odd]):
        assert (grid.locate(x, y) == -1).all()
        assert not grid.straddles(x, y).any()


def test_any_shape_of_array(drill):
    assert drill.cells[drill.locate(105, 130)].name == "C4"
    assert drill.locate([], []).shape == (0,)
    x = np.arange(24).reshape(2, 3, 4).T * 8
    assert drill.locate(x, 130).tolist() == [[[int(drill.locate(v, 130)) for v in row] for row in page] for page in x]
    with pytest.raises(DiedropError, match="matching shapes"):
        drill.locate([1, 2], [1, 2, 3])


def test_each_kind_of_die_reaches_as_far_as_it_is_wide():
    grid = Grid().but(regions={"Spot": {"circle": [100, 100, 10]}})
    landing = Landing.placed([(119, 100, 1), (119, 100, 1), (100, 100, 1)], ["d6", "d20", "d6"])
    assert grid.cells_of(landing).tolist() == [[-1, 0, 0]]
    assert grid.cells_of(landing.keeping([True, True, False]), die_size=19).tolist() == [[0, 0, -1]]


def test_technique_and_paint_edits_keep_the_geometry():
    sword = load_grid("longsword")
    assert edits.paint(sword, ["A1"], "T").geometry == sword.geometry != sword.but(gutter=5).geometry


def test_the_area_that_a_cell_catches(drill):
    heart = catch_area(drill, drill.index("Heart"))
    assert heart.hausdorff_distance(shapely.Point(150, 230).buffer(20, 64)) < 0.5
    assert catch_sizes(drill)[drill.index("Heart")] == pytest.approx(np.pi * 20**2, rel=0.01)
    assert catch_area(drill, drill.index("C3")).area == pytest.approx(38 * 277 / 8, rel=0.02)
    covered = drill.but(regions={"Lid": {"rect": [0, 0, 60, 60]}})
    assert catch_area(covered, 0).is_empty


def test_lookups_of_large_sheets_are_forgotten_by_their_size():
    grids = [Grid.from_data({"sheet": [600, 600], "margin": margin, "layout": ". .\n. ."}) for margin in range(8)]
    made = [weakref.ref(lookup(grid.geometry, 16)) for grid in grids]
    assert made[-1]() is lookup(grids[-1].geometry, 16)
    assert sum(each().cell.nbytes + each().straddle.nbytes for each in made if each()) <= 70e6
