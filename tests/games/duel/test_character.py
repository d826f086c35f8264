from pathlib import Path

import pytest

from diedrop.errors import DiedropError
from diedrop.files import files_in
from diedrop.files.folders import SHIPPED_CHARACTERS
from diedrop.games.duel import load_character
from diedrop.games.duel.character import STARTERS
from diedrop.grid import load_grid

FORMATS = Path(__file__).parents[2] / "formats" / "v1"


def written(tmp_path, text):
    (tmp_path / "ada.yaml").write_text(text, "utf-8")
    return tmp_path / "ada.yaml"


def test_a_character_in_format_1_opens():
    ada = load_character(FORMATS / "character.yaml")
    assert (ada.name, ada.pool, ada.hp, ada.armour, ada.helm, ada.allocation) == (
        "Ада",
        (13, "d4"),
        25,
        1,
        True,
        (1, 8, 3),
    )
    assert ada.weapon.picture == FORMATS / "grid.png"


@pytest.mark.parametrize(
    "text",
    [
        "Weapon: Dagger\nPOOL: 13 x D4\nArmor: '1'\nhelm: Yes\nallocation: 1/8/3\n",
        "weapon: dagger\npool: 13 d4s\narmour: 1\nhelm: true\nallocation: {Initiative: 1, Offense: 8, defense: 3}\n",
        "weapon: dagger\npool: 13×d4\narmour: 1\nhelm: on\nallocation: 1, 8, 3\n",
    ],
)
def test_a_character_reads_the_same_however_it_is_typed(tmp_path, text):
    clean = load_character(
        written(tmp_path, "weapon: dagger\npool: 13d4\narmour: 1\nhelm: true\nallocation: [1, 8, 3]")
    )
    assert load_character(written(tmp_path, text)) == clean
    assert (clean.name, clean.weapon) == ("ada", load_grid("dagger"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pool: 10d7", ":2: pool: there is no d7"),
        ("pool: 61d6", ":2: pool: .*1 to 60"),
        ("pool: lots", ":2: pool: .*such as 10d6"),
        ("armour: 4", ":2: armour: expected at most 3"),
        ("helm: yes", ":2: helm: .*set armour to 1"),
        ("pool: 2\narmour: 2", ":3: armour: .*leaves nothing"),
        ("armour: 1\nallocation: [1, 6, 3]", ":3: allocation: these add up to 10, but there are 9"),
        ("hitpoints: 3", ":2: hitpoints: unknown key"),
        ("version: 2", "newer format"),
    ],
)
def test_a_fault_has_its_line_and_cause(tmp_path, text, cause):
    with pytest.raises(DiedropError, match=cause):
        load_character(written(tmp_path, f"weapon: dagger\n{text}\n"))


@pytest.mark.parametrize(
    ("weapon", "cause"),
    [("dager", "did you mean 'dagger'"), ("wilderness", "not a weapon"), ("ada.yaml", "leads back to itself")],
)
def test_a_weapon_must_be_a_weapon(tmp_path, weapon, cause):
    with pytest.raises(DiedropError, match=cause):
        load_character(written(tmp_path, f"weapon: {weapon}\n"))


def test_a_grid_is_an_ordinary_fighter():
    fighter = load_character("longsword")
    assert (fighter.called, fighter.pool, fighter.hp, fighter.armour) == ("Longsword", (10, "d6"), 30, 0)


def test_the_shipped_characters_have_the_sources_pools():
    pools = {name: str(load_character(name).pool) for name in files_in(SHIPPED_CHARACTERS)}
    assert set(STARTERS) < set(pools)
    assert (pools["soldier"], pools["rogue"], pools["barbarian"]) == ("10d6", "13d4", "8d12")
    with pytest.raises(DiedropError, match="did you mean 'rogue'"):
        load_character("rouge")
