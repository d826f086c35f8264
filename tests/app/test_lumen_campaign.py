"""From one mission of Lumen De Tenebris to the next, and the odds of free rerolls."""

from fractions import Fraction

import pytest

from diedrop.games.log import Log
from diedrop.games.lumen import RULES, moves
from diedrop.games.lumen.odds import chances
from diedrop.games.lumen.row import Row


@pytest.fixture
def mission(driver):
    driver.open("home")
    driver.open("lumen")
    driver.click("Start the mission")
    return driver.screen


@pytest.mark.parametrize(("rested", "injuries", "gun"), [(False, 2, "lost"), (True, 0, "working")])
def test_survivors_go_on_to_the_next_mission(driver, mission, rested, injuries, gun):
    hurt, dead, well = mission.state.squad
    mission.play(moves.AdjustTrooper(hurt, 2, 0, False), moves.AdjustEquipment(hurt, "Gun", "lost"))
    mission.play(moves.AdjustTrooper(dead, 4, 0, False), moves.EndGame())
    driver.frame()
    driver.click("Next mission")
    driver.fill("Name", "Renamed")
    if rested:
        driver.click("Rested and refitted")
    driver.click("Start the mission")
    squad = Log.load(RULES, driver.screen.referee.log.path).state.squad
    assert list(squad) == ["Renamed", well]
    assert (squad["Renamed"].injuries, squad["Renamed"].equipment["Gun"]) == (injuries, gun)


def test_the_gm_makes_up_an_objective(driver, mission):
    driver.click("Movement")
    driver.choose("The GM's Objective", "Make one up…")
    driver.type("movement")
    driver.click("Add it")
    assert "a card called movement already" in driver.text
    driver.fill("What is at stake?", " Hold the door ")
    driver.fill("On a 2", "It holds.")
    driver.click("Add it")
    driver.click("Take up the dice")
    state = Log.load(RULES, mission.referee.log.path).state
    assert state.action.cards == ("Movement", "Hold the door")
    assert state.setup.cards.objectives["Hold the door"].two.text == "It holds."


def test_the_odds_count_free_rerolls():
    for free in range(4):  # a lone card stays on 0 only if every throw is one
        assert chances(Row((None,), free_rerolls=free))[0][0] == Fraction(1, 3) ** (free + 1)
    assert chances(Row((None,), frozenset({0}), 1))[0][0] == Fraction(1, 27)
    # Of two dice, both are 0 one time in 9, and just one is 4 times in 9.
    assert [card[0] for card in chances(Row((None, None), free_rerolls=1))] == [Fraction(1, 27), Fraction(7, 27)]
