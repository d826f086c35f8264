"""What a touch does to dice.

pymunk solves how hard dice meet walls and each other side on, all of a tray's touches together, from above.
The rest needs a third dimension: a die that comes down on something, and the tumble that a blow gives.
"""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import MOTION, Bodies
from diedrop.physics.impact import brace, slant
from diedrop.physics.space import Trays
from diedrop.physics.touches import Touches
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Index, Mask, Rows, cross, dot, length, positive

STEEP = 0.7  # the sine of the slope beyond which a touch is from above
SLIP_STRIDE = 1.8  # how boldly the friction between two dice is corrected
SHOVE = 0.3  # mm a step by which a die that lies on another slides off it
LOOSE = 0.45  # the share of the floor's support that comes too late for a blow from the side


def knock(world: Bodies, touches: Touches, throw: Index, out: Mask, trays: Trays, tray: Tray) -> Rows:
    """Bounce and part the dice that touch. Returns how hard each entry was knocked, in mm/s."""
    dice, paired, partner, normal = world.take(touches.die), touches.paired, touches.partner, touches.normal
    mass = world.hulls.mass[dice.shape]
    share = 1 - paired * mass / (mass + mass[partner])  # of the recoil
    speed = dice.velocity + cross(dice.spin, touches.arm)
    slip = speed - speed.take(partner, axis=1) * paired
    closing = positive(dot(slip, normal))

    hardest = closing * (1 + tray.bounce)
    strength = hardest * share
    side_on = np.flatnonzero((closing > 0) & (np.abs(normal[2]) < STEEP) & ~(out | out[partner]))
    if len(side_on):
        strength[side_on] = np.minimum(_side_on(dice, touches, speed, side_on, throw, trays), hardest[side_on])

    lying = paired & dice.flat
    free = 1 - lying * positive(normal[2])  # a lying die cannot give way downward
    yielding = share * free + 1e-3
    yielding /= yielding + yielding[partner] * paired
    shift = normal * -(touches.depth * yielding)
    shift[2] *= free
    shift[:2] -= touches.heading * (np.minimum(touches.depth, 1) * paired * normal[2] ** 2 * SHOVE)

    motion = _blows(dice, touches, slip, strength, share, yielding, lying, tray)
    cells = np.arange(MOTION.stop)[:, None] * len(world.shape) + touches.die
    np.add.at(world.state.reshape(-1), cells.reshape(-1), np.concatenate([shift, motion]).reshape(-1))
    return strength


def _side_on(dice: Bodies, touches: Touches, speed: Rows, entries: Index, throw: Index, trays: Trays) -> Rows:
    """How much of their speed into the touch these entries lose, by pymunk.

    Each die moves there as its touching point does, with the touch laid flat along its heading.
    """
    order = throw[entries] * (touches.die.max() + 1) + touches.die[entries]
    _, first, seat = np.unique(order, return_index=True, return_inverse=True)
    seated, heading = entries[first], touches.heading
    flat = speed[:2] + heading * (dot(speed, touches.normal) - dot(speed[:2], heading))
    change = trays.collide(throw[seated], dice.shape[seated], dice.position[:2, seated], flat.take(seated, axis=1))
    return positive(-dot(change.take(seat, axis=1), heading.take(entries, axis=1)))


def _blows(
    dice: Bodies, touches: Touches, slip: Rows, strength: Rows, share: Rows, yielding: Rows, lying: Mask, tray: Tray
) -> Rows:
    """The travel and spin (6, entries) that take `strength` off each touching point's speed, with friction."""
    paired, partner, arm, away = touches.paired, touches.partner, touches.arm, -touches.normal
    held = lying * (1 - LOOSE * (1 - away[2] ** 2))

    def between(own: Rows) -> Rows:
        return own - own.take(partner, axis=1) * paired

    def response(direction: Rows) -> tuple[Rows, Rows, Rows]:
        """Travel and spin from a unit blow, and how the touching points' speeds part."""
        travel, spin = direction, cross(arm, direction) / dice.inertia
        if lying.any():
            more_travel, more_spin = brace(travel, spin, dice.inertia, dice.inradius, dice.base, tray.friction)
            travel, spin = travel + more_travel * held, spin + more_spin * held
        return travel, spin, between((travel + cross(spin, arm)) * share)

    def size(parting: Rows) -> Rows:
        return strength / np.maximum(dot(parting, away), 0.5 * share)

    # Exact against a wall. Between dice it is a first guess, corrected once by the slip that it would leave.
    wanted = away * (dot(slip, away) * -tray.bounce) - slip
    direction = between(slant(arm, dice.inertia, away, wanted, tray.friction) * yielding)
    travel, spin, parting = response(direction)
    if paired.any():
        give = (1 + dot(arm, arm) / dice.inertia) * share
        left = slip * (share / (size(parting) + 1e-3)) + parting
        drag = direction - left * (SLIP_STRIDE * paired / (give + give[partner])).astype(np.float32)
        drag -= away * dot(drag, away)
        travel, spin, parting = response(away + drag * np.minimum(tray.friction / length(drag), 1))
    return np.concatenate([travel, spin]) * size(parting)
