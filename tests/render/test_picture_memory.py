"""Printing a picture: it comes out the right way up in every format, and takes little memory."""

import base64
import io
import re
import tracemalloc
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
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


def test_a_pdf_holds_one_picture_at_a_time(pages, tmp_path):
    two, four = (peak_of(lambda count=count: save_pages(pages(count), tmp_path / "out.pdf")) for count in (2, 4))
    assert four < two + PICTURE_BYTES / 2


def test_a_picture_is_upright_in_a_pdf(pages, tmp_path):
    save_pages(pages(), tmp_path / "out.pdf")
    streams = re.findall(rb"stream\n(.*?)\nendstream", (tmp_path / "out.pdf").read_bytes(), re.DOTALL)
    *others, picture = sorted(map(zlib.decompress, streams), key=len)
    first_green = picture[2]  # after the row's filter and the first red
    matrix = re.search(rb"(\S+)\s-?0\s-?0\s(\S+)\s-?0\s-?0\scm\s/I1\sDo", b"".join(others))
    # A PDF's first row is its top, unless the matrix turns it over.
    assert (first_green, *map(float, matrix.groups())) == pytest.approx((255, 595.3, -841.9), abs=0.1)


def test_a_picture_is_upright_in_an_svg(pages, tmp_path):
    save_pages(pages(), tmp_path / "out.svg")
    image = ElementTree.parse(tmp_path / "out.svg").find(".//{*}image").attrib
    with Image.open(io.BytesIO(base64.b64decode(image["{http://www.w3.org/1999/xlink}href"].split(",")[1]))) as held:
        assert held.getpixel((WIDTH - 1, 0)) == (255, 0, 0, 255)
    matrix = [float(each) for each in image["transform"][7:-1].split()]
    assert matrix == pytest.approx([595.28 / WIDTH, 0, 0, 841.89 / HEIGHT, 0, 0], abs=0.001)
