"""Finds tumbling dice that touch a wall: its inside, its outside or its rim."""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.contacts import Contacts
from diedrop.physics.tray import WALL_THICKNESS, Tray
from diedrop.physics.vectors import Index, Mask, Rows, length, positive, rotations, to_die, to_table
from diedrop.physics.world import World

RIM = WALL_THICKNESS / 2  # the top of a wall is rounded, so that nothing stays on it
BLUNT = 0.3  # corners within this many radii of the foremost share a contact
GONE = 300.0  # mm/s


def beyond(position: Rows, tray: Tray) -> Rows:
    """How far each centre is past the middle of the nearest wall; negative in the tray."""
    width, length = tray.inside
    return np.maximum(np.abs(position[0]) - (width / 2 + RIM), np.abs(position[1]) - (length / 2 + RIM))


def leaving(dice: Bodies, tray: Tray) -> Mask:
    """Which dice are clear of the tray, and moving away too fast to come back."""
    past = beyond(dice.position, tray)
    return (past > dice.radius + RIM) & (beyond(dice.position + dice.velocity / GONE, tray) > past + 1)


def out_and_near(dice: Bodies, out: Mask, tray: Tray) -> tuple[Mask, Mask]:
    """Which dice are out now, and which may touch a wall. A die changes sides only above the wall, never through it."""
    past, over = beyond(dice.position, tray), dice.position[2] > tray.wall
    out = (over & (past > 0)) | (out & ~over)
    reach = dice.radius + RIM
    return out, (out | (past > -reach)) & ~(out & (past > reach)) & (dice.position[2] < tray.wall + dice.radius)


def wall_contacts(world: World, near: Index) -> Contacts:
    """The contacts of the `near` dice. A die in a corner may have two."""
    tray, out = world.tray, world.out[near]
    spot = world.dice.position[:2].take(near, axis=1)
    past = np.abs(spot) - (np.array(tray.inside, np.float32)[:, None] / 2 + RIM)
    axis, which = np.nonzero(np.where(out, past == past.max(axis=0), past > -world.hulls.radius.max() - RIM))
    die = near[which]
    dice = world.dice.take(die)
    outward = np.copysign(np.array([axis == 0, axis == 1], np.float32), dice.position[:2])
    toward = 1 - 2 * out[which].astype(np.float32)
    short = -toward * past[axis, which]  # from the die's centre to the middle of the wall
    # The wall is all that lies within RIM of an upright sheet. `into` points at the nearest part of that sheet.
    into = np.empty_like(dice.position)
    into[:2] = outward * (toward * np.maximum(short, RIM / 5))
    into[2] = np.minimum(tray.wall - RIM - dice.position[2], 0)
    distance = length(into)
    into /= distance

    rotation = rotations(dice.orientation)
    reach = dice.reach(to_die(rotation, into))
    foremost = np.maximum.reduce(reach)
    # The side of a wall meets a die's foremost corner; the narrow rim misses it and meets a face.
    depth = foremost + (dice.inradius - foremost) * into[2] ** 2 + RIM - distance + positive(-short)
    arm = to_table(rotation, dice.mean_corner(positive(reach - (foremost - BLUNT * dice.radius))))
    found = Contacts(np.array([die, die]), arm[:, None].repeat(2, axis=1), -into, depth)
    return found.take((depth > 0).nonzero()[0])
