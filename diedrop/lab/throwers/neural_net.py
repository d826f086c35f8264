"""A small neural network: a smooth function fitted through noisy throws. Written out, as no library is this light."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import pairwise
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import OpenBLASController, ThreadpoolController, register

Floats = NDArray[np.float32]
Labels = NDArray[np.integer[Any]]

BATCH = 512
DECAY = 0.01  # of the weights, which keeps the fit smooth

_LOCK, _LIMIT = Lock(), ExitStack()
_users = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """Matrix products round differently on several threads, and one seed must give one result. Ours are small, too.

    The limit is the whole process's, so it lasts until the last of our own threads is done.
    """
    global _users
    with _LOCK:
        if not _users:
            _LIMIT.enter_context(_pools().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _LOCK:
            _users -= 1
            if not _users:
                _LIMIT.close()


class _WindowsBlas(OpenBLASController):  # type: ignore[misc]
    """numpy's library has a name on Windows that threadpoolctl does not know."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsBlas)
_pools = cache(ThreadpoolController)


class Question(NamedTuple):
    outputs: slice  # the odds of its answers, which exclude each other
    answers: Labels  # (rows, times asked): those that came true, counted from its first
    weights: Floats  # (rows, 1): how much it matters


class Network:
    """From rows of features to the odds of some outcomes. A feature that is always 1 serves for the biases."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self.weights = list(weights)

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator) -> Network:
        return cls([rng.normal(0, size[0] ** -0.5, size).astype(np.float32) for size in pairwise(sizes)])

    def __call__(self, features: Floats) -> Floats:
        """Divide an outcome's odds by their sum over its question to get its chance."""
        return self._layers(features)[-1]

    def _layers(self, features: Floats) -> list[Floats]:
        layers = [features]
        for weights in self.weights[:-1]:
            sums = layers[-1] @ weights
            layers.append(sums.clip(0, np.inf, out=sums))
        sums = layers[-1] @ self.weights[-1]
        return [*layers, np.exp(sums.clip(-30, 30, out=sums), out=sums)]

    def fitted(self, features: Floats, questions: Sequence[Question], steps: int, rate: float) -> Network:
        """A copy, trained on by maximum likelihood and AdamW (Loshchilov and Hutter, 2019)."""
        network, rng = Network([each.copy() for each in self.weights]), np.random.default_rng(0)
        means, squares = ([np.zeros_like(each) for each in self.weights] for _ in range(2))
        for step in range(steps):
            rows = rng.integers(len(features), size=BATCH)
            slopes = network._slopes(features, questions, rows)
            pace = rate * min(step / 100, 1 - step / steps)
            for each, slope, mean, square in zip(network.weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                each -= pace * (mean / (np.sqrt(square) + 1e-6) + DECAY * each)
        return network

    def _slopes(self, features: Floats, questions: Sequence[Question], rows: Labels) -> list[Floats]:
        """Of the cross-entropy in these rows."""
        *layers, odds = self._layers(features[rows])
        for outputs, answers, weights in questions:
            error = odds[:, outputs]
            error /= error.sum(axis=1, keepdims=True)
            for seen in answers[rows].T:
                error[np.arange(len(rows)), seen] -= 1 / answers.shape[1]
            error *= weights[rows] / len(rows)
        errors = [odds]
        for weights, layer in zip(self.weights[:0:-1], layers[:0:-1], strict=True):
            errors.insert(0, (errors[0] @ weights.T) * (layer > 0))
        return [layer.T @ error for layer, error in zip(layers, errors, strict=True)]
