"""A batch's figures, rows and words for dice that are set down by hand, so that every answer can be counted."""

import csv
import io
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from diedrop import Grid, Landing
from diedrop.games.duel import Defend, Fire, lying, thrown
from diedrop.lab import csv_rows
from diedrop.lab.aim import AimMap, map_throws
from diedrop.lab.attacks import finish, pieces
from diedrop.lab.plan import Plan
from diedrop.lab.results import Simulation
from diedrop.lab.statistics import Estimate, mean, share, verdict
from diedrop.lab.step_search import StepSearch, changes_between
from diedrop.lab.tally import heat
from diedrop.lab.throwers.attacker import mirrored
from diedrop.lab.tune import dice_on_techniques
from diedrop.physics import Hand, throw
from tests.games.duel.table import BLANK, BLOWBACK, CHOP, DRILL, SIDEARM, THRUST, allocate, fight

PLAN = Plan(grid=DRILL, attack=2, defence=1, defence_style="drop")
OUT = None, 1


def laid(*throws):
    """A row for each throw, of (cell, face)."""
    rows = [[(*DRILL.cell(cell or BLANK).centre, face) for cell, face in dice] for dice in throws]
    landing = Landing.stacked([Landing.placed(row) for row in rows])
    landing.out[:] = [[die == OUT for die in dice] for dice in throws]
    return landing


FIRST = laid(
    [(CHOP, 6), (SIDEARM, 3)],  # 16 + 2
    [(THRUST, 1), (THRUST, 2)],  # 5
    [(BLOWBACK, 4), OUT],  # nothing to defend against, and 4 to the attacker
    [(THRUST, 4), (BLANK, 6)],  # 6
)
LAST = laid(
    [(CHOP, 4), (CHOP, 6), (SIDEARM, 3)],  # 2, and a riposte
    [OUT, (THRUST, 1), OUT],  # 3
    [(BLANK, 1), (BLOWBACK, 4), OUT],
    [(BLANK, 2), (THRUST, 4), (BLANK, 6)],  # 6
)
LAST.present[2, [0, 2]] = LAST.present[3, 2] = False


@pytest.fixture
def played():
    def land(hand, lying):
        assert np.array_equal(hand.dice, [1, 1, 0, 1])
        assert lying.in_tray.sum(axis=1).tolist() == [2, 2, 1, 1]
        return LAST

    return finish(PLAN, FIRST, 1, land)


def test_every_figure_of_a_batch_is_what_a_count_gives(played):
    piece = Simulation.of(PLAN, 7, FIRST, played)
    found = (piece + piece).as_json()
    damages = [2, 3, 0, 6] * 2
    shape = {"median": 2, "p90": 6, "max": 6, "distribution": dict.fromkeys("0236", 0.25)}
    assert found["damage"] == mean(damages).as_json() | shape
    assert found["undefended_damage"] == mean([18, 5, 0, 6] * 2).as_json()
    assert found["stopped_by_defence"] == mean([16, 2, 0, 0] * 2).as_difference()
    assert (found["self_damage"]["mean"], found["healed"]["mean"], found["throws"], found["seed"]) == (1, 0, 8, 7)
    rates = {"hit": 3 / 4, "riposte": 1 / 4, "fumble": 1 / 8, "defence_fumble": 1 / 3, "straddle": 0}
    assert {key: found[f"{key}_rate"] for key in rates} == pytest.approx(rates)
    assert found["hit_rate_ci95"] == share(6, 8).ci95
    figures = {key: (each["share"], each["reached"], each["fire_rate"]) for key, each in found["techniques"].items()}
    assert figures == {
        "T": pytest.approx((3 / 8, 1 / 2, 1 / 2)),
        "C": pytest.approx((1 / 8, 1 / 4, 0)),
        "K": (0, 0, 0),
        "S": pytest.approx((1 / 8, 1 / 4, 1 / 4)),
        "B": pytest.approx((1 / 8, 1 / 4, 1 / 4)),
    }
    assert [found["cells"][cell]["technique"] for cell in (CHOP, BLANK)] == ["Chop", None]
    assert (found["cells"][BLANK]["share"], found["cells"][THRUST]["fire_rate"]) == pytest.approx((1 / 8, 1 / 2))
    assert dice_on_techniques(played.undefended) == {"T": 3, "C": 1, "S": 1}


