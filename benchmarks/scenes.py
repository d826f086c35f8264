"""Scenes to throw in any engine, and the figures by which the engines are compared."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from diedrop import Hand, Landing, Tray, throw

RECORD = Path(__file__).with_name("scenes.json")
LYING_FACE = 1


@dataclass(frozen=True)
class Scene:
    dice: int
    die: str = "d6"
    aim: tuple[float, float] = (105, 148.5)
    velocity: tuple[float, float] = (0, 0)
    height: float = 200
    bounce: float = 0.3
    friction: float = 0.45
    wall: float = 50
    size: tuple[float, float] | None = None
    lying: tuple[float, float] | None = None  # a die of the same kind, at rest before the throw

    @property
    def hand(self):
        return Hand(self.dice, self.die, self.aim, self.velocity, self.height)

    @property
    def tray(self):
        return Tray(self.bounce, self.friction, self.wall, self.size)

    def placed(self, throws):
        """The lying die of each throw, turned every way."""
        if self.lying is None:
            return Landing.placed([]).rows(np.zeros(throws, int))
        landing = Landing.placed([(*self.lying, LYING_FACE)], self.die).rows(np.zeros(throws, int))
        landing.angle[:, 0] = np.linspace(0, 2 * np.pi, throws, endpoint=False)
        return landing

    def thrown(self, throws, seed=1):
        return throw(self.hand, self.tray, self.placed(throws), seed=seed)


def recorded():
    """Title -> the scene, the set that it belongs to, and each 3D engine's figures."""
    return json.loads(RECORD.read_text(encoding="utf-8"))


def figures(scene, landing):
    thrown = landing.columns(slice(scene.dice))
    x, y = thrown.x[~thrown.out] - scene.aim[0], thrown.y[~thrown.out] - scene.aim[1]
    found = {f"scatter_p{percent}_mm": np.percentile(np.hypot(x, y), percent) for percent in (25, 50, 90)}
    found |= {"carry_x_mm": x.mean(), "carry_y_mm": y.mean()}
    found |= {"settle_p50_s": np.median(landing.seconds), "share_out": thrown.out.mean()}
    if scene.lying:
        moved = np.hypot(landing.x[:, -1] - scene.lying[0], landing.y[:, -1] - scene.lying[1])
        found |= {f"share_moved_{far}mm": np.mean(moved > far) for far in (5, 20)}
        found["share_tipped"] = np.mean(landing.face[:, -1] != LYING_FACE)
    return {name: round(float(value), 3) for name, value in found.items()}


def allowance(name, value):
    """How far a figure may lie beyond the 3D engines' own."""
    if name.startswith("carry"):
        return 10
    return min(0.1, max(0.02, 0.3 * value)) if name.startswith("share") else 0.15 * value


def compared(entry, throws):
    """For each figure of a recorded scene: its name, ours, the 3D engines' lowest and highest, and if we agree."""
    scene = Scene(**entry["scene"])
    for name, ours in figures(scene, scene.thrown(throws)).items():
        theirs = [entry[engine][name] for engine in ("pybullet", "mujoco") if engine in entry]
        low, high = min(theirs), max(theirs)
        yield name, ours, low, high, low - allowance(name, low) <= ours <= high + allowance(name, high)
