"""Knocks against walls and other dice.

pymunk solves them from above. Each die is handed over as its touching point, with the touch laid flat,
and pymunk's answer is tilted back and shared between the die's travel and its spin.
"""

from __future__ import annotations

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.contacts import RIM
from diedrop.physics.impact import push, speed_at
from diedrop.physics.space import Trays
from diedrop.physics.tray import Tray
from diedrop.physics.vectors import Index, Mask, Rows, cross, dot, length

BLUNT = 0.15
FLAT_TOP = 1.3
CORNER = 0.5
BACKED = 1.0
SHOVE = 0.3
GAP = 0.05


def knock(
    world: Bodies,
    first: Index,
    second: Index,
    walled: Index,
    out: Mask,
    throws: int,
    seconds: Rows,
    late: Mask,
    trays: Trays,
    tray: Tray,
) -> tuple[Index, Rows, Mask]:
    pairs = len(first)
    die = np.concatenate([first, second, walled])
    throw = die % throws
    dice = world.take(die)
    n = len(die)
    a, b, both, w = slice(0, pairs), slice(pairs, 2 * pairs), slice(0, 2 * pairs), slice(2 * pairs, n)
    partner = np.arange(n)
    partner[a] += pairs
    partner[b] -= pairs
    ones = np.ones(n, np.float32)
    footprint, inradius = dice.footprint * ones, dice.inradius * ones
    heading, slope, depth = np.empty((2, n), np.float32), np.empty((2, n), np.float32), np.empty(n, np.float32)
    half = np.array(tray.inside, np.float32)[:, None] / 2
    outside = out[die]

    if pairs:
        apart, closing = dice.position[:, b] - dice.position[:, a], dice.velocity[:, a] - dice.velocity[:, b]
        apart[0] += 1e-3
        reach = footprint[a] + footprint[b]
        distance = length(apart)
        along, speed = dot(apart, closing), dot(closing, closing) + 1e-3
        since = (np.sqrt(along * along + speed * np.maximum(reach * reach - distance * distance, 0)) - along) / speed
        rise = (apart[2] + closing[2] * np.minimum(since, seconds[throw[a]])) / reach
        rise = np.minimum(np.maximum(rise * FLAT_TOP, -0.97), 0.97) * ~late[throw[a]]
        heading[:, a] = apart[:2] / length(apart[:2])
        heading[:, b] = -heading[:, a]
        slope[1, a], slope[1, b] = rise, -rise
        slope[0, a] = slope[0, b] = np.sqrt(1 - rise * rise)
        depth[a] = depth[b] = reach - distance + GAP
    if len(walled):
        at = dice.position[:, w]
        beyond = np.abs(at[:2]) - half
        axis = beyond[0] > beyond[1]
        heading[:, w] = np.sign(at[:2]) * np.array([axis, ~axis])
        lateral = RIM - beyond.max(axis=0)
        above = np.maximum(at[2] - (tray.wall - RIM), 0)
        side = np.where(outside[w], -1, 1).astype(np.float32)
        slope[0, w], slope[1, w] = side * np.maximum(lateral * side, 0.2 * RIM), -above
        clear = length(slope[:, w])
        slope[:, w] /= clear
        depth[w] = RIM - clear + np.maximum(-lateral * side, 0)

    normal = np.concatenate([heading * slope[0], slope[1:]])
    arm = dice.leading(normal, BLUNT)
    if len(walled):
        reach = dot(arm[:, w], normal[:, w])
        depth[w] += reach + (inradius[w] - reach) * slope[1, w] ** 2
    if pairs:
        arm[:, a] = (arm[:, a] + arm[:, b] + apart) / 2
        aside = arm[:, a] - apart / 2
        arm[:, a] -= aside * (1 - CORNER)
        arm[:, b] = arm[:, a] - apart

    is_pair = partner != np.arange(n)
    mass = world.hulls.masses[dice.shape]
    theirs = is_pair * mass / (mass + mass[partner])  # the partner's share of the recoil
    mine = 1 - theirs
    speed = speed_at(dice, arm)
    relative = speed - speed.take(partner, axis=1) * is_pair
    closing = dot(relative, normal)
    touches = depth > 0

    # A die on the floor cannot give way downward.
    backed = is_pair & (slope[1] > 0) & (dice.position[2] < inradius * (1 + 0.1 * BACKED))
    firm = 1 - backed * slope[1] ** 2 * BACKED
    weight = firm * firm
    lift = depth * touches * np.where(is_pair, weight / (weight + weight[partner]), 1)
    shift = -normal * lift
    shift[2] *= ~backed
    shift[:2] -= heading * (lift * is_pair * SHOVE * slope[1] ** 2)

    hit = np.flatnonzero(touches & (closing > 0) & ~(is_pair & (outside | outside[partner])))
    strength = np.zeros(n, np.float32)
    if len(hit):
        # One entry for each die, in order of throw.
        hit = hit[np.unique((throw * len(out) + die)[hit], return_index=True)[1]]
        tangent = np.array([-heading[1], heading[0], 0 * ones])
        flat = heading * dot(speed, normal) + tangent[:2] * dot(speed, tangent)
        spot = np.minimum(np.maximum(dice.position[:2], inradius - half), half - inradius)
        change = np.zeros((2, n), np.float32)
        change[:, hit] = trays.collide(throw[hit], dice.shape[hit], spot[:, hit], flat[:, hit])
        impulse = normal * dot(change, heading) + tangent * dot(change, tangent[:2])
        strength = length(impulse)

        def give(direction: Rows) -> Rows:
            lever = cross(arm, direction)
            own = (1 + dot(lever, lever) / dice.inertia) * firm
            return mine * own + theirs * own[partner]

        impulse /= give(impulse / strength)
        upright = cross(normal, tangent)
        grip = tray.friction * np.abs(dot(impulse, normal))
        rub = dot(relative, upright)
        grip *= np.abs(rub) / np.sqrt(rub * rub + dot(relative, tangent) ** 2 + 1e-6)
        rub = rub * mine / give(upright)
        impulse -= upright * np.minimum(np.maximum(rub, -grip), grip)
        pressed = np.maximum(-impulse[2], 0) * backed * BACKED
        impulse[2] += pressed
        impulse[:2] *= np.maximum(1 - tray.friction * pressed / length(impulse[:2]), 0)
        push(dice, arm, impulse)
        world.state[3:9, die[hit]] = dice.state[3:9, hit]
    for row, values in zip(world.position, shift, strict=True):
        np.add.at(row, die, values)
    return die, strength, touches, is_pair & (depth > 2 * GAP)
