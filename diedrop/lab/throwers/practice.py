"""The defender's practice: random throws at random dice, to which the network of `knocks` is fitted.

Paper does not move dice, so it is done once for a table. The default table's network is shipped, as it takes minutes:
`python -m benchmarks.practice` makes it again. Any other table starts from that one, and so needs only seconds.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np

from diedrop.attack.resolver import Mask
from diedrop.dice import Landing
from diedrop.lab.landing_cache import cached
from diedrop.lab.progress import Advance, unwatched
from diedrop.lab.throwers.knocks import (
    FARTHEST_STOP,
    MOVED,
    MOVES,
    STOPPED,
    STOPS,
    Places,
    Throws,
    features,
    mirrored,
    nearest,
    neighbours,
    places,
)
from diedrop.lab.throwers.neural_net import Floats, Labels, Network, Question, one_thread
from diedrop.lab.throwers.thrower import Thrower, vectors
from diedrop.physics import Tray, throw

THROWS, PIECES = 12_000, 4  # at a table other than the default
STEPS, RATE = 1_000, 0.0003  # gently, as so few throws are noisy
LYING = 6  # dice at most, if there is room
AT_EACH_LAY = 6  # throws
CHOICES = 8  # for each throw
HANDFULS = 1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 10  # as often as each is thrown
WATCHED = 3  # thrown dice of which the end is noted
STOPS_WEIGHT = 0.5  # beside a die's move, which decides more attacks
STAYS_WITHIN = 1.5  # die widths
LEAD = 1.7  # die widths by which the hardest throw had best come down short of a die, about

SHIPPED = Path(__file__).with_name("default_table.npz")
DEFAULT = Thrower(Tray())
_LEARNING = Lock()
_BLOCK = 100  # throws that the guide weighs at a time; a whole piece would take 140 MB


class Skill(NamedTuple):
    network: Network
    tips: Floats  # for each of MOVES, how often a die that moves so is rolled afresh


class Trials(NamedTuple):
    """A row for each lying die of some throws."""

    features: Floats
    move: Labels  # (rows, 1), of MOVES
    stops: Labels  # (rows, WATCHED), of STOPS
    tipped: Floats  # whether it shows another face

    @property
    def stayed(self) -> Mask:
        return np.append(np.abs(MOVES) < STAYS_WITHIN, False)[self.move]


def room(tray: Tray) -> int:
    """How many dice the tray holds with ease."""
    return int(tray.inside[0] * tray.inside[1] / (2 * tray.die_size) ** 2)


def skill(thrower: Thrower, advance: Advance = unwatched) -> Skill:
    """`advance` counts up to THROWS as the work goes on. It is never called for a table that is known."""
    if thrower == DEFAULT:
        return _shipped()
    with _LEARNING:  # a second thread waits, rather than learning it again
        *weights, tips = cached("skill", thrower.numbers, partial(_practised, thrower, advance))
    return Skill(Network(weights), tips)


@lru_cache(1)
def _shipped() -> Skill:
    with np.load(SHIPPED) as stored:
        *weights, tips = stored.values()
    return Skill(Network(weights), tips)


def _practised(thrower: Thrower, advance: Advance) -> list[Floats]:
    rng, pieces = np.random.default_rng(0), []
    advance(0)
    for _ in range(PIECES):
        pieces.append(trials(thrower, THROWS // PIECES, rng, _shipped().network))
        advance(THROWS // (PIECES + 1))
    learnt = fit(_shipped().network, pieces, STEPS, RATE)
    advance(THROWS // (PIECES + 1))
    return learnt


@one_thread()
def fit(network: Network, pieces: Sequence[Trials], steps: int, rate: float) -> list[Floats]:
    """A `Skill`, as it is stored."""
    found = Trials._make(map(np.concatenate, zip(*pieces, strict=True)))
    weights = np.ones(found.move.shape, np.float32), np.float32(STOPS_WEIGHT) * found.stayed
    questions = Question(MOVED, found.move, weights[0]), Question(STOPPED, found.stops, weights[1])
    network = network.fitted(found.features, questions, steps, rate)
    ring = np.unique(np.abs(MOVES).round(2), return_inverse=True)[1]
    inside = found.move[:, 0] < len(MOVES)
    moved = ring[found.move[inside, 0]]
    tipped, count = (np.bincount(moved, weights, ring.max() + 1) for weights in (found.tipped[inside], None))
    # A die that is rolled afresh shows the same face one time in six.
    return [*network.weights, (tipped / count.clip(1) * 6 / 5).clip(0, 1).astype(np.float32)[ring]]


def _lays(thrower: Thrower, count: int, rng: np.random.Generator) -> Landing:
    """Dice as attacks leave them: thrown anywhere, a corner too, and with those far from one of them lifted."""
    tray = thrower.tray
    dice = min(LYING, max(room(tray) // 2, 1))
    aim = tray.centre + rng.uniform(-0.5, 0.5, (count, 2)) * tray.inside
    to_corner = np.arctan2(*np.sign(aim - tray.centre).T[::-1]) + rng.normal(0, 0.5, count)
    landing = throw(
        thrower.hand(dice, "d6", aim, vectors(rng.uniform(-1000, 1000, count).clip(0), to_corner)),
        tray,
        seed=int(rng.integers(2**32)),
    )
    distance = np.hypot(landing.x - landing.x[:, :1], landing.y - landing.y[:, :1]) / tray.die_size
    return landing.keeping(landing.in_tray & (distance * rng.random(distance.shape) < rng.exponential(2, (count, 1))))


def _throws_at(thrower: Thrower, dice: Labels, at: Places, guide: Network | None, rng: np.random.Generator) -> Throws:
    """One at each row of dice. It comes down on or short of a die, and most are hard, as such are most often the best.

    Few random throws are good ones, so most are the one of several that the `guide` expects to move the dice most.
    """
    present, rows, shape = ~np.isnan(at), np.arange(len(at))[:, None], (len(at), CHOICES)
    target = at[rows, (rng.random(at.shape) * present).argmax(axis=1, keepdims=True)]
    heading = np.exp(2j * np.pi * rng.random(shape)).astype(np.complex64)
    speed = np.interp(rng.random(rows.shape), (0, 0.1, 0.3, 0.7), (0, 0.2, 0.6, 1))
    stray = rng.normal(0, 1, (*shape, 2)) @ (1.4, 1j) * rng.uniform(0.2, 1.6, shape)
    throws = Throws(target + heading * (stray - LEAD * speed), heading, speed).cleared(thrower, dice)
    chosen = np.zeros_like(rows)
    if guide:
        for some in np.array_split(rows[:, 0], len(at) // _BLOCK + 1):
            theirs, lie = Throws._make(each[some] for each in throws), at[some]
            odds = guide(np.nan_to_num(features(thrower, dice[some], theirs, lie, neighbours(lie))))[:, MOVED]
            travel = (odds @ np.r_[np.abs(MOVES), 3].clip(0, 3) / odds.sum(axis=1)).reshape(len(some), -1, CHOICES)
            chosen[some, 0] = (travel * present[some, :, None]).sum(axis=1).argmax(axis=1) * (some % 3 > 0)
    return Throws._make(each[rows, chosen] for each in throws)


@one_thread()
def trials(thrower: Thrower, count: int, rng: np.random.Generator, guide: Network | None = None) -> Trials:
    tray = thrower.tray
    lying = _lays(thrower, count // AT_EACH_LAY, rng)
    lying = lying.rows(np.flatnonzero(lying.in_tray.any(axis=1)).repeat(AT_EACH_LAY))
    present, rows = lying.in_tray, np.arange(len(lying))[:, None]
    at = np.where(present, places(tray, lying.x, lying.y), np.nan)
    dice = np.minimum(rng.choice(HANDFULS, rows.shape), max(room(tray) // 2, 1))
    throws = _throws_at(thrower, dice, at, guide, rng)
    hand = thrower.hand(dice[:, 0], "d6", *(each[:, 0] for each in throws.in_millimetres(tray)))
    landing = throw(hand, tray, lying, seed=int(rng.integers(2**32)), follow_out=False)

    ends, lie = places(tray, landing.x, landing.y), slice(len(hand.kind), None)
    move = nearest(MOVES, mirrored(ends[:, lie] - at, throws.mirror)[present])
    move[landing.out[:, lie][present]] = len(MOVES)
    watched = rows, (np.arange(WATCHED) + rng.integers(60, size=rows.shape)) % dice
    apart = mirrored(ends[watched][:, None] - at[..., None], throws.mirror[..., None])[present]
    near = (np.abs(apart) < FARTHEST_STOP) & landing.in_tray[watched].repeat(present.sum(axis=1), axis=0)
    stops = np.where(near, nearest(STOPS, apart), len(STOPS))
    return Trials(
        features(thrower, dice, throws, at, neighbours(at))[present.ravel()],
        move[:, None].astype(np.uint8),
        stops.astype(np.uint8),
        (landing.side[:, lie] != lying.side)[present].astype(np.float32),
    )
