from math import dist

import pytest

from diedrop.app.fight.screen import FightScreen
from diedrop.games import saves
from diedrop.games.duel import DUEL, Adjust, Allocate, Seat, Setup, load_character
from diedrop.games.log import Log
from diedrop.games.rolls import Rolled
from diedrop.grid import load_grid


def seat(source, player="person", side=0, **changes):
    found = Seat.of(source, player, side)
    return found.but(character=found.character.but(**changes))


def fight(driver, *seats, splits=(), **rules):
    log = Log.begin(DUEL, Setup.from_data({"seats": seats, "rules": rules}))
    for fighter, split in enumerate(splits):
        log.play(Allocate(fighter, *split))
    return driver.open(FightScreen, log)


def until_asked(driver):
    screen = driver.screen
    driver.settle(600, until=lambda: screen.asking or screen.ending)
    driver.wait(0.4, 0.4)


def move(driver):
    """Do the plainest thing that the screen asks for."""
    screen = driver.screen
    driver.key("space" if screen.tray.asking else "1" if screen.state.phase == "target" else "enter")
    until_asked(driver)


def type_dice(driver, *dice):
    driver.click("Type a real roll")
    grid = driver.screen.state.grid
    for cell, face in dice:
        sheet, (x, y) = driver.find("Sheet").box, grid.cell(cell).centre
        driver.click_at((sheet.x + x / grid.sheet[0] * sheet.width, sheet.y + y / grid.sheet[1] * sheet.height))
        driver.type(str(face))


def cell_of(technique):
    return next(
        cell.name for cell in load_grid("longsword").cells if cell.technique and cell.technique.name == technique
    )


@pytest.fixture
def swords(driver):
    """Ada is about to attack Bo with six dice. He has four to defend with."""
    return fight(driver, seat("longsword", name="Ada"), seat("longsword", name="Bo"), splits=[(1, 6, 3), (0, 6, 4)])


def test_one_click_starts_a_fight_that_is_played_to_its_end_and_then_again(driver):
    driver.open("home")
    driver.click("Quick fight")
    screen = driver.screen
    assert [each.player for each in screen.log.setup.seats] == ["person", "easy"]
    assert saves.list_saves() == []
    for fighter in (0, 1):
        screen.play(Adjust(fighter, "hp", 8))
    while not screen.state.over:
        assert screen.state.setup.names[0] in driver.text
        move(driver)
    assert ("Victory" if screen.state.winners == [0] else "Defeat") in driver.text
    assert saves.list_saves()[0].over
    driver.click("Rematch")
    assert driver.screen.log.setup.but(token="") == screen.log.setup.but(token="")
    assert (driver.screen.log.position, len(driver.app.screens)) == (0, 2)


def test_a_split_is_hidden_from_the_next_person_and_from_the_log(driver):
    screen = fight(driver, seat("knight"), seat("rogue"))
    assert "Offence" not in driver.text
    driver.click("Show my dice")
    driver.click("Drop the helm")
    dice = screen.state.fighters[0].dice
    driver.click("All-out")
    for _ in range(2):
        driver.click("Defence +")
    driver.click("Lock in")
    assert screen.referee.log.entries[-1].event == Allocate(0, 0, dice - 2, 2)
    assert "Rogue, take the screen" in driver.text
    for _ in range(2):
        assert not any(word in driver.text.lower() for word in ("offence", "defence"))
        driver.click("Note")  # looking back must not show it either
        driver.type("x")
        driver.click("Add")
        driver.key("pageup")
        driver.key("ctrl+end")
    driver.key("pageup")
    driver.key("pageup")
    assert "offence" not in driver.text.lower()


@pytest.mark.parametrize("players", [("person", "person", "person"), ("person", "easy", "easy")])
def test_the_screen_is_the_same_whatever_others_keep_secret(driver, players):
    pictures = []
    for secret in [(1, 9, 0), (1, 2, 7)]:
        seats = [
            seat("longsword", player, name=name) for name, player in zip(("Ada", "Bo", "Cy"), players, strict=True)
        ]
        fight(driver, *seats, splits=[(2, 5, 3), secret, (0, 6, 4)])
        pictures.append([driver.text, driver.screenshot().get_view().raw])
        assert ("5 offence" in driver.text) == (players[1] == "easy")  # her own, only if she is alone at the screen
        for _ in range(3):
            driver.key("pageup")
            pictures[-1].append(driver.text)
    assert [one == other for one, other in zip(*pictures, strict=True)] == [True] * 5


