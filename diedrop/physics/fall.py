"""The fall from the hand, which needs no steps."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import POSITION, SPIN, TURN, VELOCITY
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import Mask, Rows, positive, spun
from diedrop.physics.walls import RIM, beyond


def fall(state: Rows, radius: float, onto_dice: Mask, tray: Tray) -> Rows:
    """Move released dice (STATE, dice, throws) on until one of each throw could touch something; how long."""
    position, velocity = state[POSITION], state[VELOCITY]

    def down_to(height: float | Rows) -> Rows:
        return np.sqrt(positive(position[2] - height) * (2 / GRAVITY))

    floor = down_to(radius + onto_dice * np.float32(2 * radius))
    rim = np.minimum(down_to(tray.wall + radius), floor)
    nearest = np.maximum(beyond(position + velocity * rim, tray), beyond(position + velocity * floor, tray))
    seconds: Rows = np.nan_to_num(np.fmin.reduce(np.where(nearest < -radius - RIM, floor, rim), initial=np.nan))
    position += velocity * seconds
    position[2] -= 0.5 * GRAVITY * seconds**2
    velocity[2] -= GRAVITY * seconds
    state[TURN] = spun(state[TURN], state[SPIN] * seconds)
    return seconds
