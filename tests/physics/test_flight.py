import numpy as np
import pytest

from diedrop import Hand, Landing, Release, Tray, throw
from diedrop.physics import record
from diedrop.solids import SHAPES, solid

LYING = Landing.placed([(105, 160, 4), (20, 20, 1)]).keeping([True, False])
HAND = Hand(6, SHAPES, velocity=(100, 500))


@pytest.fixture(scope="module")
def flight():
    return record(HAND, lying=LYING, seed=3)


def test_a_recorded_throw_is_a_batch_of_one(flight):
    landing = throw(HAND, lying=LYING, seed=3)
    for name in ("x", "y", "angle", "face", "seconds"):
        np.testing.assert_array_equal(getattr(flight.landing, name), getattr(landing, name))


def test_the_face_on_top_at_the_end_is_the_one_scored(flight):
    position, rotation = flight.at(flight.seconds + 1)
    for column, die in enumerate(flight.landing.kind[:-1]):
        form = solid(die.shape)
        heights = (rotation[column] @ form.normals.T)[2]
        read = heights.argmin() if die.shape == "d4" else heights.argmax()  # a d4 is known by the face it lies on
        assert read + 1 == flight.landing.face[0, column]
        lowest = position[column, 2] + (rotation[column] @ form.corners.T)[2].min() * 16
        assert lowest == pytest.approx(0, abs=1e-3)
    assert np.isnan(position[-1]).all()


def test_the_path_is_smooth_and_starts_with_a_free_fall(flight):
    times = np.arange(0, flight.seconds + 0.002, 0.002)
    positions, rotations = map(np.array, zip(*map(flight.at, times), strict=True))
    assert np.abs(np.diff(positions[:, :-1], axis=0)).max() < 8
    assert np.abs(np.diff(rotations[:, :-1], axis=0)).max() < 0.5
    assert positions[0, 0, 2] - positions[50, 0, 2] == pytest.approx(9810 * 0.1**2 / 2, abs=0.1)


def test_the_handful_first_comes_down_on_the_aim():
    flight = record(Hand(9, aim=(80, 200), velocity=(300, 800)), seed=1)
    first = flight.knocks[0]
    assert first.on == "floor"
    assert first.time == pytest.approx(Hand().fall(Tray()), abs=0.012)
    assert flight.at(first.time)[0][:, :2].mean(axis=0) == pytest.approx((80, 200), abs=12)


def test_an_empty_hand_has_a_path_too():
    assert record(Hand(0)).at(0)[0].shape == (0, 3)


def test_a_die_that_stops_on_another_is_shown_moving_to_the_nearest_free_place():
    still = [[(0, 0, 0)]]
    on_top = Release([[(106, 150, 24.1)]], [[(1, 0, 0, 0)]], still, still)
    flight = record(on_top, Tray(0, 1), Landing.placed([(105, 150, 6)]))
    landing = flight.landing
    assert (landing.x[0, 1], landing.y[0, 1], landing.face[0, 1]) == pytest.approx((105, 150, 6), abs=0.5)
    assert 16 < np.hypot(landing.x[0, 0] - 105, landing.y[0, 0] - 150) < 26
    path = np.array([flight.at(time)[0][0] for time in np.arange(0, flight.seconds, 1 / 60)])
    assert np.abs(np.diff(path, axis=0)).max() < 4
