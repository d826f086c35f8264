"""A small neural network: a smooth function fitted through noisy throws. Written out, as no library is this light."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import OpenBLASController, ThreadpoolController, register

Floats = NDArray[np.float32]

HIDDEN = 48, 48
BATCH = 512
STEPS = 2_000
RATE = 0.01
DECAY = 0.05  # of the weights, which keeps the fit smooth


@contextmanager
def one_thread() -> Iterator[None]:
    """Matrix products round differently on several threads, and one seed must give one result. Ours are small, too."""
    with _pools().limit(limits=1, user_api="blas"):
        yield


class _WindowsBlas(OpenBLASController):  # type: ignore[misc]
    """numpy's library has a name on Windows that threadpoolctl does not know."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsBlas)
_pools = cache(ThreadpoolController)


class Network:
    """From rows of features to chances. Those of the `outcomes` add up to 1; any further outputs stand alone."""

    def __init__(self, features: int, outputs: int, outcomes: int, rng: np.random.Generator) -> None:
        self.outcomes = outcomes
        sizes = list(pairwise((features, *HIDDEN, outputs)))
        self.weights = [rng.normal(0, size[0] ** -0.5, size).astype(np.float32) for size in sizes]
        self.biases = [np.zeros(size[1], np.float32) for size in sizes]

    def __call__(self, features: Floats) -> Floats:
        parts = np.array_split(features, -(-len(features) // (4 * BATCH)))  # small enough for the processor's cache
        return np.concatenate([self._layers(part)[-1] for part in parts])

    def _layers(self, features: Floats) -> list[Floats]:
        layers = [features]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        odds = np.exp((layers[-1] @ self.weights[-1] + self.biases[-1]).clip(-30, 30))
        rivals, others = np.hsplit(odds, [self.outcomes])
        rivals /= rivals.sum(axis=1, keepdims=True)
        others /= 1 + others
        return [*layers, odds]

    def fit(self, features: Floats, seen: Floats, rng: np.random.Generator) -> None:
        """Maximum likelihood by AdamW (Loshchilov and Hutter, 2019)."""
        parameters = self.weights + self.biases
        means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
        for step in range(1, STEPS + 1):
            rows = rng.integers(len(features), size=BATCH)
            rate = RATE * (1 - step / STEPS)
            for each, slope, mean, square in zip(
                parameters, self._slopes(features[rows], seen[rows]), means, squares, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                each -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * each)

    def _slopes(self, features: Floats, seen: Floats) -> list[Floats]:
        """Of the cross-entropy, for the weights and then the biases."""
        *layers, chances = self._layers(features)
        errors = [(chances - seen) / len(seen)]
        for weights, layer in zip(self.weights[:0:-1], layers[:0:-1], strict=True):
            errors.insert(0, (errors[0] @ weights.T) * (layer > 0))
        by_weight = [layer.T @ error for layer, error in zip(layers, errors, strict=True)]
        return by_weight + [error.sum(axis=0) for error in errors]
