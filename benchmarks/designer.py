"""How quickly the designer answers an edit. Each figure is the median of 15 edits, in CPU milliseconds.

"Score" is the background job that follows an edit: 100,000 kept throws of six dice, from the new grid to every figure
on show. The targets are 16 ms after a technique or paint edit, and 150 ms after a shape edit. "Frame" is what the
window's own thread spends on the same edit, from making it to the repainted window, at 1200 by 800.
"""

import multiprocessing
import os
import sys
import time
from importlib import import_module
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.frames import large_layout, many_regions
from diedrop.app.designer import live_wins
from diedrop.app.designer.design import Design
from diedrop.app.designer.screen import Designer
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


def first_chance_to_win(driver):
    """Seconds from opening the designer: by the clock, and of its worker's processor, which is what it waits for."""
    start = time.perf_counter()
    wins = driver.open(Designer, Design(load_grid("longsword"))).wins
    while not wins.shown:
        time.sleep(0.1)
        driver.frame(seconds=0.1)
    (worker,) = multiprocessing.active_children()
    times = time.perf_counter() - start, sum(psutil.Process(worker.pid).cpu_times()[:2])
    driver.app.pop()
    return times


def main():
    print(f"First figures, with nothing kept: {first_figures():.2f} s")
    bench, driver, kinds = Bench(), Driver(), (technique_edit, paint_edit, shape_edit)
    print("First chance to win: {:.1f} s by the clock, {:.1f} s of CPU\n".format(*first_chance_to_win(driver)))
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
        main()
