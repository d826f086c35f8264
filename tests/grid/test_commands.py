import json
from pathlib import Path

import pytest

from diedrop.cli import run

CASES = Path(__file__).parent / "cases"
DRILL = str(CASES / "drill.yaml")
ATTACKS = json.loads((CASES / "attacks.json").read_text())


@pytest.mark.parametrize("file", ["drill", "same/merge-key", "same/spelling", "same/windows"])
def test_resolve_gives_the_known_answers(file, capsys):
    for case in ATTACKS:
        assert run(["resolve", str(CASES / f"{file}.yaml"), *case["args"].split(), "--json"]) == 0
        answer = json.loads(capsys.readouterr().out)
        assert all(answer[key] == case[key] for key in ("damage", "self_damage", "riposte")), case["why"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--attack", "c2: 1; heart:6,", "--armour", "2"], "14 damage (16 less 2 for armour)"),
        (["--attack", "C2:1 Heart:6", "--pick", "C2"], "takes 3 damage"),
        (["--attack", "Heart:3", "--attack", "Heart:3"], "3 + 3 beats 4: 16 damage"),
        (["--attack", "Heart:6", "--defence", "Heart:5"], "6 does not beat 9 (4 + 5 defence)"),
        (["--attack", "Heart:6", "--defence", "Heart:5", "--defence-adds", "one"], "takes 16 damage"),
        (["--attack", "Heart:6,out"], "takes 16 damage"),
        (["--attack", "Heart:6,out", "--fumble", "throw"], "takes 0 damage"),
    ],
)
def test_resolve_shows_its_arithmetic(options, words, capsys):
    assert run(["resolve", DRILL, *options]) == 0
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["C4"], "CELL:FACE"),
        (["C4:2.5"], "CELL:FACE"),
        (["C4:0"], "from 1 to 20"),
        (["Hart:2"], "did you mean 'Heart'"),
        (["C4:1," * 61], "at most 60 dice"),
        (["C4:1", "--armour", "4"], "from 0 to 3"),
    ],
)
def test_resolve_refuses_impossible_dice(options, words, capsys):
    assert run(["resolve", DRILL, "--attack", *options]) == 1
    assert words in capsys.readouterr().err


def test_resolve_reads_every_die_on_a_table(tmp_path, capsys):
    (tmp_path / "map.yaml").write_text("kind: table\nregions: {Old Wood: {circle: [50, 50, 9], text: [elk, '[red]']}}")
    assert run(["resolve", str(tmp_path / "map.yaml"), "--attack", "old wood:1,Old Wood:2"]) == 0
    shown = capsys.readouterr().out
    assert "elk" in shown and "[red]" in shown


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("crossed-polygon", 27, "crosses itself"),
        ("misspelt-key", 8, "did you mean 'cost'"),
        ("ragged-layout", 15, "ragged"),
        ("repeated-key", 9, "'T' is repeated"),
        ("unknown-technique", 18, "unknown technique 'X'"),
    ],
)
def test_check_refuses_with_file_line_and_cause_and_goes_on(name, line, cause, capsys):
    assert run(["check", str(CASES / "refused" / f"{name}.yaml"), "longsword"]) == 1
    out, err = capsys.readouterr()
    assert f"{name}.yaml:{line}: " in err and cause in err
    assert out.startswith("longsword: ok")


def test_check_warns_of_techniques_that_can_never_fire(tmp_path, capsys):
    (tmp_path / "a.yaml").write_text(
        """
        landing: centre
        techniques:
          U: {name: Unused, damage: 1}
          D: {name: Dear, cost: 60, damage: 1}
          F: {name: Fair, cost: 59, damage: 1}
          P: {name: Pin, cost: 6, damage: 1}
          H: {name: Hidden, damage: 1}
        regions:
          Dear: {technique: D, rect: [0, 0, 100, 100]}
          Under: {technique: H, circle: [50, 150, 10]}
          Fair: {technique: F, rect: [0, 100, 100, 100]}
          Pin: {technique: P, circle: [150, 50, 3]}
        """
    )
    assert run(["check", str(tmp_path / "a.yaml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["files"][0]["warnings"] == [
        "Unused can never fire: it is on no cell",
        "Dear can never fire: its cost is 60, and 10d6 add up to 60 at most",
        "Pin can never fire: its cost is 6, and there is room for only 1d6",
        "Hidden can never fire: other regions take every die that lands there",
    ]


def test_check_knows_characters_and_tables(tmp_path, capsys):
    (tmp_path / "ada.yaml").write_text("name: Ada\nweapon: longsword\npool: 1d4")
    (tmp_path / "lid.yaml").write_text("surface: felt")
    assert run(["check", str(tmp_path / "ada.yaml"), str(tmp_path / "lid.yaml")]) == 0
    shown = capsys.readouterr().out
    assert "Chop can never fire" in shown and "bounce 0.15" in shown