def test_the_rows_of_a_batch_say_where_each_die_lay(played):
    text = csv_rows.header(PLAN, ["gutter"]) + csv_rows.rows(PLAN, ["=6"], 11, FIRST, played, Random(0))
    assert text.splitlines() == [
        "vary_gutter,throw,fumbles,straddles,dice,defence_dice,last_dice,pick,fired,"
        "hit,undefended_damage,damage,self_damage,riposte,healed",
        '\'=6,11,0,0,"B1:6,A2:3",B1:4,"B1:6,A2:3",A2,Sidearm,1,18,2,0,1,0',
        '\'=6,12,0,0,"A1:1,A1:2",,A1:1,A1,Thrust,1,5,3,0,0,0',
        "'=6,13,1,0,B2:4,,B2:4,,Blowback,0,0,0,4,0,0",
        '\'=6,14,0,0,"A1:4,C2:6",C2:2,A1:4,A1,Thrust,1,6,6,0,0,0',
    ]
    rows = list(csv.reader(io.StringIO(csv_rows.die_rows(PLAN, [], 11, FIRST, Random(0)))))
    assert rows[0] == ["11", "1", "d6", "6", "105.0", "79.25", CHOP, "Chop"]
    assert rows[5] == ["13", "2", "d6", "0", "", "", "", ""]


@pytest.mark.parametrize("fumble", ["die", "throw"])
def test_a_batch_and_a_fight_score_the_same_dice_alike(fumble):
    plan = Plan(grid=DRILL, attack=5, defence=3, armour=1, defence_style="sweep", rules={"fumble": fumble})
    first = throw(Hand(5, velocity=(0, 1500), wobble=40), plan.tray, throws=40, seed=1)
    played = finish(plan, first, 3, lambda hand, lying: throw(hand, plan.tray, lying, seed=2))
    assert first.out.any() and played.defence.out.any()
    for row in range(40):
        log, one = fight({}, {"armour": 1}, fumble=fumble), slice(row, row + 1)
        allocate(log, (5, 5, 0), (0, 6, 3))
        log.play(thrown(log.state, first.rows(one)))
        if played.defence.present[row].any():
            assert len(lying(log.state).kind) == played.last.present[row, 3:].sum()
            log.play(Defend(3))
            log.play(thrown(log.state, played.last.rows(one)))
        elif log.state.phase == "defend":
            log.play(Defend(0))
        log.play(Fire())
        result, batch = log.entries[-1].event.result, played.final.outcome(row)
        assert (result.damage, result.self_damage) == (batch.damage, batch.self_damage)


def test_bands_are_round_and_hold_every_attack(played):
    tally = replace(Simulation.of(PLAN, 0, FIRST, played).tally, damages=Counter({0: 1, 1: 2, 5: 3, 6: 4, 15: 5}))
    assert tally.bands(3) == [(0, 0, 1), (1, 5, 5), (6, 10, 4), (11, 15, 5)]
    assert [high for _, high, _ in tally.bands(2)] == [0, 10, 20]
    assert (len(tally.bands(8)), len(tally.bands(15))) == (9, 16)


def test_heat_counts_each_die_in_its_square_and_a_mirror_keeps_the_trays_middle():
    tray = PLAN.tray
    left, top, right, bottom = tray.bounds
    landing = Landing.placed([(left + 1, top + 1, 1), (right - 1, top + 1, 1), (right - 1, top + 2, 1)])
    counts = heat(tray, landing)
    assert (len(counts), counts[0, 0], counts[0, -1], counts.sum()) == (80, 1, 2, 3)
    assert np.array_equal(heat(tray, mirrored(landing, tray, -1, 1)), counts[:, ::-1])
    assert mirrored(landing, tray, 1, -1).y[0, 0] == pytest.approx(bottom - 1)


