"""Makes the defender's shipped network afresh, in about 15 CPU minutes: `python -m benchmarks.practice`.

Run it after a change to the engine or to the network's features. A test fails if the network is out of date.
"""

from functools import partial

import numpy as np

from diedrop import Tray
from diedrop.lab.throwers.knocks import STOPPED
from diedrop.lab.throwers.neural_net import Network
from diedrop.lab.throwers.practice import DEFAULT, SHIPPED, fit, trials
from diedrop.lab.throwers.thrower import Thrower
from diedrop.workers import ordered

FIRST, PIECES, PIECE = 8, 110, 12_000  # the first pieces only train a guide for the others
HIDDEN = 96, 64, 32
STEPS, RATE = 400_000, 0.003


def piece(guide, seed):
    """One in four is in a tray of another size, so that other sheets have little left to learn."""
    rng = np.random.default_rng(seed)
    return trials(DEFAULT if seed % 4 else Thrower(Tray(size=tuple(rng.uniform(150, 420, 2)))), PIECE, rng, guide)


if __name__ == "__main__":
    pieces = list(ordered(partial(piece, None), range(FIRST), None))
    network = Network.untrained([pieces[0].features.shape[1], *HIDDEN, STOPPED.stop], np.random.default_rng(0))
    guide = Network(fit(network, pieces, STEPS // 80, RATE)[:-1])
    pieces += ordered(partial(piece, guide), range(FIRST, PIECES), None)
    np.savez(SHIPPED, *fit(guide, pieces, STEPS, RATE))
