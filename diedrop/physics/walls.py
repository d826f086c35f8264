"""Finds dice that touch a wall: its inside, its outside or its rim."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.touches import Touches
from diedrop.physics.tray import WALL_THICKNESS, Tray
from diedrop.physics.vectors import Index, Mask, Rows, inverse, length, positive, rotate

RIM = WALL_THICKNESS / 2  # the top of a wall is rounded, so that nothing stays on it
BLUNT = 0.3  # corners within this many radii of the foremost share a touch


def beyond(position: Rows, tray: Tray) -> Rows:
    """How far each centre is past the middle of the nearest wall; negative in the tray."""
    width, length = tray.inside
    return np.maximum(np.abs(position[0]) - (width / 2 + RIM), np.abs(position[1]) - (length / 2 + RIM))


def sides(dice: Bodies, out: Mask, tray: Tray) -> tuple[Mask, Mask]:
    """Which dice are out now, and which may touch a wall. A die changes sides only above the wall, never through it."""
    past, over = beyond(dice.position, tray), dice.position[2] > tray.wall
    out = (over & (past > 0)) | (out & ~over)
    reach = dice.radius + RIM
    return out, (out | (past > -reach)) & ~(out & (past > reach)) & (dice.position[2] < tray.wall + dice.radius)


def wall_touches(world: Bodies, near: Index, out: Mask, tray: Tray) -> Touches | None:
    """The touches of the `near` dice. A die in a corner may have two."""
    spot = world.position[:2].take(near, axis=1)
    past = np.abs(spot) - (np.array(tray.inside, np.float32)[:, None] / 2 + RIM)
    axis, which = np.nonzero(np.where(out, past == past.max(axis=0), past > -world.hulls.radius.max() - RIM))
    die = near[which]
    dice = world.take(die)
    heading = np.copysign(np.array([axis == 0, axis == 1], np.float32), dice.position[:2])
    toward = 1 - 2 * out[which].astype(np.float32)
    short = -toward * past[axis, which]
    normal = np.empty_like(dice.position)
    normal[:2] = heading * (toward * np.maximum(short, RIM / 5))
    normal[2] = np.minimum(tray.wall - RIM - dice.position[2], 0)
    distance = length(normal)
    normal /= distance

    reach = dice.reach(rotate(inverse(dice.turn), normal))
    foremost = np.maximum.reduce(reach)
    # The side of a wall meets a die's foremost corner; the narrow rim misses it and meets a face.
    depth = foremost + (dice.inradius - foremost) * normal[2] ** 2 + RIM - distance + positive(-short)
    touching = np.flatnonzero(depth > 0)
    if not len(touching):
        return None
    arm = rotate(dice.turn, dice.between_corners(positive(reach - (foremost - BLUNT * dice.radius))))
    found = (array.take(touching, axis=-1) for array in (heading, normal, arm, depth))
    return Touches(die[touching], np.arange(len(touching)), *found)
