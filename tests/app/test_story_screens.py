"""Both story games, played through their screens."""

from pathlib import Path

import pytest

from diedrop.app.lumen.screen import LumenScreen
from diedrop.games import lumen, saves
from diedrop.games.log import Log
from diedrop.games.lumen import moves
from diedrop.games.shooting.state import OUTCOMES

V1 = Path(__file__).parents[1] / "formats" / "v1"
SPENCER = lumen.Character("Spencer", ("Leadership", "Maneuver", "Sniper", "Drive"), ("Movement",))
TAM = lumen.Character("Tam", ("Engineering", "Overhaul", "Medicine", "Scrounging"), ("Medicine",))


def throw(driver):
    """With the mouse, and again if a die leaves the tray."""
    position = driver.screen.log.position
    while driver.screen.log.position == position:
        driver.drag(driver.find("Handful").box.centre, driver.find("Tray").box.centre, hold=0.3)
        driver.settle(until=lambda: driver.screen.log.position > position)
    landed = driver.screen.tray.lying.face[0].tolist()
    driver.settle()
    return landed


def type_roll(driver, faces):
    driver.click("Type ")
    driver.type(faces)
    driver.key("enter")


def pick_file(driver, name):
    driver.fill("File name", str(name))
    driver.key("enter")


@pytest.fixture
def noir(driver):
    driver.open("shooting")
    for place, name in enumerate(("Quill", "Ferro", "Cięcie Удар 突き", "Lazar")):
        driver.fill("Name", name, place)
    driver.choose("Slide a token", "Fast starts on yellow")
    driver.click("Start the story")
    return driver.screen


@pytest.fixture
def squad(driver):
    return driver.open(LumenScreen, Log.begin(lumen.RULES, lumen.Setup(lumen.STORY.load(), (SPENCER, TAM))))


def test_a_scene_from_set_up_to_export(driver, noir, tmp_path):
    driver.fill("Where are you", "A card room")
    driver.click("Minor part")
    driver.click("In person", 1)
    driver.click("Begin the scene")
    assert "End the scene" not in driver.labels
    driver.choose("Who triggers it", "Ferro")
    driver.click("Fast")
    assert "throw the yellow die" in driver.text
    (face,) = throw(driver)
    assert noir.state.actions[-1].outcome == OUTCOMES[face]
    driver.click("Undo")
    type_roll(driver, "brain")
    assert [label for label in driver.labels if label.startswith("Draw")] == [
        "Draw a club (Power)",
        "Draw a diamond (Money)",
    ]
    driver.click("Draw a club")
    assert "Deal…" not in driver.labels
    driver.click("End the scene")

    driver.click("Plot twist…")
    driver.click("This place has just changed hands.")
    driver.click("Establish it")
    assert "Plot twist…" not in driver.labels
    driver.click("End game…")
    driver.click("End it")
    driver.click("Export the story…")
    driver.click("Save")
    story = (tmp_path / "low-water.md").read_text("utf-8")
    assert "A card room. Cięcie Удар 突き is there." in story
    assert "Thrown again after an undo" in story
    assert story.endswith("## Established facts\n\n- This place has just changed hands.\n")


def test_a_deal_an_overturn_and_a_lock(driver, noir):
    driver.click("In person")
    driver.click("Begin the scene")
    driver.click("Deal…")
    driver.click("Shake on it")
    assert noir.state.tokens["club", "Fast"] == "green"
    driver.click("Adjust…")
    for _ in range(9):
        driver.click("Spades face up +")
    driver.click("Done")
    driver.click("Plot twist…")
    driver.click("Establish it")
    assert "must say what is true" in driver.text
    driver.click("There was a witness.")
    driver.click("Establish it")
    driver.click("Overturn for 3…")
    driver.type("There were two")
    driver.click("Overturn it")
    driver.click("Lock for 4…")
    driver.click("Lock it")
    assert [fact.standing for fact in noir.state.facts] == ["overturned", "locked"]
    assert not any(label.startswith(("Overturn", "Lock")) for label in driver.labels)


