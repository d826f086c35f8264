"""One blow on a rigid die. Impulses are per unit of the die's mass."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.vectors import TINY, Rows, cross, dot, length

DEAD_SPEED = 80.0  # mm/s; a slower touch does not bounce


def speed_at(dice: Bodies, arm: Rows) -> Rows:
    return dice.velocity + cross(dice.spin, arm)


def blow(dice: Bodies, arm: Rows, normal: Rows, speed: Rows, rebound: Rows, friction: float) -> Rows:
    """The impulse with which the point at `arm`, moving at `speed`, leaves a fixed surface at `rebound`.

    The point grips if Coulomb friction allows, and otherwise slips. A die turns alike about every axis,
    so the contact's mass matrix has a closed inverse.
    """
    wanted = normal * rebound - speed
    lever = arm / dice.inertia
    gripping = wanted + lever * dot(arm, wanted)
    press = dot(gripping, normal)
    drag = gripping - normal * press
    direction = normal + drag / np.maximum(press, length(drag) / (friction + TINY))
    give = 1 + dot(lever, arm) - dot(lever, normal) * dot(arm, direction)
    impulse: Rows = direction * (np.maximum(dot(wanted, normal), 0) / np.maximum(give, 0.5))
    return impulse


def push(dice: Bodies, arm: Rows, impulse: Rows) -> None:
    dice.velocity += impulse
    dice.spin += cross(arm, impulse) / dice.inertia
