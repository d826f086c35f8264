"""Finds dice that touch each other, as solids."""

from __future__ import annotations

from functools import cache

import numpy as np

from diedrop.physics.bodies import Bodies, Hulls
from diedrop.physics.touches import Touches
from diedrop.physics.vectors import Index, Mask, Rows, dot, length, matrices, positive, solve

NEAR = 0.92  # corners seldom meet tip to tip, so dice farther apart than this share of their radii are left alone
REWIND = 0.95  # a touch is judged from no farther apart than this share of the radii
SHARPNESS = (5.0, 10.0, 14.0)  # of the dice's edges in each round of the search for a touch
DAMPING = 0.03  # keeps the search steady between parallel faces
GAP = 0.25  # mm left between dice that are pushed apart


@cache
def _columns(dice: int) -> tuple[Index, Index]:
    first, second = np.triu_indices(dice, 1)
    return first, second


def near_pairs(position: Rows, shape: Index, hulls: Hulls) -> tuple[Index, Index, Index]:
    """Both columns and the throw of each pair that may touch, from positions (3, dice, throws)."""
    first, second = _columns(len(shape))
    radius = np.maximum(hulls.radius * NEAR, hulls.footprint)[shape]
    apart = position.take(first, axis=1)
    apart -= position.take(second, axis=1)
    near = np.einsum("ipt,ipt->pt", apart, apart) < ((radius[first] + radius[second]) ** 2)[:, None]
    pair, throw = np.divmod(np.flatnonzero(near), position.shape[2])
    return first[pair], second[pair], throw


def pair_touches(dice: Bodies, die: Index, seconds: Rows, level: Mask) -> Touches | None:
    """The touches between each die in the first half of `dice` and its fellow in the second half.

    `seconds` is the step just taken. Pairs marked `level` count as being at one height, which parts them sideways.
    """
    pairs = len(die) // 2
    first, second = slice(0, pairs), slice(pairs, None)
    apart: Rows = dice.position[:, second] - dice.position[:, first]
    apart[0] += 1e-3  # so that one die exactly on another has a way to fall
    apart[2] *= ~level
    closing = dice.velocity[:, first] - dice.velocity[:, second]

    # A step can carry dice deep into each other. Which parts met shows where they were earlier in it.
    radius = dice.hulls.radius[dice.shape]
    along, speed = dot(apart, closing), dot(closing, closing) + 1e-3
    sunk = positive((REWIND * (radius[first] + radius[second])) ** 2 - dot(apart, apart))
    since = (np.sqrt(along * along + speed * sunk) - along) / speed
    met: Rows = apart + closing * (np.minimum(since, seconds) * (along > 0))

    axes = matrices(dice.turn)
    point, normal, scale = _meeting(dice, axes, met)
    depth: Rows = dot(met / scale - apart, normal)
    flat = dice.flat.reshape(2, -1).all(axis=0)
    if flat.any():  # these may stay as they are for good, so measure them in a way that can only err toward overlap
        normal += apart * (flat * np.float32(0.01))  # never straight up or down
        normal[2] *= ~flat
        normal /= length(normal)
        reach = dice.reach(np.einsum("ijn,in->jn", axes, np.concatenate([normal, -normal], axis=1))).max(axis=0)
        depth = np.where(flat, reach[first] + reach[second] - dot(apart, normal), depth)
    touching = np.flatnonzero(depth > 0)
    count = len(touching)
    if not count:
        return None
    found = apart, met, point, normal, scale, depth
    apart, met, point, normal, scale, depth = [array.take(touching, axis=-1) for array in found]
    heading = apart[:2] / length(apart[:2])
    return Touches(
        die=die.reshape(2, -1).take(touching, axis=1).reshape(-1),
        partner=np.concatenate([np.arange(count, 2 * count), np.arange(count)]),
        heading=np.concatenate([heading, -heading], axis=1),
        normal=np.concatenate([normal, -normal], axis=1),
        arm=np.concatenate([point / scale, (point - met) / scale], axis=1),
        depth=np.concatenate([depth, depth]) + GAP,
    )


def _meeting(dice: Bodies, axes: Rows, apart: Rows) -> tuple[Rows, Rows, Rows]:
    """Scale each pair about their centres until they just touch: the point (from the first), normal and scale.

    A point is in both dice at the scale of whichever face it is farthest along, so the touch is where that
    is least. Newton's method finds it on a soft maximum, which serves corners, edges and faces of any shape alike.
    """
    hulls, pairs = dice.hulls, apart.shape[1]
    faces = len(hulls.planes)
    planes = np.empty((3, 2 * faces, pairs), np.float32)
    np.einsum("fj,ijn->ifn", hulls.planes, axes[..., :pairs], out=planes[:, :faces])
    np.einsum("fj,ijn->ifn", hulls.planes, axes[..., pairs:], out=planes[:, faces:])
    sizes = hulls.inradius.take(dice.shape).reshape(2, -1)
    point = apart * (sizes[0] / (sizes[0] + sizes[1]))
    scales = np.einsum("ifn,in->fn", planes, point)
    scales[faces:] *= -sizes[1] / sizes[0]
    if hulls.mixed:
        scales += hulls.other_planes.take(dice.shape.reshape(2, -1), axis=1).swapaxes(0, 1).reshape(scales.shape)

    def weights(sharpness: float) -> Rows:
        weight: Rows = np.exp(np.maximum((scales - np.maximum.reduce(scales)) * sharpness, -30))
        weight /= np.add.reduce(weight)
        return weight

    damping = np.eye(3, dtype=np.float32)[..., None] * (DAMPING * dot(hulls.planes[0], hulls.planes[0]))
    for sharpness in SHARPNESS:
        pulls = planes * weights(sharpness)
        slope = np.add.reduce(pulls, axis=1)
        curve = np.einsum("ifn,jfn->ijn", pulls, planes) - slope * slope[:, None] + damping
        move = solve(curve, slope) / -sharpness
        point += move
        scales += np.einsum("ifn,in->fn", planes, move)
    weight = weights(SHARPNESS[-1])
    scale = np.maximum(dot(weight, scales), 0.05)
    weight[faces:] *= -1
    normal = np.einsum("ifn,fn->in", planes, weight)
    return point, normal / length(normal), scale
