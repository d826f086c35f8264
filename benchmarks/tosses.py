"""diedrop's throws against a real cube's. `python -m benchmarks.tosses`, with `--pybullet` to throw them there too.

The tosses are from ContactNets (Pfrommer, Halm and Posa, CoRL 2020; github.com/DAIRLab/contact-nets; see
tosses.LICENSE): a 105 mm cube, tossed on a table and tracked by camera. They are scaled here to a 16 mm die, with time
scaled so that gravity is unchanged. A row of tosses.csv is the cube's state in the air, then where it stopped.
"""

import sys
from pathlib import Path

import numpy as np

from diedrop import Release, Tray, throw

TRAY = Tray(bounce=0.125, friction=0.18, size=(2000, 2000))  # the data set's own bounce and friction


def recorded():
    """The releases, and where the real cube stopped."""
    rows = np.loadtxt(Path(__file__).with_name("tosses.csv"), delimiter=",", skiprows=1)
    return Release(*np.split(rows[:, None, :13], [3, 7, 10], axis=2)), rows[:, 13:]


def compared(end, which=slice(None)):
    """How many edges from the real cube some tosses stop, on average, and how many times as far they travel."""
    release, real = recorded()
    start, real, end = release.position[which, 0, :2], real[which], end[which]
    error, travel, real_travel = (np.hypot(*line.T).mean() for line in (end - real, end - start, real - start))
    return error / TRAY.die_size, travel / real_travel


def in_diedrop():
    landing = throw(recorded()[0], TRAY)
    return np.c_[landing.x, landing.y]


def in_pybullet():
    from benchmarks.peers import Bullet
    from benchmarks.scenes import Scene

    release, real = recorded()
    bullet = Bullet(Scene(1, bounce=TRAY.bounce, friction=TRAY.friction, size=TRAY.size))
    states = release.start(TRAY, len(real), np.random.default_rng()).T.astype(float)
    for state in states:
        bullet.settle(state)
    return states[:, 0, :2] + TRAY.centre


if __name__ == "__main__":
    ours = in_diedrop()
    rows = {"diedrop": compared(ours), "diedrop, held-out third": compared(ours, slice(2, None, 3))}
    if "--pybullet" in sys.argv:
        rows["PyBullet"] = compared(in_pybullet())
    print(f"| {len(ours)} tosses | Edges from the real cube | Travel, times the real cube's |\n|---|--:|--:|")
    for name, (error, travel) in rows.items():
        print(f"| {name} | {error:.2f} | {travel:.3f} |")
