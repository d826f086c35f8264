"""The search for the contact between two dice, against a general solver."""

import numpy as np
import pytest
from scipy.optimize import linprog

from diedrop import Hand, Tray
from diedrop.physics.bodies import ORIENTATION, POSITION, STATE
from diedrop.physics.pairs import BLUNT, pair_contacts
from diedrop.physics.vectors import rotations
from diedrop.physics.world import World
from diedrop.solids import solid

THROWS, DEPTH = 25, 0.03  # as a share of the distance between the centres


@pytest.mark.parametrize("shapes", [("d6", "d6"), ("d4", "d4"), ("d20", "d8"), ("d10", "d12")])
def test_dice_that_just_overlap_touch_where_a_linear_program_says(shapes):
    rng = np.random.default_rng(1)
    state = np.zeros((STATE, 2, THROWS), np.float32)
    orientation = rng.normal(size=(4, 2, THROWS))
    state[ORIENTATION] = orientation / np.linalg.norm(orientation, axis=0)
    rotation = rotations(state[ORIENTATION].reshape(4, -1)).reshape(3, 3, 2, THROWS)
    points = []
    for throw, apart in enumerate(rng.normal(0, 10, (THROWS, 3))):
        # The least scale at which the two dice, grown about their centres, share a point.
        first, second = (
            solid(shape).normals @ rotation[..., side, throw].T / (16 * solid(shape).inradius)
            for side, shape in enumerate(shapes)
        )
        planes, limits = np.r_[first, second], np.r_[0 * first[:, 0], second @ apart]
        *point, scale = linprog([0, 0, 0, 1], np.c_[planes, -np.ones(len(planes))], limits, bounds=(None, None)).x
        state[POSITION, 1, throw] = apart / scale * (1 - DEPTH)
        points.append(np.divide(point, scale))

    pairs, seconds = np.arange(2 * THROWS).reshape(2, -1), np.zeros(THROWS, np.float32)
    world = World(state, Hand(2, shapes).kind, 2, Tray())
    contacts = pair_contacts(world, pairs, seconds)
    assert len(contacts.depth) >= THROWS - 1
    misses = np.linalg.norm(contacts.arms[:, 0].T / BLUNT - np.array(points)[contacts.dice[0]], axis=1)
    assert np.percentile(misses, 75) < 0.25  # mm; the search stops early, so a few are a millimetre or two off

    state[POSITION] *= (1 + DEPTH) / (1 - DEPTH)
    contacts = pair_contacts(world, pairs, seconds)
    assert contacts is None or not len(contacts.depth)
