"""Expected damage by aim point.

Handfuls are thrown with no wobble at every point of a fine lattice over the tray. A thrower's wobble only moves where
the handful comes down, so the mean at any aim is those throws' damage, weighted by the wobble's bell around that aim.
The throws depend on neither grid nor wobble, and are kept.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from diedrop.lab.attacks import play
from diedrop.lab.landing_cache import cached_throw
from diedrop.lab.plan import Plan, Point
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Estimate, mean, student
from diedrop.lab.throwers.attacker import mirrored
from diedrop.lab.throwers.thrower import MIRRORS
from diedrop.physics import Hand
from diedrop.physics.hand import PITCH
from diedrop.solids import Floats

QUARTER = 1_250  # lattice points in a quarter of the tray, at most. The tray's symmetry gives the other three
LAYERS = 4  # times that one piece covers the lattice
PIECE = QUARTER * LAYERS
MAX_THROWS = 200_000
LEAST_WOBBLE = 10.0  # mm; a finer map would show only noise
_AIMS = 50  # from the middle of the sheet to its farther edge


@dataclass(frozen=True, eq=False)
class AimMap:
    """Mean damage, less self-damage, for aims all over a sheet."""

    x: Floats  # (columns,), evenly spaced from edge to edge
    y: Floats  # (rows,)
    layers: Floats  # (layers, rows, columns): the same map from independent throws
    wobble: float

    @cached_property
    def value(self) -> Floats:
        """(rows, columns)"""
        return np.asarray(self.layers.mean(axis=0))

    @property
    def margin(self) -> Floats:
        """(rows, columns): half the width of each value's interval."""
        return _margin(self.layers)

    @property
    def best(self) -> Point:
        """To the millimetre. Where aims tie, as all do on a blank grid, it is the one nearest the middle."""
        rows, columns = np.nonzero(self.value == self.value.max())
        nearest = np.hypot(self.x[columns] - self.x.mean(), self.y[rows] - self.y.mean()).argmin()
        return float(self.x[columns[nearest]].round()), float(self.y[rows[nearest]].round())

    def at(self, x: float, y: float) -> Estimate:
        return mean(self._layers_at(x, y))

    @property
    def near_best(self) -> NDArray[np.bool_]:
        """(rows, columns): the aims that are within the noise of the best."""
        gaps = self._layers_at(*self.best)[:, None, None] - self.layers
        return np.asarray(gaps.mean(axis=0) <= _margin(gaps))

    def _layers_at(self, x: float, y: float) -> Floats:
        return self.layers[:, np.abs(self.y - y).argmin(), np.abs(self.x - x).argmin()]


def _margin(layers: Floats) -> Floats:
    return np.asarray(student(len(layers)) * layers.std(axis=0, ddof=1) / len(layers) ** 0.5)


def map_throws(throws: int) -> int:
    """How many throws a map makes when asked for `throws`: whole pieces, up to a limit that keeps memory flat."""
    return -(-min(max(throws, 1), MAX_THROWS) // PIECE) * PIECE


def aim_map(plan: Plan, throws: int = PIECE, seed: int = 0, runner: Runner = HERE) -> AimMap:
    """For a drop on every aim, the plan's damage less the harm that the attacker takes.

    Only the defence is thrown afresh, from `seed`.
    """
    across, down = _lattice(plan)
    pitch = max(across[1] - across[0], down[1] - down[0])
    wobble = max(plan.wobble, LEAST_WOBBLE, round(pitch))
    x, y = (np.linspace(0, side, 2 * round(side / max(plan.grid.sheet) * _AIMS) + 1) for side in plan.grid.sheet)
    to_x = _bell(x - plan.tray.centre[0], across, wobble)
    to_y = _bell(y - plan.tray.centre[1], down, wobble)

    pieces = map_throws(throws) // PIECE
    dice = pieces * PIECE * (plan.attack + len(MIRRORS) * plan.defence)
    layers = []
    jobs = ((plan, seed, piece) for piece in range(pieces))
    for scores in runner.results(_scores, jobs, dice):
        layers.append(to_y @ scores @ to_x.T)
        runner.advance(PIECE)
    return AimMap(x, y, np.concatenate(layers), wobble)


def _lattice(plan: Plan) -> tuple[Floats, Floats]:
    """Offsets from the tray's centre, out to where even the rim of the handful would miss the tray."""
    rim = PITCH * plan.table.die_size * (plan.attack / 2) ** 0.5
    width, length = (side / 2 + rim for side in plan.tray.inside)
    columns = round((QUARTER * width / length) ** 0.5)
    rows = QUARTER // columns
    return (np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * length / rows


def _bell(aims: Floats, offsets: Floats, wobble: float) -> Floats:
    """(aims, lattice points): the chance that a handful aimed at one comes down at the other."""
    gaps = (aims[:, None] - np.concatenate([-offsets[::-1], offsets])) / wobble
    return np.asarray(np.exp(-(gaps**2) / 2) * (offsets[1] - offsets[0]) / (wobble * (2 * np.pi) ** 0.5))


def _scores(job: tuple[Plan, int, int]) -> Floats:
    """(layers, rows, columns): what the handful dropped at each point of the whole lattice scored."""
    plan, seed, piece = job
    across, down = _lattice(plan)
    points = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2) + plan.tray.centre
    hand = Hand(plan.attack, plan.dice or plan.die, np.tile(points, (LAYERS, 1)), height=plan.table.height)
    landing = cached_throw(hand, plan.tray, LAYERS * len(points), piece)
    quarters = {}
    for turn, (right, below) in enumerate(MIRRORS.tolist()):
        attacks = play(plan, mirrored(landing, plan.tray, right, below), seed, piece * len(MIRRORS) + turn).final
        scores = attacks.damage - attacks.self_damage
        quarters[right, below] = scores.reshape(LAYERS, len(down), len(across))[:, ::below, ::right]
    return np.block([[quarters[right, below] for right in (-1, 1)] for below in (-1, 1)]).astype(float)
