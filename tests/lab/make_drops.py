"""Remake drops.json: what PyBullet's dice do on surfaces that `calibrate` is not told.

`python -m tests.lab.make_drops` needs the `peers` extra, and a few minutes.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.peers import Bullet
from benchmarks.scenes import Scene
from diedrop.attack import resolve_landing
from diedrop.grid import Grid
from diedrop.lab.calibration_rings import BANDS, DROPS, RADII

SURFACES = [(0.22, 0.45), (0.38, 0.45), (0.15, 0.7), (0.5, 0.3)]  # bounce, friction
SITTINGS, ATTACKS, WOBBLE = 40, 4_000, 15
SWORD = {
    "techniques": {"T": {"damage": "SUM + 2"}, "C": {"cost": 4, "damage": "SUM + 10"}},
    "layout": ". . . . .\n. . . . .\n. . T . .\n. T C . .\n. . T T .\n. . . . .\n. . . . .\n. . . . .",
}


class ByHand(Scene):
    @property
    def hand(self):
        return replace(super().hand, wobble=WOBBLE)


def measure(bounce, friction):
    """The counts of each sitting of twenty drops, and the sword's mean damage with six dice."""
    scene = ByHand(10, bounce=bounce, friction=friction)
    drops = Bullet(scene).throw(SITTINGS * DROPS)
    bands = np.searchsorted(RADII, np.hypot(drops.x - scene.aim[0], drops.y - scene.aim[1])).reshape(SITTINGS, -1)
    counts = [np.bincount(sitting, minlength=len(BANDS)).tolist() for sitting in bands]
    attacks = resolve_landing(Grid.from_data(SWORD), Bullet(replace(scene, dice=6)).throw(ATTACKS))
    return {"bounce": bounce, "friction": friction, "damage": attacks.damage.mean(), "counts": counts}


if __name__ == "__main__":
    surfaces = ",\n".join(json.dumps(measure(*surface)) for surface in SURFACES)
    text = f'{{"grid": {json.dumps(SWORD)}, "surfaces": [\n{surfaces}\n]}}\n'
    Path(__file__).with_name("drops.json").write_text(text, encoding="utf-8")
