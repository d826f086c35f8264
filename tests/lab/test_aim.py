from pathlib import Path

import numpy as np
import pytest

from diedrop import simulate
from diedrop.grid import Grid
from diedrop.lab import landing_cache
from diedrop.lab.aim import aim_map
from diedrop.lab.plan import Plan

TARGET = "name: Target\ntechniques: {T: {damage: SUM}}\nregions: {Spot: {technique: T, circle: [60, 220, 35]}}\n"


@pytest.fixture(autouse=True)
def home(shared_home):
    """One cache for all these tests, which is the point of keeping throws."""


def two_dice(grid, **settings):
    return Plan(grid=grid, **{"attack": 2, "defence": 0} | settings)


@pytest.mark.parametrize(("aim", "wobble"), [((105, 120), 15), ((10, 100), 15), ((150, 60), 60)])
def test_the_map_agrees_with_throws_at_that_aim_beside_a_wall_too(sword, aim, wobble):
    mapped = aim_map(two_dice(sword, wobble=wobble), 20_000).at(*aim)
    thrown = simulate(sword, 2500, 1, attack=2, defence=0, aim=aim, wobble=wobble).damage
    assert abs(mapped.value - thrown.value) < 1.5 * (mapped - thrown).margin < 0.4 * thrown.value


def test_other_grids_and_wobbles_need_no_new_throws(sword, monkeypatch):
    aim_map(two_dice(sword))
    monkeypatch.delattr(landing_cache, "throw")
    assert aim_map(two_dice(sword.but(gutter=2, layout="T .\n. ."), wobble=30)).best < (105, 148)
    assert aim_map(two_dice(Grid())).best == (105, 148)


def test_counting_hazards_moves_the_aim_away_from_them():
    techniques = {"T": {"damage": "SUM"}, "B": {"damage": "SUM", "hazard": True}}
    plan = two_dice(Grid.from_data({"techniques": techniques, "layout": ".\nT\nB\n."}))
    harmless = plan.grid.but(techniques=plan.grid.techniques | {"B": {"damage": 0, "hazard": True}})
    assert aim_map(plan).best[1] < aim_map(plan.but(grid=harmless)).best[1] - 5


def test_a_defence_lowers_the_map(sword):
    defended, undefended = (aim_map(two_dice(sword, defence=dice)).value for dice in (1, 0))
    assert 0.5 < defended.sum() / undefended.sum() < 0.97


def test_the_command_finds_a_target_and_checks_it_with_fresh_throws(diedrop):
    Path("target.yaml").write_text(TARGET)
    line = "aim target.yaml --attack 2 --throws 500 --seed 1 --aim 150,60"
    report = diedrop(f"{line} --json --plot aim.svg")
    assert report["best"]["cell"] == "Spot"
    assert report["gain"]["ci95"][0] > 0.5
    assert np.shape(report["map"]["damage"]) == (len(report["map"]["y"]), len(report["map"]["x"]))
    assert "best aim" in Path("aim.svg").read_text(encoding="utf-8")
    assert "a real gain" in diedrop(line)
    assert "die-drop table" in diedrop("aim wilderness", status=1)
