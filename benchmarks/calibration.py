"""How well `calibrate` predicts PyBullet's damage from PyBullet's counts. `python -m benchmarks.calibration`"""

import json
from pathlib import Path

import numpy as np
from scipy.interpolate import PchipInterpolator

from benchmarks.batches import show
from diedrop.lab.calibrate import TRIED, calibrate
from diedrop.lab.calibration_rings import BANDS
from diedrop.lab.plan import Plan
from diedrop.lab.runner import Runner
from diedrop.lab.simulate import simulate_all
from diedrop.table import Table

DROPS = json.loads((Path(__file__).parent.parent / "tests" / "lab" / "drops.json").read_text(encoding="utf-8"))


def errors(surface, sittings, damage_at):
    """Each fit to so many sittings of twenty drops: how far its damage is from PyBullet's, as a share."""
    counts = surface["counts"][: len(surface["counts"]) // sittings * sittings]
    totals = np.reshape(counts, (-1, sittings, len(BANDS))).sum(axis=1).tolist()
    return np.array([damage_at(calibrate(each, Table()).bounce.value) for each in totals]) / surface["damage"] - 1


def rows():
    plan = Plan(grid=DROPS["grid"], defence=0, aim=(105, 148.5))
    batches = simulate_all([plan.but(table={"bounce": bounce}) for bounce in TRIED[:8]], 20_000, 1, Runner(None))
    damage_at = PchipInterpolator(TRIED[:8], [batch.damage.value for batch in batches])
    within = "Fits within 10%: 20 drops", "40 drops", "60 drops"
    yield "PyBullet's bounce, friction", "Its damage", *within, "Error from 800 drops"
    for surface in DROPS["surfaces"]:
        *fits, (whole,) = (errors(surface, sittings, damage_at) for sittings in (1, 2, 3, len(surface["counts"])))
        within = (f"{(np.abs(each) <= 0.1).sum()} of {len(each)}" for each in fits)
        yield f"{surface['bounce']}, {surface['friction']}", f"{surface['damage']:.2f}", *within, f"{whole:+.1%}"


if __name__ == "__main__":
    show(rows())
