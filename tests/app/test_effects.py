"""Effects on the screens: the designer's form, the practice tray and the fight."""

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


def test_a_person_shares_out_the_cells_of_a_typed_attack_between_minions(driver):
    swings = {"W": {"name": "Wild Swing", "damage": "2 * SUM", "recoil": 2}, "T": {"name": "Wrap", "damage": "HIGH"}}
    flail = Grid().but(techniques=swings, layout="W T")
    goblins = [seat("goblin", "easy", 2, allocation=(0, 5, 0))] * 3
    screen = fight(
        driver, seat("soldier", side=1, weapon=flail), *goblins, splits=[(4, 6, 0), (3, 2, 0), (2, 3, 0), (1, 4, 0)]
    )
    driver.key("1")
    until_asked(driver)
    type_dice(driver, ("A1", 6), ("B1", 3))
    driver.key("enter")
    until_asked(driver)
    driver.choose("Wild Swing (A1): 12 damage, recoil 2", "Goblin 4")
    driver.click("Fire them all")
    assert [fighter.hp for fighter in screen.state.fighters] == [28, 0, 1, 0]
    assert "2 minions fall!" in driver.text
