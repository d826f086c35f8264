"""Flight, bounce and tumble on the floor. A blow on a corner trades fall for travel and spin."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.impact import DEAD_SPEED, blow, push, speed_at
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import TINY, UP, Rows, dot, rotate, turned, upward

TOGETHER = 0.3
TWIST = 1.0


def tumble(dice: Bodies, seconds: Rows, tray: Tray) -> Rows:
    """Move each die on by its own `seconds`, through at most one touch. Returns the floor's impulse on each."""
    height, climb = dice.position[2], dice.velocity[2]
    pull = GRAVITY * seconds
    free_turn = turned(dice.turn, dice.spin * seconds)
    free_height = height + (climb - 0.5 * pull) * seconds
    free_up = upward(free_turn)

    # The corners that would end under the floor share the touch, so edges and faces need no case of their own.
    gaps, depth = height - dice.reach(-upward(dice.turn)), dice.reach(-free_up) - free_height
    np.maximum(depth, 0, out=depth)
    touches = depth.max(axis=0) > 0
    gaps = np.maximum(gaps, TINY)
    late = depth / (gaps + depth)
    corner = dice.between_corners(np.maximum(late - (late.max(axis=0) - TOGETHER), 0) * depth)
    gap, free_gap = height + dot(corner, upward(dice.turn)), free_height + dot(corner, free_up)
    clear = np.maximum(gap, 0)
    share = clear / (clear - np.minimum(free_gap, 0) + TINY)
    before = share * seconds
    after = seconds - before

    dice.position += dice.velocity * before
    height -= 0.5 * GRAVITY * before * before + (gap - clear)
    turn = dice.turn + (free_turn - dice.turn) * share
    arm = rotate(turn, corner)
    climb -= pull
    speed = speed_at(dice, arm)
    late_pull = GRAVITY * after
    closing = -(speed[2] + late_pull)
    rebound = np.maximum((closing > DEAD_SPEED) * closing * tray.bounce - late_pull, 0)
    impulse = blow(dice, arm, UP, speed, rebound, tray.friction)
    impulse *= touches
    push(dice, arm, impulse)

    # A face or an edge on the floor also resists twisting.
    spread = np.sqrt(np.maximum(dice.radius**2 - dot(corner, corner), 0))
    grip = impulse[2] * spread * (TWIST * tray.friction / dice.inertia)
    dice.spin[2] -= np.minimum(np.maximum(dice.spin[2], -grip), grip)

    dice.position += dice.velocity * after
    dice.turn[:] = turned(turn, dice.spin * after)
    return impulse[2]
