"""pymunk.batch is experimental. These fail if its layout, or the order of its bodies, changes."""

import numpy as np
import pytest

from diedrop import Tray
from diedrop.physics.bodies import Hulls
from diedrop.physics.space import TRAYS, Trays

THROWS = 2 * TRAYS + 7  # more than the space holds at once


def collide(shapes, spots, speeds):
    hulls, dice = Hulls(shapes, 16), len(shapes)
    trays = Trays(Tray(bounce=0.5), hulls, dice, THROWS)
    shape = np.tile([hulls.shapes.index(each) for each in shapes], THROWS)
    scale = np.linspace(1, 2, THROWS).repeat(dice)
    position, velocity = np.tile(np.transpose(spots), THROWS), np.tile(np.transpose(speeds), THROWS) * scale
    change = trays.collide(np.arange(THROWS).repeat(dice), shape, position, velocity)
    return ((velocity + change) / scale).T.reshape(THROWS, dice, 2)


def test_a_die_leaves_a_wall_at_the_bounce():
    after = collide(["d6"], [(101, 0)], [(400, 70)])
    assert after == pytest.approx(np.tile([(-200, 70)], (THROWS, 1, 1)), abs=0.1)


def test_dice_of_two_weights_keep_their_momentum():
    light, heavy = Hulls(["d4", "d6"], 16).mass
    after = collide(["d6", "d4"], [(0, 0), (0, 18)], [(0, 600), (0, 0)])[..., 1]
    assert after @ (heavy, light) == pytest.approx(600 * heavy, rel=1e-4)
    assert after[:, 1] - after[:, 0] == pytest.approx(300, rel=1e-4)
