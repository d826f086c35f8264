"""What the two oracles leave out: ties, a pick of none, bad input, rows of a batch kept apart, and the words."""

import numpy as np
import pytest

from diedrop import DiedropError, Landing
from diedrop.attack import AttackSequence, Dice, HouseRules, default_aim, resolve, resolve_landing, takes_words
from diedrop.attack.sequence import voided
from diedrop.grid import Grid

GRID = Grid(
    statuses={"keen": {"cost": -2, "damage": 1}, "weary": {"cost": 1, "damage": -5}, "dazed": {"dice": -1}},
    techniques={
        "J": {"name": "Jab", "damage": "SUM"},
        "C": {"name": "Cut", "cost": 3, "damage": "SUM", "worth": 1, "pierce": 1},
        "L": {"name": "Leech", "damage": 1, "heal": 2, "recoil": 1, "pierce": 2, "gain": "keen", "bonus": True},
        "S": {"name": "Slip", "damage": 2, "status": "dazed", "hazard": True},
        "T": {"name": "Taunt"},
    },
    layout="J C L S T J .",
)
JAB, CUT, LEECH, SLIP, TAUNT, OTHER_JAB, BLANK = range(7)


def told(cells, faces, *defence, has=(), **options):
    return resolve(GRID, cells, faces, *defence, has=GRID.condition(has), **options).outcome()


def test_the_best_pick_counts_worth_then_damage_then_the_later_cell():
    cells = [[JAB, CUT], [JAB, CUT], [CUT, JAB], [OTHER_JAB, JAB], [TAUNT, BLANK], [LEECH, SLIP], [CUT, SLIP]]
    faces = [[4, 4], [5, 4], [4, 6], [2, 2], [1, 6], [1, 1], [3, 1]]
    assert resolve(GRID, cells, faces).pick.tolist() == [CUT, JAB, JAB, OTHER_JAB, TAUNT, LEECH, -1]


def test_a_pick_of_none_leaves_the_bonuses_and_hazards():
    outcome = told([JAB, LEECH, SLIP], [6, 1, 1], pick=-1)
    assert (outcome.pick, [score.cell for score in outcome.fired], outcome.damage) == (None, [LEECH, SLIP], 1)
    assert [score.cell for score in outcome.choices] == [JAB, LEECH]
    assert told([JAB], [6]).pick == JAB


def test_cells_that_fire_together_pierce_as_the_sharper_one_does():
    outcome = told([CUT, LEECH], [4, 1], armour=3)
    assert (outcome.damage, outcome.blocked, outcome.to_target) == (4, 1, "4 damage (5 less 1 for armour)")


@pytest.mark.parametrize(
    ("has", "damage", "remarks"),
    [
        ([], 3, []),
        (["keen"], 4, ["The attacker's statuses add 1 to the damage."]),
        (["weary"], 0, ["The attacker's statuses take 3 off the damage."]),
    ],
)
def test_statuses_change_a_hits_damage_but_never_below_nothing(has, damage, remarks):
    outcome = told([JAB], [3], has=has)
    assert (outcome.damage, outcome.remarks) == (damage, remarks)
    assert told([BLANK], [3], has=has).damage == 0


def test_the_words_say_what_befalls_each_side():
    outcome = told([LEECH, SLIP, TAUNT], [1, 1, 1])
    assert outcome.remarks == ["The attacker takes 3 damage, heals 2, is keen, is dazed."]
    assert [score.result for score in outcome.scores] == [
        "1 damage, heal 2, recoil 1, pierce 2, gain keen",
        "2 damage, dazed to the attacker",
        "no effect",
    ]
    assert (told([TAUNT], [1]).to_target, takes_words("Bo", 0, ["prone"])) == ("", "Bo takes 0 damage, prone")
    assert told([JAB], [2], armour=3).to_target == "0 damage (2 less 2 for armour)"


def test_each_attack_of_a_batch_is_told_with_its_own_statuses():
    has = [GRID.condition(["keen"]), GRID.condition(["weary"])]
    attacks = resolve(GRID, [[CUT, JAB]] * 2, [[5, 1]] * 2, [[CUT, JAB]] * 2, [[2, 1]] * 2, has=has)
    assert [[score.contest for score in attacks.outcome(row).scores] for row in (0, 1)] == [
        ["1 does not beat 1 (0 + 1 defence)", "5 beats 3 (1 + 2 defence)"],
        ["1 does not beat 2 (1 + 1 defence)", "5 does not beat 6 (4 + 2 defence)"],
    ]
    assert attacks.riposte_dice.tolist() == [[False, False], [False, True]]


