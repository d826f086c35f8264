"""Each command from a cold start, on a starter grid and on the largest. `python -m benchmarks.commands [WORD]`"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.batches import show
from benchmarks.lookup import grids
from diedrop.grid import save_grid

LINES = [
    "--help",
    "odds shooting",
    "odds lumen --cards 3",
    "calibrate --sheet rings.pdf",
    "calibrate --counts 20,30,35,35,80",
    "check GRID",
    "resolve GRID --attack C4:6,C3:1",
    "print GRID -o sheet.pdf",
    "simulate GRID --throws 1",
    "simulate GRID",
    "simulate GRID --plot plot.png",
    "aim GRID",
    "tune GRID --target-damage 5 -o tuned.yaml --seed 1",
    "duel GRID GRID --games 100",
]


def seconds(line):
    """In a new process with nothing kept. A quick command is run three times, and the best counts."""
    times = []
    while not times or (len(times) < 3 and min(times) < 2):
        with tempfile.TemporaryDirectory() as folder:
            start, home = time.perf_counter(), os.environ | {"DIEDROP_HOME": folder}
            subprocess.run(
                [sys.executable, "-m", "diedrop", *line], cwd=folder, env=home, capture_output=True, check=True
            )
            times.append(time.perf_counter() - start)
    return f"{min(times):.2f}"


def rows(largest):
    yield "Command", "Seconds on longsword", "On 26 by 40 cells and 250 polygons"
    for line in LINES:
        if all(word in line for word in sys.argv[1:]):
            small, large = ([word.replace("GRID", grid) for word in line.split()] for grid in ("longsword", largest))
            yield f"`{line}`", seconds(small), seconds(large) if "GRID" in line else ""


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "largest.yaml")
        save_grid(grids(np.random.default_rng(1))["26 by 40 cells and 250 polygons"], path)
        show(rows(str(path)))
