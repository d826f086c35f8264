"""How soon the window opens, and how long a frame takes on each screen.

Frames are timed in CPU seconds on the window's thread, with SDL's dummy display: the copy to a real one is left out.
At 60 frames a second a frame has 16.7 ms.
"""

import os
import subprocess
import sys
import time
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

from diedrop.app.screens import SCREENS
from diedrop.app.tray.looks import OWNERS
from diedrop.grid import Grid, load_grid
from diedrop.physics import Hand
from tests.app.driver import Driver

SIZES = {"1280x800": (1280, 800), "4K": (3840, 2160)}
FIRST_FRAME = """
import os, sys
from diedrop.app.window import App
from diedrop.cli import main
App._present = lambda self, present=App._present: (present(self), os._exit(0))
main()
"""
TECHNIQUES = {key: {"name": f"Move {key}", "cost": i, "damage": f"SUM + {i}"} for i, key in enumerate("ABCDEF")}


def large_layout():
    keys = np.random.default_rng(1).choice([*TECHNIQUES, ".", "."], (40, 26))
    return Grid.from_data({"gutter": 1, "techniques": TECHNIQUES, "layout": "\n".join(map(" ".join, keys))})


def many_regions():
    chance, regions = np.random.default_rng(2), {}
    for number in range(250):
        centre, turns = chance.uniform((20, 20), (190, 277)), np.linspace(0, 2 * np.pi, 12, endpoint=False)
        points = centre + (chance.uniform(5, 14, 12) * [np.cos(turns), np.sin(turns)]).T
        regions[f"R{number}x"] = {"technique": "ABCDEF"[number % 6], "polygon": points.round(1).tolist()}
    return Grid.from_data({"techniques": TECHNIQUES, "regions": regions})


def first_window(*arguments):
    def once():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", FIRST_FRAME, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def timed(action):
    start = time.thread_time()
    action()
    return (time.thread_time() - start) * 1000


def pointer_frames(driver):
    box = driver.ui.box
    path = np.linspace((0, box.height * 0.3), (box.width, box.height * 0.7), 90)
    return [timed(partial(driver.move, point)) for point in path.tolist()]


def flight_frames(driver, die):
    tray = getattr(driver.screen, "showpiece", driver.screen).tray
    tray.lay(None)
    tray.throw(Hand(20, die, tray.tray.centre, (0, -300)), OWNERS[0], lambda landing: None)
    driver.app.background.wait()
    frames = []
    while tray.rolling:
        frames.append(timed(driver.frame))
    return frames[42:]  # from when the hand opens


def spread(frames):
    return f"{np.median(frames):.1f} / {np.percentile(frames, 95):.1f}"


def row(size, name, *arguments, die="d6"):
    driver = Driver(size)
    opening = timed(partial(driver.open, name, *arguments))
    driver.settle(3)
    pointer = spread(pointer_frames(driver))
    shows_tray = any(control.label == "Tray" for control in driver.ui.controls)
    flight = spread(flight_frames(driver, die)) if shows_tray else "no tray"
    driver.app.pop()
    driver.app.background.wait()
    return f"{opening:.0f} | {pointer} | {flight}"


def main():
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    print("| Command | First frame, s |\n|---|---|")
    for arguments in ((), ("play", "longsword")):
        print(f"| `{' '.join(('diedrop', *arguments))}` | {first_window(*arguments):.2f} |")
    scenes = {name: partial(row, name=name) for name in SCREENS if not name.startswith("saved ")}
    scenes["practice, d20s"] = lambda size: row(size, "practice", load_grid("qi"), die="d20")
    for label, grid in (("26x40 cells", large_layout()), ("250 regions", many_regions())):
        scenes[f"practice, {label}"] = lambda size, grid=grid: row(size, "practice", grid)
    print("\n| Screen | Window | Opening, ms | Moving the pointer, ms (median / 95%) | 20 dice in the air, ms |")
    print("|---|---|---|---|---|")
    for scene, measure in scenes.items():
        for label, size in SIZES.items():
            print(f"| {scene} | {label} | {measure(size)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["DIEDROP_HOME"] = home
        main()
