"""Fit a table's bounce to real dice dropped on a sheet of rings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator
from scipy.special import chdtrc

from diedrop import defaults
from diedrop.errors import DiedropError
from diedrop.files import scalars, shown
from diedrop.lab.calibration_rings import BANDS, RADII
from diedrop.lab.landing_cache import cached_throw
from diedrop.lab.runner import HERE, Runner
from diedrop.lab.statistics import Estimate
from diedrop.physics import LIMITS, SURFACES, Hand, Tray
from diedrop.solids import Floats
from diedrop.table import Table

TRIED = np.linspace(*LIMITS["bounce"], 10)  # the bounces that are thrown; those between are interpolated
EACH = 1_500  # throws: their luck is a tenth of that of twenty real drops
THROWS = EACH * len(TRIED)
BOUNCES = np.linspace(*LIMITS["bounce"], 181)
FEWEST_DROPS = 5
MOST_COUNTED = 100_000
_ENGINE_ERROR = 0.015  # of bounce, one standard deviation: no number of drops makes the fit truer than the engine
_MISPLACED = 0.15  # share of the dice in the wrong band beyond which a poor fit is more than the engine's error


@dataclass(frozen=True, eq=False)
class Calibration:
    table: Table  # as it was given, with the fitted bounce
    drops: float
    counts: tuple[int, ...]
    bounce: Estimate
    bounces: Floats
    belief: Floats  # the chance of each of those, given the counts
    expected: Floats  # the share of dice in each band at the fitted bounce
    clumping: float  # how many dice tell as much as one independent die would, as a handful shares its wobble

    @property
    def surfaces(self) -> list[str]:
        """The named surfaces whose bounce is within the noise of the fit."""
        return [name for name, (bounce, _) in SURFACES.items() if self.bounce.covers(bounce)]


def read_counts(typed: str) -> list[int]:
    """Counts parted by commas, semicolons or spaces. Each may be a sum, such as 12+9."""
    typed = scalars.plain(typed)
    if grouped := re.search(r"^\s*\d{1,3}[, ]\d{3}\s*$|\d+[, ]0\d\d\b", typed):
        raise DiedropError(f"{shown(grouped[0].strip())} could be one count or two; write thousands with no comma")
    parts = re.split(r"\s*[,;]\s*|\s+", re.sub(r"\s*\+\s*", "+", typed).strip("[]() ,;"))
    if wrong := [part for part in parts if not re.fullmatch(r"\d{1,9}(\+\d{1,9})*", part)]:
        raise DiedropError(f"a count is a whole number, 0 or more, not {shown(wrong[0] or None)}")
    return [sum(map(int, part.split("+"))) for part in parts]


def calibrate(
    counts: Sequence[int],
    table: Table,
    dice: int = 10,
    die: str = "d6",
    wobble: float = defaults.WOBBLE,
    runner: Runner = HERE,
) -> Calibration:
    """The bounce at which the engine best gives `counts`, one for each band from the middle out.

    How far dice scatter cannot tell bounce from friction, so the table's friction is kept.
    """
    if len(counts) != len(BANDS):
        raise DiedropError(f"give {len(BANDS)} counts, one for each band from A to {BANDS[-1]}, not {len(counts)}")
    if not FEWEST_DROPS * dice <= sum(counts) <= MOST_COUNTED:
        raise DiedropError(
            f"the counts add up to {sum(counts):,} dice; give the totals of all your drops,"
            f" from {FEWEST_DROPS * dice} ({FEWEST_DROPS} drops) to {MOST_COUNTED:,}"
        )
    hand = Hand(dice, die, table.tray_for().centre, height=table.height, wobble=wobble)
    jobs = ((hand, table.but(bounce=round(bounce, 2)).tray_for()) for bounce in TRIED.tolist())
    trials = []
    for trial in runner.results(_trial, jobs, dice=THROWS * dice):
        trials.append(trial)
        runner.advance(EACH)
    shares = PchipInterpolator(TRIED, [shares for shares, _ in trials])(BOUNCES)
    shares /= shares.sum(axis=1, keepdims=True)

    fit = np.log(shares) @ counts
    clumping = float(np.interp(BOUNCES[fit.argmax()], TRIED, [clumping for _, clumping in trials]))
    blur = np.exp(-(((BOUNCES[:, None] - BOUNCES) / _ENGINE_ERROR) ** 2) / 2)
    belief = blur @ np.exp((fit - fit.max()) / clumping)
    belief /= belief.sum()
    low, middle, high = BOUNCES[np.searchsorted(belief.cumsum(), (0.025, 0.5, 0.975))].round(3).tolist()
    expected = shares[np.abs(BOUNCES - middle).argmin()]
    _check_fit(np.array(counts), expected, clumping)
    fitted = table.but(bounce=middle, friction=table.tray_for().friction)
    bounce = Estimate(middle, low, high)
    return Calibration(fitted, sum(counts) / dice, tuple(counts), bounce, BOUNCES, belief, expected, clumping)


def _trial(job: tuple[Hand, Tray]) -> tuple[Floats, float]:
    """The share of dice in each band, and how much they clump."""
    hand, tray = job
    landing = cached_throw(hand, tray, EACH, 0)
    distance = np.hypot(landing.x - tray.centre[0], landing.y - tray.centre[1])
    band = np.where(landing.out, len(RADII), np.searchsorted(RADII, distance))
    counts = np.bincount(band.ravel(), minlength=len(BANDS)) + 0.5  # no band is impossible
    clumping = band.sum(axis=1).var() / (band.shape[1] * band.var()) if band.var() else 1
    return counts / counts.sum(), max(1.0, float(clumping))


def _check_fit(counts: NDArray[np.int64], shares: Floats, clumping: float) -> None:
    expected = shares * counts.sum()
    chance = chdtrc(len(counts) - 2, ((counts - expected) ** 2 / expected).sum() / clumping)
    if chance < 0.001 and np.abs(counts - expected).sum() / 2 > _MISPLACED * counts.sum():
        raise DiedropError(
            f"no bounce gives counts like these: the nearest gives {', '.join(f'{each:.0f}' for each in expected)}."
            " Check that they run from the middle outwards, that the sheet was printed at actual size, and that the"
            " number of dice, the tray and the height are as given; on cloth, try --surface felt"
        )
