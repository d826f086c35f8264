"""Files that an editor or another window changes while the app has them open."""

import subprocess
import sys
from pathlib import Path

import pytest

from diedrop.app.designer.design import Design
from diedrop.app.designer.drafts import discard, leftovers, new_draft_file
from diedrop.app.fight.growth import GrowthScreen
from diedrop.app.preferences import Preferences
from diedrop.errors import DiedropError
from diedrop.files import data_folder
from diedrop.games.duel import Seat, load_character
from diedrop.grid import load_grid

HOLDER = """
from diedrop.app.designer.design import Design, Grid
design = Design(Grid())
design.edit(Grid(name="Live"))
design.keep_draft()
print(flush=True)
input()
"""


@pytest.fixture
def growing(driver):
    Path("ada.yaml").write_text("weapon: longsword\nhp: 20\ngrowths: 2\n")
    driver.open("home")
    return driver.open(GrowthScreen, Seat.of("ada.yaml"), lambda seat, lesson: None)


def test_growing_keeps_what_was_edited_meanwhile(driver, growing):
    driver.click("Level")
    Path("ada.yaml").write_text("name: Ada\nweapon: axe  # traded\nhp: 44\npool: 8d12\ngrowths: 2\n")
    driver.click("Learn and save")
    assert Path("ada.yaml").read_text() == "name: Ada\nweapon: axe  # traded\nhp: 44\npool: 9d12\ngrowths: 3\n"


def test_a_lesson_that_the_edited_weapon_cannot_take_is_not_saved(driver, growing):
    driver.click_at(growing.tray.point(*growing.weapon.cell(next(iter(growing.combat))).centre))
    Path("ada.yaml").write_text(edited := "weapon: {techniques: {X: {damage: 1}}, layout: X}\n")
    driver.click("Learn and save")
    assert "Nothing was saved" in driver.text and Path("ada.yaml").read_text() == edited


def test_growing_leaves_a_file_with_a_slip_in_it(driver, growing):
    driver.click("Level")
    Path("ada.yaml").write_text("weapon: [axe\n")
    driver.click("Learn and save")
    assert "ada.yaml:1" in driver.text and Path("ada.yaml").read_text() == "weapon: [axe\n"


def test_growing_without_the_weapons_picture_writes_a_file_that_opens(driver):
    Path("club.yaml").write_text("image: gone.png\ntechniques: {X: {damage: 1}}\nlayout: X .")
    driver.open("home")
    growing = driver.open(GrowthScreen, Seat.of("club.yaml"), lambda seat, lesson: None)
    assert "gone.png" in driver.text
    driver.choose("Cell", "B1")
    driver.click("Learn and save")
    assert load_character(growing.path).weapon.image == "gone.png"


def test_the_designer_saves_after_its_picture_has_gone(tmp_path):
    (path := tmp_path / "map.yaml").write_text("image: art.png\n")
    (tmp_path / "art.png").touch()
    design = Design.opened(path)
    (tmp_path / "art.png").unlink()
    design.edit(design.grid.but(name="Map"))
    design.writer(path)()
    assert (load_grid(path).name, load_grid(path).image) == ("Map", "art.png")


def test_namesakes_in_the_working_folder_do_not_touch_a_quick_fight(driver):
    for name in ("soldier", "rogue", "barbarian", "mage", "monk", "knight", "longsword"):
        Path(f"{name}.yaml").write_text("weapon: [")
    assert driver.open("quick fight").state.setup.names[0] == "Soldier"


def test_two_windows_keep_each_others_settings():
    one, other = Preferences(), Preferences()
    one.store(volume=2)
    other.change_table(wall=30)
    one.change_table(height=120)
    assert Preferences().volume == 2
    other.store(volume=4)
    later = Preferences()
    assert (later.volume, later.table.wall, later.table.height) == (4, 30, 120)


def test_settings_with_a_slip_are_set_aside():
    Preferences().store(volume=2)
    (data_folder() / "settings.yaml").write_text("table: my/lid.yaml\nvolume: loud")
    Preferences().store(volume=3)
    assert "my/lid.yaml" in (data_folder() / "settings-faulty.yaml").read_text()


def test_a_draft_is_a_leftover_only_once_its_window_has_died():
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        window.stdout.readline()
        (file,) = new_draft_file().parent.glob("*.json")
        assert leftovers() == []
        discard(file)
        with pytest.raises(DiedropError, match="another window"):
            Design.recovered(file)
        window.kill()
    assert [each.name for each in leftovers()] == ["Live"]
