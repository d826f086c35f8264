"""However hard the throw, dice end flat, apart, and in the tray or out of it."""

from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from diedrop import Hand, Landing, Tray, throw
from diedrop.physics import LIMITS, record, resting
from diedrop.physics.bodies import POSITION
from diedrop.physics.engine import GIVE_UP, Batch
from diedrop.solids import SHAPES, solid

CORNER = (200, 290)
SLACK = 0.05  # mm


def outlines(landing, size):
    """Each die as a polygon seen from above, (throws, dice); None unless it is in the tray."""
    shapes = np.full(landing.x.shape, None)
    for column, die in enumerate(landing.kind):
        form, rows = solid(die.shape), landing.in_tray[:, column]
        corners = form.pose(landing.side[rows, column], landing.angle[rows, column]) @ form.corners.T * size
        points = corners[:, :2].swapaxes(1, 2) + np.c_[landing.x[rows, column], landing.y[rows, column]][:, None]
        shapes[rows, column] = shapely.convex_hull(shapely.multipoints(points))
    return shapes


def overlap(landing, row, first, second, size):
    """The radius of the largest ball inside both of two resting dice; negative when they are apart."""
    normals, limits = [], []
    for column in (first, second):
        form = solid(landing.kind[column].shape)
        faces = form.normals @ form.pose(landing.side[row, column], landing.angle[row, column]).T
        normals.append(faces)
        centre = landing.x[row, column], landing.y[row, column], form.inradius * size
        limits.append(faces @ centre + form.inradius * size)
    normals = np.concatenate(normals)
    return -linprog(
        [0, 0, 0, -1], np.c_[normals, np.ones(len(normals))], np.concatenate(limits), bounds=(None, None)
    ).fun


def assert_at_rest(landing, tray):
    assert landing.seconds.max() < GIVE_UP
    inside, shapes = shapely.box(*tray.bounds), outlines(landing, tray.die_size)
    if tray.wall:
        assert shapely.contains(inside.buffer(SLACK), shapes[landing.in_tray]).all()
    assert not shapely.contains_xy(inside, landing.x[landing.out], landing.y[landing.out]).any()
    assert not landing.face[landing.out].any()
    first, second = np.array(list(combinations(range(len(landing.kind)), 2))).T
    # Outlines may cross where one die overhangs another; the solids may not.
    for row, pair in np.argwhere(shapely.intersects(shapes[:, first], shapes[:, second])):
        assert overlap(landing, row, first[pair], second[pair], tray.die_size) < SLACK


@pytest.mark.parametrize(
    ("hand", "tray", "throws"),
    [
        pytest.param(Hand(10), Tray(), 400, id="a plain drop"),
        pytest.param(Hand(6, SHAPES, height=40), Tray(0.15, 0.7), 200, id="every shape, close together"),
        pytest.param(Hand(6, velocity=(1400, 1400), height=30), Tray(0.9, 0.05, wall=1000), 10, id="highest bounce"),
        pytest.param(Hand(6, velocity=(1400, 1400), height=1000), Tray(0.9, 0.05), 60, id="hardest throw"),
        pytest.param(Hand(60, aim=CORNER), Tray(wall=400), 4, id="sixty at a corner"),
        pytest.param(Hand(60, aim=(150, 230)), Tray(0, 1.5, wall=400), 2, id="sixty in a heap"),
        pytest.param(Hand(4, aim=(218, 150)), Tray(0, 1.5), 200, id="onto the wall"),
        pytest.param(Hand(4, velocity=(800, 0)), Tray(wall=0), 100, id="no wall"),
        pytest.param(Hand(7, "d4"), Tray(size=(80, 80), wall=500), 40, id="a full cup"),
        pytest.param(Hand(6, velocity=(0, 2000)), Tray(die_size=5), 60, id="smallest dice"),
        pytest.param(Hand(6, "d20", height=30), Tray(die_size=40), 40, id="largest dice"),
    ],
)
def test_dice_end_apart_and_on_one_side_of_the_wall(hand, tray, throws):
    landing = throw(hand, tray, throws=throws, seed=1)
    assert landing.in_tray.any()
    assert_at_rest(landing, tray)


