"""The practice tray, the home screen and the settings."""

import re
import shutil
from pathlib import Path

import pytest

from diedrop.files import data_folder
from diedrop.grid import Grid
from diedrop.table import Table, load_table
from tests.app.driver import Driver

HALVES = Grid.from_data(
    {
        "margin": 0,
        "techniques": {"T": {"name": "Cięcie Удар 突き", "cost": 0, "damage": "SUM + 2"}},
        "layout": "T\n.",
    }
)


def throw(driver):
    driver.key("space")
    driver.settle()


def test_a_whole_attack_with_the_mouse(driver):
    tray = driver.open("practice", HALVES).tray
    assert "Attacker, throw" in driver.text
    driver.drag(driver.find("Handful").box.centre, tray.point(105, 148), hold=0.3)
    driver.settle(until=lambda: tray.lying)
    on_top = tray.lying.y[0] < 148.5
    assert 0 < on_top.sum() < 6
    driver.settle()
    assert tray.lying.present[0].tolist() == on_top.tolist()
    assert "Defender, throw" in driver.text

    driver.drag(tray.point(105, 280), tray.point(105, 260), hold=0.3)
    driver.settle()
    counted = tray.lying.face[0] * (tray.lying.y[0] < 148.5)
    defence, attack = counted[:4].sum(), counted[4:].sum()
    assert f"{attack} beats {defence}" in driver.ui.texts
    driver.click_at(tray.point(20, 20))
    assert f"{attack + 2} damage" in driver.ui.texts
    assert "Result" in driver.text and tray.asking


def test_a_whole_attack_with_the_keyboard(driver):
    driver.open("practice", HALVES)
    throw(driver)
    driver.key("enter")
    assert "Fire Cięcie Удар 突き (A1)" in driver.labels
    driver.key("1")
    assert "✓ Cięcie Удар 突き (A1)" in driver.text


def test_a_bonus_action_cannot_be_picked_in_place_of_a_strike(driver):
    bonus = HALVES.techniques["T"].but(name="Jab", bonus=True)
    driver.open("practice", HALVES.but(techniques={**HALVES.techniques, "J": bonus}, layout="T\nJ"))
    throw(driver)
    driver.click("Skip the defence")
    assert [label for label in driver.labels if label.startswith("Fire")] == ["Fire Cięcie Удар 突き (A1)"]
    driver.click("Fire Cięcie")
    assert "✓ Jab (A2) · bonus" in driver.text


def test_an_attack_with_every_die_on_a_blank_is_a_miss(driver):
    driver.open("practice", Grid())
    throw(driver)
    assert "A miss" in driver.text


def test_the_dice_and_their_kinds_can_be_changed_mid_throw(driver):
    tray = driver.open("practice", HALVES).tray
    driver.key("space")
    driver.click("Attack +")
    driver.choose("Attacker's die", "d12")
    throw(driver)
    assert [die.name for die in tray.lying.kind] == ["d12"] * 7


def test_the_whole_set_of_zombie_dice(driver):
    tray = driver.open("practice").tray
    driver.choose("Sheet", "No sheet")
    throw(driver)
    assert [die.name for die in tray.lying.kind] == ["green"] * 6 + ["yellow"] * 4 + ["red"] * 3
    assert int(re.search(r"Brain\n(\d+)", driver.text)[1]) == (tray.lying.face == 3).sum()


def test_a_table_from_a_file_reads_every_die(driver, tmp_path):
    texts = ", ".join(f"omen {face}" for face in range(1, 7))
    (tmp_path / "omens.yaml").write_text(f"kind: table\nregions:\n  Sky: {{rect: [0, 0, 210, 297], text: [{texts}]}}\n")
    driver.open("practice")
    driver.choose("Sheet", "Open a file")
    driver.type("omens")
    driver.key("enter")
    throw(driver)
    tray = driver.screen.tray
    assert re.findall(r"omen (\d)", driver.text) == [str(face) for face in tray.lying.face[0]]


def test_a_faulty_grid_file_is_explained_and_changes_nothing(driver, tmp_path):
    (tmp_path / "bad.yaml").write_text("name: Bad\nguter: 3\n")
    tray = driver.open("practice").tray
    driver.choose("Sheet", "Open a file")
    driver.type("bad")
    driver.key("enter")
    assert re.search(r"bad.yaml:2.*gutter", driver.text)
    assert tray.grid.name == "Longsword"


def test_one_key_goes_back_from_a_grid_on_trial(driver):
    under = driver.open("settings")
    driver.open("practice", HALVES)
    driver.key("f5")
    assert driver.screen is under


def test_home_leads_everywhere_and_back(driver):
    home = driver.open("home")
    places = ("Set up a fight", "Practice tray", "Grid designer", "Shooting the Dice", "Lumen De Tenebris")
    reached = []
    for label in (*places, "Saved games", "Settings", "Quick fight"):
        driver.click(label)
        reached.append(driver.screen)
        driver.click("Back")
        assert driver.screen is home
    assert len({type(screen) for screen in reached}) == 8


def test_home_offers_the_last_game(driver):
    driver.open("home")
    driver.click("Shooting the Dice")
    driver.click("Start the story")
    driver.click("Begin the scene")
    played = driver.screen.referee.log
    again = Driver()
    again.open("home")
    again.settle()
    again.click("Continue: ")
    assert (again.screen.referee.log.path, again.screen.state) == (played.path, played.state)


def test_settings_are_kept_and_reach_the_tray(driver):
    driver.open("settings")
    driver.click("Felt")
    driver.fill("Drop height", "120 mm")
    driver.click("Volume -")
    again = Driver()
    assert again.open("practice").tray.table == Table(surface="felt", height=120)
    assert again.app.preferences.volume == 6


def test_a_setting_out_of_range_is_refused_in_place(driver):
    driver.open("settings")
    driver.fill("Bounce", "3")
    assert "bounce must be from 0 to 0.9" in driver.text
    assert driver.app.table == Table()


def test_an_opened_table_file_is_remembered_and_never_rewritten(driver, tmp_path):
    mine = tmp_path / "kitchen.yaml"
    mine.write_text("# fitted\nbounce: 0.41\n")
    driver.open("settings")
    driver.click("Open…")
    driver.type("kitchen.yaml")
    driver.key("enter")
    assert Driver().app.table.bounce == 0.41
    driver.fill("Wall height", "30")
    assert mine.read_text() == "# fitted\nbounce: 0.41\n"
    assert load_table(data_folder() / "table.yaml") == Table(bounce=0.41, wall=30)


def test_a_table_given_for_one_run_is_not_remembered(tmp_path):
    (tmp_path / "once.yaml").write_text("surface: wood\n")
    driver = Driver(table_file=tmp_path / "once.yaml")
    driver.open("settings")
    driver.click("Volume +")
    assert (driver.app.table.surface, Driver().app.table.surface) == ("wood", "card")


@pytest.mark.parametrize("content", ["table: gone.yaml", "volume: [", "version: 2"])
def test_broken_settings_are_reported_and_the_app_still_plays(driver, content):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "settings.yaml").write_text(content)
    assert driver.open("practice").tray.table == Table()
    assert "could not be read" in driver.text


def test_settings_of_format_1_still_open(driver, tmp_path):
    (tmp_path / "kitchen.yaml").write_text("surface: wood\n")
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "formats" / "v1" / "settings.yaml", data_folder())
    assert (driver.app.table.surface, driver.app.preferences.volume) == ("wood", 3)
