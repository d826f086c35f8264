"""Between dice that lie flat, which have a side and an angle, and dice that tumble."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from diedrop.dice import Die, Landing
from diedrop.physics.bodies import MOTION, ORIENTATION, POSITION, STATE, Bodies
from diedrop.physics.tray import GRAVITY, Tray
from diedrop.physics.vectors import (
    Index,
    Mask,
    Rows,
    composed,
    dot,
    length,
    positive,
    quaternions,
    rotations,
    to_table,
    yawed,
)
from diedrop.physics.world import World
from diedrop.solids import solid

# Shares of the energy that it takes to tip over, below which a die stays on its face: at rest, and as it slides.
CALM, STEADY = 0.9, 0.7
LAST_SLIDE = 1.0  # mm; a die that would slide farther is not at rest

# Places near a die at which to try to set it down, in d6 edges and nearest first: a sunflower's spiral, in rings.
_SEEDS = np.arange(600).reshape(12, -1)
_PLACES = np.stack([np.cos(2.4 * _SEEDS), np.sin(2.4 * _SEEDS)], axis=1).astype(np.float32)
_PLACES *= (_SEEDS[:, None] / 75).astype(np.float32)
_FAR = np.float32(1e5)


def settling(dice: Bodies, friction: float) -> tuple[Mask, Mask]:
    """Which dice can no longer leave their lowest face, and which of those can no longer go anywhere."""
    height, base = dice.inradius, dice.base
    speed, spin = dice.velocity**2, dice.spin**2 * dice.inertia
    rocking = dice.position[2] - height + (speed[2] + spin[0] + spin[1]) * (0.5 / GRAVITY)
    sliding = (speed[0] + speed[1] + spin[2]) * (0.5 / GRAVITY)
    still = (rocking + sliding < CALM * dice.tipping_height) & (sliding < friction * LAST_SLIDE)
    # A sliding die is braked by friction * g, which tilts its gravity toward its leading edge. In that gravity its
    # centre is  height + friction * base  above the edge, and must rise to  |centre - edge| * |(1, friction)|.
    barrier = (height + dice.tipping_height) * (1 + friction**2) ** 0.5 - height - friction * base
    return still | (rocking < barrier * STEADY * (friction * height < base)), still


def settle(world: World, which: Index) -> None:
    """Lay flat those of some tumbling dice that can no longer leave their lowest face. Outside, they must be still."""
    steady, still = settling(world.dice.take(which), world.tray.friction)
    steady &= still | ~world.out[which]
    if steady.any():
        which = which[steady]
        dice = world.dice.take(which)
        braking = world.tray.friction * positive(-dice.velocity[2])  # from the impulse that ends its fall
        dice.velocity[:2] *= positive(1 - braking / length(dice.velocity[:2]))
        _lay_flat(dice)
        dice.state[MOTION] *= ~still[steady]
        world.dice.put(which, dice)
        world.flat[which] = world.awake[which] = ~world.out[which]


def _lay_flat(dice: Bodies) -> None:
    rotation = rotations(dice.orientation)
    lowest = dot(dice.planes(), rotation[2][:, None]).argmin(axis=0)
    down = to_table(rotation, dice.hulls.plane_table[:, lowest, dice.shape]) * dice.inradius
    # The shortest rotation from a to b is about a x b, and the tangent of half its angle is |a x b| / (1 + a.b).
    dice.orientation[:] = composed(dice.orientation, np.array([-down[1], down[0], 0 * down[2]]) / (1 - down[2]))
    dice.position[2] = dice.inradius
    dice.velocity[2] = dice.spin[:2] = 0


def set_down(world: World) -> bool:
    """Move each cocked die to the nearest free place, on its lowest face. False if there is none."""
    cocked = world.by_throw(world.present & ~world.flat & ~world.out)
    if not cocked.any():
        return False
    while len(throw := np.flatnonzero(cocked.any(axis=0))):
        column = cocked[:, throw].argmax(axis=0)
        which = column * world.throws + throw
        _lay_flat(dice := world.dice.take(which))
        dice.state[MOTION] = 0
        dice.position[:2] = _free_place(world, dice.position[:2], column, throw)
        world.dice.put(which, dice)
        world.flat[which] = world.awake[which] = True  # in a tray too full for a free place, pymunk makes room
        cocked[column, throw] = False
    return True


def _free_place(world: World, start: Rows, column: Index, throw: Index) -> Rows:
    """For one die of each throw, the place nearest `start` at which its circle is clear, or else least overlaps."""
    footprint = world.hulls.footprint[world.column_shape]
    room = np.array(world.tray.inside, np.float32)[:, None] / 2 - footprint[column]
    # Measured from `start`, a place p overlaps a die at o by
    # clearance^2 - |p - o|^2  =  (2 o, clearance^2 - o.o) . (p, 1) - p.p,  which is one matrix product for all.
    others = np.where(world.by_throw(world.flat)[:, throw], world.state[:2, :, throw] - start[:, None], _FAR)
    spare = (footprint[:, None] + footprint[column]) ** 2 - dot(others, others)
    others = np.concatenate([2 * others, spare[None]]).T.copy()
    low, high = (-room - start)[..., None], (room - start)[..., None]
    best, least, seeking = np.zeros_like(start), np.full(len(throw), np.inf), np.arange(len(throw))
    for ring in _PLACES * np.float32(world.tray.die_size):
        places = np.ones((3, len(seeking), ring.shape[1]), np.float32)
        places[:2] = np.clip(ring[:, None], low[:, seeking], high[:, seeking])
        overlap = positive((others[seeking] @ places.swapaxes(0, 1)).max(axis=1) - dot(places[:2], places[:2]))
        better = overlap.min(axis=1) < least[seeking]
        best[:, seeking[better]] = places[:2, better, overlap[better].argmin(axis=1)]
        least[seeking[better]] = overlap[better].min(axis=1)
        seeking = seeking[least[seeking] > 0]
        if not len(seeking):
            break
    return start + best


def sides_and_angles(dice: Bodies) -> tuple[Index, Rows]:
    """The way of lying that each die is nearest to."""
    rotation = rotations(dice.orientation)
    side = dice.uprightness(rotation[2]).argmax(axis=0)
    across = to_table(rotation, dice.hulls.across_table[:, side, dice.shape])
    return side, np.arctan2(across[1], across[0])


@cache
def _rest_orientations(shape: str) -> Rows:
    return quaternions(solid(shape).rest)


def lay(landing: Landing, tray: Tray, which: Mask) -> Rows:
    """The state (STATE, dice, throws) of dice at rest. Those not in `which` are at NaN, and touch nothing."""
    state = np.zeros((STATE, len(landing.kind), len(landing)), np.float32)
    for column, die in enumerate(landing.kind):
        position = state[POSITION, column]
        position[0], position[1] = landing.x[:, column] - tray.centre[0], landing.y[:, column] - tray.centre[1]
        position[2] = solid(die.shape).inradius * tray.die_size
        position[:, ~which[:, column]] = np.nan
        upright = _rest_orientations(die.shape).take(landing.side[:, column], axis=1)
        state[ORIENTATION, column] = yawed(upright, landing.angle[:, column])
    return state


def read(dice: Bodies, kind: tuple[Die, ...], out: Mask, seconds: Rows, tray: Tray) -> Landing:
    """The landing of dice that are all at rest, numbered as in a `World`."""
    side, angle = sides_and_angles(dice)
    x, y = dice.position[0] + tray.centre[0], dice.position[1] + tray.centre[1]
    arrays: dict[str, Any] = {"x": x, "y": y, "angle": angle, "side": side.astype(np.int8), "out": out}
    arrays["present"] = ~np.isnan(x)
    by_throw = {name: each.reshape(len(kind), len(seconds)).T.copy() for name, each in arrays.items()}
    return Landing(kind, seconds=seconds, **by_throw)
