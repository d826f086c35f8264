"""Rings, ellipses and plain text, and regions that are arranged together."""

import numpy as np
import pytest

from diedrop.files import FileError
from diedrop.grid import Grid, Region, arranging, edits, load_grid, save_grid
from diedrop.grid.catchment import catch_sizes
from diedrop.grid.naming import cell_words
from diedrop.grid.progression import combat_options, master_options

TECHNIQUES = {"C": {"name": "Crush", "damage": "SUM"}, "G": {"name": "Glance"}}


def grid_of(**regions):
    return Grid.from_data({"techniques": TECHNIQUES, "regions": regions})


@pytest.fixture
def mixed():
    return grid_of(
        Disc={"circle": [30, 30, 10]},
        Slab={"rect": [60, 20, 40, 10]},
        Egg={"ellipse": [50, 80, 20, 10]},
        Hoop={"ring": [90, 70, 5, 10]},
        Tooth={"polygon": [[20, 90], [40, 100], [20, 100]]},
    )


def test_a_ring_catches_within_reach_of_both_edges_and_not_in_its_hole():
    grid = grid_of(Hoop={"ring": [100, 100, 30, 50]})
    radii, angle = np.array([0, 21.5, 22.5, 40, 57.5, 58.5]), 0.7
    assert grid.locate(100 + radii * np.cos(angle), 100 + radii * np.sin(angle)).tolist() == [-1, -1, 0, 0, 0, -1]
    assert catch_sizes(grid)[0] == pytest.approx(np.pi * (58**2 - 22**2), rel=0.002)


def test_an_ellipse_catches_what_its_equation_holds():
    grid = grid_of(Egg={"ellipse": [100, 150, 90, 30]}).but(landing="centre")
    x, y = np.random.default_rng(1).uniform((0, 100), (210, 200), (20_000, 2)).T
    level = np.hypot((x - 100) / 90, (y - 150) / 30)
    clear = abs(level - 1) > 0.2 / 30
    assert ((grid.locate(x, y) == 0) == (level < 1))[clear].all()


def test_a_bullseye_grows_outwards_and_text_is_no_cell():
    grid = grid_of(
        Bull={"technique": "C", "circle": [100, 100, 15]},
        Inner={"ring": [100, 100, 15, 30]},
        Outer={"ring": [100, 100, 30, 45]},
        Motto={"words": "Strike true", "rect": [90, 95, 20, 10]},
    )
    assert (combat_options(grid), master_options(grid)) == ({"Inner": ("C",)}, ("Outer",))
    assert grid.cells[grid.locate(100, 100)].name == "Bull"


@pytest.mark.parametrize(
    ("region", "cause"),
    [
        ({"ring": [50, 50, 20, 10]}, "inner radius must be less"),
        ({"ring": [50, 50, 20]}, "inner radius, outer radius"),
        ({"ellipse": [10, 50, 20, 5]}, "goes off the sheet"),
        ({"ellipse": [50, 50, 20, 5], "ring": [50, 50, 5, 9]}, "exactly one shape"),
        ({"words": "Hi", "technique": "C", "rect": [1, 1, 9, 9]}, "plain text is no cell"),
    ],
)
def test_faulty_shapes_say_why(region, cause):
    with pytest.raises(FileError, match=cause):
        grid_of(Odd=region)


@pytest.mark.parametrize(("typed", "share"), [("35%", 0.35), ("35 %", 0.35), (35, 0.35), ("0,35", 0.35), ("None", 0)])
def test_opacity_is_read_as_people_write_it(typed, share):
    assert Grid().but(opacity=typed).opacity == share


def test_the_new_keys_are_saved_and_read_back(mixed, tmp_path):
    grid = edits.add_regions(mixed, [Region(words="No: #1", rect=(5, 5, 40, 9))])
    grid = grid.but(opacity="1%", labels="key", captions=False, credit="Art by Zoë", image_fit="fill")
    save_grid(grid, tmp_path / "all.yaml")
    assert load_grid(tmp_path / "all.yaml") == grid


def test_shapes_move_as_one_and_all_stop_at_the_edge(mixed):
    moved = arranging.move(mixed, ["Disc", "Hoop"], -500, 5).regions
    assert (moved["Disc"].circle, moved["Hoop"].ring) == ((10, 35, 10), (70, 75, 5, 10))
    assert moved["Egg"] == mixed.regions["Egg"]


def test_shapes_resize_as_one(mixed):
    grown = arranging.resize(mixed, list(mixed.regions), (0, 0, 160, 160)).regions
    assert (grown["Disc"].circle, grown["Slab"].rect) == ((20, 20, 20), (80, 0, 80, 20))
    assert (grown["Egg"].ellipse, grown["Hoop"].ring) == ((60, 120, 40, 20), (140, 100, 10, 20))


def test_shapes_mirror_as_one(mixed):
    names = list(mixed.regions)
    flipped = arranging.mirror(mixed, names, 0).regions
    assert (flipped["Slab"].rect, flipped["Hoop"].ring) == ((20, 20, 40, 10), (30, 70, 5, 10))
    assert flipped["Tooth"].polygon == ((100, 90), (80, 100), (100, 100))
    assert arranging.mirror(mixed, ["Slab"], 1, over_sheet=True).regions["Slab"].rect == (60, 267, 40, 10)


def test_shapes_align_with_each_other_and_one_with_the_sheet(mixed):
    lined = arranging.align(mixed, ["Disc", "Slab", "Egg"], 1, 1)
    assert [lined.regions[name].outline.bounds[3] for name in ("Disc", "Slab", "Egg")] == [90, 90, 90]
    assert arranging.align(mixed, ["Egg"], 0, 0.5).regions["Egg"].ellipse == (105, 80, 20, 10)


def test_several_restack_in_their_order(mixed):
    assert list(edits.restack_regions(mixed, ["Disc", "Egg"], 1).regions) == ["Slab", "Disc", "Hoop", "Egg", "Tooth"]


def test_shapes_are_named_for_their_technique_until_somebody_names_them():
    spot = Region(technique="C", circle=(50, 50, 9))
    grid = edits.add_regions(grid_of(Heart=spot), [spot, spot, spot.but(technique="")])
    assert list(grid.regions) == ["Heart", "Crush", "Crush 2", "Circle"]
    painted = edits.paint(grid, ["Heart", "Crush 2", "Circle"], "G")
    assert edits.names_to_match(painted, grid) == {"Crush 2": "Glance", "Circle": "Glance 2"}


def test_a_cell_is_told_without_saying_anything_twice():
    told = [cell_words("Crush", cell) for cell in ("C4", "Crush", "Crush 2", "Polygon 1", "Crushed bone")]
    assert told == ["Crush (C4)", "Crush", "Crush 2", "Crush", "Crush (Crushed bone)"]
    assert cell_words("Slip", "Slip", "hazard") == "Slip (hazard)"


def test_cells_that_are_named_for_their_shapes_are_told_apart():
    names = ["Polygon 1", "Crush 2", "Circle 1", "Polygon 2"]
    grid = grid_of(**{name: {"technique": "C", "circle": [40 * place, 50, 9]} for place, name in enumerate(names, 1)})
    assert [grid.cell_words(name) for name in names] == ["Crush", "Crush 2", "Crush 3", "Crush 4"]
