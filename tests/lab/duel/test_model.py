"""The parts of Hard's model and of a match's figures, on inputs small enough to work out by hand."""

import random
from collections import Counter

import numpy as np
import pytest

from diedrop.games.duel import Adjust, Fire, start
from diedrop.games.duel.splits import scaled
from diedrop.lab.attacks import finish
from diedrop.lab.duel import strategy
from diedrop.lab.duel.compare import Figures, PlannedComparison
from diedrop.lab.duel.easy import Easy
from diedrop.lab.duel.hard import Situation
from diedrop.lab.duel.matches import Contender, Match, Record
from diedrop.lab.duel.study import Study, plan_for
from diedrop.lab.duel.usage import Usage
from diedrop.lab.duel.worth import Worths
from diedrop.lab.statistics import Estimate, mean, share
from tests.games.duel.table import BLOWBACK, CHOP, DRILL, KICK, SIDEARM, THRUST, allocate, attack, fight, setup, strike
from tests.lab.test_by_hand import FIRST, LAST, PLAN

SIDE = strategy.Side(PLAN, dice=6, hp=30, armour=1)


def test_armour_comes_off_the_harm_that_a_study_found():
    study = Study(PLAN, np.full(4, 2), np.ones(4, int), finish(PLAN, FIRST, 1, lambda hand, lying: LAST).sequences)
    assert study.harm.tolist() == [[18, 5, 0, 6], [2, 3, 0, 6]]
    assert study.harm_through(4).tolist() == [[14, 1, 0, 2], [0, 0, 0, 2]]
    assert study.backfire.tolist() == [[0, 0, 4, 0], [0, 0, 4, 0]]
    assert study.ripostes.tolist() == [[0, 0, 0, 0], [1, 0, 0, 0]]
    assert study.expected(study.harm, [2, 2, 0], [0, 1, 1]) == pytest.approx([29 / 4, 11 / 4, 0])


def test_a_study_is_of_the_two_fighters_and_their_table():
    fighters = {"pool": "40d4"}, {"pool": "7d8", "minion": True}
    plan = plan_for(setup(*fighters, fumble="throw", defence_adds="one").but(wobble=9, speed_error=0.3), 0, 1)
    assert (plan.attack, plan.die, plan.defence, plan.defence_die, plan.minion) == (30, "d4", 7, "d8", True)
    assert (plan.rules.fumble, plan.rules.defence_adds, plan.wobble, plan.speed_error) == ("throw", "one", 9, 0.3)


@pytest.mark.parametrize(
    ("bids", "dice", "rolled", "chance"),
    [
        ((2, 1), ("d6", "d6"), False, 1),
        ((0, 1), ("d6", "d6"), True, 0),
        ((0, 0), ("d6", "d6"), False, 1 / 2),
        ((1, 1), ("d4", "d6"), False, 6 / 20),  # of 24 rolls, 4 are tied
        ((2, 1), ("d6", "d6"), True, 181 / 201),
    ],
)
def test_the_chance_of_going_first(bids, dice, rolled, chance):
    assert strategy._first(bids[0], dice[0], bids[1], dice[1], rolled) == pytest.approx(chance)


def test_harm_between_two_levels_is_shared_and_nobody_falls_past_the_last():
    assert [SIDE.level(hp) for hp in (0, 2, 4, 30, 99)] == [0, 0, 1, 14, 14]
    losses = strategy._losses(np.array([0, 3, 99]), SIDE)
    assert (losses @ np.arange(1, 16)).tolist() == [0, 1.5, 15]
    assert strategy._falls(np.array([0.5, 0.2])) == pytest.approx(np.array([[1, 0, 0], [0.7, 0.3, 0], [0.2, 0.5, 0.3]]))
    assert (strategy._ticks(SIDE._replace(tick=-3)) @ np.arange(16))[[0, 1, 14]].tolist() == [0, 0.5, 13.5]


def test_statuses_reach_the_model():
    changes = {"dice": -2, "hp": -1, "initiative": 1, "offence": 2, "defence": 3, "armour": -4, "cost": 5, "damage": 6}
    grid = DRILL.but(statuses=DRILL.statuses | {"odd": changes})
    side = SIDE.under(grid.condition(["odd"]))
    assert side[1:] == (4, 30, 0, False, (1, 2, 3), -1)
    assert (side.plan.condition.change.cost, side.plan.condition.change.damage) == (5, 6)
    assert SIDE.under(grid.condition(["prone"])).plan is PLAN
    assert strategy.splits_of(2).tolist() == [[0, 0, 2], [0, 1, 1], [0, 2, 0], [1, 0, 1], [1, 1, 0]]


def test_a_status_is_worth_only_the_rounds_that_it_adds():
    worths = Worths({"prone": 6}, {"dazed": -4}).less({"prone": 0.25}, {"dazed": 0.5})
    techniques = worths.written_into(DRILL).techniques
    assert worths.of(DRILL.techniques["K"]) == 4.5
    assert [techniques[key].worth for key in "TKB"] == [None, 4, 2]  # Kick has its own, and a hazard's is its harm
    log = fight({}, {"armour": 2})
    log.play(Adjust(0, "status", 2, "dazed"))
    log.play(Adjust(1, "status", 1, "prone"))
    allocate(log, (1, 8, 0), (0, 5, 0))
    situation = Situation.of(log.state)
    assert (situation.target, situation.armour, situation.to_come) == (1, 2, ((), (("dazed", 0.5),)))


