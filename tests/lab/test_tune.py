from itertools import product
from pathlib import Path

import pytest

from diedrop import DiedropError, Landing, load_grid, simulate
from diedrop.grid import Grid
from diedrop.lab.attacks import attacker_throw, score
from diedrop.lab.plan import Plan
from diedrop.lab.tally import Tally
from diedrop.lab.tune import tune


def test_the_new_file_reaches_the_target_and_differs_only_as_listed(diedrop, sword):
    old = Path("sword.yaml").read_text(encoding="utf-8")
    line = "tune sword.yaml --target-damage 4.5 --attack 3 --defence 1 --throws 1500 --seed 1"
    report = diedrop(f"{line} -o new.yaml --json --plot tuned.svg")
    new = load_grid("new.yaml")
    assert report["before"]["ci95"][1] < 4
    assert simulate(new, 3000, 99, attack=3, defence=1).damage.value == pytest.approx(4.5, rel=0.15)
    undone = dict(new.techniques)
    for change in report["changes"]:
        assert str(getattr(new.techniques[change["key"]], change["field"])) == str(change["after"])
        undone[change["key"]] = undone[change["key"]].but(**{change["field"]: change["before"]})
    assert new.but(techniques=undone) == sword
    assert new.techniques["B"] == sword.techniques["B"]
    assert "# the quick one" in Path("new.yaml").read_text(encoding="utf-8")
    assert Path("sword.yaml").read_text(encoding="utf-8") == old
    assert "tuned to deal 4.5" in Path("tuned.svg").read_text(encoding="utf-8")


def test_no_fewer_steps_would_do(sword, monkeypatch):
    plan = Plan(grid=sword, attack=3, defence=0)
    landing = attacker_throw(plan, 7, 0, 3000)
    monkeypatch.setattr("diedrop.lab.tune.attacker_throw", lambda *_: landing)  # so that luck plays no part
    target = score(plan, landing).damage.mean() - 0.9
    tuned = tune(plan, target, 3000, 7, tolerance=0.2).grid.techniques
    old = sword.techniques
    steps = sum(
        abs(tuned[key].cost - old[key].cost) + abs(tuned[key].damage.flat - old[key].damage.flat) for key in old
    )
    assert steps > 1
    for changes in product(range(steps), repeat=6):
        if sum(changes) < steps:
            weaker = {
                key: old[key].but(cost=old[key].cost + cost, damage=old[key].damage.plus(-less))
                for key, cost, less in zip("TCS", changes[::2], changes[1::2], strict=True)
            }
            assert score(plan.but(grid=sword.but(techniques=old | weaker)), landing).damage.mean() > target + 0.2


@pytest.mark.parametrize("target", [0.3, 400])
def test_a_far_target_is_reached(sword, target):
    tuning = tune(Plan(grid=sword, attack=2, defence=0), target, 500, 1)
    assert tuning.after.damage.value == pytest.approx(target, abs=tuning.tolerance)
    assert tuning.tolerance <= target / 2


def test_a_defender_who_follows_the_changes_does_not_keep_the_search_swinging(monkeypatch):
    """Whichever technique has been raised most is defended, so each batch makes the other one look better."""
    techniques = {"A": {"damage": "SUM"}, "B": {"damage": "SUM"}}
    plan = Plan(grid={"techniques": techniques, "layout": "A B"}, attack=1, defence=1)

    def batch(plan, *_):
        raised = [each.damage.flat for each in plan.grid.techniques.values()]
        cells = [cell.centre for cell in plan.grid.cells]
        guard = (*cells[raised.index(max(raised))], 6) if any(raised) else (-50, -50, 6)
        landing = Landing.stacked([Landing.placed([guard, (*cell, 6)]) for cell in cells] * 50)
        landing.face[::4, 0] = landing.face[1::4, 0] = 1  # half of the defences fail
        return Tally.of(score(plan, landing, 1)), landing

    monkeypatch.setattr("diedrop.lab.tune._batch", batch)
    assert tune(plan, 10, 100, 1, tolerance=0.4).after.damage.value == pytest.approx(10, abs=0.4)


def test_a_grid_that_is_there_already_is_left_alone(diedrop):
    text = diedrop("tune sword.yaml --target-damage 5 --tolerance 4 --throws 100 --defence 0")
    assert "needs no change" in text


def test_what_cannot_be_tuned_is_refused_and_nothing_is_written(diedrop):
    quick = "--throws 100 --attack 1 --defence 0 --seed 1"
    assert "the nearest gives" in diedrop(f"tune sword.yaml --target-damage 1e6 -o new.yaml {quick}", status=1)
    assert "more than 0" in diedrop("tune sword.yaml --target-damage nan -o new.yaml", status=1)
    assert "above 0" in diedrop("tune sword.yaml --target-damage 5 --tolerance inf -o new.yaml", status=1)
    assert not Path("new.yaml").exists()
    with pytest.raises(DiedropError, match="deals damage"):
        tune(Plan(grid=Grid()), 5, 10, 1)
