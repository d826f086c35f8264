import numpy as np
import pytest

from diedrop import Grid, Hand, Landing, Tray, load_grid, simulate, throw
from diedrop.lab.attacks import attacker_throw, play, score
from diedrop.lab.plan import Plan
from diedrop.lab.throwers.attacker import net_damage
from diedrop.lab.throwers.defender import scripted
from diedrop.lab.throwers.peaks import Peaks
from diedrop.lab.throwers.thrower import Thrower, vectors

CORNER = Grid.from_data({"techniques": {"T": {"damage": "SUM"}}, "layout": "T . . .\n" + ". . . .\n" * 5})


def left_by(plan, lying, aim, velocity, throws=400):
    hand = Hand(plan.defence, "d6", aim, velocity, wobble=plan.wobble, speed_error=plan.speed_error)
    return score(plan, throw(hand, plan.tray, lying, throws, seed=1), plan.defence).damage.mean()


def best_at(plan, lying):
    hand = plan.defender.hand(plan.defence, lying, score(plan, lying))
    return hand.aim[0], hand.velocity[0]


def test_the_default_defender_stops_more_than_a_sweep_and_reports_its_fumbles():
    best, sweep = (simulate("longsword", 1500, 1, attack=8, **style) for style in ({}, {"defence_style": "sweep"}))
    assert (best.damage - sweep.damage).high < -0.3
    assert 0 < sweep.as_json()["defence_fumble_rate"] < best.as_json()["defence_fumble_rate"] < 0.3


def test_the_defender_throws_at_the_die_and_not_at_the_middle_of_its_cell():
    plan = Plan(grid=Grid.from_data({"techniques": {"T": {"damage": "SUM"}}, "layout": ".\nT\n."}))
    for x in (30, 180):
        aim, _ = best_at(plan, Landing.placed([(x, 110, 6)]))
        assert abs(aim[0] - x) < 45


def test_the_defender_does_not_knock_a_six_onto_a_worse_cell():
    techniques = {"T": {"damage": "SUM"}, "W": {"damage": "10 * SUM"}}
    for layout, away in ((".\n.\nW\nT\n.\n.\n.", 1), (".\n.\n.\nT\nW\n.\n.", -1)):
        plan = Plan(grid=Grid.from_data({"techniques": techniques, "layout": layout}))
        lying = Landing.placed([(105, 148.5, 6)])
        aim, velocity = best_at(plan, lying)
        assert left_by(plan, lying, aim, velocity) < left_by(plan, lying, (105, 148.5 + 30 * away), (0, -2000 * away))


def test_the_defender_does_not_drive_dice_together_onto_a_cell_that_none_could_pay_for():
    """Three dice are on the axe's Hook, which is worth 5. Any two of them would deal 13 or more on the Cleave above."""
    plan = Plan(grid=load_grid("axe"))
    lying = Landing.placed([(191, 136, 5), (183, 116, 5), (204, 114, 6)])
    assert left_by(plan, lying, *best_at(plan, lying)) < 0.5 * left_by(plan, lying, (187, 152), (742, -1857))


def test_the_defender_drops_dice_onto_a_large_cell_only_if_their_faces_add_to_its_cost():
    disc = {"techniques": {"T": {"damage": "SUM"}}, "regions": {"Disc": {"technique": "T", "circle": [105, 150, 70]}}}
    plans = (Plan.from_data({"grid": disc, "rules": {"defence_adds": each}}) for each in ("face", "one"))
    by_face, by_one = (np.hypot(*best_at(plan, Landing.placed([(105, 150, 5)]))[1]) for plan in plans)
    assert by_face < 1000 < by_one


@pytest.mark.parametrize("wall", [50, 150, 200, 1000])
def test_no_automatic_throw_is_stopped_by_a_wall(wall):
    tray, rng = Tray(wall=wall), np.random.default_rng(1)
    aim, velocity = rng.uniform(0, tray.sheet, (300, 2)), vectors(2000, rng.uniform(0, 7, 300))
    hand = Thrower(tray, wobble=0, speed_error=0).hand(4, "d6", aim, velocity)
    left, top, right, bottom = tray.bounds
    fallen = np.sqrt(2 * max(hand.height - wall - 16, 0) / 9810)  # seconds until the dice are a width above the rim
    x, y = (hand.aim - hand.velocity * (hand.fall(tray) - fallen)).T
    assert min((x - left).min(), (right - x).min(), (y - top).min(), (bottom - y).min()) > 25
    assert np.median(np.hypot(*hand.velocity.T)) > 150


