from contextlib import suppress

import pytest
from PIL import Image

from diedrop import DiedropError
from diedrop.files import SHIPPED, files_in
from diedrop.files.folders import SHIPPED_CHARACTERS
from diedrop.games.duel import Seat, growth, load_character
from diedrop.grid import load_grid, progression

ADA = "# My own\nname: Ada\nweapon: blade.yaml  # shared with Bo\npool: 9d6\nallocation: [1, 6, 2]\n"
BLADE = "techniques:\n  T: {name: Thrust, cost: 2, damage: SUM}\nlayout: |\n  T . .\n"


@pytest.fixture
def ada(tmp_path):
    (tmp_path / "blade.yaml").write_text(BLADE)
    (tmp_path / "ada.yaml").write_text(ADA)
    return Seat.of(tmp_path / "ada.yaml")


def levelled(seat):
    return growth.save_growth(seat, growth.level_up(growth.character_on_file(seat).but(growths=2)))


def trained(seat):
    character = growth.character_on_file(seat)
    return growth.save_growth(seat, character.but(weapon=progression.train(character.weapon, "A1", "cost")))


def test_a_level_changes_only_its_own_lines(ada, tmp_path):
    levelled(ada)
    assert (tmp_path / "ada.yaml").read_text() == ADA.replace("9d6", "10d6").replace("6, 2", "7, 2") + "growths: 1\n"


def test_a_level_is_offered_at_every_third_growth(ada):
    offered = []
    for _ in range(7):
        character = growth.character_on_file(ada)
        offered.append(False)
        with suppress(DiedropError):
            offered[-1] = growth.level_up(character).pool.dice == 10
        growth.save_growth(ada, character.but(weapon=progression.train(character.weapon, "A1", "damage")))
    assert offered == [False, False, True, False, False, True, False]


@pytest.mark.parametrize("name", list(files_in(SHIPPED_CHARACTERS)))
def test_every_shipped_character_can_grow_in_each_way(name):
    weapon = load_character(name).weapon
    assert progression.combat_options(weapon) and progression.training_options(weapon)
    assert progression.master_options(weapon)


def test_a_changed_weapon_goes_into_the_character_and_leaves_the_shared_grid(ada, tmp_path):
    assert trained(ada).character.weapon.cell("A1").technique.cost == 1
    assert (tmp_path / "blade.yaml").read_text() == BLADE
    assert (tmp_path / "ada.yaml").read_text().startswith("# My own\n")


def test_growing_from_an_old_fight_keeps_what_was_learnt_since(ada):
    trained(ada)
    character = levelled(ada).character
    assert (character.weapon.cell("A1").technique.cost, character.pool.dice) == (1, 10)


def test_changes_made_in_the_set_up_reach_the_rematch_but_not_the_file(ada):
    rematch = levelled(ada.but(character=ada.character.but(hp=12, pool="8d12", armour=2))).character
    assert (rematch.hp, str(rematch.pool), rematch.armour) == (12, "9d12", 2)
    kept = load_character(ada.file)
    assert (kept.hp, str(kept.pool), kept.armour) == (30, "10d6", 0)


def test_shipped_files_grids_and_namesakes_are_never_overwritten(ada, tmp_path):
    seats = [Seat.of("soldier"), Seat.of("soldier"), Seat.of(tmp_path / "blade.yaml")]
    files = [levelled(seat).file for seat in seats]
    assert len(set(files)) == 3
    assert not any(file.startswith(str(SHIPPED)) for file in files)
    assert [load_character(file).pool.dice for file in files] == [11, 11, 11]
    assert (tmp_path / "blade.yaml").read_text() == BLADE


def test_a_weapons_picture_follows_it_to_the_new_file(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "blade.png")
    (tmp_path / "blade.yaml").write_text(BLADE + "image: blade.png\n")
    picture = trained(Seat.of(tmp_path / "blade.yaml")).character.weapon.picture
    assert picture.read_bytes() == (tmp_path / "blade.png").read_bytes()


def test_a_master_can_teach_every_lesson_with_its_status():
    sword = load_grid("longsword")
    lessons = growth.lessons(sword)
    assert "Thrust" not in [technique.name for technique, _ in lessons]
    assert any(technique.status not in ((), ("prone",)) for technique, _ in lessons)
    for technique, source in lessons:
        grown = growth.taught(sword, "A1", technique, source)
        assert grown.cell("A1").technique == technique
        assert all(grown.all_statuses[name] == source.all_statuses[name] for name in technique.named_statuses)
