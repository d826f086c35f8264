import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from diedrop.errors import DiedropError
from diedrop.grid import Grid, load_grid
from diedrop.render.picture import read_picture

SHEET = (30, 30)  # for which a picture is shrunk to 300 pixels


def read(picture, path, **options):
    picture.save(path, **options)
    return np.asarray(read_picture(path, SHEET)).astype(int)


def test_sixteen_bit_grey_is_a_ramp_and_not_white():
    grid = load_grid(Path(__file__).parents[1] / "files" / "misread" / "grey16.yaml")
    with Image.open(grid.picture) as file:
        levels = np.asarray(file) / 257
    assert np.abs(np.asarray(read_picture(grid.picture, grid.sheet))[..., 0] - levels).max() <= 1 < np.ptp(levels)


@pytest.mark.parametrize("mode", ["1", "P"])
def test_every_hairline_of_a_scan_survives_shrinking(tmp_path, mode):
    scan = np.ones((900, 900), bool)
    scan[:, 10::20] = False
    row = read(Image.fromarray(scan).convert(mode), tmp_path / "scan.png")[150, :, 0]
    assert all(row[line // 3 - 1 : line // 3 + 2].min() < 215 for line in range(10, 900, 20))


@pytest.mark.parametrize("size", [(300, 290), (217, 301), (333, 1000), (2900, 700), (3, 5000)])
def test_no_seam_shows_where_a_picture_was_shrunk_in_bands(tmp_path, size):
    noise = Image.fromarray(np.random.default_rng(0).integers(80, 176, (*size[::-1], 3), dtype=np.uint8))
    pixels = read(noise, tmp_path / "noise.png", compress_level=0)[..., :3]
    assert max(pixels.shape) == 300
    assert np.abs(pixels - noise.resize(pixels.shape[1::-1])).max() <= 2  # rounding


@pytest.mark.parametrize(("mode", "suffix"), [("CMYK", "jpg"), ("RGB", "jpg"), ("P", "png"), ("RGBA", "png")])
def test_colours_are_kept(tmp_path, mode, suffix):
    pixels = read(Image.new("RGB", (8, 8), (204, 51, 0)).convert(mode), tmp_path / f"art.{suffix}")
    assert pixels[4, 4] == pytest.approx([204, 51, 0, 255], abs=3)


@pytest.mark.parametrize("mode", ["L", "P", "I;16"])
def test_a_transparent_colour_stays_clear(tmp_path, mode):
    assert read(Image.new(mode, (8, 8), 0), tmp_path / "art.png", transparency=0)[..., 3].max() == 0


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_a_photograph_is_turned_as_its_camera_says(tmp_path, suffix):
    photograph, exif = Image.new("L", (1200, 600), 255), Image.Exif()
    photograph.paste(0, (0, 0, 600, 600))
    exif[0x0112] = 6  # its left side is the top
    pixels = read(photograph, tmp_path / f"photo.{suffix}", exif=exif)[..., 0]
    assert pixels.shape == (300, 150) and pixels[20, 75] < 9 and pixels[280, 75] > 246


@pytest.mark.parametrize("side", [9_000, 10_000, 14_000])  # Pillow itself is silent, warns, and refuses
def test_a_huge_picture_gets_the_limit(tmp_path, side):
    Image.new("L", (8, 8)).save(path := tmp_path / "huge.jpg")
    path.write_bytes(path.read_bytes().replace(b"\x08\x00\x08\x00\x08", b"\x08" + side.to_bytes(2) * 2, 1))
    with pytest.raises(DiedropError, match="limit of 80 megapixels"):
        read_picture(path, SHEET)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_name_with_a_decomposed_accent_is_found(tmp_path, form):
    (path := tmp_path / unicodedata.normalize("NFD", "forêt.png")).touch()
    assert Grid.from_data({"image": unicodedata.normalize(form, "forêt.png")}, folder=tmp_path).picture.samefile(path)
