import json
import re

import pytest

from diedrop.cli import run
from diedrop.games.duel.character import load_character
from diedrop.games.printable import load_item
from diedrop.grid import Grid
from diedrop.render import booklet
from diedrop.render.character_sheet import character_pages
from diedrop.render.page import PAPERS, Lettering


def words_on(page):
    lines = (line.text for lettering in page.figure.findobj(Lettering) for line in lettering.words)
    return " ".join(lines).replace("\xa0", " ")


@pytest.fixture
def pages_of(monkeypatch):
    monkeypatch.setattr(booklet, "printed", lambda pages, *_: pages)
    return lambda *items, **options: booklet.print_booklet(
        [load_item(each) if isinstance(each, str) else each for each in items], "book.pdf", **options
    )


def test_a_booklet_has_a_cover_contents_the_rules_and_then_each_item(pages_of):
    cover, contents, rules, sheet, weapon, table = map(words_on, pages_of("knight", "wilderness", title="Ironmongery"))
    assert "Ironmongery" in cover and "1 character and 1 table" in cover
    assert re.search(r"How to play.*Knight.*Wilderness.* 3 4 6 2$", contents)
    assert "more than its cost" in rules and "Die drop or drop dead" in rules
    assert "Knight" in sheet and "10d6" in sheet and "8 to split" in sheet and "SUM + 10" in sheet
    assert "Longsword" in weapon and "ruler" in weapon and " 5 " in weapon
    assert "Wilderness" in table


def test_one_character_is_a_sheet_and_a_weapon_and_tables_need_no_rules(pages_of):
    assert len(pages_of("rogue")) == 2
    assert not any("How to play" in words_on(page) for page in pages_of("wilderness", "wilderness"))


def test_small_sheets_share_the_booklets_paper_and_large_ones_stay_whole(pages_of):
    sizes = [(page.width, page.height) for page in pages_of(Grid().but(sheet="A5"), Grid().but(sheet="A3"))]
    assert sizes == [PAPERS["A4"]] * 4 + [PAPERS["A3"]]


def test_a_character_sheet_loses_no_technique_and_shows_training():
    techniques = {f"T{n}": {"name": f"Move-{n}x", "damage": "SUM", "description": "Long words " * 8} for n in range(40)}
    layout = [[f"T{5 * row + column}" for column in range(5)] for row in range(8)]
    weapon = Grid().but(techniques=techniques, layout=layout, upgrades={"A1": {"damage": 7}})
    pages = character_pages(load_character("soldier").but(weapon=weapon, hp=10_000), PAPERS["Letter"])
    said = " ".join(line.text for page in pages for line in page.lettering.words).replace("\xa0", " ")
    assert len(pages) > 1 and all(said.count(f"Move-{n}x") == 1 for n in range(40)) and "SUM + 7" in said


def test_a_long_description_of_a_character_is_printed_whole():
    story = " ".join(f"deed{number}" for number in range(500))
    assert story in words_on(character_pages(load_character("monk").but(description=story), PAPERS["A4"])[1])


def test_the_command_writes_one_pdf_and_refuses_a_booklet_of_pictures(tmp_path, capsys):
    assert run(["print", "goblin", "axe", "-o", str(tmp_path / "book.pdf"), "--author", "Zoë"]) == 0
    assert (tmp_path / "book.pdf").read_bytes().count(b"/Type /Page ") == 6
    assert run(["print", "goblin", "axe", "-o", str(tmp_path / "book.png")]) != 0
    assert "one PDF" in capsys.readouterr().err and [each.name for each in tmp_path.iterdir()] == ["book.pdf"]


def test_print_lists_its_files_as_json(tmp_path, capsys):
    assert run(["print", "dagger", "-o", str(tmp_path / "dagger.svg"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"files": [str(tmp_path / "dagger.svg")], "notes": []}
