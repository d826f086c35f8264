"""The fall from the hand, which needs no steps."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import POSITION, VELOCITY, Bodies
from diedrop.physics.floor import fly
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import Rows, positive
from diedrop.physics.walls import RIM, beyond
from diedrop.physics.world import World


def fall(world: World, thrown: int) -> None:
    """Move the first `thrown` dice of each throw, which left the hand level, on until one could touch something."""
    position, velocity = world.state[POSITION, :thrown], world.state[VELOCITY, :thrown]
    radius, tray = float(world.hulls.radius.max()), world.tray

    def down_to(height: float | Rows) -> Rows:
        return np.sqrt(positive(position[2] - height) * (2 / GRAVITY))

    floor = down_to(radius + np.logical_or.reduce(world.by_throw(world.flat)) * np.float32(2 * radius))
    rim = np.minimum(down_to(tray.wall + radius), floor)
    nearest = np.maximum(beyond(position + velocity * rim, tray), beyond(position + velocity * floor, tray))
    world.clock = np.nan_to_num(np.fmin.reduce(np.where(nearest < -radius - RIM, floor, rim), initial=np.nan))
    count = thrown * world.throws
    fly(Bodies(world.dice.state[:, :count], 0, world.hulls), world.clock[world.throw_of[:count]])
