"""Wherever a grid is asked for, a character will do."""

import pytest

import diedrop
from diedrop.files.folders import characters_folder
from diedrop.games.duel import load_character
from diedrop.grid import edits, load_grid, save_grid

HERO = "# Mine\nName: Ada  # the first\nweapon: longsword\npool: 9 x d8\nallocation: [1, 5, 3]\nhelm: no\n"


def test_a_character_stands_for_its_weapon(tmp_path):
    (tmp_path / "ada.yaml").write_text(HERO)
    assert diedrop.load_grid(tmp_path / "ada.yaml") == diedrop.load_grid("soldier") == load_grid("longsword")
    (tmp_path / "twin.yaml").write_text("weapon: ada\n")
    assert load_character(tmp_path / "twin.yaml").weapon.name == "Longsword"


def test_saving_a_grid_into_a_character_keeps_the_rest(tmp_path):
    (path := tmp_path / "ada.yaml").write_text(HERO)
    before = load_character(path)
    for cell in ("A1", "B1"):
        grid = save_grid(edits.paint(load_grid(path), [cell], "C"), path)
        assert load_character(path) == before.but(weapon=grid)
    assert load_grid(path).cell("A1").technique.name == "Chop"
    assert all(line in path.read_text() for line in HERO.replace("weapon: longsword\n", "").splitlines())


def test_a_weapon_that_leads_back_to_its_character_is_refused(tmp_path):
    (tmp_path / "loop.yaml").write_text("weapon: loop\n")
    with pytest.raises(diedrop.DiedropError, match="leads back to itself"):
        load_grid(tmp_path / "loop.yaml")


def test_a_grown_namesake_comes_before_the_shipped_one():
    characters_folder().mkdir(parents=True)
    (characters_folder() / "soldier.yaml").write_text("name: Soldier\nweapon: axe\n")
    assert load_grid("soldier").name == load_character("soldier").weapon.name == "Axe"
    assert load_grid("shipped:soldier").name == "Longsword"