def test_the_sources_example_typed_in_with_real_dice(driver, swords):
    chop, thrust = cell_of("Chop"), cell_of("Thrust")
    type_dice(driver, (chop, 6), (thrust, 7))
    driver.key("enter")
    assert "from 1 to 6, not" in driver.text
    driver.fill("Face", "1", nth=1)
    driver.key("enter")
    until_asked(driver)
    assert "As they lie: 16 damage." in driver.text
    type_dice(driver)
    driver.click("Remove")
    driver.click("Use this roll")
    assert "Down from 16" in driver.text
    assert "The defence lands (typed): nothing on a technique." in swords.log.lines
    until_asked(driver)
    driver.click_at(swords.tray.point(*swords.state.grid.cell(thrust).centre))
    assert [fighter.hp for fighter in swords.state.fighters] == [30, 27]
    assert "3 damage!" in driver.text


def test_a_defence_spends_only_the_dice_thrown_and_survives_being_loaded(driver, swords):
    type_dice(driver, (cell_of("Chop"), 6))
    driver.key("enter")
    driver.app.pop()
    screen = driver.open("saved duel", swords.referee.log.path)
    assert screen.tray.lying.face.tolist() == [[6]]
    driver.click("Dice to throw -")
    driver.drag(screen.tray.point(30, 30), screen.tray.point(30, 40), hold=0.5)
    assert "Undo" not in driver.labels  # or a throw could be taken back unmarked, as it comes to rest
    driver.settle(until=lambda: screen.holding)
    rolled = screen.log.entries[-1].event
    assert (len(rolled.dice), screen.referee.log.state.fighters[1].defence) == (3, 1)
    assert screen.tray.lying.face[0].tolist() == [die.face for die in rolled.dice + rolled.lying]


def test_a_typed_defence_is_seen_beside_the_attack(driver, swords):
    for face in (6, 1):
        type_dice(driver, (cell_of("Chop"), face))
        driver.key("enter")
        until_asked(driver)
    dice = swords.tray.lying
    assert dice.face.tolist() == [[1, 6]]
    assert dist(*zip(dice.x[0], dice.y[0], strict=True)) > swords.state.tray.die_size


def test_a_reserve_of_defence_is_not_shown_to_people_who_are_still_to_attack(driver):
    people = [seat("longsword", name=name) for name in ("Ada", "Bo", "Cy")]
    screen = fight(driver, *people, splits=[(2, 8, 0), (0, 3, 7), (1, 9, 0)])
    driver.click("Attack Bo")
    type_dice(driver, (cell_of("Chop"), 6))
    driver.key("enter")
    until_asked(driver)
    assert "Bo, defend" in driver.text
    assert (screen.defending, "7" in driver.ui.texts) == (1, False)


def test_a_tie_is_broken_by_a_typed_roll(driver):
    screen = fight(driver, seat("soldier"), seat("mage"), splits=[(2, 8, 0), (2, 8, 0)])
    for faces in ("1 2", "6, 6"):
        assert "break the tie" in driver.text
        driver.click("Type a real roll")
        driver.type(faces)
        driver.key("enter")
        until_asked(driver)
    assert screen.state.order == (1, 0)


def test_undo_goes_back_past_the_bot_and_redo_keeps_its_throw(driver):
    screen = fight(driver, seat("soldier"), seat("rogue", "easy"), splits=[(1, 9, 0), (0, 13, 0)])
    while screen.state.round == 1:
        move(driver)
    played = screen.log.entries
    driver.key("ctrl+z")
    driver.settle()
    assert screen.asking
    assert screen.state.actor == 0
    driver.key("ctrl+y")
    assert screen.log.entries == played
    while screen.state.phase != "attack":
        driver.key("ctrl+z")
    move(driver)
    assert "thrown again" in " ".join(screen.log.lines).lower()


def test_looking_back_changes_nothing_until_play_starts_from_there(driver, swords):
    move(driver)
    driver.click("Note")
    driver.type("So that the attack is not the last entry.")
    driver.click("Add")
    saved, end = swords.referee.log.path.read_bytes(), swords.log.position
    driver.click("Start")
    assert "The fight begins" in driver.text
    for _ in range(3):
        driver.click("Step on")
    assert swords.tray.lying.face[0].tolist() == list(swords.log.entries[2].event.faces)
    driver.click("Step back")
    driver.key("space")
    driver.settle()
    assert (swords.referee.log.path.read_bytes(), swords.log.position) == (saved, end)
    driver.click("Play from here")
    assert (swords.log.position, swords.tray.asking) == (2, True)


def test_six_fighters_on_two_sides_with_a_target_chosen_by_its_card(driver):
    others = [seat("goblin", "easy", 2) for _ in range(4)]
    splits = [(5, 5, 0), (4, 6, 0), *[(bid, 5 - bid, 0) for bid in range(4)]]
    screen = fight(driver, seat("soldier", side=1), seat("mage", "easy", 1), *others, splits=splits)
    assert "Attack Mage" not in driver.labels
    driver.click("Fighter Goblin 5")
    assert screen.state.attack.target == 4
    while screen.state.round == 1 and not screen.state.over:
        move(driver)
    assert sum(isinstance(entry.event, Rolled) for entry in screen.log.entries) >= 4