def test_a_game_left_before_its_roll_goes_on_from_there(driver, noir):
    driver.click("Begin the scene")
    driver.click("Tough")
    driver.app.pop()
    (save,) = saves.list_saves("shooting")
    assert driver.open("saved shooting", save.path).state == noir.state
    throw(driver)
    assert driver.screen.state.actions[-1].outcome


def test_own_sheets_are_copied_loaded_and_their_faults_shown(driver, tmp_path):
    driver.open("shooting")
    driver.fill("Name", "Quill")
    driver.click("Copy to edit…")
    driver.click("Save")
    path = tmp_path / "my-sheets.yaml"
    path.write_text(path.read_text("utf-8").replace("theme: Money", "them: Money"), "utf-8")
    driver.click("Load sheets…")
    pick_file(driver, path)
    assert "diamond.them: unknown key; did you mean 'theme'?" in driver.text
    driver.click("OK")
    driver.click("Load sheets…")
    pick_file(driver, V1 / "shooting-sheets.yaml")
    driver.click("Start the story")
    club, diamond, *_ = driver.screen.state.setup.characters
    assert (club.name, diamond.type) == ("Quill", "a jeweller")


@pytest.mark.parametrize("game", ["shooting", "lumen"])
def test_leaving_a_set_up_asks_only_if_something_was_written(driver, game):
    home = driver.open("home")
    driver.open(game)
    driver.key("escape")
    assert driver.screen is home
    setup = driver.open(game)
    driver.fill("In a few words", "Took an hour to think of")
    driver.click("Back")
    driver.click("Cancel")
    assert driver.screen is setup


def test_own_cards_are_printed_and_played(driver, tmp_path):
    driver.open("lumen")
    driver.click("Load cards…")
    pick_file(driver, V1 / "lumen-cards.yaml")
    driver.click("Print cards…")
    driver.click("Save as…")
    driver.click("Save")
    driver.settle()
    assert (tmp_path / "salvage-crew.pdf").read_bytes().startswith(b"%PDF")
    driver.click("OK")
    driver.click("Start the mission")
    assert driver.screen.state.plan.name == "Jump the Claim"
    assert "Hot Patch" in driver.labels


def test_character_creation_offers_a_tactic_only_with_its_skill(driver):
    draft = driver.open("lumen").chosen
    while draft.value.cards:
        driver.click(draft.value.cards[0])
    assert "Sniper" in driver.labels
    assert not {"Overhaul", "Start the mission"} & set(driver.labels)
    for label in ("Engineering", "Overhaul", "Sniper", "Pilot", "★ Overhaul"):
        driver.click(label)
    assert "Recon" not in driver.labels
    driver.click("Start the mission")
    made = driver.screen.state.living[0].character
    assert (made.cards, made.specialities) == (("Engineering", "Overhaul", "Sniper", "Pilot"), ("Overhaul",))


def test_cards_are_laid_out_by_dragging_and_show_their_chances(driver, squad):
    def drag(label, to):
        driver.drag(driver.find(label).box.centre, to)

    first, hand = (150, 350), driver.find("Drive").box.centre
    drag("Drive", first)
    assert driver.text.count("33%") == 3
    drag("Sniper", first)
    assert squad.picker.row == ["Ranged Combat", "Sniper", "Drive"]
    assert all(share in driver.text for share in ("70%", "26%", "4%"))
    assert "Leadership" not in driver.labels
    drag("Sniper in the row", first)
    assert "Sniper is played with its Skill, Ranged Combat, and after it." in driver.text
    drag("Drive in the row", first)
    assert squad.picker.row == ["Drive", "Ranged Combat", "Sniper"]
    drag("Ranged Combat in the row", hand)
    driver.choose("The GM's Objective", "Run Silent")
    driver.click("Run Silent earlier")
    driver.click("Take up the dice")
    assert squad.state.action.cards == ("Run Silent", "Drive")
    driver.click("Undo")
    assert squad.picker.row == ["Run Silent", "Drive"]


