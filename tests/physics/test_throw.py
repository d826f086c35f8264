import subprocess
import sys

import numpy as np
import pytest

from diedrop import Die, DiedropError, Hand, Landing, Release, Tray, throw
from diedrop.dice import PER_DIE
from diedrop.physics import MAX_SPEED, throwing
from diedrop.physics.bodies import POSITION, VELOCITY


def same(one, other):
    return all(np.array_equal(getattr(one, name), getattr(other, name), True) for name in (*PER_DIE, "seconds"))


def test_a_seed_repeats_for_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(throwing, "CHUNK_DICE", 120)
    alone = throw(Hand(), throws=70, seed=1)
    assert alone.x.shape == (70, 6)
    assert len(np.unique(alone.x[:, 0])) == 70  # no chunk repeats another
    assert same(alone, throw(Hand(), throws=70, seed=1, workers=4))
    assert not same(alone, throw(Hand(), throws=70, seed=2))


def test_dice_that_are_not_followed_out_stop_by_the_wall_and_change_no_figure_inside():
    hand = Hand(2, aim=(105, 340), velocity=(0, 2000), speed_error=0.1)
    followed, left = (throw(hand, throws=1000, seed=1, follow_out=each) for each in (True, False))
    assert 0.2 < left.out.mean() == pytest.approx(followed.out.mean(), abs=0.02)
    assert left.y[left.in_tray].mean() == pytest.approx(followed.y[followed.in_tray].mean(), abs=3)
    assert np.median(left.y[left.out]) < 350 < 450 < np.median(followed.y[followed.out])


def test_a_seed_sequence_is_not_used_up():
    seed = np.random.SeedSequence(5)
    assert same(throw(Hand(1), seed=seed), throw(Hand(1), seed=seed))


def test_each_throw_has_its_own_count_aim_and_lying_dice(monkeypatch):
    monkeypatch.setattr(throwing, "CHUNK_DICE", 300)
    left = np.arange(200) < 100
    hand = Hand(np.where(left, 1, 3), aim=np.where(left[:, None], (40, 60), (170, 240)), height=40)
    landing = throw(hand, lying=Landing.placed([(30, 280, 2)], "d8").rows([0] * 200).keeping(left[:, None]), seed=1)
    assert [die.name for die in landing.kind] == ["d6", "d6", "d6", "d8"]
    assert (landing.present == np.where(left[:, None], (1, 0, 0, 1), (1, 1, 1, 0))).all()
    assert np.isnan(landing.x[~landing.present]).all()
    assert not landing.face[~landing.present].any()
    assert landing.y[left, 0].mean() == pytest.approx(60, abs=5)
    assert landing.y[~left, :3].mean() == pytest.approx(240, abs=5)


def test_no_dice_is_a_throw_too():
    lying = Landing.placed([(50, 50, 3)])
    assert throw(Hand(0), throws=3).face.shape == (3, 0)
    assert same(throw(Hand(0), lying=lying), lying)


def test_a_die_that_nothing_touches_is_exactly_as_it_was():
    lying = Landing.placed([(10, 280, 5, 0.3), (26.5, 285, 2, 0.3)])  # all but touching each other
    after = throw(Hand(2, aim=(170, 40), height=40), lying=lying, throws=100, seed=1).columns(slice(2, None))
    for name in PER_DIE:
        assert (getattr(after, name) == getattr(lying, name)).all()


def test_a_die_that_went_out_stays_out_of_the_next_throw():
    gone = throw(Hand(1, aim=(400, 150)), seed=1)
    assert gone.out.all()
    assert gone.face == 0
    after = throw(Hand(4, aim=(gone.x[0, 0], gone.y[0, 0])), lying=gone, throws=20, seed=1)
    assert after.out.all()
    assert (after.x[:, -1] == gone.x[0, 0]).all()


def test_wobble_is_one_standard_deviation_around_the_aim():
    wide, dead = {"size": (1500, 1500)}, {"bounce": 0, "friction": 1}
    landing = throw(Hand(1, height=30, wobble=100), Tray(**wide, **dead), throws=3000, seed=1)
    assert (landing.x.std(), landing.y.std()) == pytest.approx((100, 100), rel=0.05)