def within(name):
    return st.floats(*LIMITS[name])


@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(
    shapes=st.lists(st.sampled_from(SHAPES), min_size=2, max_size=8),
    aim=st.tuples(st.floats(-20, 230), st.floats(-20, 320)),
    velocity=st.tuples(st.floats(-3000, 3000), st.floats(-3000, 3000)),
    height=within("height"),
    tray=st.builds(Tray, within("bounce"), within("friction"), st.floats(45, 300), die_size=within("die_size")),
)
def test_any_throw_within_the_limits_comes_to_rest(shapes, aim, velocity, height, tray):
    landing = throw(Hand(len(shapes), shapes, aim, velocity, height), tray, throws=3, seed=1)
    assert np.isfinite([landing.x, landing.y, landing.angle]).all()
    assert_at_rest(landing, tray)


@pytest.mark.parametrize("size", [LIMITS["die_size"][0], 16])
def test_nothing_passes_through_a_wall(size):
    # From a low hand, so that it opens inside the tray.
    flick = Hand(6, aim=(190, 270), velocity=(300_000, 300_000), height=40)
    assert not throw(flick, Tray(0.6, wall=1000, die_size=size), throws=200, seed=1).out.any()
    from_outside = Hand(4, aim=(100, 150), velocity=(2000, 0))
    assert throw(from_outside, Tray(wall=1000, die_size=size), throws=100, seed=1).out.all()


def test_nothing_passes_through_a_die():
    hand = Hand(1, aim=(105, 135), velocity=(0, 2000), height=30)
    row = Landing.placed([(x, 150, 1) for x in (71, 88, 105, 122, 139)])
    landing = throw(hand, Tray(0, 0.2), row, throws=200, seed=1)
    assert (landing.y[:, 1:].max(axis=1) > 160).all()


def test_a_die_that_comes_down_on_a_die_ends_beside_it():
    tray = Tray(0, 1.5)
    landing = throw(Hand(1, height=45), tray, Landing.placed([(105, 148.5, 6)]), throws=300, seed=1)
    assert_at_rest(landing, tray)


def test_dice_fly_over_each_other():
    hand = Hand(1, aim=(105, 220), velocity=(0, 1000), height=100)
    flight = record(hand, lying=Landing.placed([(105, 120, 6)]), seed=1)
    path = np.array([flight.at(time)[0] for time in np.linspace(0, 0.1, 50)])
    assert np.hypot(*(path[:, 0, :2] - (105, 120)).T).min() < 8
    assert (path[:, 1] == (105, 120, 8)).all()


@pytest.mark.parametrize("die", SHAPES)
def test_a_die_called_at_rest_would_not_have_tipped_over(die, monkeypatch):
    early = throw(Hand(1, die), throws=300, seed=1)
    monkeypatch.setattr(resting, "CALM", 0.3)
    monkeypatch.setattr(resting, "STEADY", 0.1)
    late = throw(Hand(1, die), throws=300, seed=1)
    assert late.seconds.mean() > early.seconds.mean()
    assert np.mean(late.face != early.face) < 0.01
    assert np.percentile(np.hypot(late.x - early.x, late.y - early.y), 95) < 6


@pytest.mark.parametrize("die", SHAPES)
def test_stepping_on_after_rest_changes_no_face_or_place(die):
    batch = Batch(Hand(4, die), Tray(), Landing.placed([]).rows([0] * 100), np.random.default_rng(1))
    batch.fall()
    while batch.step() or batch.finish():
        pass
    rest = batch.landing()
    for _ in range(20):
        batch.world.awake[:] = True
        batch.step()
    after = batch.landing()
    assert (after.face == rest.face).all()
    assert np.hypot(after.x - rest.x, after.y - rest.y).max() < 0.5
    assert batch.world.state[POSITION][2] == pytest.approx(solid(die).inradius * 16, abs=0.2)
