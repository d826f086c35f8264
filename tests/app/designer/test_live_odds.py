"""The designer's figures against `simulate`, and how they follow edits."""

import multiprocessing

import numpy as np
import pytest

from diedrop import simulate
from diedrop.app.designer.design import Design
from diedrop.app.designer.screen import Designer
from diedrop.grid import Grid, edits, load_grid
from diedrop.lab.plan import Plan
from diedrop.lab.statistics import share
from diedrop.table import Table
from tests.app.designer.bench import Bench, few_throws

SWORD = Grid.from_data(
    {
        "techniques": {
            "T": {"damage": "SUM + 2"},
            "C": {"cost": 4, "damage": "SUM + 10"},
            "B": {"damage": 2, "bonus": True},
        },
        "layout": ". . . . .\n. . T . .\n. T C B .\n. . T . .\n" + ". . . . .\n" * 4,
    }
)


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr("diedrop.app.designer.live_odds.PIECES", 2)
    monkeypatch.setattr("diedrop.app.designer.odds.PIECE", 400)
    bench = Bench()
    bench.live.set(defence=0)
    return bench


def agree(one, other):
    """Their intervals meet."""
    return one.low <= other.high and other.low <= one.high


def harder(grid, by):
    return edits.put_technique(grid, "C", grid.techniques["C"].but(damage=grid.techniques["C"].damage.plus(by)))


@pytest.mark.parametrize(
    ("settings", "aim"), [({}, None), ({"attack": 3, "die": "d8", "table": Table().on("felt")}, (90.0, 60.0))]
)
def test_the_figures_agree_with_simulate(bench, monkeypatch, settings, aim):
    monkeypatch.setattr("diedrop.app.designer.odds.PIECE", 2_500)
    bench.live.set(defence=4, **settings)
    bench.live.aim_at(aim or "middle")
    bench.settle(edits.paint(SWORD, ["C2"], None))
    odds = bench.settle(SWORD)
    plain, defended = simulate(SWORD, 4_000, seed=7, aim=aim, **settings).tallies
    assert agree(odds.tally.damage, plain.damage) and agree(bench.live.defended.tally.damage, defended.damage)
    assert not agree(odds.tally.damage, defended.damage)
    for ours, theirs in ((odds.cell_chances, plain.cells), (odds.technique_chances, plain.techniques)):
        assert np.allclose(list(ours.values()), theirs / plain.throws, atol=0.035)


def test_a_tables_shares_agree_with_simulate(bench):
    table = load_grid("wilderness")
    odds, spread = bench.settle(table), simulate(table, 1_000, seed=7).spread
    for ours, theirs in zip(odds.technique_chances.values(), spread.shares(spread.techniques), strict=True):
        assert agree(share(ours * 800, 800), theirs)


def test_an_edit_is_scored_on_the_kept_throws_and_its_change_is_exact(bench):
    before = bench.settle(SWORD)
    bench.step(harder(SWORD, 5))
    after = bench.live.odds
    assert after.throws is before.throws
    assert after.change.value == pytest.approx(after.tally.damage.value - before.tally.damage.value)
    assert after.change.value == pytest.approx(5 * after.technique_chances["C"], abs=0.05)


def test_a_gesture_counts_as_one_edit(bench):
    start = bench.settle(SWORD).tally.damage.value
    for by in (1, 2, 3):
        odds = bench.settle(harder(SWORD, by), gesture="typing")
    assert odds.change.value == pytest.approx(odds.tally.damage.value - start)


def test_an_edit_takes_no_credit_for_a_change_of_aim(bench):
    bench.settle(SWORD)
    bench.live.aim_at((200.0, 290.0))
    assert bench.settle(SWORD.but(name="Renamed")).change.value == 0


def test_the_aim_follows_the_techniques_once_a_drag_is_over(bench):
    kept, painted = bench.settle(SWORD).throws, edits.paint(SWORD, ["A8", "B8"], "T")
    assert bench.settle(painted, dragging=True).throws is kept
    assert bench.settle(painted).throws.plan.point == Plan(grid=painted).point != kept.plan.point


def test_the_best_aim_beats_the_middle(bench, monkeypatch):
    monkeypatch.setattr("diedrop.app.designer.live_odds._FINE_MAP", 5_001)
    grid = Grid.from_data(
        {"techniques": {"A": {"damage": 1}, "B": {"damage": 30}}, "layout": "B .\n. .\nA A\nA A\nA A"}
    )
    bench.live.set(attack=1)
    middle = bench.settle(grid).tally.damage
    bench.live.aim_at("best")
    assert bench.settle(grid).tally.damage.low > middle.high
    assert grid.cells[grid.locate(*bench.live.point)].name == "A1"


def test_dice_that_do_not_fit_the_tray_give_a_reason_and_no_figures():
    bench = Bench(Table(die_size=40))
    assert bench.settle(Grid(sheet=(40, 40))) is None and "tray" in bench.live.fault


def test_the_screen_gets_its_later_figures_from_a_process_that_ends_with_it(driver, monkeypatch):
    monkeypatch.setattr("diedrop.app.designer.odds.PIECE", 100)
    others = set(multiprocessing.active_children())
    live = driver.open(Designer, Design(SWORD)).live
    driver.settle(until=lambda: live.defence_settled)
    assert f"{live.defended.tally.damage:.2f}" in driver.ui.texts
    (thrower,) = set(multiprocessing.active_children()) - others
    driver.click("Back")
    assert not thrower.is_alive()


def test_the_odds_follow_the_attackers_statuses_even_as_one_is_deleted():
    grid = Grid().but(statuses={"set": {}}, techniques={"P": {"damage": 4, "needs": "set"}}, layout="P")
    with few_throws():
        bench = Bench()
        assert bench.settle(grid).tally.damage.value == 0
        bench.live.set_status("set", True)
        assert bench.settle(grid).tally.damage.value == 4
        assert bench.live.defended.tally.damage.value > 0
        assert bench.settle(grid.but(statuses={}, techniques={"P": {"damage": 3}})).tally.damage.value == 3
