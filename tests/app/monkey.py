"""Seeded random clicks, drags, keys and resizes over every screen. Any exception is a fault.

A long run: python -m tests.app.monkey --events 100000 --seed 1
"""

import argparse
import os
import sys
import threading
from collections import Counter, deque
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from diedrop.app.kit.file_dialog import FileDialog
from diedrop.app.screens import SCREENS
from diedrop.errors import DiedropError
from diedrop.network.host_link import HostLink
from tests.app.designer.bench import few_throws
from tests.app.driver import Driver

KEYS = (
    *("space", "space", "space", "enter", "enter", "tab", "shift+tab", "left", "right", "up", "down", "shift+left"),
    *("ctrl+right", "home", "end", "backspace", "delete", "ctrl+backspace", "pageup", "pagedown", "f5", *"123bcelprsv"),
    *(f"ctrl+{letter}" for letter in "acdeosvxyzz"),
)
WORDS = (
    *("0", "1", "3", "6", "12", "60", "-1", "0.5", "6,5", "99999", "1e999", "nan", "2 4 6", "C4:6", "SUM + 2", "13d4"),
    *("Ada", " ", "No", "<b>&amp;", "[red]", "%{x}", "#", ": ", "'", "\\", "=1+1", "..", "~", "220 x 310", "W" * 300),
    *("Cięcie Удар 突き", "שלום", "\u200b", "\0", "🎲", "e\u0301"),
)
PATIENCE = 0.15  # seconds
SIZES = ((960, 640), (960, 640), (1100, 700), (1280, 720), (700, 900), (320, 200))
STARTS = tuple(name for name in SCREENS if not name.startswith("saved "))
# Or no game would get far.
_LEANINGS = dict.fromkeys(("Back", "Quit", "Start", "Step back", "Undo"), 0.05) | dict.fromkeys(
    ("Start the story", "Start the mission", "Start the fight", "Begin the scene", "Lock in"), 3
)


class Monkey:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.driver = Driver(SIZES[0])
        self.trail = deque(maxlen=12)
        self.visits = Counter()
        self.base = "home"

    def start(self, name):
        self.base = name
        while self.driver.app.screens:
            self.driver.app.pop()
        self.driver.open("home")
        self.driver.open(name)

    def act(self):
        driver, chance = self.driver, self.chance
        if not driver.app.screens or (len(driver.app.screens) == 1 and chance.random() < 0.7):
            self.start(self.base)
        self.visits[type(driver.screen).__name__] += 1
        (name, *arguments), *_ = chance.choices(*zip(*self._options(), strict=True))
        self.trail.append((type(driver.screen).__name__, name, *arguments))
        running = set(threading.enumerate())
        getattr(driver, name)(*arguments)
        # Short jobs end before the next event, so a seed repeats. Long ones, such as the odds, run on meanwhile.
        for thread in set(threading.enumerate()) - running:
            if thread.daemon and thread.is_alive():
                thread.join(PATIENCE)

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
        ]

    def _point(self, box):
        return box.x + box.width * self.chance.random(), box.y + box.height * self.chance.random()


def run(folder, seed, events, starts=STARTS, stay=400):
    """Begin afresh on each of `starts` in turn, every `stay` events. Gives the events that each screen had."""
    folder = Path(folder).resolve()

    def confined(method):
        def checked(chooser, path):
            if not Path(os.path.realpath(path)).is_relative_to(folder):
                raise DiedropError("The monkey stays in its own folder.")
            method(chooser, path)

        return checked

    def on_loopback(referee, hosting):
        hosting.listen, hosting.port = "127.0.0.1", 0
        return HostLink(referee, hosting)

    # File dialogs are the only way for a user to name a place on the disk.
    with (
        few_throws(),
        chdir(folder),
        patch.dict(os.environ, DIEDROP_HOME=str(folder / "home")),
        patch("diedrop.app.network.hosting.HostLink", on_loopback),
        patch.multiple(FileDialog, enter=confined(FileDialog.enter), finish=confined(FileDialog.finish)),
    ):
        monkey = Monkey(seed)
        for event in range(events):
            try:
                if event % stay == 0:
                    monkey.start(starts[event // stay % len(starts)])
                monkey.act()
            except Exception as error:
                error.add_note(f"Seed {seed}, event {event}, after:\n" + "\n".join(map(repr, monkey.trail)))
                raise
        while monkey.driver.app.screens:
            monkey.driver.app.pop()
        monkey.driver.app.background.wait()
    return monkey.visits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--screen", action="append", choices=STARTS, help="start only here; may be repeated")
    options = parser.parse_args()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # in the designer's worker processes
    with TemporaryDirectory() as folder:
        visits = run(folder, options.seed, options.events, options.screen or STARTS)
    print(f"{options.events:,} events raised nothing:", ", ".join(f"{name} {n:,}" for name, n in visits.most_common()))
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        print(f"The most memory in use was {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
