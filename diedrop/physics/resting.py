"""Between dice at rest, which have a side and an angle, and dice in motion."""

from __future__ import annotations

from functools import cache

import numpy as np

from diedrop.dice import Die, Landing
from diedrop.physics.bodies import MOTION, POSITION, STATE, TURN, Bodies
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Mask, Rows, composed, dot, quaternions, rotate, upward
from diedrop.solids import solid

CALM = 0.55  # share of the energy needed to tip over, below which a die counts as at rest
LAST_SLIDE = 1.5  # mm; a die that would slide farther is not at rest


def at_rest(dice: Bodies, tray: Tray) -> Mask:
    """Which dice can no longer change their face or their place by themselves."""
    sliding = dot(dice.velocity[:2], dice.velocity[:2])
    energy = dice.position[2] + dice.rise
    climb = np.hypot(dice.inradius, dice.base) - dice.inradius
    return (energy < dice.inradius + CALM * climb) & (sliding < 2 * GRAVITY * tray.friction * LAST_SLIDE)


def rock_flat(dice: Bodies) -> None:
    """Stop dice that are at rest, on their lowest face."""
    hulls = dice.hulls
    lowness = np.einsum("fi,in->fn", hulls.planes, -upward(dice.turn))
    if hulls.mixed:
        lowness += hulls.other_planes.take(dice.shape, axis=1)
    down = rotate(dice.turn, hulls.planes.T.take(lowness.argmax(axis=0), axis=1)) * dice.inradius
    dice.turn[:] = composed(dice.turn, np.array([-down[1], down[0], 0 * down[2]]) / (1 - down[2]))
    dice.position[2] = dice.inradius
    dice.state[MOTION] = 0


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


def read(state: Rows, kind: tuple[Die, ...], out: Mask, seconds: Rows, tray: Tray) -> Landing:
    """The landing of a state (STATE, dice, throws) in which every die is at rest."""
    x, y = (np.ascontiguousarray(state[axis].T + tray.centre[axis]) for axis in (0, 1))
    side, angle = np.empty(x.shape, np.int8), np.empty_like(x)
    for shape in {die.shape for die in kind}:
        columns, form = [column for column, die in enumerate(kind) if die.shape == shape], solid(shape)
        turn = state[TURN].take(columns, axis=1).reshape(4, -1)
        sides = np.einsum("si,in->sn", form.up.astype(np.float32), upward(turn)).argmax(axis=0)
        across = rotate(turn, form.rest[:, 0].T.astype(np.float32).take(sides, axis=1))
        side[:, columns] = sides.reshape(len(columns), -1).T
        angle[:, columns] = np.arctan2(across[1], across[0]).reshape(len(columns), -1).T
    return Landing(kind, x, y, angle, side, out.T.copy(), ~np.isnan(x), seconds)
