"""Which dice touch a wall or each other, in three dimensions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.tray import WALL_THICKNESS, Tray
from diedrop.physics.vectors import Index, Mask, Rows, dot, length

RIM = WALL_THICKNESS / 2  # the top of a wall is rounded, so that nothing stays on it
FLAT_TOP = 1.3
TOUCH = 1.0


@dataclass
class Contacts:
    """One entry for each die in each touch. The two sides of a touch between dice are each other's `partner`."""

    die: Index
    partner: Index  # an entry's own number, for a wall
    heading: Rows  # (2, entries): toward what is touched, seen from above
    normal: Rows  # (3, entries): the same with its tilt
    depth: Rows


def near_walls(dice: Bodies, tray: Tray) -> Mask:
    beyond = np.maximum(np.abs(dice.position[0]) - tray.inside[0] / 2, np.abs(dice.position[1]) - tray.inside[1] / 2)
    return (np.abs(beyond - RIM) < dice.radius + RIM) & (dice.position[2] < tray.wall + dice.radius)


@cache
def _pairs(dice: int) -> tuple[Index, Index]:
    first, second = np.triu_indices(dice, 1)
    return first, second


def touching_pairs(position: Rows, footprint: Rows) -> tuple[Index, Index, Index]:
    """Columns and throw of each pair that touches, from positions (3, dice, throws)."""
    first, second = _pairs(len(footprint))
    apart = position.take(first, axis=1)
    apart -= position.take(second, axis=1)
    apart *= apart
    reach = (footprint[first] + footprint[second]) * TOUCH
    pair, throw = np.divmod(np.flatnonzero(np.add.reduce(apart) < (reach * reach)[:, None]), position.shape[2])
    return first[pair], second[pair], throw
