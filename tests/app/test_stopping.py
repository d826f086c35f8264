"""Work that nobody waits for any more stops, and the user's files are still written."""

import multiprocessing
import threading
import time
from contextlib import ExitStack

import pytest

from diedrop.games.duel import DUEL
from diedrop.games.log import Log
from diedrop.physics import engine
from diedrop.workers import ordered
from tests.games.duel.table import fight
from tests.network.loopback import Loopback


class HeldEngine:
    """Counts the batches that are thrown, and holds the first until it is let go."""

    def __init__(self, monkeypatch):
        self.threads, self.reached, self.go = [], threading.Event(), threading.Event()
        start = engine.Batch.__init__

        def held(*arguments):
            self.threads.append(threading.current_thread())
            assert len(self.threads) == 1  # rather than go through a whole study
            self.reached.set()
            self.go.wait(30)
            start(*arguments)

        monkeypatch.setattr(engine.Batch, "__init__", held)

    def batches_in_all(self, close):
        assert self.reached.wait(30)
        close()
        self.go.set()
        self.threads[0].join()
        return len(self.threads)


@pytest.fixture
def log():
    """With a hand that no other test has, so that the bot has no study of it yet."""
    setup = fight({}, {}).setup
    return Log.begin(DUEL, setup.but(wobble=7.77, seats=[setup.seats[0], setup.seats[1].but(player="hard")]))


def test_closing_a_fight_stops_its_bots_study(driver, monkeypatch, log):
    held = HeldEngine(monkeypatch)
    driver.open("saved duel", log.path)
    assert held.batches_in_all(driver.app.pop) == 1


def test_closing_a_host_stops_its_bots_study(monkeypatch, log):
    held = HeldEngine(monkeypatch)
    with ExitStack() as stack:
        host = Loopback(stack).host(log, bot_after=(0, "easy"))
        assert held.batches_in_all(host.server.close) == 1
        assert not host.fault


def test_closing_a_screen_ends_the_workers_of_its_batch(driver):
    others, results = set(multiprocessing.active_children()), []
    driver.open("settings").work(lambda: results.extend(ordered(time.sleep, [10, 10], workers=2)), print)
    driver.app.pop()
    driver.app.background.wait()
    assert (results, set(multiprocessing.active_children()) - others) == ([], set())


def test_a_closed_screen_still_writes_what_it_was_asked_to(driver, tmp_path):
    screen, closed = driver.open("settings"), threading.Event()
    screen.work(closed.wait, print, "save")
    screen.work((tmp_path / "saved").touch, print, "save")
    driver.app.pop()
    driver.open("settings")
    closed.set()
    driver.settle()
    assert (tmp_path / "saved").exists()
