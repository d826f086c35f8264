"""What a defence does to the dice that lie in a tray. Paper does not move dice, so this is learnt once for a table.

Random handfuls are thrown at random dice, and a network is fitted to where those went. It picks some hundreds of good
throws, and is then tabulated for each of them against a die in each square of the tray. Points are from the tray's
centre, and every throw heads right and down: mirrors give the rest.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from diedrop.dice import Landing, die_named
from diedrop.lab.landing_cache import cached, source_hash
from diedrop.lab.progress import Advance, unwatched
from diedrop.lab.throwers.neural_net import Floats, Network, one_thread
from diedrop.lab.throwers.thrower import Points, Thrower, vectors
from diedrop.physics import Tray, throw
from diedrop.physics.hand import MAX_SPEED

THROWS, PIECES = 16_000, 4
LYING = 6  # dice at each throw, if there is room
HANDFUL = 4  # dice thrown. The same throws serve other handfuls
SQUARES = 260
NEAR = 1.5  # die widths; thrown dice that end this near to a place are counted for it
# A die stays still, is knocked out, or moves by one of these distances (in die widths) in one of these directions.
DISTANCES, LIMITS, DIRECTIONS = (0.8, 2.4, 5.5), (0.15, 1.5, 3.5), 8
MOVES = vectors(np.array(DISTANCES)[:, None], np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS).reshape(-1, 2)
# The network also gives the shares of the thrown dice that end near the die, and in the tray at all.
STILL, OUT, CROWD, IN_TRAY = range(len(MOVES), len(MOVES) + 4)

_HEADINGS = np.linspace(0, np.pi / 2, 5)
_SPEEDS = MAX_SPEED * np.array([0.03, 0.25, 0.5, 0.75, 1])
_LEADS = np.array([0, 1, 1.7, 2.5, 4, 7])  # die widths by which a throw comes down short of its target
_SOURCE = source_hash(*(Path(__file__).with_name(f"{name}.py") for name in ("knocks", "neural_net", "thrower")))


@dataclass(frozen=True, eq=False)
class Knocks:
    aim: Points  # (throws, 2)
    velocity: Points
    target: Points  # where the die lies that each throw is meant for
    chances: NDArray[np.uint8]  # (squares, throws, outcomes) in 255ths: of each of MOVES, of STILL and of OUT
    crowd: Floats  # (squares, throws): the share of the thrown dice that end in the square
    tips: Floats  # (distances,): how often a die that moves so far is rolled afresh


_known: dict[Thrower, Knocks] = {}
_MOST_KNOWN = 2  # of 14 MB each; the rest are read from the cache again
_LEARNING = Lock()


def squares(tray: Tray) -> Points:
    """(rows, columns, 2): the middles of the squares that fill the tray."""
    width, length = tray.inside
    columns = max(round((SQUARES * width / length) ** 0.5), 1)
    across, down = ((np.arange(n) + 0.5) / n - 0.5 for n in (columns, max(SQUARES // columns, 1)))
    return np.stack(np.meshgrid(across * width, down * length), axis=-1)


def square_of(tray: Tray, at: Points) -> NDArray[np.intp]:
    rows, columns, _ = squares(tray).shape
    place = ((at / tray.inside + 0.5) * (columns, rows)).astype(np.intp).clip(0, (columns - 1, rows - 1))
    return np.asarray(place[..., 1] * columns + place[..., 0])


def room(tray: Tray) -> int:
    """How many dice the tray holds with ease."""
    return int(tray.inside[0] * tray.inside[1] / (2 * tray.die_size) ** 2)


def knocks(thrower: Thrower, advance: Advance = unwatched) -> Knocks:
    """`advance` counts up to THROWS as the work goes on. It is never called for a table that is in the cache."""
    with _LEARNING:  # a second thread waits, rather than learning it again
        if thrower not in _known:
            _known[thrower] = Knocks(*cached(_SOURCE, thrower.numbers, partial(_learnt, thrower, advance)))
        if len(_known) > _MOST_KNOWN:
            del _known[next(iter(_known))]
        return _known[thrower]


def share_with_workers(thrower: Thrower) -> None:
    """Make sure that the table is in the cache, so that no worker has to learn it."""
    cached(_SOURCE, thrower.numbers, lambda: list(vars(knocks(thrower)).values()))


@one_thread()
def _learnt(thrower: Thrower, advance: Advance) -> list[NDArray[Any]]:
    rng, trials = np.random.default_rng(0), []
    advance(0)
    for _ in range(PIECES):
        trials.append(_trials(thrower, THROWS // PIECES, rng))
        advance(THROWS // (PIECES + 1))
    features, seen, tipped = map(np.concatenate, zip(*trials, strict=True))
    trials.clear()
    network = Network(features.shape[1], seen.shape[1], CROWD, rng)
    network.fit(features, seen, rng)
    bands = seen[:, : len(MOVES)].reshape(len(seen), -1, DIRECTIONS).sum(axis=2)
    del features, seen  # 20 MB
    # A die that is rolled afresh shows the same face one time in six.
    table = _tabulated(network, thrower)
    advance(THROWS // (PIECES + 1))
    return [*table, (tipped @ bands / bands.sum(axis=0).clip(1) * 6 / 5).clip(0, 1)]


def _trials(thrower: Thrower, throws: int, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """For each lying die in some random throws: its features, where it went, and whether it shows another face."""
    tray, size = thrower.tray, thrower.tray.die_size
    half, most = np.array(tray.inside) / 2, max(room(tray) // 2, 1)
    dice = min(HANDFUL, most)
    heading = rng.uniform(-0.1, np.pi / 2 + 0.1, throws).clip(0, np.pi / 2)
    speed = MAX_SPEED * np.interp(
        rng.random(throws), (0, 0.15, 0.3, 0.65), (0.01, 0.2, 0.6, 1)
    )  # hard throws are most often the best
    aim, velocity = thrower.cleared(dice, rng.uniform(-half, half, (throws, 2)) + tray.centre, vectors(speed, heading))
    aim -= tray.centre

    # Most dice lie about the line of the throw, where there is most to learn.
    count = min(LYING, most)
    along, across = rng.normal(4 * size, 4.5 * size, (throws, count)), rng.normal(0, 2.5 * size, (throws, count))
    at = aim[:, None] + vectors(along, heading[:, None]) + vectors(across, heading[:, None] + np.pi / 2)
    inside = half - 0.6 * size
    anywhere = (np.abs(at) > inside).any(axis=-1) | (np.arange(count) < count // 3)
    at[anywhere] = rng.uniform(-inside, inside, (anywhere.sum(), 2))
    gaps = np.linalg.norm(at[:, :, None] - at[:, None], axis=-1)
    present = ~np.tril(gaps < 1.5 * size, -1).any(axis=2)
    x, y = np.moveaxis(at + tray.centre, -1, 0).astype(np.float32)
    angle, side = rng.uniform(0, np.pi, x.shape).astype(np.float32), np.zeros(x.shape, np.int8)
    lying = Landing((die_named("d6"),) * count, x, y, angle, side, side > 0, present, np.zeros(throws, np.float32))

    hand = thrower.hand(dice, "d6", aim + tray.centre, velocity)
    landing = throw(hand, tray, lying.keeping(present), seed=int(rng.integers(2**32)))
    ends = np.stack([landing.x, landing.y], axis=-1) - tray.centre
    moves = (ends[:, -count:] - at)[present] / size
    band = np.searchsorted(LIMITS, np.hypot(*moves.T)) - 1
    direction = np.round(np.arctan2(moves[:, 1], moves[:, 0]) / (2 * np.pi) * DIRECTIONS).astype(int) % DIRECTIONS
    outcome = np.select([landing.out[:, -count:][present], band < 0], [OUT, STILL], band * DIRECTIONS + direction)
    seen = np.eye(IN_TRAY + 1, dtype=np.float32)[outcome]
    near = np.linalg.norm(ends[:, None, :-count] - at[:, :, None], axis=-1) < NEAR * size
    seen[:, CROWD] = ((near & landing.in_tray[:, None, :-count]).sum(axis=2) / dice)[present]
    seen[:, IN_TRAY] = landing.in_tray[:, :-count].mean(axis=1).repeat(present.sum(axis=1))
    tipped = (landing.side[:, -count:] != side)[present].astype(np.float32)
    return _features(tray, aim[:, None], velocity[:, None], at)[present], seen, tipped


def _features(tray: Tray, aim: Points, velocity: Points, at: Points) -> Floats:
    """A die at `at` as a throw sees it, in numbers of about 1."""
    half, unit = np.array(tray.inside) / 2, 4 * tray.die_size
    speed = np.linalg.norm(velocity, axis=-1, keepdims=True)
    heading = velocity / np.maximum(speed, 1e-9)
    columns = [3 * speed[..., 0] / MAX_SPEED - 2]
    walls = [np.exp((side * point - half) / unit) * 2 for point in (aim, at) for side in (1, -1)]
    for pair in (2 * heading - 1, 2 * velocity / MAX_SPEED - 1, aim / half, at / half, *walls):
        columns += [pair[..., 0], pair[..., 1]]
    # Dice that come back off a wall meet the die as they would its image in that wall.
    for image in (at, at * (-1, 1) + 2 * half * (1, 0), at * (1, -1) + 2 * half * (0, 1)):
        gap = ((image - aim) / unit).astype(np.float32)
        along = gap[..., 0] * heading[..., 0] + gap[..., 1] * heading[..., 1]
        across = np.abs(gap[..., 0] * heading[..., 1] - gap[..., 1] * heading[..., 0])
        columns += [along.clip(-2, 5) / 1.5 - 1, 2 * np.exp(-2 * across**2) - 1, across.clip(0, 3) - 1]
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)


def _tabulated(network: Network, thrower: Thrower) -> list[NDArray[Any]]:
    tray = thrower.tray

    def predicted(aim: Points, velocity: Points, at: Points) -> Floats:
        features = _features(tray, aim, velocity, at)
        return network(features.reshape(-1, features.shape[-1])).reshape(*features.shape[:-1], -1)

    # At a die in each of some places, from each heading, try every speed and lead.
    targets = squares(tray).reshape(-1, 1, 1, 2)
    speeds, leads = (each.ravel() for each in np.meshgrid(_SPEEDS, _LEADS * tray.die_size))
    short = targets - vectors(leads, _HEADINGS[:, None])
    aim, velocity = thrower.cleared(HANDFUL, short + tray.centre, vectors(speeds, _HEADINGS[:, None]))
    aim = aim - tray.centre
    found = predicted(aim, velocity, targets)
    sent_away = found[..., DIRECTIONS : len(MOVES)].sum(axis=-1) + found[..., OUT]
    # Keep the best from each heading, the throw that leaves most dice there, and the best at both.
    places = np.arange(len(targets))[:, None]
    tries = np.arange(len(_HEADINGS)) * len(leads) + sent_away.argmax(axis=2)
    crowds_and_knocks = found[..., CROWD], sent_away + 3 * found[..., CROWD]
    kept = np.c_[tries, *(each.reshape(len(targets), -1).argmax(axis=1) for each in crowds_and_knocks)]
    aim, velocity = (each.reshape(len(targets), -1, 2)[places, kept].reshape(-1, 2) for each in (aim, velocity))

    chances, crowds, in_tray = [], [], []
    for middle in squares(tray).reshape(-1, 2):
        found = predicted(aim, velocity, middle)
        chances.append((found[:, :CROWD] * 255).round().astype(np.uint8))
        crowds.append(found[:, CROWD].copy())  # a view would keep all of `found`
        in_tray.append(found[:, IN_TRAY].copy())
    # By a wall, less of the ground near a square is in the tray.
    gaps = np.linalg.norm(targets.reshape(-1, 1, 2) - targets.reshape(-1, 2), axis=-1) / (NEAR * tray.die_size)
    crowd = np.stack(crowds) / np.exp(-(gaps**4)).sum(axis=1, keepdims=True)
    # Each square's crowd was learnt with a die lying there, which stops some dice, so they add up to too many.
    crowd *= np.mean(in_tray, axis=0) / crowd.sum(axis=0)
    return [
        aim,
        velocity,
        targets.reshape(-1, 2).repeat(kept.shape[1], axis=0),
        np.stack(chances),
        crowd.astype(np.float32),
    ]
