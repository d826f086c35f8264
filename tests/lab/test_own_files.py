"""Which file a name stands for, which files a command may replace, and what it does when a picture is gone."""

import csv
import os
import unicodedata
from pathlib import Path

import pytest

from diedrop.cli import run
from diedrop.errors import DiedropError
from diedrop.files import SHIPPED, atomic_write, replacing
from diedrop.files.folders import characters_folder
from diedrop.games import saves
from diedrop.games.duel import Seat, load_character
from diedrop.grid import load_grid, save_grid
from diedrop.lab.calibrate import read_counts
from diedrop.render.page import Page
from diedrop.render.saving import save_pages

QUICK = "--throws 20 --defence 0 --aim 105,148 --workers 1"


def test_the_users_own_file_wins_and_the_report_says_so(diedrop):
    Path("longsword.yaml").write_bytes(Path("sword.yaml").read_bytes())
    report = diedrop(f"simulate longsword {QUICK} --json")
    assert report["grid"] == "Sword" and "your own longsword.yaml" in report["assumptions"][0]
    assert "your own longsword.yaml" in diedrop(f"simulate longsword {QUICK}")
    assert load_grid("shipped:longsword").name == load_character("soldier").weapon.name == "Longsword"
    Path("ada.yaml").write_text("weapon: Longsword")
    assert load_character("ada").weapon.name == "Sword"


def test_so_does_the_users_own_story_content(diedrop):
    diedrop("story copy lumen -o lumen.yaml")
    Path("lumen.yaml").write_text(Path("lumen.yaml").read_text(encoding="utf-8") + "oops: 1\n", encoding="utf-8")
    assert "oops" in diedrop("check lumen", status=1)
    diedrop("check shipped:lumen")


def test_a_later_page_does_not_replace_a_file_that_nobody_named(sword):
    Path("map-page-2.svg").write_text("mine")
    with pytest.raises(DiedropError, match=r"map-page-2\.svg is there already"):
        save_pages([Page((40, 40)), Page((40, 40))], "map.svg")
    assert Path("map-page-2.svg").read_text() == "mine" and not Path("map.svg").exists()


def test_a_file_of_another_kind_hides_nothing(sword):
    Path("soldier.yaml").write_text("rank: private")
    Path("axe.yaml").write_text("weapon: axe\nhp: 7")
    assert load_character("soldier").hp == 30
    assert (load_character("axe").hp, load_character("axe").weapon) == (7, load_grid(SHIPPED / "axe.yaml"))


def test_a_faulty_file_is_not_passed_over_for_the_shipped_one(diedrop):
    Path("longsword.yaml").write_text("name: [")
    assert "longsword.yaml:1" in diedrop("check longsword", status=1)


def test_a_grown_namesake_is_used_and_pointed_out(sword, caplog):
    atomic_write(characters_folder() / "soldier.yaml", "weapon: axe\nhp: 7")
    with caplog.at_level("INFO"):
        assert load_character("soldier").hp == 7
    assert str(characters_folder() / "soldier.yaml") in caplog.text


def test_a_name_is_found_however_the_disk_spells_its_accents(sword):
    Path("sword.yaml").rename(unicodedata.normalize("NFD", "Épée.yaml"))
    Path("ada.yaml").write_text("weapon: épée.yaml", encoding="utf-8")
    assert load_character("ada").weapon == sword


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"simulate sword {QUICK} --csv", "rows.csv"),
        ("story copy lumen -o", "cards.yaml"),
        ("print sword -o", "sheet.svg"),
    ],
)
def test_a_command_replaces_only_its_own_output_unless_forced(diedrop, line, name):
    Path(name).write_text("mine")
    assert "--force" in diedrop(line, name, status=1)
    assert Path(name).read_text() == "mine"
    diedrop(line, name, "--force")
    diedrop(line, name)
    Path(name).write_bytes(edited := Path(name).read_bytes() + b"# my note\n")
    assert "--force" in diedrop(line, name, status=1)
    assert Path(name).read_bytes() == edited


def test_tune_refuses_an_unrelated_grid_before_it_throws(diedrop):
    assert "--force" in diedrop("tune axe --target-damage 5 --throws 1000000000 -o sword.yaml", status=1)


def test_without_its_picture_a_grid_plays_prints_and_saves(sword, capsys):
    Path("sword.yaml").write_text(Path("sword.yaml").read_text() + "image: art.png\n")
    for line in (f"simulate sword {QUICK}", "print sword -o sword.svg"):
        assert run(line.split()) == 0
        assert "'art.png'" in capsys.readouterr().err
    save_grid(load_grid("sword").but(gutter=3), "copies/new.yaml")
    assert load_grid("copies/new.yaml").image == "art.png"


@pytest.mark.parametrize(("content", "cause"), [(None, "no picture 'art.png'"), (b"\x89PNG", "art.png: it is damaged")])
def test_check_reports_a_missing_or_corrupt_picture(diedrop, content, cause):
    Path("sword.yaml").write_text("image: art.png\n" + Path("sword.yaml").read_text())
    Path("ada.yaml").write_text("weapon: sword.yaml")
    if content:
        Path("art.png").write_bytes(content)
    told = diedrop("check sword.yaml", status=1)
    assert "sword.yaml:1: image: " in told and cause in told and cause in diedrop("check ada.yaml", status=1)


def test_a_table_opens_in_a_spreadsheet_and_its_readings_split_again(diedrop):
    text = 'Fête; "free" ale'
    Path("fair.yaml").write_text(f"kind: table\ntechniques:\n  F:\n    text: {text}\nlayout: F", encoding="utf-8")
    diedrop("simulate fair --throws 5 --attack 3 --csv rows.csv")
    assert Path("rows.csv").read_bytes().startswith(b"\xef\xbb\xbfthrow,")
    for row in csv.DictReader(Path("rows.csv").read_text(encoding="utf-8-sig").splitlines()):
        readings = next(csv.reader([row["readings"]], delimiter=";", skipinitialspace=True))
        assert readings == [text] * len(row["dice"].split(","))


def test_a_half_written_file_is_no_saved_game_and_is_cleared_away(tmp_path):
    with replacing(saves.saves_folder() / "duel.json") as part:
        (saves.saves_folder() / ".duel.0a1b2c3d.part.json").write_text("{")  # as 0.1 left them
        assert saves.list_saves() == []
    (old := tmp_path / part.name).touch()
    os.utime(old, (0, 0))
    (fresh := tmp_path / f".other{part.name}").touch()
    atomic_write(tmp_path / "next.json", "{}")
    assert (old.exists(), fresh.exists()) == (False, True)


@pytest.mark.parametrize("command", ["simulate", "duel", "compare", "aim", "tune", "calibrate", "story export"])
def test_every_command_that_writes_can_be_forced(diedrop, command):
    assert "--force" in diedrop(f"{command} --help")


def test_a_seat_knows_where_its_weapons_picture_is(sword):
    Path("sword.yaml").write_text(Path("sword.yaml").read_text() + "image: art.png\n")
    assert Seat(character=load_character("sword")).pictures == str(Path.cwd())  # and pydantic does not warn


@pytest.mark.parametrize("typed", ["1,240", "24, 33, 34, 1,024"])
def test_a_count_with_a_thousands_comma_is_not_taken_for_two(typed):
    with pytest.raises(DiedropError, match="one count or two"):
        read_counts(typed)
