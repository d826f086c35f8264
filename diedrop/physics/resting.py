"""Between dice at rest, which have a side and an angle, and dice in motion."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from diedrop.dice import Die, Landing
from diedrop.physics.bodies import POSITION, STATE, TURN, Bodies
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Mask, Rows, composed, dot, quaternions, rotate, upward
from diedrop.solids import solid

CALM = 0.4  # share of the energy needed to tip over, below which a die counts as at rest
LAST_SLIDE = 1.5  # mm; a die that would slide farther is not at rest


def at_rest(dice: Bodies, tray: Tray) -> Mask:
    """Which dice can no longer change their face or their place by themselves."""
    travel = dot(dice.velocity, dice.velocity) / (2 * GRAVITY)
    energy = dice.position[2] + travel + dot(dice.spin, dice.spin) * (dice.inertia / (2 * GRAVITY))
    return (energy < dice.inradius + CALM * (dice.ridge - dice.inradius)) & (travel < LAST_SLIDE * tray.friction)


@cache
def _rest_turns(shape: str) -> Rows:
    return quaternions(solid(shape).rest)


def lay(landing: Landing, tray: Tray, which: Mask) -> Rows:
    """The state (STATE, dice, throws) of dice at rest. Those not in `which` are at NaN, and touch nothing."""
    state = np.zeros((STATE, len(landing.kind), len(landing)), np.float32)
    for column, die in enumerate(landing.kind):
        position = state[POSITION, column]
        position[0], position[1] = landing.x[:, column] - tray.centre[0], landing.y[:, column] - tray.centre[1]
        position[2] = solid(die.shape).inradius * tray.die_size
        position[:, ~which[:, column]] = np.nan
        yaw = np.zeros_like(position)
        yaw[2] = np.tan(landing.angle[:, column] / 2)
        state[TURN, column] = composed(_rest_turns(die.shape).take(landing.side[:, column], axis=1), yaw)
    return state


def read(state: Rows, kind: tuple[Die, ...], out: Mask, tray: Tray) -> tuple[NDArray[np.int8], Rows, Rows, Rows]:
    """Side, angle, x and y (throws, dice) once each die of a state has rocked flat."""
    side, angle = np.empty(out.shape, np.int8), np.empty(out.shape, np.float32)
    place = state[POSITION][:2].copy()
    for shape in {die.shape for die in kind}:
        columns, form = [column for column, die in enumerate(kind) if die.shape == shape], solid(shape)
        turn = state[TURN][:, columns].reshape(4, -1)
        sides = np.einsum("si,in->sn", form.up.astype(np.float32), upward(turn)).argmax(axis=0)
        rest = form.rest.astype(np.float32)
        across = rotate(turn, rest[:, 0].T.take(sides, axis=1))
        angles = np.arctan2(across[1], across[0])
        side[columns], angle[columns] = sides.reshape(len(columns), -1), angles.reshape(len(columns), -1)
        # Rocking flat may swing a corner into a wall.
        outline = (form.corners @ form.rest[0].T * tray.die_size).astype(np.float32)[:, :2, None]
        cos, sin = np.cos(angles), np.sin(angles)
        for axis, corners in enumerate(
            (outline[:, 0] * cos - outline[:, 1] * sin, outline[:, 0] * sin + outline[:, 1] * cos)
        ):
            half, at = tray.inside[axis] / 2, place[axis, columns].reshape(-1)
            inside = np.clip(at, -half - corners.min(axis=0), half - corners.max(axis=0))
            place[axis, columns] = np.where(out[columns].reshape(-1), at, inside).reshape(len(columns), -1)
    x, y = place[0] + tray.centre[0], place[1] + tray.centre[1]
    return side.T.copy(), angle.T.copy(), x.T.copy(), y.T.copy()
