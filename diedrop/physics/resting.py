"""Between dice at rest, which have a side and an angle, and dice in motion."""

from __future__ import annotations

from functools import cache

import numpy as np

from diedrop.dice import Die, Landing
from diedrop.physics.bodies import POSITION, STATE, TURN, Bodies
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Index, Mask, Rows, composed, dot, quaternions, rotate, upward
from diedrop.solids import solid

CALM = 0.55  # share of the energy needed to tip over, below which a die counts as at rest
LAST_SLIDE = 1.5  # mm; a die that would slide farther is not at rest


def at_rest(dice: Bodies, tray: Tray) -> Mask:
    """Which dice can no longer change their face or their place by themselves."""
    travel = dot(dice.velocity, dice.velocity) / (2 * GRAVITY)
    energy = dice.position[2] + travel + dot(dice.spin, dice.spin) * (dice.inertia / (2 * GRAVITY))
    climb = np.hypot(dice.inradius, dice.base) - dice.inradius
    return (energy < dice.inradius + CALM * climb) & (travel < LAST_SLIDE * tray.friction)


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


def rock_flat(turn: Rows, shape: str) -> tuple[Index, Rows]:
    """The side and angle on which dice that are almost flat end up."""
    form = solid(shape)
    side = np.einsum("si,in->sn", form.up.astype(np.float32), upward(turn)).argmax(axis=0)
    across = rotate(turn, form.rest[:, 0].T.astype(np.float32).take(side, axis=1))
    return side, np.arctan2(across[1], across[0])


def off_the_walls(place: Rows, angle: Rows, shape: str, tray: Tray) -> Rows:
    """Places (2, dice) at which no corner is in a wall; rocking flat may have swung one there."""
    form = solid(shape)
    x, y = (form.corners @ form.rest[0].T * tray.die_size).astype(np.float32).T[:2, :, None]
    cos, sin = np.cos(angle), np.sin(angle)
    corners = np.array([x * cos - y * sin, x * sin + y * cos])
    half = np.array(tray.inside, np.float32)[:, None] / 2
    return np.clip(place, -half - corners.min(axis=1), half - corners.max(axis=1))


def read(state: Rows, kind: tuple[Die, ...], out: Mask, seconds: Rows, tray: Tray) -> Landing:
    """The landing of a state (STATE, dice, throws) in which every die is at rest."""
    x, y, angle = np.empty((3, len(seconds), len(kind)), np.float32)
    side = np.empty(x.shape, np.int8)
    for shape in {die.shape for die in kind}:
        columns = [column for column, die in enumerate(kind) if die.shape == shape]
        dice = state.take(columns, axis=1).reshape(STATE, -1)
        sides, angles = rock_flat(dice[TURN], shape)
        place = np.where(out[columns].reshape(-1), dice[:2], off_the_walls(dice[:2], angles, shape, tray))
        for array, values in ((x, place[0]), (y, place[1]), (angle, angles), (side, sides)):
            array[:, columns] = values.reshape(len(columns), -1).T
    return Landing(kind, x + tray.centre[0], y + tray.centre[1], angle, side, out.T.copy(), ~np.isnan(x), seconds)
