"""Flight, bounce and tumble on the floor. A blow on a corner trades fall for travel and spin."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.impact import floor_blow
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Rows, cross, dot, positive, rotate, turned, upward

TOGETHER = 0.25  # corners that arrive within this share of a step make one touch
DEAD_SPEED = 80.0  # mm/s; a slower touch does not bounce


def tumble(dice: Bodies, seconds: Rows, bounce: float | Rows, friction: float) -> Rows:
    """Move each die on by its own `seconds`, through at most one touch. Returns the floor's impulse on each."""
    height, climb = dice.position[2], dice.velocity[2]
    pull = GRAVITY * seconds
    free_turn = turned(dice.turn, dice.spin * seconds)
    free_height = height + (climb - 0.5 * pull) * seconds
    up, free_up = upward(dice.turn), upward(free_turn)

    # The touch is at the mean of the first corners to reach the floor, so edges and faces need no case of their own.
    depth = positive(dice.reach(-free_up) - free_height)
    under = depth / (np.maximum(height - dice.reach(-up), TINY) + depth)  # for what share of the step
    longest = np.maximum.reduce(under)
    under -= longest - TOGETHER
    corner = dice.between_corners(positive(under) * depth)

    gap = height + dot(corner, up)
    clear = positive(gap)
    share = clear / (clear + positive(-free_height - dot(corner, free_up)) + TINY)
    before = share * seconds
    after = seconds - before
    dice.position += dice.velocity * before
    height -= 0.5 * GRAVITY * before * before + (gap - clear)
    turn = dice.turn + (free_turn - dice.turn) * share
    arm = rotate(turn, corner)

    climb -= pull
    wanted = cross(arm, dice.spin) - dice.velocity
    late_pull = GRAVITY * after
    closing = wanted[2] - late_pull
    wanted[2] += positive((closing > DEAD_SPEED) * closing * bounce - late_pull)
    impulse = floor_blow(arm, dice.inertia, wanted, friction)
    impulse *= longest > 0
    dice.velocity += impulse
    dice.spin += cross(arm, impulse) / dice.inertia

    # A face or an edge on the floor also resists twisting.
    spread = np.sqrt(positive(dice.radius**2 - dot(corner, corner)))
    grip = impulse[2] * spread * (friction / dice.inertia)
    dice.spin[2] -= np.minimum(np.maximum(dice.spin[2], -grip), grip)

    dice.position += dice.velocity * after
    dice.turn[:] = turned(turn, dice.spin * after)
    return impulse[2]
