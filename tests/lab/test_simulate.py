import csv
from collections import Counter
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from diedrop import DiedropError, simulate
from diedrop.grid import Grid
from diedrop.lab.attacks import PIECE, attacker_throw
from diedrop.lab.plan import Plan
from diedrop.lab.runner import Runner

WHOLE_SHEET = {"sheet": [230, 320], "regions": {"All": {"technique": "T", "rect": [0, 0, 230, 320]}}}
MAP = """\
name: Map
kind: table
techniques:
  F: {name: Forest, text: [Wolves, Bees]}
layout: |
  F F
  . .
regions:
  Tower: {circle: [105, 200, 30], text: "=A wizard"}
"""


def read_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(rows, name):
    return np.array([int(row[name]) for row in rows])


def test_a_cell_that_fills_the_tray_has_the_odds_of_plain_dice():
    grid = Grid.from_data(WHOLE_SHEET | {"techniques": {"T": {"cost": 7, "damage": "SUM"}}})
    found = simulate(grid, 2000, seed=1, attack=2, defence=0, table={"tray": [200, 300], "wall": 400})
    # Two dice beat 7 in 15 ways of 36, whose sums add up to 140.
    assert abs(found.tally.hit_rate.value - 15 / 36) < 1.5 * found.tally.hit_rate.margin
    assert abs(found.damage.value - 140 / 36) < 1.5 * found.damage.margin
    assert found.as_json()["cells"]["All"]["share"] == 1
    assert set(found.tally.damages) == {0, 8, 9, 10, 11, 12}


def test_the_report_is_the_summary_of_the_rows_and_each_row_resolves_alike(diedrop):
    report = diedrop("simulate sword.yaml --throws 400 --seed 3 --set wall=10 --armour 1 --csv rows.csv --json")
    rows = read_rows("rows.csv")
    damage = column(rows, "damage")
    assert (report["throws"], report["seed"], column(rows, "throw").tolist()) == (400, 3, list(range(1, 401)))
    assert report["damage"]["mean"] == pytest.approx(damage.mean())
    assert report["damage"]["ci95"] == pytest.approx(stats.ttest_1samp(damage, 0).confidence_interval())
    assert report["damage"]["distribution"] == {str(amount): n / 400 for amount, n in Counter(damage).items()}
    assert report["damage"]["p90"] == np.percentile(damage, 90, method="inverted_cdf")
    assert report["stopped_by_defence"]["mean"] == pytest.approx(fmean(column(rows, "undefended_damage") - damage))
    assert report["stopped_by_defence"]["ci95"][0] > 0
    for key, name, dice in [("hit", "hit", 1), ("fumble", "fumbles", 6), ("straddle", "straddles", 6)]:
        assert 0 < report[f"{key}_rate"] == pytest.approx(column(rows, name).mean() / dice)
    landed = Counter(die.partition(":")[0] for row in rows for die in row["dice"].split(","))
    assert {name: round(cell["share"] * 2400) for name, cell in report["cells"].items()} == {
        name: landed[name] for name in report["cells"]
    }
    for technique in report["techniques"].values():
        assert technique["fire_rate"] == fmean(technique["name"] in row["fired"] for row in rows)
    for row in [row for row in rows if row["last_dice"] and row["defence_dice"]][:15]:
        answer = diedrop(
            "resolve sword.yaml --armour 1 --json --attack", row["last_dice"], "--defence", row["defence_dice"]
        )
        assert [answer[key] for key in ("damage", "self_damage", "riposte")] == [
            int(row[key]) for key in ("damage", "self_damage", "riposte")
        ]


def test_one_seed_gives_the_same_bytes_with_one_worker_and_with_four(diedrop):
    line = f"simulate sword.yaml --throws {PIECE + 50} --attack 1 --defence 1 --seed 1 --vary wobble=5,20"
    alone, shared = (diedrop(f"{line} --workers {workers} --csv {workers}.csv") for workers in (1, 4))
    assert alone == shared
    assert Path("1.csv").read_bytes() == Path("4.csv").read_bytes()


def test_no_two_pieces_or_seeds_share_their_luck(sword):
    plan = Plan(grid=sword, attack=1)
    places = {attacker_throw(plan, seed, piece, 1).x.item() for seed in (0, 1) for piece in (0, 1)}
    assert len(places) == 4


def test_a_drawn_seed_is_shown_and_repeats_the_run(diedrop):
    first = diedrop("simulate sword.yaml --throws 20")
    seed = first.splitlines()[0].rpartition("seed ")[2]
    assert diedrop(f"simulate sword.yaml --throws 20 --seed {seed}") == first


def test_a_sweeps_rows_are_the_plain_runs_compared_throw_by_throw(diedrop):
    line = "simulate sword.yaml --throws 300 --defence 0 --seed 2 --json"
    rows = diedrop(f"{line} --vary Chop.damage=SUM+10,SUM+11,SUM+10")["rows"]
    assert rows[1]["damage"] == diedrop(f"{line} --set Chop.damage=SUM+11")["damage"]
    assert rows[1]["change"]["mean"] == pytest.approx(rows[1]["damage"]["mean"] - rows[0]["damage"]["mean"])
    # The rows' own intervals overlap, but the same throws never deal less.
    assert rows[1]["damage"]["ci95"][0] < rows[0]["damage"]["mean"]
    assert [row["change"]["within_noise"] for row in rows] == [True, False, True]


