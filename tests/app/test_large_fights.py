"""Pacing, fleeing and growth on the fight's screen."""

import pytest

from diedrop.app.fight.screen import FightScreen
from diedrop.files.folders import characters_folder
from diedrop.games.duel import DUEL, Adjust, Defend, Grown, load_character, typed
from diedrop.games.log import Log
from tests.app.test_fight import cell_of, fight, seat, until_asked


def test_allies_against_bots_split_in_the_open(driver):
    fight(driver, seat("soldier", side=1), seat("rogue", side=1), seat("goblin", "easy"))
    driver.click("Lock in")
    assert "Lock in" in driver.labels and "split 1 / 6 / 3" in driver.text


def test_ties_among_bots_are_settled_without_dice_on_screen(driver):
    screen = fight(driver, seat("soldier"), *[seat("goblin", "easy", 1)] * 11, splits=[(1, 9, 0), *[(0, 5, 0)] * 11])
    for _ in range(400):
        assert not screen.tray.rolling
        if screen.state.order:
            break
        assert not screen.holding
        driver.app.background.wait()
        driver.frame()
    assert len(screen.state.order) == 12 and "goes 12th" in driver.text


@pytest.mark.parametrize(("face", "anyway", "phase"), [(4, False, "attack"), (4, True, "defend"), (5, False, "defend")])
def test_only_a_harmless_attack_goes_unanswered(driver, face, anyway, phase):
    screen = fight(driver, seat("soldier"), seat("soldier"), splits=[(1, 6, 3), (0, 6, 4)])
    screen.play(typed(screen.state, [(cell_of("Chop"), face)]))  # it costs 4
    until_asked(driver)
    if anyway:
        driver.click("Defend anyway")
    driver.settle()
    assert screen.state.phase == phase
    assert (Defend(0) in [entry.event for entry in screen.log.entries]) == (phase == "attack")


def test_a_person_flees(driver):
    fight(driver, seat("soldier"), seat("goblin", "easy"))
    driver.click("Flee")
    until_asked(driver)
    assert "Fled" in driver.text and "Goblin wins" in driver.text


@pytest.mark.parametrize("both_choosing", [False, True])
def test_two_windows_on_one_fight_give_one_growth(driver, both_choosing):
    log = fight(driver, seat("soldier"), seat("goblin", "easy")).referee.log
    driver.screen.play(Adjust(1, "hp", 0))
    late = driver.open(FightScreen, Log.load(DUEL, log.path))
    if both_choosing:
        driver.click("Grow Soldier")
        driver.choose("Cell", "C2")
    driver.open(FightScreen, Log.load(DUEL, log.path))
    driver.click("Grow Soldier")
    driver.choose("Cell", "B3")
    driver.click("Learn and save")
    driver.click("Back")
    driver.click("Learn and save" if both_choosing else "Grow Soldier")
    assert driver.screen is late and isinstance(late.log.entries[-1].event, Grown)
    assert "Grow Soldier" not in driver.labels
    assert [load_character(path).growths for path in characters_folder().iterdir()] == [1]
