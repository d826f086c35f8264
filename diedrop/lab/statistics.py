"""Estimates with 95% intervals, and whether two differ by more than the noise."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from math import hypot, inf, isfinite, sqrt
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

Z95 = NormalDist().inv_cdf(0.975)
_ROUNDING = 1e-9  # a margin below this is only that of floating point
_FEW = 500  # from here on, Student's t is the normal to within a quarter of a percent


def seed_or_drawn(seed: int | None) -> int:
    """The seed given, or a fresh one short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    @property
    def within_noise(self) -> bool:
        """For a difference: whether it could as well be nothing."""
        return self.covers(0)

    def __sub__(self, other: Estimate) -> Estimate:
        """The difference of two independent estimates (Newcombe's method, which keeps lopsided intervals so)."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)

    def __format__(self, spec: str) -> str:
        """`f"{damage:.2f}"` is `5.41 ± 0.12`, and `f"{rate:.1%}"` is `54.0% ± 1.0%`."""
        spec = spec or ".2f"
        value = format(self.value, spec.replace(".", "z."))  # never -0.00
        return f"{value} {self.plus_or_minus(spec.lstrip('+'))}"

    def plus_or_minus(self, spec: str) -> str:
        """The longer side of the interval. It is never rounded down to nothing, which would pass for exact."""
        reach = max(self.high - self.value, self.value - self.low)
        if not isfinite(self.margin):
            return "± ?"
        figure = format(reach, spec)
        if reach > _ROUNDING and not figure.strip("0.%"):
            figure = "1".join(figure.rsplit("0", 1))
        return f"± {figure}"

    def as_json(self, key: str = "mean") -> dict[str, Any]:
        return {key: self.value, "ci95": self.ci95}

    def as_difference(self) -> dict[str, Any]:
        return self.as_json() | {"within_noise": self.within_noise}

    def keyed(self, key: str) -> dict[str, Any]:
        """For JSON in which the figure is a plain number, with its interval beside it."""
        return {key: self.value, f"{key}_ci95": self.ci95}

    @property
    def ci95(self) -> list[float | None]:
        """The interval for JSON. One sample says nothing of the spread, and gives nulls."""
        return [end if isfinite(end) else None for end in (self.low, self.high)]


def verdict(difference: Estimate, more: str = "higher", less: str = "lower") -> str:
    if difference.low == difference.high == 0:
        return "the same"
    if difference.within_noise:
        return "within the noise"
    return more if difference.value > 0 else less


def share(hits: float, trials: float) -> Estimate:
    """How often something happened in independent trials, with Wilson's interval."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    hits, trials = float(hits), float(trials)
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    value = hits / trials
    return Estimate(value, max(0.0, min(value, centre - margin)), min(1.0, max(value, centre + margin)))


@dataclass(frozen=True, eq=False)
class Additive:
    """Counts that add up with `+`, field by field, so that a batch's memory stays flat."""

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


@dataclass(frozen=True)
class Moments(Additive):
    """The count, sum and sum of squares of some samples."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    @classmethod
    def of(cls, samples: ArrayLike) -> Moments:
        values = np.asarray(samples, np.float64)
        return cls(values.size, float(values.sum()), float(np.square(values).sum()))

    @property
    def mean(self) -> Estimate:
        value = self.total / max(self.count, 1)
        if self.count < 2:
            return Estimate(value, -inf, inf)
        variance = max(0.0, self.squares - self.total * value) / (self.count - 1)
        margin = student(self.count) * sqrt(variance / self.count)
        return Estimate(value, value - margin, value + margin)

    def share_of(self, dice: int) -> Estimate:
        """Samples that count some of a throw's `dice`, as a share of the dice.

        Dice of one handful land together, so each counts for less than a trial of its own.
        """
        mean = self.mean
        value, error = mean.value / dice, mean.margin / Z95 / dice
        trials = max(self.count, value * (1 - value) / error**2) if error else self.count
        return share(value * trials, trials)


def mean(samples: ArrayLike) -> Estimate:
    """The mean of independent samples. For two scorings of the same throws, pass their difference."""
    return Moments.of(samples).mean


def mean_of_counts(times: Mapping[int, int]) -> Estimate:
    """The mean of samples that are given as how often each value came up."""
    count, total, squares = (sum(often * value**power for value, often in times.items()) for power in range(3))
    return Moments(count, total, squares).mean


@lru_cache(64)
def student(count: int) -> float:
    """How many standard errors a 95% interval reaches, for the mean of this many samples."""
    if count >= _FEW:
        return Z95
    # With t = sqrt(count - 1) tan(a), a has the density cos(a) ** (count - 2). scipy's takes 9 MB and 0.2 s to load.
    angles = np.linspace(0, np.pi / 2, 10_001)
    mass = np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (count - 2))
    return sqrt(count - 1) * float(np.tan(np.interp(0.95, mass / mass[-1], angles[1:])))
