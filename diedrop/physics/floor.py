"""Flight, bounce and tumble on the floor: a parabola, an impulse on the corner that lands, and a parabola again.

Rolling needs no case of its own. It is a run of hops, each a step long and a fraction of a millimetre high.
Impulses here are per unit of the die's mass, so they are changes in its velocity.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from diedrop.physics.bodies import Bodies
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import TINY, Rows, cross, dot, length, positive, rotated, rotations, to_table, upward

# A die makes up to three impacts a step. Corners that land within this many seconds share one, so the last takes all.
TOGETHER = (1e-4, 1e-4, 1.0)
SLOP = 0.05  # mm that a corner may sink unheeded
BOUNCE_THRESHOLD = 150.0  # mm/s; a slower impact does not bounce
DENT = 2e-4  # seconds; a corner dents the floor by about this times its speed, and must roll out of the dent
FRICTION_ROUNDS = 2


def fly(dice: Bodies, seconds: Rows) -> None:
    pull = GRAVITY * seconds
    dice.position += dice.velocity * seconds
    dice.position[2] -= 0.5 * pull * seconds
    dice.velocity[2] -= pull
    dice.orientation[:] = rotated(dice.orientation, dice.spin * seconds)


def tumble(dice: Bodies, seconds: Rows, bounce: Rows, friction: float, together: Sequence[float] = TOGETHER) -> Rows:
    """Move each die on by its own `seconds`. Returns the normal impulse of each one's first impact."""
    before = dice.copy()
    fly(dice, seconds)
    end = _corner_heights(dice)
    lowest = np.minimum.reduce(end)
    normal_impulse = np.zeros(len(dice), np.float32)
    if not together:
        dice.lift(positive(-SLOP - lowest))
        return normal_impulse
    hit = (lowest < -SLOP).nonzero()[0]
    if len(hit):
        struck, bounce = before.take(hit), bounce[hit]
        first = len(together) == len(TOGETHER)
        energy = struck.position[2] + struck.kinetic if first else None
        corner, depth, left = _first_corner(struck, end.take(hit, axis=1), seconds[hit], together[0])
        fly(struck, seconds[hit] - left)
        normal_impulse[hit] = _impact(struck, corner, depth / (left + TINY), bounce, friction)
        tumble(struck, left, bounce, friction, together[1:])
        if energy is not None:  # Newton's law of bounce can add energy where friction reverses a slip
            struck.slow_to(energy - struck.position[2])
        dice.put(hit, struck)
    return normal_impulse


def _corner_heights(dice: Bodies) -> Rows:
    heights = dice.reach(upward(dice.orientation))
    heights += dice.position[2]
    return heights


def _first_corner(dice: Bodies, end: Rows, seconds: Rows, together: float) -> tuple[Rows, Rows, Rows]:
    """Which corner lands first on the way to the heights `end`, how deep it would sink, and the seconds then left.

    Corners that land together count as their mean, so edges and faces need no case of their own.
    """
    start = _corner_heights(dice)
    sunk = positive(-SLOP - np.minimum.reduce(start))
    dice.position[2] += sunk
    depth = positive(-sunk - end)
    under = depth / (positive(start + sunk) + depth + TINY)  # for what share of the step
    longest = np.maximum.reduce(under)
    weights = positive(under - (longest - together / (seconds + TINY))) * depth
    return dice.mean_corner(weights), dot(weights, depth) / (np.add.reduce(weights) + TINY), longest * seconds


def _impact(dice: Bodies, corner: Rows, clearing: Rows, bounce: Rows, friction: float) -> Rows:
    """Bounce a corner, by at least the `clearing` speed that keeps it above the floor for the rest of the step."""
    arm = to_table(rotations(dice.orientation), corner)
    wanted = cross(arm, dice.spin) - dice.velocity
    closing = positive(wanted[2])
    wanted[2] = np.maximum(closing * (1 + bounce * (closing > BOUNCE_THRESHOLD)), clearing)
    impulse = _floor_impulse(arm, dice.inertia, wanted, friction)
    dice.push(arm, impulse)
    # Rolling resistance: the dent's rim is a lever against the spin.
    dice.spin *= positive(1 - impulse[2] * closing * (DENT * friction / dice.inertia) / length(dice.spin))
    return impulse[2]


def _floor_impulse(arm: Rows, inertia: Rows, wanted: Rows, friction: float) -> Rows:
    """The impulse that changes a point's climb by `wanted`, and its slip as far as Coulomb friction allows."""
    # An impulse p at r changes the point's velocity by  p + (r x p) x r / I  =  k p - r s,
    # where k = 1 + r.r / I and s = r.p / I. So, given s, the p that grips lies along wanted + r s, and
    # its tangent part is cut down to the friction cone. If it does grip then s = r.wanted / I, the first guess.
    lever = arm / inertia
    mobility = 1 + dot(arm, lever)
    impulse = wanted
    for _ in range(FRICTION_ROUNDS):
        impulse = wanted + arm * dot(lever, impulse)
        impulse[:2] /= np.maximum(impulse[2], length(impulse[:2]) / friction)
        impulse[2] = 1
        inverse_normal_mass = np.maximum(mobility - arm[2] * dot(lever, impulse), 0.5)  # 0 would be a jam
        impulse *= positive(wanted[2]) / inverse_normal_mass
    return impulse


def base_edges(dice: Bodies) -> Rows:
    """The faces that flat dice lie on, (2, edges, dice). A point p of the floor is under one if every edge . p <= 1."""
    # The floor is at z = -inradius, where a plane's  xy . p + z_part * z <= 1  becomes  xy . p <= room.
    planes = np.einsum("jfn,ijn->ifn", dice.planes(), rotations(dice.orientation))
    room = 1 + planes[2] * dice.inradius
    edges: Rows = planes[:2] * ((room > 0.05) / (room + 1e-3))  # the lowest face has no room, and is no edge
    return edges


def support(dice: Bodies, edges: Rows, friction: float) -> Rows:
    """Add the floor's answer to a knock on dice that lie flat. Returns its normal impulse."""
    # The floor stops the fall with N = -v_z, and the slide with friction F. Pushing at the centre of pressure
    # c, it also stops the tilt if  N c = I (w_y, -w_x) - h F.  A c beyond the base is moved to the base's edge,
    # and there the die tips.
    velocity, spin, height = dice.velocity, dice.spin, dice.inradius
    normal_impulse = np.maximum(-velocity[2], 1e-3)
    tangent_impulse = velocity[:2] * -np.minimum(friction * normal_impulse / length(velocity[:2]), 1)
    arm = np.empty_like(velocity)
    arm[:2] = (np.array([spin[1], -spin[0]]) * dice.inertia - tangent_impulse * height) / normal_impulse
    arm[:2] /= np.maximum(np.maximum.reduce(dot(edges, arm[:2, None])), 1)
    arm[2] = -height
    impulse = _floor_impulse(arm, dice.inertia, cross(arm, spin) - velocity, friction)
    dice.push(arm, impulse)
    # Corners that share the load stand `spread` from c, so their friction also resists a twist.
    spread = np.sqrt(positive(dice.radius**2 - dot(arm, arm)))
    twist = impulse[2] * spread * (friction / dice.inertia)
    spin[2] -= np.minimum(np.maximum(spin[2], -twist), twist)
    return impulse[2]
