"""The best of many throws that were each made once. Luck is taken out by pooling each with its neighbours."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from diedrop.lab.throwers.thrower import Points

PROBES = 500  # the luckiest throws, at which the pooled gain is worked out
PRIOR = 30  # throws at the mean, which count beside a probe's neighbours in a share
_BLOCK = 10  # probes at a time, which keeps the arrays in the processor's cache


class Peaks(NamedTuple):
    """Some throws, best first. A throw is a row of numbers, and a `step` in each makes little difference."""

    throws: Points
    gains: Points  # of each one's neighbours
    nearby: Points  # for every throw that was made, how far the peaks near it stand above the mean

    @classmethod
    def of(cls, throws: Points, gains: Points, step: Points) -> Peaks:
        excess, made = (gains - gains.mean()).astype(np.float32), _Neighbours(throws, step)
        probes, ones = np.argsort(-gains, kind="stable")[:PROBES], np.ones_like(excess)
        means, heights = [], np.zeros((2, len(throws)), np.float32)
        for some in np.array_split(probes, PROBES // _BLOCK):
            weights = made.of(throws[some])
            # A probe's own luck is left out, and one with few neighbours is drawn toward the mean.
            means.append((weights @ excess - excess[some]) / (weights @ ones + 4))
            heights += np.stack([means[-1], ones[some]]) @ weights
        return cls(throws[probes], np.concatenate(means) + gains.mean(), heights[0] / (heights[1] + 0.1))._ranked()

    def less(self, throws: Points, lost: Points, whole: Points, step: Points) -> Peaks:
        """With each gain cut by the share of their `whole` that the nearest of these throws `lost`."""
        weights = _Neighbours(throws, step).of(self.throws)
        part, total = (weights @ each.astype(np.float32) + PRIOR * each.mean() for each in (lost, whole))
        return self._replace(gains=self.gains - self.gains.clip(0) * (part / total.clip(1e-9)).clip(0, 1))._ranked()

    def _ranked(self) -> Peaks:
        order = np.argsort(-self.gains, kind="stable")
        return self._replace(throws=self.throws[order], gains=self.gains[order])


class _Neighbours:
    def __init__(self, throws: Points, step: Points) -> None:
        self.middle, self.step = throws.mean(axis=0), step
        self.columns = self._terms(throws)[:, [*range(len(step)), -1, -2]].T.copy()

    def of(self, probes: Points) -> Points:
        """(probes, throws): weights that fall off as a bell does, from 1."""
        weights = self._terms(probes) @ self.columns
        return np.asarray(np.exp(weights.clip(-20, 0, out=weights), out=weights))

    def _terms(self, throws: Points) -> Points:
        """So that one product gives minus half the squared distance:  a.b - a.a / 2 - b.b / 2."""
        scaled = (throws - self.middle) / self.step
        return np.column_stack([scaled, -(scaled**2).sum(axis=1) / 2, np.ones(len(scaled))]).astype(np.float32)