def test_a_sweep_says_when_a_difference_is_within_the_noise(diedrop):
    text = diedrop(
        "simulate sword.yaml --throws 200 --defence 0 --seed 1 --vary height=200,201,202,203,60 --plot sweep.svg"
    )
    verdicts = {line.split()[0]: line.strip() for line in reversed(text.splitlines()) if line[:1].isdigit()}
    assert any("within the noise" in verdicts[height] for height in ("201", "202", "203"))
    assert "higher" in verdicts["60"]
    assert "Sword by height" in Path("sweep.svg").read_text(encoding="utf-8")


def test_each_option_reaches_the_throw(diedrop):
    Path("low.yaml").write_text("height: 40\nbounce: 0.8\n")
    line = "simulate sword.yaml --throws 200 --seed 1 --json --table low.yaml --surface felt --wobble 0 --attack 1"
    report = diedrop(f"{line} --aim b7 --die d20 --defence 0 --csv aimed.csv")
    assert report["cells"]["B7"]["share"] > 0.5
    assert max(int(row["dice"].partition(":")[2] or 0) for row in read_rows("aimed.csv")) > 12
    for style in ("drop", "sweep"):
        diedrop(f"{line} --aim C3 --defence 1 --defence-die d4 --defence-style {style} --csv {style}.csv")
    drops, sweeps = ([row["defence_dice"] for row in read_rows(f"{style}.csv")] for style in ("drop", "sweep"))
    assert {die[-1] for die in drops if die} == set("1234")
    assert Counter(die[:2] for die in drops if die).most_common(1)[0][0] == "C3"
    assert sweeps != drops


def test_a_die_drop_table_reports_shares_and_readings(diedrop):
    Path("map.yaml").write_text(MAP)
    report = diedrop("simulate map.yaml --throws 200 --attack 3 --seed 1 --json --csv rows.csv --plot map.png")
    readings = [row["readings"] for row in read_rows("rows.csv")]
    assert "damage" not in report
    assert report["cells"]["Tower"]["share"] == pytest.approx(sum(each.count("wizard") for each in readings) / 600)
    assert report["techniques"]["F"]["reached"] == fmean("Wolves" in each or "Bees" in each for each in readings)
    assert not any(each.startswith("=") for each in readings)
    assert "At least one die" in diedrop("simulate map.yaml --throws 5")
    swept = diedrop("simulate map.yaml --throws 200 --seed 1 --vary attack=3,1").splitlines()
    tower = f"{report['cells']['Tower']['share']:.1%}"
    assert ["Tower", "3", tower] in [line.split()[:3] for line in swept]
    with pytest.raises(DiedropError, match="no combat"):
        _ = simulate("map.yaml", 1).damage


def test_names_stay_text_in_tables_plots_and_rows(diedrop):
    name = "=1+1 [bold]$x$ Cięcie Удар 突き"
    text = diedrop(
        "simulate sword.yaml --throws 50 --seed 1 --csv a.csv --plot a.svg",
        "--set",
        f"T.name={name}",
        "--set",
        f"name={name}",
    )
    assert text.startswith(name)
    assert any(line.startswith(name) and "%" in line for line in text.splitlines())
    assert f"{name}: 50 attacks" in Path("a.svg").read_text(encoding="utf-8")
    assert f"'{name}" in {row["fired"] for row in read_rows("a.csv")}


@pytest.mark.parametrize("grid", ["name: Empty", "layout: '. .'"])
def test_one_throw_on_a_grid_with_no_techniques_deals_nothing(diedrop, grid):
    Path("blank.yaml").write_text(grid)
    assert diedrop("simulate blank.yaml --throws 1 --json --csv a.csv")["damage"]["ci95"] == [None, None]
    assert "0.00 ± ?" in diedrop("simulate blank.yaml --throws 1")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--attack 300", "at most 60"),
        ("--attack 0", "at least 1"),
        ("--attack 40 --defence 40", "at most 60 dice"),
        ("--die d7", "no die called 'd7'"),
        ("--aim Z9", "no cell 'Z9'"),
        ("--aim 1,2,3", "no cell '1,2,3'"),
        ("--wobble nan", "ordinary size"),
        ("--wobble -1", "wobble must be from 0"),
        ("--surface ice", "card, felt or wood"),
        ("--defence-style lunge", "sweep or drop"),
        ("--table nowhere.yaml", "nowhere.yaml"),
        ("--plot plot.gif", ".pdf, .svg or .png"),
        ("--csv .", "folder"),
        ("--csv other.yaml", "not a grid"),
        ("--vary grid=longsword,wilderness", "simulate them apart"),
    ],
)
def test_bad_input_is_refused_before_anything_is_thrown(diedrop, options, words):
    assert words in diedrop(f"simulate sword.yaml --throws 1000000000 {options}", status=1)


@pytest.mark.parametrize(("asked", "dice", "used"), [(None, 100, 1), (None, 10**6, None), (3, 100, 3), (1, 10**6, 1)])
def test_a_small_batch_starts_workers_only_when_asked_to(monkeypatch, asked, dice, used):
    monkeypatch.setattr("diedrop.lab.runner.ordered", lambda function, jobs, workers, cluster: (workers, cluster))
    assert Runner(asked, "there").results(print, [], dice=dice) == (used, "there")
