import json

import pytest

from diedrop.cli import run
from diedrop.lab.duel import matches
from diedrop.lab.duel.compare import Figures
from diedrop.lab.statistics import share

# A cell that covers the sheet, so that a fight is short and its end can be worked out.
SLAB = "name: '[b]Slab $x$'\nmargin: 0\ngutter: 0\ntechniques: {H: {name: Hit, damage: 30}}\nlayout: H\n"


@pytest.fixture
def slab(tmp_path):
    (tmp_path / "slab.yaml").write_text(SLAB)
    return str(tmp_path / "slab.yaml")


def answer(capsys, *arguments):
    assert run([*arguments, "--seed", "1", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_neither_seat_has_an_edge(slab, capsys):
    found = answer(capsys, "duel", slab, slab, "--bots", "easy", "--set", "allocation=0/3/0", "--set", "pool=3")
    assert (found["games"], sum(found["wins"]), found["draws"]) == (1000, 1000, 0)
    assert found["wins"][0] == pytest.approx(500, abs=48)  # three standard deviations


def test_a_setting_reaches_one_side_or_both(slab, capsys):
    fixed = ["--bots", "easy", "--games", "30", "--set", "b.allocation=1/9/0", "--set", "rounds=1"]
    found = answer(
        capsys, "duel", slab, slab, *fixed, "--vary", "a.allocation=0/10/0,2/8/0", "--vary", "Hit.damage=29,30"
    )
    assert [(row["wins"], row["draws"]) for row in found["rows"]] == [
        ([0, 0], 30),
        ([0, 30], 0),
        ([0, 0], 30),
        ([30, 0], 0),
    ]


def test_matches_that_share_an_arena_keep_their_own_records(slab, capsys):
    fixed = ["--bots", "easy", "--games", "20", "--set", "b.allocation=1/9/0"]
    rows = answer(capsys, "duel", slab, slab, *fixed, "--vary", "a.allocation=0/10/0,2/8/0")["rows"]
    assert [(row["wins"], row["throws"]) for row in rows] == [([0, 20], 20), ([20, 0], 20)]


def test_a_seed_gives_the_same_bytes_for_any_workers(slab, capsys, monkeypatch):
    monkeypatch.setattr(matches, "PIECE", 20)
    outputs = []
    for workers in "12":
        options = ["--bots", "hard,easy", "--set", "pool=2", "--games", "50", "--seed", "3", "--workers", workers]
        assert run(["duel", slab, slab, *options]) == 0
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1]
    assert "[b]Slab $x$ 1 v [b]Slab $x$ 2: 50 fights, seed 3" in outputs[0]


def test_compare_finds_that_striking_first_is_everything(slab, capsys, tmp_path):
    small = ["--set", "pool=2", "--set", "Hit.cost=0", "--games", "40", "--throws", "50", "--workers", "1"]
    found = answer(capsys, "compare", slab, *small, "--plot", str(tmp_path / "plot.svg"))
    (damage,), allocations = found["damage"].values(), found["allocations"]
    assert damage["values"][-1][0] == 30
    assert allocations["values"][allocations["rows"].index("1/1/0")][allocations["rows"].index("0/2/0")] > 0.9
    assert "[b]Slab $x$" in (tmp_path / "plot.svg").read_text("utf-8")


def table(rows):
    names = list("RPS")[: len(rows)]
    return Figures(names, names, [[share(wins, 1000) for wins in row] for row in rows])


def test_the_best_mix_of_a_known_game():
    cycle = table([[500, 300, 900], [700, 500, 300], [100, 700, 500]])
    assert cycle.best_mix() == (pytest.approx({"R": 0.25, "P": 0.5, "S": 0.25}), pytest.approx(0.5))
    assert cycle.never_bettered() == []
    assert table([[500, 700], [300, 500]]).never_bettered() == ["R"]
    assert table([[600, 700], [300, 500]]).turned.best_mix() == ({"R": 1}, pytest.approx(0.4))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("duel soldier wilderness", "not a weapon"),
        ("duel soldier rouge", "did you mean 'rogue'"),
        ("duel soldier rogue --bots clever", "easy or hard"),
        ("duel soldier rogue --set a.armor=9", "at most 3"),
        ("duel soldier rogue --set b.Thrust.cost=1", "no setting"),
        ("duel soldier rogue --plot fight.doc", "PNG"),
        ("compare soldier rogue --set a.hp=3", "no sides"),
        ("compare soldier rogue --set Lunge.cost=3", "no setting"),
    ],
)
def test_a_mistake_is_refused_before_any_fight(arguments, cause, capsys):
    assert run(arguments.split()) == 1
    assert cause.lower() in capsys.readouterr().err.lower()