def test_an_aim_map_gives_its_best_and_what_is_within_the_noise_of_it():
    layers = np.array([[[1, 5 + luck, 5 - luck], [0, 2, 3]] for luck in (-1, 0.2, 1, 0.2)])
    aims = AimMap(np.array([0, 10.4, 20]), np.array([0.0, 30]), layers, 15)
    assert (aims.best, aims.at(19, 28).value) == ((10, 0), 3)
    assert aims.near_best.tolist() == [[False, True, True], [False] * 3]
    assert aims.margin[0, 1] == pytest.approx(mean(layers[:, 0, 1]).margin)
    assert [map_throws(throws) for throws in (0, 5000, 5001, 10**7)] == [5000, 5000, 10_000, 200_000]


def test_a_batch_is_cut_into_an_even_number_of_like_pieces_that_shrink_as_the_handful_grows():
    assert pieces(10_000, 6) == [range(10_000)]
    assert pieces(10_001, 1) == [range(5_000), range(5_000, 10_001)]
    assert [len(each) for each in pieces(10_000, 13)] == [2_500] * 4


@pytest.mark.parametrize(
    ("target", "changes"), [(0, []), (1, ["Chop's cost: 4 to 3"]), (3, ["Thrust's damage: SUM + 2 to SUM + 3"])]
)
def test_the_search_takes_the_fewest_steps(target, changes):
    def figure(grid):
        return (
            3 * (grid.techniques["T"].damage.flat - 2) + 4 - grid.techniques["C"].cost + 50 * grid.techniques["T"].cost
        )

    search = StepSearch(DRILL, {"T": 5, "C": 9, "S": 0}, figure, target)
    grid, reached = search.closest(0.1)
    assert (search.keys, reached) == (["C", "T"], target)
    assert list(map(str, changes_between(DRILL, grid))) == changes


def test_an_estimate_is_shown_by_its_wider_side_and_never_as_minus_nothing():
    assert (f"{Estimate(-0.001, -0.5, 0.1):+.2f}", f"{Estimate(0.5, 0.45, 0.6):.0%}") == ("+0.00 ± 0.50", "50% ± 10%")
    assert (share(0, 0), verdict(Estimate(0, 0, 0))) == (Estimate(0, 0, 1), "the same")
    assert Estimate(1, 0, 2).covers(2) and Estimate(1, 0, 2).within_noise


def test_the_assumptions_state_every_setting():
    grid = DRILL.but(landing="centre", techniques=DRILL.techniques | {"K": {"name": "Kick", "needs": "prone"}})
    table = {"bounce": 0.4, "friction": 0.3, "tray": [300, 400], "wall": 60, "height": 150}
    rules = {"defence_adds": "one", "fumble": "throw"}
    plan = PLAN.but(grid=grid, table=table, rules=rules, aim="B1", armour=2, has="dazed", wobble=9, speed_error=0.2)
    assert plan.but(defence_die="d8").assumptions[:6] == [
        "A handful of 2 d6 comes down on 105.0, 79.2 (B1), with a wobble of 9 mm.",
        "Dice of 16 mm fall 150 mm onto a surface of bounce 0.4, friction 0.3,"
        " in a tray of 300 by 400 mm with walls 60 mm high.",
        "A die counts for the cell under its centre, and no other.",
        "The attacker picks the cell with the most damage plus worth; armour takes 2 off; a fumble voids that throw.",
        "The attacker is dazed, which leaves the numbers of dice as given.",
        "Kick never fires here (only while prone); --has sets the attacker's statuses.",
    ]
    assert plan.assumptions[6].startswith("The defender has 1 d6 and drops them on the pick")
    assert "adds 1 to" in plan.assumptions[6] and "off by 20% of its speed" in plan.assumptions[7]
    usual = Plan(grid=Grid(), defence=0, minion=True, aim=(10, 20)).assumptions
    assert "on 10.0, 20.0, with" in usual[0] and "onto card (" in usual[1] and "or else the nearest" in usual[2]
    assert "minion; the target has no armour" in usual[3] and usual[4:-1] == ["There is no defence."]
    hand = plan.hand
    assert (hand.dice, hand.aim, hand.height, hand.wobble, hand.speed_error) == (2, (105, 79.25), 150, 9, 0.2)
    assert {key: plan.as_json()[key] for key in ("armour", "fumble", "wall")} == {
        "armour": 2,
        "fumble": "throw",
        "wall": 60,
    }
