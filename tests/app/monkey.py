"""Seeded random clicks, drags, keys and resizes over every screen. Any exception is a fault.

A long run: python -m tests.app.monkey --events 100000 --seed 1
"""

import argparse
import logging
import sys
import threading
import time
from collections import Counter, deque
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pkgutil import walk_packages
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
import pygame

import diedrop.app
from diedrop.app import heap
from diedrop.app.drop.screen import new_drop
from diedrop.app.fight.growth import GrowthScreen
from diedrop.app.screens import SCREENS
from diedrop.app.window import Screen
from diedrop.files.folders import SHIPPED
from diedrop.games import lumen, shooting
from diedrop.games.catalogue import GAMES
from diedrop.games.duel import Seat
from diedrop.games.log import Log
from diedrop.games.permissions import Allowed
from diedrop.games.seating import ONLOOKER
from diedrop.games.shooting.sheets import SUITS
from diedrop.grid import load_grid
from tests.app.driver import Driver
from tests.app.enclosure import enclosed
from tests.games.duel import table
from tests.network.loopback import Loopback

KEYS = (
    *("space", "space", "space", "enter", "enter", "tab", "shift+tab", "left", "right", "up", "down", "shift+left"),
    *(
        "ctrl+right",
        "home",
        "end",
        "backspace",
        "delete",
        "ctrl+backspace",
        "pageup",
        "pagedown",
        "f1",
        "f5",
        *"123bcelprsv",
    ),
    *(f"ctrl+{letter}" for letter in "acdeosvxyzz"),
)
WORDS = (
    *("0", "1", "3", "6", "12", "60", "-1", "0.5", "6,5", "99999", "1e999", "nan", "2 4 6", "C4:6", "SUM + 2", "13d4"),
    *("Ada", " ", "No", "<b>&amp;", "[red]", "%{x}", "#", ": ", "'", "\\", "=1+1", "..", "~", "220 x 310", "W" * 300),
    *("Cięcie Удар 突き", "שלום", "\u200b", "\0", "🎲", "e\u0301"),
)
FILES = sorted(SHIPPED.rglob("*.*"))
MOST_MEMORY = 400  # MB
PATIENCE, DESIGNERS_PATIENCE = 0.15, 0.04  # seconds. The designer has a long job to start at almost every event
SIZES = ((960, 640), (960, 640), (1100, 700), (1280, 720), (700, 900), (320, 200))
SHARED_GAMES = ("duel", "shooting", "lumen")
STARTS = (
    *("drop", "growth"),
    *(f"{side} {game}" for game in SHARED_GAMES for side in ("host", "join")),
    *(name for name in SCREENS if not name.startswith("saved ")),
)
# Or no game would get far.
_LEANINGS = dict.fromkeys(("Back", "Quit", "Start", "Step back", "Undo"), 0.05) | dict.fromkeys(
    ("Start the story", "Start the mission", "Start the fight", "Begin the scene", "Lock in", "Start hosting"), 3
)


class Monkey:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.driver = Driver(SIZES[0])
        self.trail = deque(maxlen=12)
        self.visits = Counter()
        self.base = "home"
        self.hosts = ExitStack()  # of the games that it joins

    def start(self, name):
        self.base, driver = name, self.driver
        self.leave()
        driver.open("home")
        match name.split():
            case ["drop"]:
                path = SHIPPED / self.chance.choice(("village.yaml", "hexcrawl.yaml", "wilderness.yaml"))
                driver.open(new_drop, load_grid(path), path)
            case ["growth"]:
                driver.open(GrowthScreen, Seat.of("shipped:soldier"), lambda seat, lesson: None)
            case ["host", game]:
                driver.open("friends")
                driver.open(f"saved {game}", self._new_game(game).path)
            case ["join", game]:
                # Bots take the other seats of a fight. Those of a story stay empty.
                host = Loopback(self.hosts).host(
                    self._new_game(game), bot_after=(1, "easy") if game == "duel" else None
                )
                host.allow(Allowed(undo=True, typed_rolls=True, adjustments=True))
                driver.open("friends", host.invitation(self.chance.choice((0, 0, 0, ONLOOKER))))
                driver.settle(2)
            case _:
                driver.open(name)

    def leave(self):
        while self.driver.app.screens:
            self.driver.app.pop()
        self.hosts.close()

    def _new_game(self, name):
        """The games' tests have such set-ups too, but would bring pytest into the memory that is measured."""
        chance = self.chance
        if name == "duel":
            setup = table.setup(*[{}] * chance.randint(2, 5), riposte=True, rolled_initiative=chance.random() < 0.3)
        elif name == "shooting":
            cast = tuple(map(shooting.Character, SUITS, table.NAMES))
            setup = shooting.Setup(shooting.STORY.load(), cast, joker=chance.random() < 0.5)
        else:
            tam = lumen.Character("Tam", ("Engineering", "Overhaul", "Medicine", "Scrounging"), ("Overhaul",))
            setup = lumen.Setup(lumen.STORY.load(), (tam,))
        return Log.begin(GAMES[name].rules, setup)

    def act(self):
        driver, chance = self.driver, self.chance
        if not driver.app.screens or (len(driver.app.screens) == 1 and chance.random() < 0.7):
            self.start(self.base)
        self.visits[self._place] += 1
        (name, *arguments), *_ = chance.choices(*zip(*self._options(), strict=True))
        self.trail.append((self._place, name, *arguments))
        running = set(threading.enumerate())
        getattr(driver, name)(*arguments)
        # Short jobs end before the next event, so a seed repeats. Long ones, such as the odds, run on meanwhile.
        for thread in set(threading.enumerate()) - running:
            if thread.daemon and thread.is_alive():
                thread.join(DESIGNERS_PATIENCE if self.trail[-1][0] == "Designer" else PATIENCE)

    @property
    def _place(self):
        app = self.driver.app
        if app._help and app._help.is_open:
            return "Help"
        link = getattr(app.screen, "link", None)
        return type(app.screen).__name__ + ("" if not link else " as host" if link.hosts else " as guest")

    def _options(self):
        """What the driver might do next, each with its weight."""
        ui, chance = self.driver.ui, self.chance
        controls = [each for each in ui.controls if each.click or each.typing or each.press]
        weights = [_LEANINGS.get(each.label, 1) for each in controls]
        control = chance.choices(controls, weights)[0] if controls else None
        if control:
            ui.reveal(control)
        typing = any(each.focused and each.typing for each in controls)
        at, far = self._point(control.visible if control else ui.box), self._point(ui.box)
        return [
            (("click_at", at), 40),
            (("click_at", far, chance.choice((1, 1, 2, 3))), 8),
            (("drag", chance.choice((at, far)), self._point(ui.box), chance.choice((0.01, 0.3, 1)), 2), 8),
            (("press", at, chance.choice((1, 3))), 1),
            (("release", far, chance.choice((1, 3))), 3),
            (("move", far, 0.6), 4),
            (("wheel", far, chance.choice((-5, -1, 1, 5))), 3),
            (("key", chance.choice(KEYS)), 18),
            (("key", "escape"), 4 if ui.popups else 0.3),
            (("type", chance.choice(WORDS)), 90 if typing else 1),
            (("wait", 3, 1), 8),
            (("resize", chance.choice(SIZES)), 0.5),
            (("close_window",), 0.05),
            (("frame", pygame.Event(pygame.DROPFILE, file=str(chance.choice(FILES)))), 0.15),
        ]

    def _point(self, box):
        return box.x + box.width * self.chance.random(), box.y + box.height * self.chance.random()


