"""How soon the window opens, and how long a frame takes on each screen.

Frames are timed in CPU seconds on the window's thread, with SDL's dummy display: the copy to a real one is left out.
At 60 frames a second a frame has 16.7 ms.
"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from diedrop.app.screens import SCREENS
from diedrop.app.tray.looks import OWNERS
from diedrop.grid import Grid, load_grid, save_grid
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


def flight_frames(driver, tray, die):
    """Twenty dice carried across the tray, and then from their release until they are at rest."""
    tray.thrower = None  # a game's referee would refuse them
    tray.lay(None)
    tray.ask([die] * 20, OWNERS[0], lambda landing: None)
    driver.frame()
    path = [tray.point(x, tray.tray.centre[1]) for x in np.linspace(20, tray.tray.centre[0], 30)]
    driver.press(path[0])
    carried, flying = [timed(partial(driver.move, point)) for point in path], []
    driver.release(path[-1])
    driver.app.background.wait()
    while tray.rolling:
        flying.append(timed(driver.frame))
    return carried, flying


def spread(frames):
    return f"{np.median(frames):.1f} / {np.percentile(frames, 95):.1f}"


def row(size, screen, *arguments, clicks=(), die="d6"):
    driver = Driver(size)
    opening = timed(partial(driver.open, screen, *arguments))
    for label in clicks:
        opening = timed(partial(driver.click, label))
    driver.settle(1)
    figures = [f"{opening:.0f}", spread(pointer_frames(driver)), "", ""]
    if any(control.label == "Tray" for control in driver.ui.controls):
        tray = driver.screen.tray
        figures[2:] = map(spread, flight_frames(driver, tray, die))
    driver.app.pop()
    driver.app.background.wait()
    return " | ".join(figures)


def scenes(folder):
    """Each scene's name, and the arguments and options of its `row`."""
    for name in SCREENS:
        if not name.startswith("saved "):
            yield name, [name], {}
    yield "shooting, in a scene", ["shooting"], {"clicks": ["Start the story", "Begin the scene"]}
    yield "lumen, on a mission", ["lumen"], {"clicks": ["Start the mission"]}
    yield "practice, d20s", ["practice", load_grid("qi")], {"die": "d20"}
    for label, grid in (("26x40 cells", large_layout()), ("250 regions", many_regions())):
        yield f"practice, {label}", ["practice", grid], {}
        save_grid(grid, path := folder / f"{label}.yaml")
        yield f"designer, {label}", ["designer", path], {}


def main(folder):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DIEDROP_HOME=str(folder))
    print("| Command | First frame, s |\n|---|--:|")
    for arguments in ((), ("play", "longsword"), ("edit", "longsword")):
        print(f"| `{' '.join(('diedrop', *arguments))}` | {first_window(*arguments):.2f} |")
    print("\nMilliseconds: the median frame / the 95th percentile.\n")
    print("| Screen | Window | Opening | Moving the pointer | Carrying 20 dice | 20 dice in the air |")
    print("|---|---|--:|--:|--:|--:|")
    for scene, arguments, options in scenes(folder):
        for label, size in SIZES.items():
            print(f"| {scene} | {label} | {row(size, *arguments, **options)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        main(Path(home))