def test_bots_alone_can_be_paused(driver):
    screen = fight(driver, seat("soldier", "easy"), seat("mage", "easy"))
    driver.click("Pause")
    driver.settle()
    assert screen.log.position <= 1
    driver.click("Play on")
    driver.settle(until=lambda: screen.log.position > 2)
    assert screen.log.position > 2


def test_an_adjustment_is_checked_logged_and_undone(driver, swords):
    driver.click("Adjust")
    driver.click("Bo")
    driver.fill("New value", "-3")
    driver.key("enter")
    assert "not -3" in driver.text
    driver.fill("New value", "0")
    driver.key("enter")
    assert "Ada wins" in driver.text
    driver.click("Undo")
    assert (swords.state.fighters[1].hp, swords.tray.asking) == (30, True)


def test_a_failed_save_is_shown_and_the_game_can_go_elsewhere(driver, swords, tmp_path):
    (tmp_path / "file").write_text("")
    swords.referee.log.path = tmp_path / "file" / "game.json"
    move(driver)
    assert "Not saved" in driver.text
    driver.click("Back")
    driver.click("Save elsewhere")
    driver.key("enter")
    assert Log.load(DUEL, tmp_path / "duel.json").entries == swords.referee.log.entries
    assert "Not saved" not in driver.text


def test_the_list_opens_a_save_explains_a_damaged_one_and_asks_before_deleting(driver, swords):
    damaged = swords.referee.log.path.with_name("broken.json")
    damaged.write_text('{"format": ')
    driver.open("saves")
    driver.click("broken")
    assert "broken.json" in driver.text
    assert damaged.read_text() == '{"format": '
    if driver.ui.popups:  # a short message is a toast, and a long one a dialog
        driver.key("escape")
    driver.click("Delete broken")
    assert damaged.exists()
    driver.click("Delete")
    assert not damaged.exists()
    driver.click("Ada v Bo")
    assert driver.screen.state == swords.state


def test_the_set_up_reaches_the_fight(driver):
    driver.open("fight setup")
    driver.fill("Name", "Ada")
    driver.fill("Hit points", "12")
    driver.choose("Choose a weapon…", "Wand")
    for label in ("Barbarian: 8d12", "Armour +", "One point is a helm", "Felt", "Rolled initiative", "Ripostes", "One"):
        driver.click(label)
    driver.choose("Allies", "Side 1")
    driver.click("2. Rogue")
    driver.click("Easy bot")
    driver.choose("Allies", "Side 1")
    driver.click("Start the fight")
    assert "one side" in driver.text
    driver.key("escape")
    assert "Leave the set-up?" in driver.text
    driver.click("Cancel")
    driver.click("Add a fighter")
    driver.choose("Choose a character…", "Goblin")
    driver.click("Person")
    driver.click("Start the fight")
    setup = driver.screen.log.setup
    ada = setup.characters[0]
    assert setup.title == "Ada & Rogue v Goblin"
    assert (ada.weapon.name, str(ada.pool), ada.hp, ada.armour, ada.helm) == ("Wand", "8d12", 12, 1, True)
    assert (setup.trays[0].bounce, setup.rules.rolled_initiative, setup.rules.riposte) == (0.15, True, True)
    assert (setup.rules.defence_adds, setup.characters[2].minion) == ("one", True)


def test_growing_once_on_a_lit_cell_carries_into_the_next_fights(driver):
    screen = fight(driver, seat("soldier"), seat("mage", "easy"))
    screen.play(Adjust(1, "hp", 0))
    driver.frame()
    driver.click("Grow Soldier")
    growth = driver.screen
    driver.click_at(growth.tray.point(*growth.weapon.cell("A8").centre))  # far from any technique, so not lit
    assert "Learn and save" not in driver.labels
    cell = next(name for name, keys in growth.combat.items() if len(keys) > 1)
    technique = growth.weapon.techniques[growth.combat[cell][-1]]
    driver.click_at(growth.tray.point(*growth.weapon.cell(cell).centre))
    driver.click(technique.name)
    driver.click("Learn and save")
    assert "Grow Soldier" not in driver.labels
    assert load_character(growth.path).weapon.cell(cell).technique == technique
    assert load_character("shipped:soldier").weapon.cell(cell).technique is None
    driver.click("Undo")
    assert "Grow Soldier" not in driver.labels  # or the file would gain twice from one fight
    driver.click("Start")
    driver.click("Play from here")
    assert "Growth is not undone" in driver.text
    assert Log.load(DUEL, screen.referee.log.path).entries[-1].event.kind == "grown"
    driver.app.pop()
    driver.open("saved duel", screen.referee.log.path)
    driver.click("Rematch")
    assert driver.screen.state.grid.cell(cell).technique
    screen.referee.log.path.unlink()  # with a finished fight on file the bot is Hard, and slow to start
    assert driver.open("quick fight").state.grid.cell(cell).technique
