import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diedrop import DiedropError
from diedrop.attack import resolve
from diedrop.cli import run
from diedrop.files import FileError, read_text
from diedrop.grid import Formula, Grid, load_grid, shipped_grids
from diedrop.grid.advice import warnings
from diedrop.render.labels import effect_of

TEXT = """
statuses:
  poisoned: {hp: -2, rounds: 3}
  reloading: {rounds: 1}
  guarded: {armour: +2}
  keen: {cost: -2, damage: +3}
  weary: {cost: +1, damage: -5}
techniques:
  N: {name: Nick, damage: SUM / 2, status: [poisoned, prone]}
  L: {name: Leech, cost: 2, damage: HIGH, heal: 3}
  B: {name: Bolt, damage: SUM + 8, pierce: 2, gain: reloading, unless: reloading}
  W: {name: Wild swing, damage: 2 * SUM, recoil: DICE}
  P: {name: Press, damage: 3 * SUM, needs: guarded}
  G: {name: Guard, cost: 1, damage: (SUM - 3) / 2, heal: HIGH / 3, pierce: 1, gain: [guarded, keen], bonus: true}
  H: {name: Slip, cost: 3, damage: 1, recoil: 1, status: weary, unless: guarded, hazard: true}
layout: N L B W P G H .
"""
GRID = read_text(TEXT, Grid)


