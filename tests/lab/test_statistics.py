import json

import numpy as np
import pytest
from scipy import stats

from diedrop.lab.statistics import Estimate, Moments, mean, share, student, verdict


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (1, 10), (10, 10), (540, 1000), (3, 100_000)])
def test_a_share_has_wilsons_interval(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    found = share(hits, trials)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("count", [2, 20, 5000])
def test_a_mean_has_students_interval(count):
    samples = np.random.default_rng(count).exponential(5, count)
    expected = stats.ttest_1samp(samples, 0).confidence_interval()
    assert (mean(samples).low, mean(samples).high) == pytest.approx(tuple(expected), rel=1e-4)


def test_chunks_add_up_to_the_whole():
    samples = np.arange(100) % 7
    assert Moments.of(samples[:30]) + Moments.of(samples[30:]) == Moments.of(samples)


def test_one_sample_claims_no_certainty():
    assert f"{mean([4])}" == "4.00 ± ?"
    assert json.dumps(mean([4]).as_json(), allow_nan=False) == '{"mean": 4.0, "ci95": [null, null]}'


@pytest.mark.parametrize(("count", "reach"), [(2, 12.7062), (3, 4.3027), (10, 2.2622), (31, 2.0423), (121, 1.9799)])
def test_few_samples_widen_an_interval_as_in_the_tables_of_students_t(count, reach):
    assert student(count) == pytest.approx(reach, abs=1e-4)


def test_a_small_margin_does_not_pass_for_none():
    assert f"{mean([0] * 9_999 + [1])}" == "0.00 ± 0.01"
    assert f"{share(0, 10**6):.1%}" == "0.0% ± 0.1%"
    assert f"{mean([4] * 1_000)}" == "4.00 ± 0.00"


def test_dice_that_always_land_together_count_as_one_trial():
    together = Moments.of([6] * 300 + [0] * 700).share_of(6)
    apart = Moments.of(np.random.default_rng(1).binomial(6, 0.3, 1000)).share_of(6)
    assert together.margin == pytest.approx(share(300, 1000).margin, rel=0.01)
    assert apart.margin == pytest.approx(share(1800, 6000).margin, rel=0.05)


def test_a_difference_of_shares_matches_newcombes_worked_example():
    gap = share(56, 70) - share(48, 80)
    assert (gap.low, gap.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_equal_means_are_told_apart_one_time_in_twenty():
    pairs = np.random.default_rng(2).exponential(5, (1000, 2, 600))
    assert 30 <= sum(not (mean(a) - mean(b)).within_noise for a, b in pairs) <= 70


def test_a_verdict_is_in_words():
    differences = Estimate(1, -1, 3), Estimate(2, 1, 3), Estimate(-2, -3, -1)
    assert [verdict(each) for each in differences] == ["within the noise", "higher", "lower"]
