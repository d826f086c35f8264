"""Grid.locate against shapely's STRtree, and what an edit costs on kept throws. `python -m benchmarks.lookup`"""

import time
from itertools import count

import numpy as np
import shapely

from diedrop.attack import resolve
from diedrop.files import read_text, text_for
from diedrop.grid import Grid, arranging, edits, load_grid
from diedrop.lab.tally import Tally

POINTS = 600_000  # 100,000 throws of six dice


def quickest(job, repeats=7):
    """The least CPU time of several runs, in milliseconds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(1000 * (time.process_time() - start))
    return min(times)


def polygons(number, corners, radius, random):
    """A weapon of irregular, star-like regions."""
    regions = {}
    for index in range(number):
        angles = (np.arange(corners) + random.uniform(0, 0.9, corners)) * 2 * np.pi / corners
        spokes = random.uniform(0.4, 1, corners) * radius
        centre = random.uniform(radius, np.subtract((210, 297), radius))
        points = centre + np.c_[np.cos(angles), np.sin(angles)] * spokes[:, None]
        regions[f"Region {index}"] = {"technique": "TCL"[index % 3], "polygon": points.round(3).tolist()}
    return load_grid("longsword").but(layout=(), regions=regions)


def grids(random):
    sword = load_grid("longsword")
    largest = sword.but(gutter=1, layout=random.choice(list("TCL."), (40, 26)).tolist())
    many = polygons(250, 8, 12, random)
    return {
        "5 by 8 cells": sword,
        "12 polygons of 20 corners": polygons(12, 20, 40, random),
        "26 by 40 cells": largest,
        "250 polygons of 8 corners": many,
        "26 by 40 cells and 250 polygons": largest.but(regions=many.regions),
    }


def lookup_row(grid, x, y):
    """Both start from the same arrays. The tree only finds the shapes that hold a point: it has no reach to test."""
    tree, points = shapely.STRtree([cell.shape for cell in grid.cells]), shapely.points(x, y)
    ours = quickest(lambda: grid.locate(x, y), 25)
    theirs = quickest(lambda: tree.query(shapely.points(x, y), "intersects"), 2)
    query = quickest(lambda: tree.query(points, "intersects"), 2)
    return f"{POINTS / ours / 1000:.0f}", f"{POINTS / theirs / 1000:.1f}", f"{theirs / ours:.0f}", f"{query / ours:.0f}"


def edit_row(grid, x, y, faces):
    steps, cells, text = count(1), grid.locate(x, y), text_for(grid)

    def technique_edit():
        changed = edits.put_technique(grid, "T", grid.techniques["T"].but(cost=next(steps)))
        Tally.of(resolve(changed, cells, faces))

    def shape_edit():
        step = next(steps) / 100
        changed = arranging.move(grid, ["Region 5"], step, step) if grid.regions else grid.but(gutter=1 + step)
        Tally.of(resolve(changed, changed.locate(x, y), faces))

    def first_lookup():
        grid.locate(0, 0, 16 + next(steps) / 1000)

    jobs = lambda: read_text(text, Grid), first_lookup, technique_edit, shape_edit
    return [f"{quickest(job):.1f}" for job in jobs]


def show(headers, rows):
    for row in (headers, ["---", *["---:"] * (len(headers) - 1)], *rows):
        print(f"| {' | '.join(row)} |")
    print()


def main():
    random = np.random.default_rng(1)
    x, y = (random.uniform(0, side, POINTS).astype(np.float32) for side in (210, 297))
    faces = random.integers(1, 7, (POINTS // 6, 6), dtype=np.int16)
    cases = grids(random)
    show(
        ["Grid", "`locate`, million points/s", "STRtree, million points/s", "Ratio", "Ratio to its query alone"],
        [(name, *lookup_row(grid, x, y)) for name, grid in cases.items()],
    )
    show(
        ["Grid", "Load, ms", "First lookup, ms", "Technique edit and score, ms", "Shape edit, locate and score, ms"],
        [(name, *edit_row(grid, x.reshape(-1, 6), y.reshape(-1, 6), faces)) for name, grid in cases.items()],
    )


if __name__ == "__main__":
    main()
