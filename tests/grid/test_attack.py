import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diedrop import DiedropError, Landing
from diedrop.attack import AttackSequence, HouseRules, centres, default_aim, resolve, resolve_landing
from diedrop.grid import Grid, load_grid


def by_hand(grid, attack, defence, armour, minion, adds_one):
    """The rules as a player would apply them, to lists of (cell, face)."""
    able, riposte = {}, False
    for index, cell in enumerate(grid.cells):
        mine, theirs = ([face for at, face in dice if at == index] for dice in (attack, defence))
        if technique := cell.technique:
            riposte |= bool(theirs) and sum(theirs) == technique.cost
            if mine and sum(mine) > technique.cost + (len(theirs) if adds_one else sum(theirs)):
                able[index] = technique, technique.damage(sum(mine), len(mine))
    hazards = {index for index in able if able[index][0].hazard}
    bonuses = {index for index in able if able[index][0].bonus}
    plain = sorted(able.keys() - hazards - bonuses, key=lambda i: (able[i][1] + able[i][0].worth, able[i][1], i))
    struck = bonuses | set(plain if minion else plain[-1:])
    damage = max(0, sum(able[index][1] for index in struck) - armour)
    return damage, sum(able[index][1] for index in hazards), riposte, bool(struck), struck | hazards


@given(st.integers(0, 10**6), st.integers(0, 13), st.integers(0, 6), st.sampled_from([1, 1, 300, 2500]), st.booleans())
def test_batches_agree_with_the_rules_applied_by_hand(seed, dice, guards, scale, adds_one):
    random = np.random.default_rng(seed)
    top = random.choice([6, 20, 10_000], p=[0.6, 0.3, 0.1])
    techniques = {
        key: {
            "cost": random.integers(0, 8),
            "damage": "{:+} * SUM {:+} * DICE {:+}".format(*random.integers(-1, 4, 3) * scale),
            "worth": random.choice([0, 0, 2.5, 6, -2]),
            role: role != "effect" or "Ouch",
        }
        for key, role in zip("ABCDEF", ["effect"] * 3 + ["bonus", "bonus", "hazard"], strict=True)
    }
    grid = Grid().but(techniques=techniques, layout="A B C .\nD E F A", upgrades={"D2": {"cost": -1, "damage": 1}})
    cells, faces = random.integers(-1, 8, (30, dice + guards)), random.integers(1, top + 1, (30, dice + guards))
    armour, minion = random.integers(0, 4, 30), random.random(30) < 0.3
    rules = HouseRules(defence_adds="one" if adds_one else "face")
    thrown = cells[:, :dice], faces[:, :dice], cells[:, dice:], faces[:, dice:]
    attacks = resolve(grid, *thrown, armour=armour, minion=minion, rules=rules)
    for row in range(30):
        pairs = list(zip(cells[row].tolist(), faces[row].tolist(), strict=True))
        outcome = attacks.outcome(row)
        fired = {score.cell for score in outcome.fired}
        ours = outcome.damage, outcome.self_damage, attacks.riposte[row], attacks.hit[row], fired
        assert ours == by_hand(grid, pairs[:dice], pairs[dice:], armour[row], minion[row], adds_one)


def lying(grid, *dice):
    return Landing.placed([(*grid.cell(name).centre, face) for name, face in dice])


def test_the_worked_example_of_the_source():
    sword = load_grid("longsword")
    thrust, chop = (next(cell.name for cell in sword.cells if cell.key == key) for key in "TC")
    before = resolve_landing(sword, lying(sword, (thrust, 1), (chop, 6), ("A1", 5))).outcome()
    assert {str(score) for score in before.choices} == {"1 beats 0: 3 damage", "6 beats 4: 16 damage"}
    assert before.damage == 16
    after = resolve_landing(sword, lying(sword, ("E8", 2), (thrust, 1), ("A8", 6)), defence=1).outcome()
    assert after.damage == 3


def test_a_chosen_pick_fires_with_the_bonuses_and_must_be_legal(drill):
    cells = [drill.index(name) for name in ("Heart", "D3", "B6", "Ward", "C4")]
    outcome = resolve(drill, cells, [6, 4, 3, 1, 1], pick=cells[1]).outcome()
    assert (outcome.damage, outcome.statuses, outcome.self_damage, outcome.self_statuses) == (2, ("prone",), 1, ())
    for illegal in cells[3:]:
        with pytest.raises(DiedropError, match="cannot be picked"):
            resolve(drill, cells, [6, 4, 3, 1, 1], pick=illegal)


def test_a_riposte_is_made_with_the_dice_that_match_the_upgraded_cost(drill):
    chop, heart = drill.index("C4"), drill.index("Heart")
    assert resolve(drill, [], [], [chop, heart, chop, 0], [1, 3, 2, 4]).outcome().riposte_dice == (0, 2)


@pytest.mark.parametrize(("fumble", "undefended", "defended"), [("die", 16, 0), ("throw", 0, 16)])
def test_a_fumble_costs_its_thrower_one_die_or_the_throw(drill, fumble, undefended, defended):
    rules = HouseRules(fumble=fumble)
    attack = lying(drill, ("C2", 1), ("Heart", 6), ("A1", 3))
    attack.out[0, 0] = True
    assert resolve_landing(drill, attack, rules=rules).damage == undefended
    assert AttackSequence(drill, rules).landed(attack, 16).lying.tolist() == [[False, fumble == "die", False]]
    # One defence die blocks and one is out. An attack die is out too, but it was knocked there.
    both = lying(drill, ("Heart", 5), ("A1", 1), ("Heart", 6), ("C2", 1))
    both.out[0, [1, 3]] = True
    assert resolve_landing(drill, both, defence=2, rules=rules).damage == defended


def test_the_default_aim_leaves_out_blanks_and_hazards(drill):
    rects = {"Big": ("T", [0, 0, 30, 10]), "Small": ("C", [50, 40, 10, 10]), "Bad": ("B", [0, 200, 90, 90])}
    regions = {name: {"technique": key, "rect": rect} for name, (key, rect) in rects.items()}
    grid = drill.but(layout=".", upgrades={}, regions=regions)
    assert default_aim(grid) == (25, 15) == tuple(centres(grid)[-1])


def test_an_effect_is_told_beside_a_status(drill):
    (score,) = resolve(drill, [drill.index("D3")], [6]).outcome().scores
    assert str(score) == "6 beats 3: prone; The opponent falls"
