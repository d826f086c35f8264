"""How quickly the designer answers an edit. Each figure is the median of 15 edits, in CPU milliseconds.

"Score" is the background job that follows an edit: 100,000 kept throws of six dice, from the new grid to every figure
on show. The targets are 16 ms after a technique or paint edit, and 150 ms after a shape edit. "Frame" is what the
window's own thread spends on the same edit, from making it to the repainted window, at 1200 by 800.

`python -m benchmarks.designer wins` times the first chance to win instead.
"""

import os
import sys
import time
from importlib import import_module
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.frames import large_layout, many_regions
from diedrop.app.designer import live_wins
from diedrop.app.designer.design import Design
from diedrop.app.designer.screen import Designer
from diedrop.games.duel import load_character
from diedrop.games.duel.character import STARTERS
from diedrop.grid import arranging, edits, load_grid, shipped_grids
from tests.app.designer.bench import Bench
from tests.app.driver import Driver

EDITS = 15
AIM = (105.0, 148.0)  # one aim, so that every grid is scored on the same throws


def technique_edit(grid, step):
    key, technique = next(iter(grid.techniques.items()))
    return edits.put_technique(grid, key, technique.but(damage=technique.damage.plus(1)))


def paint_edit(grid, step):
    cell = grid.cells[step * 7 % len(grid.cells)]
    return edits.paint(grid, [cell.name], None if cell.key else next(iter(grid.techniques)))


def shape_edit(grid, step):
    if grid.geometry.regions:
        return arranging.move(grid, [grid.cells[-1].name], 0.3, -0.3)
    return grid.but(gutter=grid.gutter + 0.1)


def grids():
    shipped = {name: load_grid(name).but(handful=None) for name in shipped_grids()}  # six dice for all
    layout, regions = large_layout(), many_regions()
    large = {"26 by 40": layout, "250 regions": regions, "both": layout.but(regions=regions.regions)}
    return {
        name: grid if grid.techniques else grid.but(techniques={"T": {"text": "A stranger"}})
        for name, grid in (shipped | large).items()
    }


def score_time(bench, grid, edit):
    times = []
    bench.settle(grid)
    for step in range(EDITS):
        grid = edit(grid, step)
        start = time.process_time()
        bench.step(grid)
        odds = bench.live.odds
        figures = odds.cell_chances, odds.technique_chances, odds.tally and (odds.tally.damage, odds.tally.bands(24))
        times.append(time.process_time() - start)
        assert odds.grid is grid and len(odds.throws.landing) == 100_000 and figures[0]
    return median(times) * 1000


def frame_time(driver, grid, edit):
    screen, times = driver.open(Designer, Design(grid)), []
    screen.live.set(defence=0)
    screen.live.aim_at(AIM)
    driver.settle(until=lambda: screen.live.odds)
    for step in range(EDITS):
        start = time.thread_time()
        screen.design.edit(edit(screen.design.grid, step))
        driver.frame()
        times.append(time.thread_time() - start)
        driver.app.background.wait()
    driver.app.pop()
    return median(times) * 1000


def first_figures():
    bench, grid, start = Bench(), load_grid("longsword"), time.process_time()
    while not bench.live.odds:
        bench.step(grid)
    return time.process_time() - start


def first_chance_to_win(driver, weapon):
    """Seconds by the clock from opening the designer with nothing kept, and then from an edit."""
    with TemporaryDirectory() as home, patch.dict(os.environ, DIEDROP_HOME=home):
        times, start = [], time.perf_counter()
        screen = driver.open(Designer, Design(load_grid(weapon)))
        for _ in range(2):
            driver.frame()
            while not (screen.wins.settled and screen.wins.now.record.games):
                time.sleep(1 / 30)
                driver.frame(seconds=1 / 30)
            times.append(time.perf_counter() - start)
            start = time.perf_counter()
            screen.editor.change(lambda grid: technique_edit(grid, 0))
        driver.app.pop()
    return times


def wins():
    driver = Driver()
    print("| Weapon | First chance to win, s | After an edit, s |\n|---|--:|--:|")
    for weapon in dict.fromkeys(load_character(name).weapon.name for name in STARTERS):
        first, edited = first_chance_to_win(driver, weapon.lower().replace(" ", "-"))
        print(f"| {weapon} | {first:.1f} | {edited:.1f} |", flush=True)


def main():
    print(f"First figures, with nothing kept: {first_figures():.2f} s")
    bench, driver, kinds = Bench(), Driver(), (technique_edit, paint_edit, shape_edit)
    live_wins.AT_ONCE = False
    bench.live.set(defence=0)
    bench.live.aim_at(AIM)
    print("| Grid | Score: technique | paint | shape | Frame: technique | paint | shape |")
    print("|---|" + "--:|" * 6)
    for name, grid in grids().items():
        times = [score_time(bench, grid, edit) for edit in kinds] + [frame_time(driver, grid, edit) for edit in kinds]
        print(f"| {name} | " + " | ".join(f"{each:.1f}" for each in times) + " |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["DIEDROP_HOME"] = home
        sys.modules["__main__"] = import_module(
            "diedrop.__main__"
        )  # or the worker would load this file, and all the app
        wins() if sys.argv[1:] == ["wins"] else main()
