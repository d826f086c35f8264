"""Lends dice to pymunk for a step: each die that slides on a face, each that tumbles in a crowd, and all they push."""

from __future__ import annotations

import numpy as np

from diedrop.physics import space
from diedrop.physics.bodies import MOTION, Bodies
from diedrop.physics.resting import sides_and_angles
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Index, Mask, Rows, length, yawed
from diedrop.physics.walls import RIM, beyond
from diedrop.physics.world import World

GRIP = 1.3  # a face bears on the floor near its corners: at this many times the distance to its edges
CREEP = 0.1  # mm; a die that would slide less than this has stopped
SLACK = 0.02  # mm; a shorter push wakes no die


def would_trip(world: World, sliding: Index) -> Mask:
    """Which sliding dice are about to meet a wall that could tip them, which a plane cannot show."""
    dice, tray = world.dice.take(sliding), world.tray
    square_on = dice.hulls.upright[dice.shape] & (tray.wall > dice.inradius)
    reach = dice.footprint + length(dice.velocity[:2]) * space.STEP
    trips: Mask = ~square_on & (dice.kinetic > dice.tipping_height) & (beyond(dice.position, tray) > -RIM - reach)
    return trips


def slide(world: World, plane: space.PlanarSpace, sliding: Index, crowded: Index, seconds: Rows) -> None:
    """Move the `sliding` dice on by their throws' `seconds`, and solve all contacts of theirs and the `crowded`."""
    world.awake[sliding] = False
    alone, together = _borrowers(world, sliding, crowded, seconds)
    if not len(lent := np.concatenate([alone, together])):
        return
    dice, flat, throw = world.dice.take(lent), world.flat[lent], world.throw_of[lent]
    moved, knocked = _step(dice, flat, throw, seconds[throw], len(alone), plane, world.tray.friction)
    moving = ~flat | (dice.kinetic > CREEP * world.tray.friction)
    dice.state[MOTION] *= moving
    world.dice.put(lent, dice)
    world.awake[lent] = awake = moving | (moved > SLACK)
    world.stirred[lent] |= awake
    past = beyond(dice.position, world.tray)
    gone = lent[past > 0]  # where there is no wall
    world.out[gone], world.flat[gone] = True, False
    if world.listener:
        by_wall = past > -RIM - dice.footprint
        world.listener("wall", lent[by_wall], knocked[by_wall])
        world.listener("die", lent[~by_wall], knocked[~by_wall])


def _borrowers(world: World, sliding: Index, crowded: Index, seconds: Rows) -> tuple[Index, Index]:
    """The dice that slide alone; and by throw, those that may touch something, with the flat dice in their reach."""
    movers = np.concatenate([sliding, crowded])
    dice, throw = world.dice.take(movers), world.throw_of[movers]
    reach = dice.footprint + length(dice.velocity[:2]) * seconds[throw]
    apart = world.state[:2].take(throw, axis=2)
    apart -= dice.position[:2, None]
    near = np.einsum("icm,icm->cm", apart, apart) < (reach + world.hulls.footprint.max()) ** 2
    near &= world.by_throw(world.flat).take(throw, axis=1)
    near &= (near.sum(axis=0) > world.flat[movers]) | (beyond(dice.position, world.tray) > -RIM - reach)
    column, mover = np.divmod(near.reshape(-1).nonzero()[0], len(movers))
    needed = np.zeros((world.throws, world.columns), bool)
    needed[throw[mover], column] = needed[world.throw_of[crowded], crowded // world.throws] = True
    alone = movers[(dice.kinetic > 0) & ~needed[throw, movers // world.throws]]
    throw, column = np.divmod(needed.reshape(-1).nonzero()[0], world.columns)
    return alone, column * world.throws + throw


def _step(
    dice: Bodies, flat: Mask, throw: Index, seconds: Rows, alone: int, plane: space.PlanarSpace, friction: float
) -> tuple[Rows, Rows]:
    """One step in pymunk, in which the first dice are `alone`. Returns how far each rim moved, and each die's knock."""
    # A face's friction is shared between sliding and spinning, by how fast each moves the points that it bears on:
    # force = -friction m g v / slip  and  torque = -friction m g grip^2 w / slip,  with  slip^2 = v^2 + (grip w)^2.
    velocity = np.array([dice.velocity[0], dice.velocity[1], dice.spin[2]])
    grip = dice.base * GRIP
    slip = np.sqrt(velocity[0] ** 2 + velocity[1] ** 2 + (grip * velocity[2]) ** 2) + TINY
    braking = np.empty_like(velocity)  # the share of each that the step takes, or more if the die stops early
    braking[:] = (friction * GRAVITY) * seconds * flat / slip
    braking[2] *= grip**2 / dice.inertia
    lost = np.minimum(braking, 1)
    final = velocity * (1 - lost)
    # pymunk moves a body before it applies forces, so it gets the step's mean velocity and the rest of the friction.
    mean = velocity * ((1 - lost / 2) / np.maximum(braking, 1))

    # The space has one step and each throw its own, so a throw's velocities are scaled to go as far in the space's.
    scale = seconds / space.STEP
    pose = np.array([sides_and_angles(dice)[1], dice.position[0], dice.position[1]])
    records = np.empty((space.FORCE.stop, len(dice)))
    records[space.POSE] = pose - velocity[[2, 0, 1]] * (seconds * ~flat)  # a tumbling die has flown this step already
    records[space.VELOCITY] = mean * scale
    records[space.FORCE] = (final - mean) * (scale / space.STEP)
    after = np.empty((space.VELOCITY.stop, len(dice)), np.float32)
    if alone:
        after.T[:alone] = plane.step_alone(records.T[:alone])
    if alone < len(dice):
        after.T[alone:] = plane.step(throw[alone:], dice.by_die(dice.shape)[alone:], records.T[alone:])

    change = after[space.POSE] - pose
    dice.position[:2] += change[1:]
    dice.orientation[:] = yawed(dice.orientation, change[0])
    velocity = after[space.VELOCITY] / scale
    dice.velocity[:2], dice.spin[2] = velocity[:2], velocity[2]
    return length(change[1:]) + np.abs(change[0]) * dice.footprint, length(velocity[:2] - final[:2])
