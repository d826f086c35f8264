"""Finds where a tumbling die touches another die, as solids."""

from __future__ import annotations

from functools import cache

import numpy as np

from diedrop.physics.bodies import POSITION, Bodies
from diedrop.physics.contacts import Contacts
from diedrop.physics.vectors import IDENTITY, Index, Rows, dot, length, positive, rotations, to_die, to_table
from diedrop.physics.world import World

NEAR = 0.92  # corners seldom meet tip to tip, so dice farther apart than this share of their radii are left alone
REWIND = 0.95  # a contact is judged from no farther apart than this share of the radii
BLUNT = 0.95  # a knock flattens the corners that meet, which leaves this share of their arms
PIVOTS = 5  # enough to find the normal to about a degree
DISTANCES = 2**16  # measured at a time, which keeps the arrays in the processor's cache
_TIE_BREAK = np.array([[1.0e-4], [1.3e-4], [1.7e-4]], np.float32)


@cache
def _columns(dice: int) -> tuple[Index, Index]:
    first, second = np.triu_indices(dice, 1)
    return first, second


def near_pairs(world: World, throws: Index) -> Index:
    """The pairs (2, n) of dice in these throws that may touch, and of which at least one tumbles."""
    first, second = _columns(world.columns)
    radius = world.hulls.radius[world.column_shape] * NEAR
    limit = ((radius[first] + radius[second]) ** 2)[:, None]
    found, size = [], DISTANCES // max(len(first), 1)
    for start in range(0, len(throws), size):
        some = throws[start : start + size]
        position = world.state[POSITION].take(some, axis=2)
        apart = position.take(first, axis=1)
        apart -= position.take(second, axis=1)
        near = np.einsum("ipt,ipt->pt", apart, apart) < limit
        pair, throw = np.divmod(near.reshape(-1).nonzero()[0], len(some))
        found.append(np.array([first[pair], second[pair]]) * world.throws + some[throw])
    pairs = np.concatenate(found, axis=1)
    return pairs.compress(np.logical_or.reduce(world.awake[pairs] & ~world.flat[pairs]), axis=1)


def pair_contacts(world: World, pairs: Index, seconds: Rows) -> Contacts | None:
    """The contacts among `pairs` of dice. `seconds` is the step that each pair has just taken."""
    dice, count = world.dice.take(pairs.reshape(-1)), len(seconds)
    apart = dice.position[:, count:] - dice.position[:, :count]
    # The second die of each pair is turned inside out, so that one direction finds both dice's nearest corners.
    rotation = rotations(dice.orientation)
    rotation[..., count:] *= -1
    reach = np.maximum.reduce(dice.reach(to_die(rotation, np.concatenate([apart, apart], axis=1))))
    close = (reach[:count] + reach[count:] >= dot(apart, apart)).nonzero()[0]
    if not len(close):
        return None
    both, count = np.concatenate([close, close + count]), len(close)
    dice, rotation, apart = dice.take(both), rotation.take(both, axis=2), apart.take(close, axis=1)
    apart[0] += 1e-2  # so that one die exactly on another has a way to fall

    # A step can carry dice deep into each other, so go back along their paths to where their spheres met:
    # the larger root of  |apart + closing t| = radii,  but no more than the step.
    closing = dice.velocity[:, :count] - dice.velocity[:, count:]
    along, speed = dot(apart, closing), dot(closing, closing) + 1e-3
    sunk = positive((REWIND * np.add.reduce(dice.by_contact(dice.radius))) ** 2 - dot(apart, apart))
    since = (np.sqrt(along * along + speed * sunk) - along) / speed
    met = apart + closing * (np.minimum(since, seconds[close]) * (along > 0))

    touching, arm, normal = _growth_contact(dice, rotation, met)
    arms = np.stack([arm, arm - touching], axis=1) * BLUNT
    depth = dot(touching - apart, normal)
    return Contacts(pairs.take(close, axis=1), arms, -normal, depth).take((depth > 0).nonzero()[0])


def _growth_contact(dice: Bodies, rotation: Rows, apart: Rows) -> tuple[Rows, Rows, Rows]:
    """Move each pair along the line `apart` until they just touch: that offset, the first's arm, and the normal."""
    # Dice A and B touch when their offset is on the surface of the Minkowski difference A - B, whose corners are
    # each a corner of A less one of B. Writing  apart = sum(weight * corner)  with the least sum(weight) is a
    # linear program, and the simplex method solves it. Its basis is a triangle of corners that the line passes
    # through. Each pivot takes in the corner farthest beyond that triangle, until the triangle is on the surface.
    # The tableau is the basis's inverse, whose rows add up to the triangle's normal, beside the weights.
    count = apart.shape[1]
    inradius = dice.by_contact(dice.inradius)
    axes = IDENTITY * np.copysign(np.float32(1), apart)  # the first basis lies on the dice's inner spheres
    tableau = np.concatenate([axes, np.abs(apart)[:, None]], axis=1) / (inradius[0] + inradius[1])
    inverse, weights = tableau[:, :3], tableau[:, 3]
    first_corners = axes * inradius[0]
    normal = apart
    for _ in range(PIVOTS):
        corner = to_table(rotation, dice.farthest_corner(to_die(rotation, np.concatenate([normal, normal], axis=1))))
        entering = to_table(inverse, corner[:, :count] + corner[:, count:])
        ratio = entering / (np.abs(weights) + _TIE_BREAK)
        leaving = (ratio == np.maximum.reduce(ratio)).astype(np.float32)
        tableau -= (entering - leaving)[:, None] * (to_die(tableau, leaving) / dot(entering, leaving))
        first_corners += leaving[:, None] * (corner[:, :count] - first_corners)
        normal = np.add.reduce(inverse)
    scale = np.add.reduce(np.abs(weights))
    return apart / scale, to_die(first_corners, weights) / scale, normal / length(normal)
