"""What commands write: tables that fit, and no file that they cannot or must not."""

import os
from pathlib import Path

import pytest
from PIL import Image

from diedrop.cli import output

TUNE = "tune art.txt --target-damage 5"
CALIBRATE = "calibrate --counts 60,50,40,30,20"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate art.txt --csv ./art.txt", "this command uses"),
        ("simulate sword.yaml --table table.txt --csv table.txt", "this command uses"),
        ("simulate sword.yaml --csv both.png --plot both.png", "this command uses"),
        ("simulate sword.yaml --vary grid=sword.yaml,art.txt --plot art.png", "this command uses"),
        ("simulate sword.yaml --plot table.txt/plot.png", "table.txt is not a folder"),
        ("aim art.txt --plot art.png", "this command uses"),
        ("compare art.txt --plot art.png", "this command uses"),
        (f"{TUNE} -o ./art.txt", "this command uses"),
        (f"{TUNE} --table table.txt -o table.txt", "this command uses"),
        (f"{TUNE} -o .", "it is a folder"),
        (f"{CALIBRATE} -o sword.yaml", "add --force"),
        (f"{CALIBRATE} --sheet both.pdf --plot both.pdf", "this command uses"),
    ],
)
def test_no_input_is_replaced(diedrop, line, words):
    Image.new("RGB", (4, 4)).save("art.png")
    Path("art.txt").write_text("image: art.png\ntechniques: {T: {damage: SUM}}\nlayout: T\n")
    Path("table.txt").write_text("wall: 40\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert words in diedrop(f"{line} --throws 1000000000", status=1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_sheet_does_not_replace_its_own_picture(diedrop):
    Image.new("RGB", (4, 4)).save("map.png")
    Path("map.yaml").write_text("image: map.png\n")
    assert "this command uses" in diedrop("print map.yaml -o map.png", status=1)
    with Image.open("map.png") as picture:
        assert picture.size == (4, 4)


def test_a_wide_table_goes_on_below_and_breaks_no_figure(monkeypatch, capsys):
    monkeypatch.setattr(output, "PIPED_WIDTH", 30)
    output.show_table("", ["Name", "A", "B", "C"], [["突き", "1.0 ± 0.1", "2.0 ± 0.2", "3.0 ± 0.3"]])
    rows = [line for line in capsys.readouterr().out.splitlines() if "±" in line]
    assert rows == ["突き   1.0 ± 0.1   2.0 ± 0.2", "突き   3.0 ± 0.3"]


def test_check_takes_a_shipped_character_by_name(diedrop):
    assert "the character Rogue" in diedrop("check rogue")
    assert "rogue" in diedrop("check rouge", status=1)


def test_a_read_only_folder_is_named(diedrop, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)  # modes do not stop the superuser
    assert "is read-only" in diedrop("simulate sword.yaml --throws 1000000000 --plot new/plot.png", status=1)
