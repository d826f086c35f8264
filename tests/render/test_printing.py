import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from diedrop.cli import run
from diedrop.grid import load_grid, shipped_grids
from diedrop.render.fitting import fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import labels
from diedrop.render.printing import print_grid

ONE_CELL = """
name: {name}
techniques:
  T: {{name: '{name}', cost: 4, damage: SUM + 10, colour: '{colour}'}}
regions:
  Target: {{technique: T, rect: [40, 60, 100, 150]}}
"""


@pytest.fixture
def written(tmp_path):
    def write(text=ONE_CELL, name="Chop", colour="#00ff80", more=""):
        (tmp_path / "grid.yaml").write_text(text.format(name=name, colour=colour) + more, encoding="utf-8")
        return load_grid(tmp_path / "grid.yaml")

    return write


def words_of(svg):
    return " ".join("".join(text.itertext()) for text in ElementTree.parse(svg).iterfind(".//{*}text")).replace(
        "\xa0", " "
    )


def green_box(png):
    """Left, top, width and height of the green on a page, in millimetres by the file's own resolution."""
    with Image.open(png) as image:
        pixels, per_mm = np.asarray(image.convert("RGB")).astype(int), image.info["dpi"][0] / 25.4
    rows, columns = np.nonzero(pixels[..., 1] - pixels[..., 0] > 100)
    return np.array([columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1]) / per_mm


@pytest.mark.parametrize(("paper", "corner"), [(None, (40, 60)), ("letter", (42.95, 51.2))])
def test_cells_measure_as_simulated_on_either_paper(written, tmp_path, paper, corner):
    print_grid(written(), tmp_path / "page.png", paper)
    assert green_box(tmp_path / "page.png") == pytest.approx([*corner, 100, 150], abs=0.5)


@pytest.mark.parametrize(("paper", "points"), [(None, (595.28, 841.89)), ("Letter", (612, 792))])
def test_a_pdf_has_the_papers_size(tmp_path, paper, points):
    print_grid(load_grid("axe"), tmp_path / "axe.pdf", paper)
    content = (tmp_path / "axe.pdf").read_bytes()
    [size] = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+)\s+([\d.]+)", content)
    assert tuple(map(float, size)) == pytest.approx(points, abs=0.01)


def test_a_sheet_too_large_for_the_paper_is_split_and_says_so(written, tmp_path):
    grid = written(ONE_CELL.replace("[40, 60, 100, 150]", "[40, 1, 100, 295]"))
    printed = print_grid(grid, tmp_path / "page.png", "Letter")
    boxes = [green_box(file) for file in printed.files]
    assert sum(box[3] for box in boxes) == pytest.approx(295, abs=1)
    assert [box[2] for box in boxes] == pytest.approx([100, 100], abs=0.6)
    assert "2 parts" in printed.notes[0]


@pytest.mark.parametrize("name", ["Cięcie Удар 突き", "طعنة 찌르기", r"$\frac$ <b> & 50%"])
def test_text_stays_text_in_any_script(written, tmp_path, name):
    printed = print_grid(written(name=name), tmp_path / "page.svg")
    words = words_of(tmp_path / "page.svg")
    assert words.count(name) == 2  # the grid's name and the technique's
    assert all(part in words for part in ("cost 4", "SUM + 10 damage", "100 mm", "within half its width"))
    assert printed.notes == []


def test_a_character_that_no_font_has_is_named(written, tmp_path, monkeypatch):
    monkeypatch.setattr("diedrop.render.page.family_with", lambda character: character != "ß")
    assert "has ß" in print_grid(written(name="Stoß"), tmp_path / "page.svg").notes[0]


def test_a_dark_colour_is_paled_until_black_text_shows_in_grey(written, tmp_path):
    print_grid(written(colour="navy"), tmp_path / "page.png")
    with Image.open(tmp_path / "page.png") as image:
        assert 150 < image.convert("L").getpixel((450, 650)) < 200


def test_cells_too_small_for_their_words_get_a_key(written, tmp_path):
    row = "  " + "T . " * 13 + "\n"
    grid = written(name="Pommel Strike", more=f"gutter: 1\nupgrades: {{A1: {{cost: -1}}}}\nlayout: |\n{row * 2}")
    key = words_of(print_grid(grid, tmp_path / "page.svg").files[1])
    assert "T: Pommel Strike cost 4 SUM + 10 damage" in key
    assert "T at A1: Pommel Strike cost 3" in key


def test_a_picture_lies_under_the_cells_the_right_way_up(written, tmp_path):
    picture = Image.new("RGB", (2, 2), "white")
    picture.putpixel((1, 0), (0, 200, 0))
    picture.save(tmp_path / "map.png")
    print_grid(written(colour="white", more="image: map.png"), tmp_path / "page.png")
    assert green_box(tmp_path / "page.png") == pytest.approx([105, 0, 105, 148.5], abs=0.5)
    (tmp_path / "map.png").write_text("no picture")
    assert "without its art" in print_grid(written(more="image: map.png"), tmp_path / "page.png").notes[0]


def test_a_table_prints_the_text_of_each_face(tmp_path):
    print_grid(grid := load_grid("wilderness"), tmp_path / "map.svg")
    words = words_of(tmp_path / "map.svg")
    assert all(row.text in words for cell in grid.cells for _, rows in cell.technique.text.tables for row in rows)
    assert "cost" not in words


def test_every_shipped_cell_has_room_for_its_words():
    for name in shipped_grids():
        for label in labels(load_grid(name)):
            texts = label.texts[:1] if name == "hexcrawl" else label.texts  # a hex's rows are in the key
            assert not texts or fit_whole(texts, *label.box.inset(1)[2:], measure, 4, 1.8), (name, label)


def test_the_command_repeats_its_bytes_and_refuses_plainly(tmp_path, capsys):
    files = [tmp_path / "one.pdf", tmp_path / "two.PDF"]
    assert [run(["print", "qi", "-o", str(file)]) for file in files] == [0, 0]
    assert files[0].read_bytes() == files[1].read_bytes()
    assert run(["print", "qi", "-o", str(tmp_path / "qi.docx")]) == 1
    assert run(["print", "qi", "-o", str(files[0]), "--paper", "foolscap"]) == 1
    errors = capsys.readouterr().err
    assert ".pdf, .svg or .png" in errors
    assert "A4, Letter" in errors


@pytest.mark.parametrize(("count", "pages"), [(1, 1), (12, 2)])
def test_every_status_is_explained_in_the_heading_or_on_a_key(written, tmp_path, count, pages):
    grid = written()
    statuses = {f"hex {number}": {"hp": -number, "offence": 1, "rounds": 3} for number in range(1, count + 1)}
    grid = grid.but(statuses=statuses, techniques={"T": {"damage": "HIGH", "gain": list(statuses)}})
    files = print_grid(grid, tmp_path / "page.svg").files
    words = " ".join(map(words_of, files))
    assert len(files) == pages
    assert f"ex {count}: −{count} hp a round, 1 offence die more for 3 rounds" in words
    assert "HIGH is the cell's highest die" in words
