"""Effects on the screens: the designer's form, the practice tray and the fight."""

from diedrop.games.duel import Adjust
from diedrop.grid import Grid, Status, edits, save_grid
from tests.app.designer.bench import few_throws
from tests.app.test_fight import fight, seat, type_dice, until_asked


def test_the_form_is_short_until_more_is_asked_for(driver, tmp_path):
    grid = edits.paint(edits.blank_grid().but(techniques={"B": {"name": "Bolt", "damage": 5}}), ["C4"], "B")
    save_grid(grid, tmp_path / "bolt.yaml")
    with few_throws():
        screen = driver.open("designer", tmp_path / "bolt.yaml")
        assert "Heal" not in driver.labels
        driver.click("More…")
        driver.fill("Heal", "HIGH / 2")
        driver.choose("The attacker gains", "New status…")
        driver.type("Reloading")
        driver.key("enter")
        driver.choose("Cannot fire while", "reloading")
        driver.choose("It also changes…", "Armour")
        driver.click("Armour +")
        driver.fill("Status name", "Winding")
        made = screen.editor.grid
    bolt = made.techniques["B"]
    assert (str(bolt.heal), bolt.gain, bolt.unless) == ("HIGH / 2", ("winding",), ("winding",))
    assert made.statuses == {"winding": Status(armour=1)}


def test_in_the_practice_tray_a_status_carries_over_to_the_next_attack(driver):
    bolt = {"damage": 9, "heal": 2, "gain": "reloading", "unless": "reloading"}
    driver.open("practice", Grid().but(margin=0, statuses={"reloading": {}}, techniques={"B": bolt}, layout="B"))
    told = []
    for _ in range(3):
        driver.key("space")
        driver.settle()
        driver.key("enter")
        driver.key("enter")
        told.append("The attacker heals 2, is reloading." in driver.text)
    assert told == [True, False, True]


def test_the_defender_is_told_of_healing_and_the_card_shows_it(driver):
    leech = Grid().but(techniques={"L": {"name": "Leech", "damage": 1, "heal": "HIGH"}}, layout="L")
    screen = fight(driver, seat("soldier", weapon=leech), seat("soldier"), splits=[(2, 8, 0), (0, 9, 1)])
    screen.play(Adjust(0, "hp", 20))
    until_asked(driver)
    type_dice(driver, ("A1", 5))
    driver.key("enter")
    until_asked(driver)
    assert "The attacker heals 5." in driver.text
    driver.click("Do not defend")
    until_asked(driver)
    driver.key("enter")
    assert {"+5   25 / 30", "-1   29 / 30"} <= set(driver.ui.texts)


def test_a_person_shares_out_the_cells_of_a_typed_attack_between_minions(driver):
    swings = {"W": {"name": "Wild Swing", "damage": "2 * SUM", "recoil": 2}, "T": {"name": "Wrap", "damage": "HIGH"}}
    swings["R"] = {"name": "Whirl", "gain": "whirling"}
    flail = Grid().but(techniques=swings, statuses={"whirling": {"damage": 4}}, layout="W T R")
    goblins = [seat("goblin", "easy", 2, allocation=(0, 5, 0))] * 3
    screen = fight(
        driver, seat("soldier", side=1, weapon=flail), *goblins, splits=[(4, 6, 0), (3, 2, 0), (2, 3, 0), (1, 4, 0)]
    )
    driver.key("1")
    until_asked(driver)
    assert "Whirling: +4 damage next round." in driver.text
    type_dice(driver, ("A1", 6), ("B1", 3), ("C1", 2))
    driver.key("enter")
    until_asked(driver)
    assert "Whirl (C1): gain whirling" in driver.text and not any("Whirl" in label for label in driver.labels)
    driver.choose("Wild Swing (A1): 12 damage, recoil 2", "Goblin 4")
    driver.click("Fire them all")
    assert [fighter.hp for fighter in screen.state.fighters] == [28, 0, 1, 0]
    assert "2 minions fall!" in driver.text
