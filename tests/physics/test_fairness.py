import numpy as np
import pytest
from scipy import stats

from diedrop import Hand, throw
from diedrop.dice import DICE

UNLIKELY = 0.001


def test_weldons_experiment_fits_fair_dice():
    """He threw 12 dice 26,306 times and counted the fives and sixes. His own dice failed this test."""
    landing = throw(Hand(12), throws=26_306, seed=1)
    successes = np.minimum((landing.face >= 5).sum(axis=1), 10)
    chances = stats.binom.pmf(np.arange(10), 12, 1 / 3)
    expected = np.append(chances, 1 - chances.sum()) * 26_306
    assert stats.chisquare(np.bincount(successes, minlength=11), expected).pvalue > UNLIKELY
    weldon = [185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18]
    assert stats.chisquare(weldon, expected).pvalue < UNLIKELY


@pytest.mark.parametrize("name", DICE)
def test_a_plain_drop_is_fair_and_faces_are_independent(name):
    landing = throw(Hand(2, name, height=40), throws=3000, seed=1)
    faces, counts = np.unique(DICE[name].faces, return_counts=True)
    assert (np.unique(landing.face) == faces).all()
    seen = np.unique(landing.face, return_counts=True)[1]
    assert stats.chisquare(seen, counts / counts.sum() * seen.sum()).pvalue > UNLIKELY
    quarter = (landing.x[:, 0] > 105) + 2 * (landing.y[:, 0] > 148.5)
    for other in (quarter, landing.face[:, 1]):
        assert stats.chi2_contingency(stats.contingency.crosstab(landing.face[:, 0], other).count).pvalue > UNLIKELY
