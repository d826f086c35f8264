"""The speed of `diedrop.throw`, against its peers and across handfuls. `python -m benchmarks.throws`"""

import time
from functools import partial

import numpy as np

from benchmarks.peers import Bullet, plain_pymunk
from benchmarks.scenes import Scene
from diedrop import Hand, throw
from diedrop.physics import record
from diedrop.solids import SHAPES

ROUNDS = 5


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def quickest(jobs, rounds=ROUNDS):
    """The least CPU time of each job. They take turns, so that a busy spell slows them all alike."""
    return np.min([[cpu_seconds(job) for job in jobs] for _ in range(rounds)], axis=0)


def against_peers():
    six = Scene(6)
    engines = {
        "diedrop": (24_000, lambda throws: throw(Hand(6), throws=throws, seed=1)),
        "PyBullet, 250 Hz": (400, Bullet(six, hertz=250).throw),
        "plain pymunk loop, no height": (1500, partial(plain_pymunk, six)),
    }
    rates = [throws for throws, _ in engines.values()] / quickest([partial(job, n) for n, job in engines.values()])
    print("| Engine | Six-die throws a CPU second | diedrop is faster by |\n|---|---|---|")
    for name, rate in zip(engines, rates, strict=True):
        print(f"| {name} | {rate:,.0f} | {rates[0] / rate:.1f} |")


def across_handfuls():
    sweep = Hand(4, aim=(105, 118.5), velocity=(0, 1000))
    cases = {"6 d6": (Hand(6), None)}
    cases |= {f"{dice} d6": (Hand(dice), None) for dice in (1, 13, 30, 60)}
    cases |= {f"6 {shape}": (Hand(6, shape), None) for shape in SHAPES if shape != "d6"}
    cases["one of each shape"] = Hand(6, SHAPES), None
    cases |= {f"4 d6 swept at {dice} lying": (sweep, throw(Hand(dice), throws=12_000, seed=2)) for dice in (2, 6)}
    jobs = [partial(throw, hand, lying=lying, throws=48_000 // hand.dice, seed=1) for hand, lying in cases.values()]
    per_die = quickest(jobs, rounds=3) / 48_000 * 1e6
    print("\n| Handful | µs a thrown die, in a batch | Against 6 d6 | One recorded throw, ms | 100 throws, ms |")
    print("|---|---|---|---|---|")
    for (name, (hand, lying)), cost in zip(cases.items(), per_die, strict=True):
        first = lying and lying.rows(0)
        one = np.median([cpu_seconds(partial(record, hand, lying=first, seed=seed)) for seed in range(15)])
        (hundred,) = quickest([partial(throw, hand, lying=first, throws=100, seed=1)], rounds=3)
        print(f"| {name} | {cost:.1f} | {cost / per_die[0]:.1f} | {one * 1000:.0f} | {hundred * 1000:.0f} |")
    (long,) = quickest([partial(throw, Hand(6), throws=100_000, seed=1)], rounds=1)
    print(f"\n100,000 throws of 6 d6: {long:.1f} s, {long / 600_000 * 1e6:.1f} µs a die")


if __name__ == "__main__":
    against_peers()
    across_handfuls()
