"""Drops on a die-drop table: the rules, saves, and what is kept."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from markdown_it import MarkdownIt
from PIL import Image

from diedrop.cli import run
from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.games.drop import RULES, PickUp, Remove, Setup, Take, markdown
from diedrop.games.drop.rules import read
from diedrop.games.log import Log
from diedrop.games.referee import Referee, Throw
from diedrop.games.seating import HOST
from diedrop.grid import load_grid
from diedrop.grid.advice import warnings
from diedrop.render.die_marks import KIND_COLOURS

HALVES = """\
name: Halves
kind: table
handful: 2d4 + 3d6
landing: centre
regions:
  West: {rect: [0, 0, 105, 297], text: {d4: "*A* | <b>shrine</b>", d6: {1-3: Fog, 4+: "[[1d1000]] wolves"}}}
  East: {rect: [105, 0, 105, 297], roll: d100, text: {01-50: Copper, 51-00: Silver}}
"""


def setup():
    return Setup.from_data({"grid": yaml.load(HALVES, yaml.BaseLoader)})


def landed(drop, *places):
    kinds = [*(die for _, die in drop.in_hand), *(die.landed.die for die in drop.in_tray)]
    return read(drop, Landing.placed(places, kinds))


def random_move(drop, chance):
    if drop.in_hand:
        return landed(drop, *[(chance.uniform(9, 200), 50, 1)] * len(drop.in_hand + drop.in_tray))
    return chance.choice([Take(("d4", "d6")), *(move(die.number) for die in drop.dice for move in (PickUp, Remove))])


def right(die, face, x, text, roll=None):
    """Whether that is what the table above says."""
    if abs(x - 105) < 0.3:
        return True
    if x > 105:
        return text == ("Copper" if int(roll.split()[1]) <= 50 else "Silver") if roll else text in ("Copper", "Silver")
    return "shrine" in text if die == "d4" else text == "Fog" if face <= 3 else re.fullmatch(r"\d+ wolves", text)


@pytest.fixture
def halves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("halves.yaml").write_text(HALVES)


def test_a_knocked_die_is_read_again_and_a_nudged_one_is_not():
    log = Log(RULES, setup())
    log.play(Take(("d6",) * 3))
    nudged, turned, pushed = log.play(landed(log.state, (20, 20, 5), (20, 60, 5), (100, 90, 2))).dice
    log.play(Take(("d4",)))
    after = log.play(landed(log.state, (50, 50, 1), (25, 22, 5), (20, 60, 1), (110, 90, 2))).dice
    assert [die.number for die in after] == [1, 2, 3, 4]
    assert (after[0].reading, after[0].landed.x) == (nudged.reading, 25)
    assert (turned.reading.text[-6:], after[1].reading.text) == ("wolves", "Fog")
    assert (pushed.entry, after[2].entry) == ("West", "East")
    assert [line[:10] for line in log.entries[-1].told if "Knocked" in line] == ["Knocked: 2", "Knocked: 3"]


def test_throws_are_undone_whole_and_survive_a_save(tmp_path):
    referee = Referee(log := Log(RULES, setup()), seed=1)
    referee.throw(HOST, Throw((105, 148)), Take(("d4", "d6", "d20")))
    first = log.state
    referee.throw(HOST, Throw((60, 60)), PickUp(2))
    assert [(die.number, die.landed.die) for die in log.state.dice] == [(1, "d4"), (2, "d6"), (3, "d20")]
    assert log.state.dice[1].landed != first.dice[1].landed
    referee.play(HOST, Remove(1))
    log.save(tmp_path / "drop.json")
    assert Log.load(RULES, tmp_path / "drop.json").state == log.state
    referee.undo(HOST)
    referee.undo(HOST)
    assert log.state == first
    for move, rule in ((PickUp(9), "no die 9"), (Take(("d6",) * 58), "at most 60"), (Take(("red",)), "no die called")):
        with pytest.raises(DiedropError, match=rule):
            referee.play(HOST, move)


def test_a_saved_drop_of_each_release_opens():
    dice = Log.load(RULES, Path(__file__).parents[1] / "formats/0.2/drop-game.json").state.dice
    assert [str(die) for die in dice] == ["2. West: 500 wolves (d6: 5)", "3. East: Silver (d6: 2, then d100: 77)"]


def test_markdown_shows_texts_as_they_were_typed():
    log = Log(RULES, setup())
    log.play(Take(("d4",)))
    html = MarkdownIt().enable("table").render(markdown(log.play(landed(log.state, (20, 30, 1))), ["# mine"]))
    assert "<td>*A* | &lt;b&gt;shrine&lt;/b&gt;</td>" in html and "<p># mine</p>" in html


def test_the_command_reads_each_die_and_marks_it_where_it_lies(halves, capsys):
    def drop(*more):
        assert run(["drop", "halves.yaml", "--json", "--seed", "4", *more]) == 0
        return json.loads(capsys.readouterr().out)["dice"]

    dice = drop("-o", "map.png")
    assert [die["die"] for die in dice] == ["d4"] * 2 + ["d6"] * 3
    assert all(right(*(die[key] for key in ("die", "face", "x", "text", "roll"))) for die in dice)
    with Image.open("map.png") as picture:
        for die in dice:  # ten pixels to the millimetre; the number is in the middle
            x, y = max(die["x"], 7.7), np.clip(die["y"], 7.7, 289.3)  # a mark is kept on the page
            colour = picture.getpixel((round(min(x, 210) * 10 - 30), round(y * 10 + 25)))
            assert "#" + bytes(colour[:3]).hex() == KIND_COLOURS[die["die"]][0]
    assert drop("-o", "map.svg") == dice
    words = " ".join(node.text for node in ElementTree.parse("map.svg").findall(".//{*}text"))
    assert all(die["text"] in words for die in dice)
    assert [die["die"] for die in drop("--dice", "d20+2d8")] == ["d20", "d8", "d8"]
    for wrong in (["-o", "map.txt"], ["--dice", "3d7"], ["-o", "halves.yaml"]):
        assert run(["drop", "halves.yaml", *wrong]) == 1
    assert run(["drop", "longsword"]) == 1


@pytest.mark.parametrize(
    ("options", "kinds"),
    [
        ([], "d4 d4 d6 d6 d6"),
        (["--dice", "d6 + d4"], "d6 d4"),
        (["--attack", "2"], "d6 d6"),
        (["--set", "attack=1"], "d6"),
        (["--set", "handful=2d4"], "d4 d4"),
    ],
)
def test_simulate_drops_mixed_handfuls_and_writes_each_die(halves, options, kinds):
    assert (
        run(["simulate", "halves.yaml", "--throws", "60", "--seed", "1", "--csv", "a.csv", "--positions", *options])
        == 0
    )
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["die"] for row in rows] == kinds.split() * 60
    on = [row for row in rows if row["cell"]]
    assert len(on) > 0.9 * len(rows)
    assert all(right(row["die"], int(row["face"]), float(row["x"]), row["text"]) for row in on)
    assert {"Copper", "Silver"} <= {row["text"] for row in on}


@pytest.mark.parametrize("name", ["village", "hexcrawl"])
def test_a_shipped_table_has_a_row_for_every_die_wherever_it_can_lie(name):
    grid = load_grid(name)
    assert warnings(grid) == []
    assert all(cell.technique for cell in grid.cells)
    assert (grid.locate(*np.meshgrid(np.arange(20, 191), np.arange(25, 273))) >= 0).all()


def test_each_csv_row_throws_the_dice_in_its_text_afresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("den.yaml").write_text("kind: table\ntechniques:\n  W: {text: '[[d4]] wolves'}\nlayout: W\n")
    run(["simulate", "den.yaml", "--dice", "d6", "--throws", "200", "--seed", "1", "--csv", "a.csv", "--positions"])
    texts = {row["text"] for row in csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())}
    assert texts - {""} == {f"{wolves} wolves" for wolves in range(1, 5)}