@contextmanager
def faults_of_other_threads():
    """A list of the errors that ended a thread, or that a host caught so as to go on."""
    faults, logger, handler = [], logging.getLogger("diedrop.network"), logging.Handler()
    handler.emit = lambda record: faults.extend(record.exc_info[1:2] if record.exc_info else ())
    level = logger.level
    logger.setLevel(logging.DEBUG)
    with (
        patch.object(logger, "handlers", [handler]),
        patch("threading.excepthook", lambda failure: faults.append(failure.exc_value)),
    ):
        try:
            yield faults
        finally:
            logger.setLevel(level)


def run(folder, seed, events, starts=STARTS, stay=400, after=lambda event: None):
    """Begin afresh on each of `starts` in turn, every `stay` events. Gives the events that each screen had."""
    with enclosed(folder), faults_of_other_threads() as faults:
        monkey = Monkey(seed)
        try:
            for event in range(events):
                if event % stay == 0:
                    monkey.start(starts[event // stay % len(starts)])
                monkey.act()
                if faults:
                    raise faults[0]
                after(event + 1)
        except Exception as error:
            error.add_note(f"Seed {seed}, event {event}, after:\n" + "\n".join(map(repr, monkey.trail)))
            raise
        finally:
            monkey.leave()
            monkey.driver.app.background.wait()
    return monkey.visits


def every_screen():
    """The names of those that are no mere base of others."""

    def leaves(kind):
        return {name for each in kind.__subclasses__() for name in leaves(each)} or {kind.__name__}

    for module in walk_packages(diedrop.app.__path__, "diedrop.app."):
        import_module(module.name)
    return leaves(Screen)


class Memory:
    """Peaks in MB. Pages that processes share count once: it is all of this one's, and what each worker has alone."""

    def __init__(self):
        self.process, self.workers, self.together = psutil.Process(), 0, 0
        heap.keep_small()  # as in the app, before there is a second thread
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def own(self):
        """The system records this peak, however short it was."""
        if sys.platform == "win32":
            return self.process.memory_info().peak_wset / 1e6
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6

    def _watch(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                workers = sum(map(_unshared, self.process.children(recursive=True))) / 1e6
                self.workers = max(self.workers, workers)
                self.together = max(self.together, self.process.memory_info().rss / 1e6 + workers, self.own)
            time.sleep(0.1)

    def report(self, event):
        if event % 2000 == 0:
            print(f"{event:,} events: the app has {self.process.memory_info().rss / 1e6:.0f} MB. {self}", flush=True)

    def __str__(self):
        return f"Peaks: the app {self.own:.0f} MB, its workers {self.workers:.0f}, all at once {self.together:.0f}."


def _unshared(process):
    if process.cmdline() == psutil.Process().cmdline():  # for an instant, a new worker shows this process's pages
        return 0
    try:
        return process.memory_full_info().uss
    except psutil.AccessDenied:  # macOS tells only root
        return process.memory_info().rss


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--screen", action="append", choices=STARTS, help="start only here; may be repeated")
    parser.add_argument("--stay", type=int, default=400, help="events between fresh starts")
    options, memory = parser.parse_args(), Memory()
    sys.modules["__main__"] = import_module("diedrop.__main__")  # or each worker would load this file, and all the app
    with TemporaryDirectory() as folder:
        visits = run(folder, options.seed, options.events, options.screen or STARTS, options.stay, memory.report)
    print(f"{options.events:,} events raised nothing:", ", ".join(f"{name} {n:,}" for name, n in visits.most_common()))
    print(memory)
    if not options.screen and (missed := every_screen() - set(visits)):
        sys.exit(f"It never reached {', '.join(sorted(missed))}.")
    if memory.together > MOST_MEMORY:
        sys.exit(f"The app and its workers must stay under {MOST_MEMORY} MB together.")


if __name__ == "__main__":
    main()