def test_speed_error_is_a_share_of_the_speed_and_leaves_the_hand_where_it_was():
    velocity = np.repeat([(0, 500), (-1500, 0)], 2000, axis=0)
    exact, rough = (
        Hand(2, velocity=velocity, speed_error=error).start(Tray(), 4000, np.random.default_rng(1))
        for error in (0, 0.1)
    )
    assert (rough[POSITION] == exact[POSITION]).all()
    error = rough[VELOCITY] - exact[VELOCITY]
    assert error[:, 0] == pytest.approx(error[:, 1], abs=0.01)  # the handful shares it
    assert error[:, 0, :2000].std(axis=1) == pytest.approx((30, 50, 0), rel=0.05)
    assert error[:, 0, 2000:].std(axis=1) == pytest.approx((150, 90, 0), rel=0.05)


def released(**changes):
    still = [[(0, 0, 0)]]
    start = {"position": [[(105, 50, 8)]], "orientation": [[(1, 0, 0, 0)]], "velocity": still, "spin": still}
    return Release(**start | changes)


def test_each_throw_has_its_own_release(monkeypatch):
    monkeypatch.setattr(throwing, "CHUNK_DICE", 4)
    landing = throw(released(position=[[(x, 50, 9)] for x in (20, 60, 100, 140, 180)]))
    assert landing.x[:, 0] == pytest.approx((20, 60, 100, 140, 180), abs=0.1)
    assert (landing.face == 3).all()  # the die's own z axis


def test_a_flick_is_capped():
    assert same(*(throw(Hand(velocity=(0, speed)), seed=1) for speed in (MAX_SPEED, 128 * MAX_SPEED)))


def test_custom_faces_follow_the_sides():
    fudge = Die("fudge", (-1, -1, 0, 0, 1, 1))
    plain, custom = (throw(Hand(die=die), throws=20, seed=1) for die in ("d6", fudge))
    assert (custom.face == (plain.face - 1) // 2 - 1).all()


def test_a_heavy_die_knocks_a_light_one_farther_than_the_other_way_round():
    def knocked(thrown, lying):
        hand = Hand(1, thrown, aim=(105, 110), velocity=(0, 900), height=30)
        landing = throw(hand, lying=Landing.placed([(105, 135, 1)], lying), throws=300, seed=1)
        return np.mean(landing.y[:, 1] - 135)

    assert knocked("d12", "d4") > 3 * knocked("d4", "d12") > 0


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Hand(300), "at most 60 dice"),
        (lambda: Hand(2.5), "whole number"),
        (lambda: Hand(die="d7"), "no die called 'd7'"),
        (lambda: Hand(3, ["d4", "d6"]), "list of 3"),
        (lambda: Hand(aim=(np.nan, 0)), "finite"),
        (lambda: Hand(velocity=5), r"\(x, y\)"),
        (lambda: Hand(height=np.nan), "height must be from"),
        (lambda: Hand(speed_error=8), "speed_error must be from"),
        (lambda: released(position=(1, 2, 3)), r"shape \(throws, dice, 3\)"),
        (lambda: released(position=[[(1, 2, 3)], [(1, 2)]]), "an array of numbers"),
        (lambda: released(position=[[(1, 2, 0)]]), "above 0"),
        (lambda: released(orientation=[[(0, 0, 0, 0)]]), "unit quaternions"),
        (lambda: released(spin=[[(0, 0, np.inf)]]), "finite"),
        (lambda: released(velocity=[[(0, 0, 1e9)]]), "within 10,000 mm/s"),
        (lambda: released(spin=np.zeros((1, 2, 3))), "must agree"),
        (lambda: Tray(bounce=1.2), "bounce must be from"),
        (lambda: Die("odd", (1, 2, 3)), "4, 6, 8, 10, 12 or 20 faces"),
        (lambda: Landing.placed([(1, 1, 7)]), "no face 7"),
        (lambda: throw(Hand(), throws=0), "1 or more"),
        (lambda: throw(Hand(), seed=-1), "seed"),
        (lambda: throw(Hand([1, 2]), throws=3), "2 and 3"),
        (lambda: throw(Hand(60), lying=Landing.placed([(9, 9, 1)])), "at most 60 dice, not 61"),
        (lambda: throw(Hand(30), Tray(size=(80, 80))), "has room for 7"),
        (lambda: throw(Hand(), lying=Landing.placed([(500, 9, 1)])), "must be in the tray"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(DiedropError, match=words):
        mistake()


def test_throwing_loads_neither_pygame_nor_matplotlib():
    script = "import sys, diedrop; diedrop.throw(diedrop.Hand()); print({'pygame', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
