"""One blow on a rigid die, at the end of an `arm` from its centre. Impulses are per unit of the die's mass.

A die turns alike about every axis, so its inertia is one number and a blow has a closed form.
"""

from __future__ import annotations

import numpy as np

from diedrop.physics.vectors import UP, Rows, cross, dot, length, positive


def slant(arm: Rows, inertia: Rows, normal: Rows, wanted: Rows, friction: float) -> Rows:
    """The direction of a blow, per unit along the surface's `normal`.

    The point grips, changing its velocity by `wanted`, if Coulomb friction allows; otherwise it slips.
    """
    gripping = wanted + arm * (dot(arm, wanted) / inertia)
    press = dot(gripping, normal)
    drag = gripping - normal * press
    return normal + drag / np.maximum(press, length(drag) / friction)


def floor_blow(arm: Rows, inertia: Rows, wanted: Rows, friction: float) -> Rows:
    """The impulse with which the floor changes a point's climb by `wanted`, and its slip as far as it can."""
    direction = slant(arm, inertia, UP, wanted, friction)
    give = 1 + (dot(arm, arm) - arm[2] * dot(arm, direction)) / inertia
    return direction * (positive(wanted[2]) / np.maximum(give, 0.5))


def brace(travel: Rows, spin: Rows, inertia: Rows, height: Rows, base: Rows, friction: float) -> tuple[Rows, Rows]:
    """The travel and spin that the floor adds to those of a knock on a die that lies flat.

    The floor pushes wherever under the die keeps it level. If that is beyond its base, the die tips on the edge.
    """
    press = np.maximum(-travel[2], 1e-3)
    drag = travel[:2] * np.minimum(friction * press / length(travel[:2]), 1)
    under = np.empty_like(travel)
    under[:2] = (np.array([spin[1], -spin[0]]) * inertia + drag * height) / press
    under[:2] *= np.minimum(base / length(under[:2]), 1)
    under[2] = -height
    impulse = floor_blow(under, inertia, -travel - cross(spin, under), friction)
    return impulse, cross(under, impulse) / inertia
