"""How `simulate` spends its time, and how it scales. `python -m benchmarks.batches [share|workers|scale]`"""

import subprocess
import sys
import time
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.lookup import grids
from diedrop.lab.plan import Plan
from diedrop.lab.simulate import simulate_all
from diedrop.physics import throw

SIMULATE = [sys.executable, "-m", "diedrop", "simulate", "longsword", "--seed=1", "--json"]


def outside_physics(plan, csv=False, throws=50_000):
    """CPU seconds of a batch, and the share of them that is not spent in `throw`."""
    inside = 0.0

    def timed(*arguments, **options):
        nonlocal inside
        start = time.process_time()
        landing = throw(*arguments, **options)
        inside += time.process_time() - start
        return landing

    with patch("diedrop.lab.attacks.throw", timed):
        start = time.process_time()
        simulate_all([plan], throws, 1, csv=([[]], len) if csv else None)
        seconds = time.process_time() - start
    return f"{throws / seconds:,.0f}", f"{1 - inside / seconds:.1%}"


def share():
    every = grids(np.random.default_rng(1))
    sword = Plan(grid=every["5 by 8 cells"])
    yield "Batch of 50,000", "Attacks a CPU second", "Outside the physics"
    yield "6 dice against 4", *outside_physics(sword)
    yield "6 dice, undefended", *outside_physics(sword.but(defence=0))
    yield "6 against 4, with CSV", *outside_physics(sword, csv=True)
    yield "26 by 40 cells and 250 polygons", *outside_physics(sword.but(grid=every["26 by 40 cells and 250 polygons"]))


def whole_run(throws, workers):
    """Seconds from start to exit, the most megabytes that the command and its workers held, and what it printed."""
    start, most = time.perf_counter(), 0
    command = [*SIMULATE, f"--throws={throws}", f"--workers={workers}"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                printed, _ = process.communicate(timeout=0.1)
                break
            with suppress(psutil.Error):
                most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
    assert process.returncode == 0
    return time.perf_counter() - start, most / 1e6, printed


def workers(throws=100_000):
    (one, _, alone), (two, _, shared) = (whole_run(throws, count) for count in (1, 2))
    yield f"Workers, on {throws:,} attacks", "Seconds", "Speed", "Same bytes"
    yield 1, f"{one:.1f}", "1.00", ""
    yield 2, f"{two:.1f}", f"{one / two:.2f}", "yes" if alone == shared else "NO"


def scale():
    yield "Attacks, on two workers", "Seconds", "Seconds for each 100,000", "Most memory (MB)"
    for throws in (30_000, 300_000):
        seconds, megabytes, _ = whole_run(throws, 2)
        yield f"{throws:,}", f"{seconds:.1f}", f"{seconds / throws * 100_000:.1f}", f"{megabytes:.0f}"


def show(rows):
    for number, row in enumerate(rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if not number:
            print("|---" * len(row) + "|")
    print()


if __name__ == "__main__":
    for table in (share, workers, scale):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            show(table())
