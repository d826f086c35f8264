"""A picture under a grid, and what is printed over and beside it."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from diedrop.grid import Grid, edits
from diedrop.render.page import PAPERS
from diedrop.render.printing import grid_pages
from tests.render.test_booklet import words_on

GREEN, WHITE = (0, 200, 0), (255, 255, 255)
SLAB = {"technique": "C", "rect": [40, 110, 130, 80]}


@pytest.fixture
def pictured(tmp_path):
    """Over a picture twice as wide as it is high: green, with a blue strip at its left."""
    picture = Image.new("RGB", (200, 100), GREEN)
    picture.paste("blue", (0, 0, 20, 100))
    picture.save(tmp_path / "art.png")
    fields = {"image": "art.png", "techniques": {"C": {"name": "Crush", "colour": "white"}}, "regions": {"Crush": SLAB}}
    return lambda **more: Grid.from_data(fields | more, folder=tmp_path)


def pixels(grid):
    """Two to the millimetre, with x first."""
    figure = grid_pages(grid, grid.sheet)[0][0].figure
    figure.set_dpi(50.8)
    (canvas := FigureCanvasAgg(figure)).draw()
    return np.asarray(canvas.buffer_rgba())[..., :3].swapaxes(0, 1)


def colour(page, x, y):
    return tuple(page[2 * x, 2 * y].tolist())


def said(grid, paper=None):
    return [words_on(page) for page in grid_pages(grid, paper or grid.sheet)[0]]


@pytest.mark.parametrize(
    ("more", "box", "strip"),
    [
        ({}, (21, 0, 210, 297), True),
        ({"image_fit": "fit"}, (31.4, 102.5, 197, 194.5), True),
        ({"image_fit": "fill"}, (13, 13, 197, 284), False),
        ({"image_fit": "fill", "captions": False}, (0, 0, 210, 297), False),
    ],
)
def test_a_picture_stretches_fits_or_fills(pictured, more, box, strip):
    page = pixels(pictured(**more))
    xs, ys = np.nonzero((page == GREEN).all(axis=2))
    assert np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / 2 == pytest.approx(box, abs=1)
    assert (page == (0, 0, 255)).all(axis=2).any() == strip


def test_cells_cover_an_old_picture_as_they_did_and_let_a_new_one_through(pictured, tmp_path):
    new = edits.set_picture(pictured(image=""), tmp_path / "art.png")
    reds = [colour(pixels(grid), 50, 120)[0] for grid in (pictured(), new, pictured(opacity="none"))]
    assert reds == pytest.approx([200, 64, 0], abs=2)


def test_labels_move_to_a_key_or_hide(pictured):
    sheet, key = said(pictured(labels="key"))
    assert "Crush" not in sheet and "C: Crush" in key
    assert ["Crush" in page for page in said(pictured(labels="hidden"))] == [False]


@pytest.mark.parametrize("more", [{}, {"image_fit": "fit"}, {"image": ""}, {"captions": False}, {"margin": 0}])
@pytest.mark.parametrize(("paper", "times"), [("A4", 1), ("Letter", 1), ("A4", 40)])
def test_the_description_and_credit_are_always_printed_whole(pictured, more, paper, times):
    description = " ".join(["Forged under a full moon."] * times)
    words = " ".join(said(pictured(description=description, credit="Art by Kim", layout="C .", **more), PAPERS[paper]))
    assert description in words and "Art by Kim" in words


def test_a_ring_has_a_hole_a_hazard_is_amber_and_text_is_written():
    regions = {"Slip": {"technique": "S", "ring": [100, 100, 30, 60]}, "T": {"words": "Ho!", "rect": [20, 200, 60, 20]}}
    grid = Grid.from_data({"techniques": {"S": {"hazard": True}}, "regions": regions})
    page = pixels(grid)
    assert (colour(page, 100, 100), colour(page, 132, 132)) == (WHITE, (0xFF, 0xBF, 0x2E))
    assert "Ho!" in said(grid)[0]