def test_a_fumble_voids_only_its_own_row():
    out = [[True, False], [False, False]]
    assert voided(out, HouseRules(fumble="throw")).tolist() == [[True, True], [False, False]]


def test_a_landing_is_scored_with_all_of_its_options():
    landing = Landing.placed([(*GRID.cells[cell].centre, face) for cell, face in ((JAB, 6), (JAB, 2), (OTHER_JAB, 3))])
    options = [{}, {"minion": True}, {"armour": 2}, {"pick": OTHER_JAB}, {"has": GRID.condition(["keen"])}]
    assert [resolve_landing(GRID, landing, **each).damage[0] for each in options] == [8, 11, 6, 3, 9]
    assert resolve_landing(GRID, landing, 1, minion=True, rules=HouseRules(defence_adds="one")).damage == 5


def test_a_dies_size_decides_how_far_it_reaches():
    grid = Grid(techniques={"J": {"damage": "SUM"}}, regions={"Spot": {"technique": "J", "circle": [100, 100, 10]}})
    landing = Landing.placed([(120, 100, 4)])
    assert [resolve_landing(grid, landing, 0, size).damage[0] for size in (16, 24)] == [0, 4]


def test_large_amounts_are_exact():
    grid = Grid(techniques={"J": {"damage": "(9999 * SUM + 1) / 7"}}, layout="J")
    faces = np.arange(5000, 5040)[:, None]
    assert resolve(grid, faces * 0, faces).damage.tolist() == [(9999 * face + 1) // 7 for face in range(5000, 5040)]


def test_many_large_amounts_add_up_without_overflow():
    grid = Grid(techniques={"J": {"damage": 9000}}, layout="J J J J")
    assert resolve(grid, range(4), [1] * 4, minion=True).damage == 36_000


def test_a_sheet_with_nothing_to_hit_is_aimed_at_in_the_middle():
    assert default_aim(GRID.but(layout="S .")) == (105, 148.5)


@pytest.mark.parametrize(
    ("grid", "cells", "pick", "cause"),
    [
        (GRID, [-2], None, "from -1 to 6 on Untitled"),
        (GRID, [7], None, "from -1 to 6"),
        (GRID, [0, 1], None, r"not \(1, 2\) and \(1, 1\)"),
        (GRID, [SLIP], SLIP, "D1 cannot be picked"),
        (GRID, [CUT], JAB, "A1 cannot be picked"),
        (GRID, [JAB], 7, "cell 7 cannot be picked"),
        (GRID.but(kind="table"), [JAB], None, "no combat"),
    ],
)
def test_what_cannot_be_scored_is_refused_by_name(grid, cells, pick, cause):
    with pytest.raises(DiedropError, match=cause):
        resolve(grid, cells, [6], pick=pick)


@pytest.mark.parametrize(
    ("cells", "out", "defence", "lying", "waits_for"),
    [
        ("XX", [False, False], 1, [True, True], "defence"),
        ("X.", [False, False], 1, [True, False], "defence"),
        ("XX", [False, False], 0, [True, True], "pick"),
        ("..", [False, False], 3, [False, False], "pick"),
        ("X.", [False, True], 3, [False, False], "pick"),  # the fumble voids the whole throw
        ("X" * 60, [False] * 60, 3, [True] * 60, "pick"),  # the tray has no room for another die
    ],
)
def test_a_defence_is_due_only_when_dice_still_lie_and_can_be_thrown_at(cells, out, defence, lying, waits_for):
    sequence = AttackSequence(Grid(techniques={"X": {"damage": 1}}, layout="X ."), HouseRules(fumble="throw"), defence)
    thrown = Dice(np.array(["X.".index(cell) for cell in cells]), np.ones(len(cells), int))
    attacked = sequence.attacked(thrown, out)
    assert (sequence.waits_for, attacked.waits_for, attacked.lying.tolist()) == ("attack", waits_for, lying)
    assert attacked.undefended().waits_for == attacked.defended(thrown, out).waits_for == "pick"


def test_each_attack_of_a_batch_has_a_tray_of_its_own():
    sequence = AttackSequence(Grid(techniques={"X": {"damage": 1}}, layout="X ."), defence_dice=1)
    thrown = Dice(np.zeros((40, 2), int), np.ones((40, 2), int))
    assert sequence.attacked(thrown, np.zeros((40, 2), bool)).waits_for == "defence"
