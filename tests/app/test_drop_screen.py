import re

import pygame
import pytest

from diedrop.games import saves
from diedrop.grid import load_grid

OMENS = """\
kind: table
name: Omens
handful: d4 + 2d6
regions:
  Sky: {rect: [0, 0, 210, 297], text: {d4: "star [[1d1000]]", d6: {1-3: low, 4+: high}}}
"""


@pytest.fixture
def screen(driver, tmp_path):
    (file := tmp_path / "omens.yaml").write_text(OMENS)
    driver.open("home")
    return driver.open("practice", load_grid(file), file)


def throw(driver):
    driver.key("space")
    driver.settle()


def place(screen, die):
    return screen.tray.point(die.landed.x, die.landed.y)


def test_dice_stay_down_are_thrown_again_and_undone(driver, screen):
    assert not saves.list_saves()
    throw(driver)
    first = screen.state.dice
    assert re.findall(r"^(?:star|low|high)", driver.text, re.M) == [
        "star",
        *("low" if face < 4 else "high" for face in screen.tray.lying.face[0, 1:]),
    ]
    driver.click("d6 -")
    throw(driver)
    second = screen.state.dice
    assert [die.name for die in screen.tray.lying.kind] == ["d4", "d6", "d6", "d4", "d6"]
    assert all(driver.ui.texts.count(str(number)) >= 2 for number in (3, 4, 5))  # on the die, and by its reading

    driver.drag(place(screen, second[1]), screen.tray.point(30, 40), hold=0.4)
    driver.settle()
    assert [die.number for die in screen.state.dice] == [1, 2, 3, 4, 5]
    assert screen.state.dice[1].landed != second[1].landed
    driver.key("ctrl+z")
    assert screen.state.dice == second
    driver.key("ctrl+z")
    assert screen.state.dice == first
    driver.click("Throw 1 again")
    driver.click("Put it back")
    driver.click("Take 3 off")
    assert screen.state.dice == first[:2]


def test_a_drop_is_kept_in_every_way(driver, screen, tmp_path):
    throw(driver)
    dice = screen.state.dice
    driver.click("Copy")
    driver.click("Markdown…")
    driver.key("enter")
    assert dice[0].reading.text in pygame.scrap.get_text() == (tmp_path / "omens.md").read_text()
    driver.click("Save the map…")
    driver.key("enter")
    assert (tmp_path / "omens.pdf").read_bytes().startswith(b"%PDF")

    (tmp_path / "omens.yaml").write_text(OMENS.replace("star", "comet"))
    driver.click("New drop")
    throw(driver)
    assert "comet" in driver.text
    earlier = saves.list_saves()[1]
    assert driver.open("saved drop", earlier.path).state.dice == dice
    assert dice[0].reading.text in driver.text


def test_added_readings_come_into_view_and_a_full_tray_takes_no_more(driver, screen):
    throw(driver)
    screen.counts.update(d6=60)
    screen.changed()
    throw(driver)
    assert len(screen.state.dice) == 60 and not screen.tray.asking
    driver.frame()
    assert driver.find("Take 60 off").visible.height > 20
