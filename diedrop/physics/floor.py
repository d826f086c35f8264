"""Flight, bounce and tumble on the floor. A blow on a corner trades fall for travel and spin."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import MOTION, Bodies
from diedrop.physics.impact import floor_blow
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Mask, Rows, cross, dot, positive, rotate, turned, upward

TOGETHER = 0.4  # corners that arrive within this share of a step make one touch
SWIFT = 1.6  # mm; a corner that would sink this far in a step halves that share
DEAD_SPEED = 80.0  # mm/s; a slower touch does not bounce
SAG = 0.5  # mm that a die on the floor sinks under its own weight between steps
HARD = 300.0  # mm/s; after a harder blow, a second touch is sought in the same step


def tumble(dice: Bodies, seconds: Rows, bounce: Rows, friction: float) -> Rows:
    """Move each die on by its own `seconds`. Returns the floor's impulse on each."""
    pressed, left = _touch(dice, seconds, bounce, friction)
    # A hard blow on one corner often slams the next one down at once.
    hard = np.flatnonzero(pressed > HARD)
    if len(hard):
        again = dice.take(hard)
        again.velocity[2] += GRAVITY * left[hard]
        _coast(again, _touch(again, left[hard], bounce[hard], friction)[1])
        dice.put(hard, again)
        left[hard] = 0
    _coast(dice, left)
    return pressed


def _coast(dice: Bodies, seconds: Rows) -> None:
    dice.position += dice.velocity * seconds
    dice.turn[:] = turned(dice.turn, dice.spin * seconds)


def _first_corner(dice: Bodies, up: Rows, free_up: Rows, free_height: Rows) -> tuple[Rows, Mask]:
    """Where each die first meets the floor on its way to a free pose, in its own axes, and whether it does.

    That is the mean of the first corners to arrive, so edges and faces need no case of their own.
    """
    depth = positive(dice.reach(-free_up) - free_height)
    under = depth / (positive(dice.position[2] - dice.reach(-up)) + depth + TINY)  # for what share of the step
    deepest = np.maximum.reduce(depth)
    under -= np.maximum.reduce(under) - (TOGETHER * SWIFT) / (SWIFT + deepest)
    return dice.between_corners(positive(under) * depth), deepest > 0


def _touch(dice: Bodies, seconds: Rows, bounce: Rows, friction: float) -> tuple[Rows, Rows]:
    """Fly to the first touch and take its blow: the upward impulse, and the seconds left to coast.

    The velocity has all the step's gravity in it, so that a die on the floor stays there as it coasts.
    """
    height, climb = dice.position[2], dice.velocity[2]
    pull = GRAVITY * seconds
    free_turn = turned(dice.turn, dice.spin * seconds)
    free_height = height + (climb - 0.5 * pull) * seconds
    up, free_up = upward(dice.turn), upward(free_turn)
    corner, touches = _first_corner(dice, up, free_up, free_height)

    gap = height + dot(corner, up)
    clear = positive(gap)
    sunk = clear - gap
    share = clear / (clear + positive(-free_height - dot(corner, free_up)) + TINY)
    before = share * seconds
    left = seconds - before
    dice.position += dice.velocity * before
    height += sunk - 0.5 * GRAVITY * before * before
    dice.turn += (free_turn - dice.turn) * share
    arm = rotate(dice.turn, corner)
    # A corner that came late in the last step is under the floor. The die pays for being lifted out.
    dice.state[MOTION] *= np.sqrt(positive(1 - positive(sunk - SAG) / (dice.rise + TINY)))

    climb -= pull
    wanted = cross(arm, dice.spin) - dice.velocity
    late_pull = GRAVITY * left
    closing = wanted[2] - late_pull
    wanted[2] += positive((closing > DEAD_SPEED) * closing * bounce - late_pull)
    impulse = floor_blow(arm, dice.inertia, wanted, friction)
    impulse *= touches
    dice.velocity += impulse
    dice.spin += cross(arm, impulse) / dice.inertia

    # A face or an edge on the floor also resists twisting.
    spread = np.sqrt(positive(dice.radius**2 - dot(corner, corner)))
    grip = impulse[2] * spread * (friction / dice.inertia)
    dice.spin[2] -= np.minimum(np.maximum(dice.spin[2], -grip), grip)
    return impulse[2], left
