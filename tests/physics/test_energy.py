"""No step adds energy to a tray."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from diedrop import Hand, Landing, Tray
from diedrop.physics import LIMITS
from diedrop.physics.bodies import POSITION, SPIN, VELOCITY
from diedrop.physics.engine import Batch
from diedrop.physics.tray import GRAVITY
from diedrop.solids import SHAPES, solid

DICE = 100  # in all the throws of an example
TOLERANCE = 0.05  # a step may add what would lift the tray's dice by this many d6 edges


def energy(state, shapes, size):
    """Each tray's energy, as the height to which it would lift all its dice."""
    mass, inertia = np.array([(solid(shape).volume, solid(shape).inertia * size**2) for shape in shapes]).T
    state = state.astype(float)
    kinetic = (state[VELOCITY] ** 2).sum(axis=0) + inertia[:, None] * (state[SPIN] ** 2).sum(axis=0)
    return mass @ (state[POSITION][2] + kinetic / (2 * GRAVITY)) / mass.sum()


def within(name):
    return st.floats(*LIMITS[name])


@pytest.mark.filterwarnings("error")
@settings(max_examples=8)
@example(["d6"] * 20, (170, 260), (1400, 1400), 30, Tray(0.6, 0.3, wall=400))
@example(["d4"], (190, 280), (1400, 1400), 100, Tray(0.9, 1.5, wall=1000))
@example(["d6"], (214, 150), (0, 0), 80, Tray(0.6, 0.2, wall=12))
@example(["d4"] * 2, (0, 0), (0, 0), 30, Tray(0, 1, wall=7, die_size=7))
@given(
    shapes=st.lists(st.sampled_from(SHAPES), min_size=1, max_size=24),
    aim=st.tuples(st.floats(0, 210), st.floats(0, 297)),
    velocity=st.tuples(st.floats(-2000, 2000), st.floats(-2000, 2000)),
    height=st.floats(30, 400),
    tray=st.builds(Tray, within("bounce"), within("friction"), within("wall"), die_size=st.floats(5, 20)),
)
def test_no_step_adds_energy(shapes, aim, velocity, height, tray):
    hand = Hand(len(shapes), shapes, aim, velocity, height)
    batch = Batch(hand, tray, Landing.placed([]).rows([0] * (DICE // len(shapes))), np.random.default_rng(1))
    batch.fall()
    energies = [energy(batch.world.state, shapes, tray.die_size)]
    while batch.step() or batch.finish():
        energies.append(energy(batch.world.state, shapes, tray.die_size))
    assert np.diff(energies, axis=0).max() < TOLERANCE * tray.die_size
    on_rim = batch.world.by_throw(batch.world.out).any(axis=0) * tray.wall  # where a small die that is out may stay
    assert (energies[-1] < 0.7 * tray.die_size + on_rim).all()  # the others lie on the floor
