"""The examples in Die Drop's source, with the numbers that it gives."""

import pytest

from diedrop.games.duel import Fire, load_character, outcome
from diedrop.grid import load_grid
from tests.games.duel.table import BLANK, CHOP, KICK, SIDEARM, THRUST, allocate, attack, defend, fight, hp, strike


def ready(**ada):
    log = fight(ada, {})
    allocate(log, (1, 6, log.state.fighters[0].dice - 7), (0, 6, 4))
    return log


def test_four_defence_dice_knock_the_chop_away_and_the_thrust_still_lands():
    log = ready()
    attack(log, [(THRUST, 1), (CHOP, 6), (BLANK, 5), (None, 2)])
    choices = [(score.technique.name, score.damage) for score in outcome(log.state).choices]
    assert choices == [("Thrust", 3), ("Chop", 16)]
    defend(log, 4, lying=[(THRUST, 1), (BLANK, 6)])
    log.play(Fire())
    assert hp(log) == [30, 27]


@pytest.mark.parametrize(
    ("dice", "damage", "statuses"),
    [
        ([(THRUST, 1)], 3, []),
        ([(THRUST, 2), (THRUST, 5)], 9, []),
        ([(CHOP, 4)], 0, []),
        ([(CHOP, 5)], 15, []),
        ([(KICK, 3)], 0, []),
        ([(KICK, 4)], 0, ["prone"]),
        ([(THRUST, 1), (SIDEARM, 2)], 3, []),
        ([(THRUST, 1), (SIDEARM, 6)], 5, []),
    ],
)
def test_the_four_sample_techniques(dice, damage, statuses):
    log = ready()
    strike(log, *dice)
    target = log.state.fighters[1]
    assert (30 - target.hp, [status.name for status in target.statuses]) == (damage, statuses)


def test_the_beginners_grid_has_five_by_eight_cells_and_three_techniques():
    grid = load_grid("longsword")
    assert (tuple(grid.sheet), len(grid.cells)) == ((210, 297), 40)
    assert {cell.technique.name for cell in grid.cells if cell.technique} == {"Thrust", "Chop", "Leg Sweep"}


@pytest.mark.parametrize(("name", "pool"), [("soldier", "10d6"), ("rogue", "13d4"), ("barbarian", "8d12")])
def test_the_pools_of_each_class(name, pool):
    assert str(load_character(name).pool) == pool


def test_the_wand_has_a_hazard_and_costs_more_than_the_dagger():
    dagger, wand = (load_grid(name).techniques.values() for name in ("dagger", "wand"))
    assert any(technique.hazard for technique in wand)
    assert max(technique.cost for technique in wand) > max(6, *(technique.cost for technique in dagger))