def test_a_hard_throw_may_be_aimed_at_the_wall_ahead_but_a_drop_may_not():
    thrower = Thrower(Tray(), wobble=0, speed_error=0)
    drop, hard = (thrower.hand(4, "d6", (210, 150), (speed, 0)) for speed in (0, 2000))
    assert (drop.aim[0], *hard.aim, *hard.velocity) == pytest.approx((187, 210, 150, 2000, 0), abs=1)
    assert throw(hard, throws=200, seed=1).out.mean() < 0.2
    assert throw(Hand(4, aim=(280, 150), velocity=(2000, 0)), throws=200, seed=1).out.mean() > 0.8


def test_a_sweep_still_defends_between_high_walls():
    found = simulate("longsword", 600, 1, attack=8, defence_style="sweep", table={"wall": 300})
    assert found.stopped.mean.low > 0.5
    assert found.defence_fumble_rate.value < 0.02


def test_a_sweep_comes_from_the_farther_end_and_lands_short():
    aim, velocity = scripted(Grid(), [[50, 100], [60, 250]], sweep=True)
    assert (aim.tolist(), velocity.tolist()) == ([[50, 130], [60, 220]], [[0, -1000], [0, 1000]])
    assert [each.tolist() for each in scripted(Grid(sheet=(297, 210)), (200, 50), True)] == [[170, 50], [1000, 0]]
    assert [each.tolist() for each in scripted(Grid(), (50, 100), sweep=False)] == [[50, 100], [0, 0]]


def test_a_speed_error_costs_the_defender():
    exact, wild = (simulate("longsword", 1000, 1, defence_style="sweep", speed_error=each) for each in (0, 0.5))
    assert (wild.damage - exact.damage).low > 0


@pytest.mark.parametrize("pit", [(0, 0, 50, 50), (50, 25, 110, 100)], ids=["in a corner", "in the open"])
def test_the_best_attack_does_not_gather_dice_for_the_defender_to_knock_away(pit):
    """The pit does more harm, but one defence die can block it. Of the many small cells, some will be left."""
    techniques = {"P": {"cost": 4, "damage": 9}, "F": {"damage": 8}}
    layout = ". . . . .\n" * 5 + "F F F F F\n" * 3
    grid = Grid.from_data(
        {"techniques": techniques, "layout": layout, "regions": {"Pit": {"technique": "P", "rect": pit}}}
    )
    (_, undefended), (_, defended) = (Plan(grid=grid, defence=dice, aim="best").point for dice in (0, 4))
    assert undefended < 120 < 150 < defended


def test_the_defender_foresees_what_it_will_stop():
    plan = Plan(grid="longsword")
    played = play(plan, attacker_throw(plan, 1, 0, 1500), 1, 0)
    lying = played.thrown.keeping(played.sequences[0].lying)
    stopped = net_damage(played.undefended) - net_damage(played.final)
    assert plan.defender.harm_stopped(4, lying, played.undefended).mean() == pytest.approx(stopped.mean(), rel=0.1)


def test_a_peak_is_cut_by_the_share_that_is_lost_near_it():
    throws, step = np.linspace(0, 100, 1001)[:, None], np.array([3.0])
    place = throws[:, 0]
    gains = 10 * np.exp(-((place - 25) ** 2) / 200) + 8 * np.exp(-((place - 75) ** 2) / 200)
    peaks = Peaks.of(throws, gains, step)
    cut = peaks.less(throws, gains * np.where(place < 50, 0.8, 0.5), gains, step)
    assert (peaks.throws[0, 0], cut.throws[0, 0]) == pytest.approx((25, 75), abs=1)
    assert (peaks.gains[0], cut.gains[0]) == pytest.approx((9.3, 3.6), abs=0.3)


def test_the_best_attack_uses_a_corner_to_gather_dice():
    best, dropped = (simulate(CORNER, 500, 1, attack=3, defence=0, aim=aim) for aim in ("best", "A1"))
    assert max(best.plan.velocity) < 0
    assert (best.damage - dropped.damage).low > 0
    assert "heading up and left" in best.plan.assumptions[0]
