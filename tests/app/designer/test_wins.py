"""The chance against an opponent, and tuning to one."""

from concurrent.futures import CancelledError, Executor, Future
from functools import partial
from threading import Event

import pytest

from diedrop.app.designer import live_wins
from diedrop.app.designer.live_wins import GAMES, PAUSE, LiveWins
from diedrop.errors import DiedropError
from diedrop.grid import Grid, edits, find_grid, load_grid
from diedrop.lab.duel.hasty import hasty_record
from diedrop.lab.duel.matches import matches_for
from diedrop.lab.duel.tune_wins import Trial, WinTuning
from diedrop.table import Table
from tests.app.designer.bench import by_damage, few_throws

SWORD = load_grid("longsword")  # by_damage gives it 24%


def with_thrust(grid=SWORD, **changes):
    return edits.put_technique(grid, "T", grid.techniques["T"].but(**changes))


class Desk:
    """Live wins whose jobs wait until they are run."""

    def __init__(self):
        self.jobs, self.clock = [], 0
        self.wins = LiveWins(Queued(self.jobs), None)
        self.wins.set_on(True)

    def step(self, grid, seconds=1, table=None, spare=True, **options):
        for future, job in self.jobs:
            try:
                future.set_result(job())
            except DiedropError as error:
                future.set_exception(error)
        self.jobs.clear()
        self.clock += seconds
        self.wins.follow(grid, table or Table(), self.clock, **options)
        self.wins.fight(spare)

    def settle(self, grid, **options):
        self.step(grid, **options)
        while self.wins.busy:
            self.step(grid, **options)
        return self.wins


class Queued(Executor):
    def __init__(self, jobs):
        self.jobs = jobs

    def submit(self, job, *arguments):
        self.jobs.append((Future(), partial(job, *arguments)))
        return self.jobs[-1][0]


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(live_wins, "STARTERS", ("soldier", "rogue"))
    with few_throws():
        yield


def test_a_hasty_figure_comes_first_and_the_full_ones_replace_it():
    desk, games = Desk(), []
    for _ in range(7):
        desk.step(SWORD)
        games.append(desk.wins.now and desk.wins.now.record.games)
    assert games == [None, 0, 100, 1000, 2000, GAMES, GAMES]
    assert not desk.wins.busy


def test_the_change_is_from_before_the_whole_gesture_and_an_undo_needs_no_fights():
    desk = Desk()
    desk.settle(SWORD)
    desk.settle(with_thrust(damage="SUM + 4"), gesture="typing")
    wins = desk.settle(with_thrust(damage="SUM + 7"), gesture="typing")
    assert (wins.shown.value, wins.change.value) == pytest.approx((0.34, 0.10))
    desk.step(SWORD)
    desk.step(SWORD)
    assert (desk.jobs, wins.shown.value, wins.change.value) == ([], 0.24, pytest.approx(-0.10))


def test_no_fight_starts_for_a_new_name_or_in_the_middle_of_an_edit():
    desk = Desk()
    desk.settle(SWORD)
    for _ in range(2):
        desk.step(with_thrust(name="Lunge", colour="red"))
    assert (desk.jobs, desk.wins.change.margin) == ([], 0)
    dearer = with_thrust(cost=3)
    desk.step(dearer)
    desk.step(dearer, PAUSE / 2)
    desk.step(dearer, dragging=True)
    assert (desk.jobs, desk.wins.change) == ([], None)
    desk.step(dearer)
    assert desk.jobs


def test_all_but_the_first_fights_give_way_to_the_odds_and_are_taken_up_again():
    desk = Desk()
    for _ in range(5):
        desk.step(SWORD, spare=False)
    assert (desk.jobs, desk.wins.now.record.games) == ([], 100)
    desk.step(SWORD)
    desk.jobs.pop()[0].set_exception(CancelledError())
    assert desk.settle(SWORD).now.record.games == GAMES


def test_another_table_or_opponent_is_no_edit():
    desk = Desk()
    desk.settle(SWORD)
    wins = desk.settle(grid := with_thrust(cost=3))
    assert wins.change
    assert desk.settle(grid, table=Table(surface="felt")).change is None
    assert wins.now.match.table.surface == "felt"


def test_a_shipped_weapon_has_its_own_wielder_and_a_blank_one_does_not_fight():
    assert str(Desk().settle(load_grid("dagger")).now.match.a.pool) == "13d4"
    assert Desk().settle(Grid()).shown is None


def test_fights_that_cannot_be_fought_give_the_reason(monkeypatch):
    monkeypatch.setattr(live_wins, "hasty_record", hasty_record)
    assert "room for" in Desk().settle(SWORD, table=Table(tray=(60, 60))).now.fault


def test_hasty_bots_tell_a_strong_weapon_from_a_weak_one():
    match = matches_for("soldier", "soldier", set=["pool=3", "hp=10", "a.Thrust.damage=30"])[0].model
    assert hasty_record(match, 60).score.low > 0.5


def test_the_odds_do_not_wait_for_a_first_figure(driver, monkeypatch):
    let_go, ended = Event(), Event()
    monkeypatch.setattr(live_wins, "AT_ONCE", True)
    monkeypatch.setattr(live_wins, "hasty_record", lambda *_: (let_go.wait(20), ended.set()))
    screen = driver.open("designer", find_grid("longsword"))
    while not screen.wins.fighting:
        driver.frame()
    screen.live.set(attack=2, defence=0)
    driver.settle(until=lambda: screen.live.settled and screen.live.odds.throws.pieces == 2)
    assert screen.live.odds.throws.plan.attack == 2 and not ended.is_set()
    let_go.set()
    driver.app.pop()


def test_tuning_is_one_step_to_undo(driver, monkeypatch):
    tuned = edits.put_technique(with_thrust(damage="SUM + 9"), "C", SWORD.techniques["C"].but(cost=2))

    def tune_wins(matches, target, *_, **__):
        assert (matches[0].b.called, target) == ("Knight", 0.55)
        trials = (Trial(grid, [by_damage(matches[0], 2000)], []) for grid in (matches[0].a.weapon, tuned))
        return WinTuning(matches, target, 0.03, *trials)

    monkeypatch.setattr("diedrop.app.designer.tuning_dialog.tune_wins", tune_wins)
    screen = driver.open("designer", find_grid("longsword"))
    driver.settle(until=lambda: screen.live.odds)
    driver.click("Balance…")
    while not screen.wins.rivals:
        driver.frame()
    driver.frame()
    driver.click("Soldier", 1)
    for label in ("Knight", "Percent of fights to win +", "Tune"):
        driver.click(label)
    driver.settle(until=lambda: "Tuned" in driver.text)
    assert "Thrust's damage: SUM + 2 to SUM + 9" in driver.text
    driver.click("OK")
    assert screen.design.grid == tuned
    driver.key("ctrl+z")
    assert screen.design.grid == SWORD