def by_hand(dice, has, armour, minion):
    """`TEXT` as a player would read it. Gives damage, self-damage, healing and the cells that fire."""
    beaten = {}
    for cell, cost in enumerate([0, 2, 0, 0, 0, 1, 3]):
        faces = [face for at, face in dice if at == cell]
        barred = {2: "reloading" in has, 4: "guarded" not in has, 6: "guarded" in has}.get(cell)
        if faces and not barred and sum(faces) > max(cost - 2 * ("keen" in has) + ("weary" in has), 0):
            total, high = sum(faces), max(faces)
            beaten[cell] = [  # damage, heal, recoil, pierce
                (total // 2, 0, 0, 0),
                (high, 3, 0, 0),
                (total + 8, 0, 0, 2),
                (2 * total, 0, len(faces), 0),
                (3 * total, 0, 0, 0),
                (max((total - 3) // 2, 0), high // 3, 0, 1),
                (0, 0, 2, 0),
            ][cell]

    def merit(cell):
        damage, heal, recoil, pierce = beaten[cell]
        return damage + heal - recoil + min(pierce, armour), damage, cell

    plain = sorted((cell for cell in beaten if cell < 5), key=merit)
    fired = {*(plain if minion else plain[-1:]), *(cell for cell in beaten if cell >= 5)}
    damage, heal, recoil, pierce = zip((0, 0, 0, 0), *(beaten[cell] for cell in fired), strict=True)
    total = sum(damage) + (3 * ("keen" in has) - 5 * ("weary" in has) if fired - {6} else 0)
    return max(total - max(armour - max(pierce), 0), 0), sum(recoil), sum(heal), fired


@pytest.mark.parametrize(("dice", "top"), [(1, 6), (5, 6), (12, 20), (4, 9000)])
def test_batches_with_effects_agree_with_the_rules_applied_by_hand(dice, top):
    random = np.random.default_rng(dice)
    cells, faces = random.integers(-1, 8, (300, dice)), random.integers(1, top + 1, (300, dice))
    armour, minion = random.integers(0, 6, 300), random.random(300) < 0.2
    has = [{name for name in GRID.statuses if random.random() < 0.4} for _ in range(300)]
    attacks = resolve(GRID, cells, faces, armour=armour, minion=minion, has=[GRID.condition(each) for each in has])
    for row in range(300):
        outcome = attacks.outcome(row)
        ours = outcome.damage, outcome.self_damage, outcome.healed, {score.cell for score in outcome.fired}
        assert ours == by_hand(list(zip(cells[row], faces[row], strict=True)), has[row], armour[row], minion[row])


def test_healing_recoil_and_worth_all_count_when_the_best_is_picked():
    assert resolve(GRID, [1, 3], [3, 3]).pick == 1  # 3 and heal 3, against 6 and recoil 1
    modest = GRID.but(techniques=GRID.techniques | {"L": GRID.techniques["L"].but(worth=-2)})
    assert resolve(modest, [1, 3], [3, 3]).pick == 3


def test_a_riposte_meets_the_cost_as_statuses_leave_it():
    ripostes = [resolve(GRID, [], [], [1], [3], has=GRID.condition(has)).riposte[0] for has in ([], ["weary"])]
    assert ripostes == [False, True]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--attack A1:3,A1:4", {"damage": 3, "statuses": ["poisoned", "prone"]}),
        ("--attack B1:2,B1:5", {"damage": 5, "healed": 3}),
        ("--attack C1:2 --armour 3", {"damage": 9, "self_statuses": ["reloading"]}),
        ("--attack C1:2 --has Reloading", {"damage": 0, "pick": None}),
        ("--attack D1:2,D1:1 --armour 1", {"damage": 5, "self_damage": 2}),
        ("--attack E1:2", {"damage": 0}),
        ("--attack E1:2 --has guarded --has keen", {"damage": 9}),
    ],
)
def test_resolve_applies_effects(options, expected, tmp_path, capsys):
    (tmp_path / "grid.yaml").write_text(TEXT)
    assert run(["resolve", str(tmp_path / "grid.yaml"), "--json", *options.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    assert {key: found[key] for key in expected} == expected


def test_effects_are_told_on_the_label_and_in_the_result():
    assert effect_of(GRID.techniques["B"]).split() == [
        "SUM",
        "+",
        "8",
        "damage,",
        "pierce",
        "2,",
        "gain",
        "reloading,",
        "not",
        "while",
        "reloading",
    ]
    wild, press = resolve(GRID, [3, 3, 4], [1, 2, 6]).outcome().scores
    assert (str(wild), str(press)) == ("1 + 2 beats 0: 6 damage, recoil 2", "only while guarded")
    with pytest.raises(DiedropError, match="no status 'gaurded'; did you mean 'guarded'"):
        GRID.condition(["gaurded"])


TERMS = st.recursive(
    st.sampled_from(["SUM", "DICE", "HIGH", "2", "3", "10"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from([" + ", " - ", " * ", " / "]), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True)
@given(TERMS)
def test_a_formula_with_division_is_refused_or_is_what_python_makes_of_it(typed):
    try:
        formula = Formula.parse(typed)
    except DiedropError:
        return
    assert Formula.parse(str(formula)) == formula
    expected = max(0, eval(typed.replace("/", "//"), {"SUM": 11, "DICE": 3, "HIGH": 5}))
    grid = Grid().but(techniques={"A": {"damage": typed}}, layout="A")
    assert formula(11, 3, 5) == resolve(grid, [0, 0, 0], [2, 5, 4]).damage[0] == expected


@pytest.mark.parametrize(
    ("technique", "words"),
    [
        ("damage: 1/2 SUM", "divide last"),
        ("damage: SUM / 0", "whole number above 0"),
        ("damage: SUM / DICE", "whole number above 0"),
        ("heal: 2-4", "a range such as 2-4"),
        ("heal: -3", "use `recoil`"),
        ("recoil: -DICE", "use `heal`"),
        ("gain: [prone, nimble]", "gain: unknown status 'nimble'"),
        ("needs: prone and prone", "square brackets"),
    ],
)
def test_an_effect_that_cannot_be_meant_is_refused(technique, words):
    with pytest.raises(FileError, match=re.escape(words)):
        read_text(f"techniques: {{A: {{{technique}}}}}", Grid)


@pytest.mark.parametrize(
    ("technique", "words"),
    [
        ("damage: -4, hazard: true, needs: prone, gain: set", "use `heal`"),
        ("damage: 2-4", "a range such as 2-4"),
        ("damage: HIGH - 6", "never more"),
        ("heal: DICE / 11", "heal does nothing"),
        ("damage: 1, needs: set", "nothing on this weapon grants"),
        ("damage: 1, needs: set, status: set", "`gain` puts it on the attacker"),
        ("needs: set, gain: set", "cannot fire without a status"),
        ("gain: set, needs: set, unless: set", "both needs"),
        ("gain: set", "The status set does nothing"),
        ("damage: 1", "The status set is never used"),
    ],
)
def test_check_explains_what_can_never_work(technique, words):
    grid = read_text(f"statuses: {{set: {{rounds: 1}}}}\ntechniques: {{A: {{{technique}}}}}\nlayout: A", Grid)
    assert words in "\n".join(warnings(grid))
    assert "4" not in effect_of(grid.techniques["A"])


def test_check_has_nothing_to_say_of_sound_grids():
    assert [warning for grid in (GRID, *map(load_grid, shipped_grids())) for warning in warnings(grid)] == []
