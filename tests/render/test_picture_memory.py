"""Printing a picture: it comes out the right way up in every format, and takes little memory."""

import base64
import io
import tracemalloc
import weakref
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image

from diedrop.grid import Grid
from diedrop.render.printing import grid_pages
from diedrop.render.saving import save_pages

WIDTH, HEIGHT = 1050, 1485
PICTURE_BYTES = WIDTH * HEIGHT * 4


@pytest.fixture
def pages(tmp_path):
    """Over a picture that grows redder to the right and greener downwards."""
    red, green = np.meshgrid(np.linspace(0, 255, WIDTH), np.linspace(0, 255, HEIGHT))
    Image.fromarray(np.dstack([red, green, 0 * red]).astype(np.uint8)).save(tmp_path / "art.png")
    grid = Grid.from_data({"image": "art.png", "captions": False}, folder=tmp_path)
    return lambda count=1: [grid_pages(grid, grid.sheet)[0][0] for _ in range(count)]


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_png_is_resampled_in_less_memory_than_its_picture_takes_and_has_no_seams(pages, tmp_path):
    page = pages()
    assert peak_of(lambda: save_pages(page, tmp_path / "out.png")) < PICTURE_BYTES
    with Image.open(tmp_path / "out.png") as printed:
        pixels = np.asarray(printed)
    assert pixels[:, 1000, 1] == pytest.approx(np.linspace(0, 255, 2970), abs=1.5)
    assert pixels[1000, :, 0] == pytest.approx(np.linspace(0, 255, 2100), abs=1.5)


def test_the_pixels_of_one_png_page_are_freed_before_the_next_is_drawn(tmp_path, monkeypatch):
    canvases, held, begin = weakref.WeakSet(), [], RendererAgg.__init__

    def counted(canvas, *size):
        held.append(len(canvases))
        canvases.add(canvas)
        begin(canvas, *size)

    grid = Grid.from_data({"name": "Lettered"})
    pages = [grid_pages(grid, grid.sheet)[0][0] for _ in range(3)]
    monkeypatch.setattr(RendererAgg, "__init__", counted)
    save_pages(pages, tmp_path / "out.png")
    assert held == [0, 0, 0]


def test_a_pdf_is_written_without_holding_any_pictures_pixels(pages, tmp_path):
    booklet = pages(3)
    assert peak_of(lambda: save_pages(booklet, tmp_path / "out.pdf")) < PICTURE_BYTES / 2


@pytest.mark.parametrize("opaque", [True, False])
def test_a_pdf_has_the_very_pixels_of_the_picture_and_the_right_way_up(tmp_path, opaque):
    pixels = np.random.default_rng(0).integers(0, 256, (150, 100, 4), np.uint8)
    Image.fromarray(pixels[..., :3] if opaque else pixels).save(tmp_path / "art.png")
    grid = Grid.from_data({"image": "art.png"}, folder=tmp_path)
    save_pages(grid_pages(grid, grid.sheet)[0], tmp_path / "out.pdf")
    pdf = pypdf.PdfReader(tmp_path / "out.pdf", strict=True)
    assert np.array_equal(pdf.pages[0].images[0].image, pixels[..., :3] if opaque else pixels)
    steps = pdf.pages[0].get_contents().operations
    shown = [operator for _, operator in steps].index(b"Do")
    # A PDF shows an image's first row at the top of its unit square.
    assert [[float(each) for each in numbers] for numbers, _ in steps[shown - 2 : shown]] == [
        pytest.approx(matrix, abs=0.1) for matrix in ([1, 0, 0, 1, 0, 0], [595.3, 0, 0, 841.9, 0, 0])
    ]


def test_a_picture_is_upright_in_an_svg(pages, tmp_path):
    save_pages(pages(), tmp_path / "out.svg")
    image = ElementTree.parse(tmp_path / "out.svg").find(".//{*}image").attrib
    with Image.open(io.BytesIO(base64.b64decode(image["{http://www.w3.org/1999/xlink}href"].split(",")[1]))) as held:
        assert held.getpixel((WIDTH - 1, 0)) == (255, 0, 0, 255)
    matrix = [float(each) for each in image["transform"][7:-1].split()]
    assert matrix == pytest.approx([595.28 / WIDTH, 0, 0, 841.89 / HEIGHT, 0, 0], abs=0.001)
