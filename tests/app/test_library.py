"""The library, the character screen, parties and dropped files, as a person uses them."""

from pathlib import Path

import pygame
import pytest
from PIL import Image

from diedrop.files import atomic_write
from diedrop.files.folders import characters_folder, grids_folder, packs_folder
from diedrop.games.duel import Adjust, load_character
from diedrop.games.stories import game_named
from diedrop.grid import edits
from diedrop.library.packing import pack

CLUB = "name: Club\ntechniques: {X: {name: Bash, damage: 1}}\nlayout: X . . ."


@pytest.fixture
def library(driver):
    driver.open("home")
    driver.click("Library")
    return driver.screen


def drop(driver, path):
    driver.frame(pygame.Event(pygame.DROPFILE, file=str(Path(path).absolute())))


def grow(driver, button, cell):
    driver.click(button)
    driver.choose("Cell", cell)
    driver.click("Learn and save")


def test_a_character_is_made_grown_edited_and_copied(driver, library):
    atomic_write(grids_folder() / "club.yaml", CLUB)
    driver.click("New character")
    driver.fill("Name", "Ada")
    driver.choose("Choose a weapon…", "Club")
    driver.click("Armour +")
    driver.click("Save")
    grow(driver, "Grow…", "B1")
    driver.click("Edit the weapon")
    design = driver.screen.design
    design.edit(edits.paint(design.grid, ["D1"], "X"))
    driver.key("ctrl+s")
    driver.settle(5, until=lambda: not design.unsaved)
    driver.click("Back")
    driver.click("Make a copy")
    driver.fill("Hit points", "12")
    driver.click("Back")
    driver.click("Save")
    ada, copy = load_character("ada"), load_character("ada-copy")
    assert (ada.armour, ada.growths, ada.hp, [cell.key for cell in ada.weapon.cells]) == (
        1,
        1,
        30,
        ["X", "X", None, "X"],
    )
    assert copy == ada.but(name="Ada (copy)", hp=12)
    assert {"Ada", "Ada (copy)", "Club"} <= set(driver.labels)
    assert (grids_folder() / "club.yaml").read_text() == CLUB


def test_saving_keeps_what_the_file_gained_meanwhile(driver, library):
    Path("bo.yaml").write_text("weapon: axe  # mine\nallocation: [1, 6, 3]\n")
    drop(driver, "bo.yaml")
    driver.click("Dice +")
    Path("bo.yaml").write_text("weapon: axe  # mine\nallocation: [1, 6, 3]\nhp: 44\n")
    driver.click("Save")
    assert Path("bo.yaml").read_text() == "weapon: axe  # mine\nallocation: [1, 7, 3]\nhp: 44\nname: bo\npool: 11d6\n"


@pytest.mark.parametrize(
    ("screen", "button"),
    [
        ("designer", ""),
        ("practice", "Sheet"),
        ("fight setup", "Choose a character…"),
        ("fight setup", "Choose a weapon…"),
    ],
)
def test_every_list_has_own_and_recent_files(driver, library, screen, button):
    atomic_write(characters_folder() / "soldier.yaml", "name: Soldier\nweapon: axe")
    atomic_write(grids_folder() / "slip.yaml", "layout: [")
    Path("far.yaml").write_text("name: Far\nweapon: wand")
    drop(driver, "far.yaml")
    driver.open(screen)
    if button:
        driver.click(button)
    assert {"Soldier", "slip", "Far"} <= set(driver.labels) and "soldier.yaml" in driver.text


def test_the_set_up_remembers_its_party_as_it_grows(driver):
    driver.open("home")
    driver.click("Set up a fight")
    driver.fill("Hit points", "41")
    driver.click("2. Rogue")
    driver.choose("Choose a character…", "Goblin")
    driver.click("Easy bot")
    driver.click("Copy")
    driver.click("Ripostes")
    driver.click("Start the fight")
    driver.screen.play(Adjust(1, "hp", 0), Adjust(2, "hp", 0))
    driver.frame()
    grow(driver, "Grow Soldier", "C2")
    driver.click("Back")
    driver.click("Set up a fight")
    seats = driver.screen.seats
    assert [(seat.character.name, seat.player) for seat in seats] == [("Soldier", "person"), *[("Goblin", "easy")] * 2]
    assert (seats[0].character.growths, seats[0].character.hp, driver.screen.rules.riposte) == (1, 41, True)


def test_a_saved_party_follows_its_characters_files(driver):
    driver.open("home")
    screen = driver.open("fight setup")
    driver.click("Add a fighter")
    driver.choose("Parties", "Save this party…")
    driver.type("Friday")
    driver.click("Save")
    driver.choose("Parties", "Start afresh")
    assert len(screen.seats) == 2
    (characters_folder() / "soldier.yaml").write_text("weapon: wand")
    driver.choose("Parties", "Friday")
    assert (len(screen.seats), screen.seats[0].character.weapon.name) == (3, "Wand")
    (characters_folder() / "soldier.yaml").write_text("weapon: wand\nhp: many")
    driver.choose("Parties", "Friday")
    assert screen.seats[0].character.weapon.name == "Longsword" and "'many'" in driver.text


def test_reinforcements_join_from_the_toolbar(driver):
    driver.open("home")
    driver.click("Quick fight")
    driver.click("Reinforce…")
    driver.click("How many +")
    driver.click("Bring them in")
    assert (driver.screen.state.enemies(0), driver.screen.state.enemies(3)) == ([1, 2, 3], [0])


def test_a_pack_is_made_and_dropped_and_replaces_nothing_unasked(driver, library):
    driver.click("Pack…")
    driver.click("Rogue")
    driver.click("Save as…")
    driver.click("Save")
    drop(driver, "rogue.zip")
    assert "rogue/rogue.yaml" in driver.text
    (mine := packs_folder() / "rogue/rogue.yaml").write_text("weapon: axe")
    drop(driver, "rogue.zip")
    driver.click("Keep both")
    assert mine.read_text() == "weapon: axe" and "rogue-2/rogue.yaml" in driver.text


def test_a_dropped_file_opens_where_it_belongs(driver, library):
    Path("club.yaml").write_text(CLUB)
    game_named("lumen").copy_content(Path("cards.yaml"))
    pack(["cards.yaml"], "cards.zip")
    for file, title in (("club.yaml", "Club"), ("cards.yaml", "Lumen De Tenebris"), ("cards.zip", "Library")):
        drop(driver, file)
        assert driver.screen.title == title
    Image.new("RGB", (4, 4)).save("art.png")
    drop(driver, "club.yaml")
    drop(driver, "art.png")
    assert driver.screen.design.grid.picture.name == "art.png"
    drop(driver, "notes.txt")
    assert "notes.txt is not a grid" in driver.text


def test_a_blank_shape_takes_the_name_of_what_it_learns(driver, library):
    shapes = "regions:\n  Bash: {technique: B, circle: [100, 100, 20]}\n  Ring: {ring: [100, 100, 20, 40]}\n"
    atomic_write(grids_folder() / "mace.yaml", "name: Mace\ntechniques:\n  B: {name: Bash}\n" + shapes)
    for label in ("New character", "Choose a weapon…"):
        driver.click(label)
    driver.settle()
    driver.click("Mace")
    grow(driver, "Grow…", "Ring")
    assert list(load_character("new-fighter").weapon.regions) == ["Bash", "Bash 2"]
