"""What pymunk does for the engine, against answers from mechanics.

pymunk.batch is experimental. These also fail if its layout, or the order of its bodies, changes.
"""

from threading import Thread

import numpy as np
import pytest

from diedrop import Hand, Landing, Release, Tray, throw
from diedrop.physics.space import BODIES
from diedrop.physics.tray import GRAVITY
from diedrop.physics.vectors import quaternions
from diedrop.solids import SHAPES, solid

SPEEDS = np.linspace(500, 800, 2 * BODIES + 7)  # more throws than the space holds at once
FRICTION, BOUNCE = 0.15, 0.5
TRAY = Tray(BOUNCE, FRICTION)
BRAKING = 2 * FRICTION * GRAVITY  # a die that slides d loses this times d from the square of its speed


def slid(y, die="d6", speeds=SPEEDS, lying=None, tray=TRAY, spin=0):
    """A die that starts flat at (105, y), and slides down the sheet."""
    form = solid(die)
    velocity = np.reshape(speeds, (-1, 1, 1)) * (0, 1, 0)
    release = Release([[(105, y, form.inradius * 16)]], [quaternions(form.rest[:1]).T], velocity, [[(0, 0, spin)]], die)
    return throw(release, tray, lying)


@pytest.mark.parametrize("die", SHAPES)
def test_a_die_slides_as_far_as_coulomb_friction_lets_it(die):
    landing = slid(20, die)
    assert landing.y[:, 0] - 20 == pytest.approx(SPEEDS**2 / BRAKING, rel=0.02)
    assert (landing.face == 1).all()


def test_a_die_leaves_a_wall_at_the_bounce():
    touching = TRAY.bounds[3] - 8
    back = touching - slid(touching - 20).y[:, 0]
    assert back == pytest.approx(BOUNCE**2 * (SPEEDS**2 / BRAKING - 20), abs=3)


def test_a_slide_into_two_dice_keeps_its_momentum_and_moves_both():
    dead = Tray(0, FRICTION)
    landing = slid(40, lying=Landing.placed([(105, 76, 1), (105, 92, 1)]), tray=dead)
    together = (SPEEDS**2 / BRAKING - 20) / 3**2  # three dice go on at a third of the speed
    assert landing.y - (60, 76, 92) == pytest.approx(together[:, None].repeat(3, axis=1), abs=3)


def test_a_hit_off_centre_turns_a_die_and_one_on_centre_does_not():
    square, glancing = (slid(40, speeds=600, lying=Landing.placed([(x, 76, 1)])) for x in (105, 118))
    assert abs(square.angle[0, 1]) < 0.05
    assert abs(glancing.angle[0, 1]) > 0.3


def test_a_die_that_spins_slides_farther():
    """Its friction is shared between the two."""
    assert slid(20, speeds=300, spin=60).y > 1.3 * slid(20, speeds=300).y


def test_a_sliding_die_trips_over_a_low_wall_and_slides_over_none():
    high, low, none = (slid(270, speeds=1200, tray=Tray(wall=wall)) for wall in (50, 4, 0))
    assert high.face == 1
    assert low.out
    assert none.y - 270 == pytest.approx(1200**2 / (2 * Tray().friction * GRAVITY), rel=0.1)


def test_a_new_thread_needs_no_new_buffer_which_pymunk_would_never_free(monkeypatch):
    hand, landings = Hand(velocity=(900, 0)), []
    throw(hand, throws=20, seed=1)
    monkeypatch.delattr("pymunk.batch.Buffer")
    thread = Thread(target=lambda: landings.append(throw(hand, throws=20, seed=1)))
    thread.start()
    thread.join()
    assert len(landings) == 1