def test_easy_takes_every_legal_way_and_no_other():
    log = fight()
    easy, other = (Easy(log.setup, seat, random.Random(1)) for seat in (0, 1))
    assert {sum((each.initiative, each.offence, each.defence)) for each in easy.choose([log.state] * 50)} == {10}
    allocate(log, (1, 9, 0), (0, 8, 2))
    aims = easy.hand([log.state] * 60).aim
    assert {DRILL.cells[cell].name for cell in DRILL.locate(*aims.T)} == {THRUST, CHOP, KICK, SIDEARM}
    attack(log, [(THRUST, 1), (CHOP, 6), (KICK, 1), (SIDEARM, 6), (BLOWBACK, 6)])
    assert {each.dice for each in other.choose([log.state] * 30)} == {0, 1, 2}
    assert {each.cell for each in easy.choose([log.state._replace(phase="pick")] * 30)} == {THRUST, CHOP}
    assert (scaled((2, 0, 0), 5), scaled((0, 1, 1), 5)) == ((5, 0, 0), (0, 3, 2))


def test_a_record_counts_wins_draws_and_rounds():
    state = start(setup())
    fallen = state.fighters[0]._replace(hp=0)
    fights = [state.with_fighter(1, fallen)._replace(round=2)] * 3 + [state.with_fighter(0, fallen), state]
    record = Record.of(fights[:2]) + Record.of(fights[2:])
    found = record.as_json()
    assert (found["wins"], found["draws"], found["win_rates"]) == ((3, 1), 1, [0.6, 0.2])
    assert (record.score, found["within_noise"]) == (share(3.5, 5), True)
    assert found["rounds"] == mean([2, 2, 2, 1, 1]).as_json() | {"counts": {1: 2, 2: 3}}


def test_usage_counts_what_fired_before_armour():
    log, usage = fight({}, {"armour": 3}), Usage()
    allocate(log, (1, 9, 0), (0, 7, 0))
    strike(log, (THRUST, 1), (THRUST, 4), (SIDEARM, 3), (KICK, 1))
    usage.count(log.state_at(log.position - 1), log.entries[-1].event)
    usage.count(log.state_at(log.position - 1), Fire())
    found = (usage + usage).as_json(DRILL, games=4)
    figures = {key: (each["fired"], each["per_fight"], each["damage"]) for key, each in found.items() if each["fired"]}
    assert figures == {"T": (2, 0.5, 14), "S": (2, 0.5, 4)}
    assert Usage(ticks=Counter({("poisoned", -2): 3, ("poisoned", -1): 1})).hit_points() == {"poisoned": -7}


def test_a_table_of_wins_is_read_from_both_sides():
    wins = [
        [Estimate(rate, rate - 0.02, rate + 0.03) for rate in row] for row in ((0.6, 0.5), (0.59, 0.52), (0.2, 0.9))
    ]
    table = Figures(["a", "b", "c"], ["x", "y"], wins)
    assert (table.never_bettered(), Figures(["a", "b", "c"], ["x"], [row[:1] for row in wins]).never_bettered()) == (
        [],
        ["a", "b"],
    )
    turned = table.turned.as_json()
    assert (turned["rows"], turned["values"][0]) == (["x", "y"], pytest.approx([0.4, 0.41, 0.8]))
    assert turned["ci95"][0][0] == pytest.approx([0.37, 0.42])


def test_a_comparison_plans_each_pairing_once_and_says_who_fights():
    ada = Contender(name="Ada", weapon=DRILL, pool="6d8", armour=1, helm=True, allocation=(1, 2, 2))
    bo = Contender(name="Bo", weapon=DRILL, minion=True, bot="easy")
    both, alone = (
        PlannedComparison([Match(a=each, b=each) for each in (ada, bo)]),
        PlannedComparison([Match(a=bo, b=bo)]),
    )
    assert (both.attacks, both.batches) == ([[1, 2, 3, 4, 5], [2, 4, 6, 8, 10]], 40)
    assert (len(both.matches), len(alone.matches)) == (1 + 6 * 6, 15)
    assert [(each.name, each.allocation) for each in (both.matches[2].a, both.matches[2].b)] == [
        ("Ada", (0, 5, 0)),
        ("Bo", (1, 9, 0)),
    ]
    assert Match(a=ada, b=bo, rules={"riposte": True}).assumptions[:3] == [
        "A, Ada: Drill, 6d8, 30 hit points, armour 1 with a helm; the Hard bot plays,"
        " allocating 1/2/2 (scaled if the pool differs).",
        "B, Bo: Drill, 10d6, a minion, no armour; the Easy bot plays.",
        "Initiative is bid; ripostes are on; a defence die adds its face; a fumble voids that die;"
        " a fight is drawn after 50 rounds.",
    ]