def test_thrown_dice_are_dealt_highest_first_and_a_reroll_leaves_the_others(driver, squad):
    for label in ("Leadership", "Drive", "Movement", "Take up the dice"):
        driver.click(label)
    landed = throw(driver)
    assert list(squad.state.action.row.dice) == sorted(landed, reverse=True)
    driver.click("Undo")
    type_roll(driver, "0 2 1")
    driver.click("★ Reroll")
    (again,) = throw(driver)
    assert squad.state.action.row.dice == (2, 1, again)
    assert "★ Reroll" not in driver.labels


def test_a_round_with_a_swap_a_choice_and_the_enemy(driver, squad):
    driver.choose("GM", "Begin a new plan…")
    driver.click("Begin it")
    driver.click("Tam")
    driver.click("Movement")
    driver.key("enter")
    type_roll(driver, "1")
    driver.click("Take these results")
    driver.click("Be Injured")
    driver.click("Maneuver")
    driver.key("enter")
    type_roll(driver, "2 1")
    driver.click("★ Swap with Maneuver")
    type_roll(driver, "2")
    driver.click("Take these results")
    driver.click("Take up the enemy's die")
    type_roll(driver, "0")
    driver.click("Begin round 2")
    driver.click("Vulnerable")
    driver.type("Vent the airlock")
    driver.click("Carry it through")
    assert [(each.injuries, each.free_rerolls) for each in squad.state.living] == [(0, 1), (1, 0)]
    assert squad.log.lines[-1] == "Spencer carries a ploy through: Vent the airlock."
    driver.click("Tam")
    assert squad.picker.row == ["Injured"]
    assert "Take back Injured" not in driver.labels


def test_clicks_in_a_row_on_one_number_make_one_adjustment(driver, noir):
    driver.click("Adjust…")
    for label in ["Hearts face up +"] * 3 + ["Spades face up +", "Spades face up -", "Red", "Yellow"]:
        driver.click(label)
    assert noir.log.lines == [
        "Adjusted: Quill holds 3 hearts face up and none face down.",
        "Adjusted: Quill's Tough token is on yellow.",
    ]
    driver.click("Done")
    driver.click("Plot twist…")
    driver.type("The river is dry")
    driver.key("enter")
    assert [fact.text for fact in noir.state.facts] == ["The river is dry"]


def test_an_undone_scene_comes_back_to_its_form(driver, noir):
    driver.fill("Where are you", "A card room")
    driver.click("Minor part")
    driver.click("Begin the scene")
    framed = noir.log.entries
    driver.click("Undo")
    driver.click("Begin the scene")
    assert noir.log.entries == framed


def test_one_click_too_many_on_injuries_kills_nobody(driver, squad):
    driver.click("Drive")
    driver.click("Leadership")
    driver.fill("What are you trying", "Get away")
    driver.key("enter")
    type_roll(driver, "02")
    driver.click("Adjust…")
    for label in ["Injuries +"] * 4 + ["Injuries -"]:
        driver.click(label)
    assert squad.state.action.row.dice == (2, 0)
    assert squad.log.lines[2:] == ["Adjusted: Spencer is Injured, and now has 3 injuries."]


def test_adjusting_equipment_bars_its_cards_and_a_fallen_squad_can_be_replaced(driver, squad):
    driver.click("Adjust…")
    driver.click("Damaged")
    driver.click("Done")
    assert not {"Ranged Combat", "Sniper"} & set(driver.labels)
    for who in ("Spencer", "Tam"):
        squad.play(moves.AdjustTrooper(who, 4, 0, acted=False))
    driver.frame()
    driver.click("A new character…")
    driver.click("Join the squad")
    assert squad.picker.who == "Sergeant Okoye"


@pytest.mark.parametrize("game", ["shooting", "lumen"])
def test_every_moment_of_a_saved_game_can_be_looked_back_at(driver, game, tmp_path):
    (path := tmp_path / "game.json").write_bytes(kept := (V1 / f"{game}-game.json").read_bytes())
    screen = driver.open(f"saved {game}", path)
    while screen.position:
        driver.click("Step back")
        assert not {"Handful", "Adjust…", "Plot twist…", "Take these results", "GM"} & set(driver.labels)
    assert path.read_bytes() == kept
