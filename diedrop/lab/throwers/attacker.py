"""The attacker's best throw: its aim, speed and direction.

A drop scatters least, but a wall or a corner gathers dice that are thrown into it. Throws of both sorts are made all
over the tray, once for a table, and scored on the grid. If a throw at a wall comes near the best drop, the search
closes in on it with further throws, and the two are then tried against each other.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from diedrop.attack import Attacks, HouseRules, default_aim, resolve_landing
from diedrop.attack.grid_arrays import HAZARD, arrays_of
from diedrop.dice import Landing
from diedrop.grid import Condition, Grid
from diedrop.lab.landing_cache import cached, cached_throw
from diedrop.lab.throwers.neural_net import one_thread
from diedrop.lab.throwers.thrower import MIRRORS, Points, Thrower, vectors
from diedrop.physics import Tray, throw
from diedrop.physics.hand import MAX_SPEED

SURVEY = 4_000  # moving throws; mirrors make four of each
DROPS = 2  # times as many drops, as they are not closed in on
ROUND = 1_500  # throws in each round of closing in
FINAL = 1_000  # throws of each finalist
PROMISING = 0.8, 0.85, 0.9  # of the best drop's gain, before each round. A coarse search understates the best
SLOWEST = 0.2 * MAX_SPEED  # in the survey
RUN = 0.15  # seconds. A throw that would not reach a wall in this time only scatters more than a drop
_PROBES, _PARENTS = 500, 12


@dataclass(frozen=True)
class Attacker:
    """A handful, and all that bears on what it scores."""

    thrower: Thrower
    grid: Grid
    kinds: tuple[str, ...]
    armour: int
    minion: bool
    rules: HouseRules
    has: Condition
    hasty: bool = False  # it takes the best throw of the survey, and makes no more

    def gain(self, landing: Landing) -> Points:
        size = self.thrower.tray.die_size
        return net_damage(
            resolve_landing(
                self.grid, landing, 0, size, armour=self.armour, minion=self.minion, rules=self.rules, has=self.has
            )
        )


def net_damage(attacks: Attacks) -> Points:
    """Each attack's damage, healing and the worth of what fired at the target, less all that hazards and recoil did."""
    net = attacks.damage - attacks.self_damage + attacks.healed
    return np.asarray(net + (cell_worths(attacks.grid)[attacks.cells] * attacks.fires).sum(axis=1))


def cell_worths(grid: Grid) -> Points:
    """What each cell's `worth` does for the attacker, to whom a hazard's is a harm. A last 0 serves the index -1."""
    arrays = arrays_of(grid)
    return np.where(arrays.roles == HAZARD, -arrays.worths, arrays.worths)


def mirrored(landing: Landing, tray: Tray, right: int, below: int) -> Landing:
    """The landing of the mirrored throw. Each of `right` and `below` is 1, or -1 to mirror that way."""
    x, y = tray.centre
    angle = landing.angle * (right * below) + np.pi * (below < 0)
    return replace(landing, x=x + (landing.x - x) * right, y=y + (landing.y - y) * below, angle=angle)


@lru_cache(maxsize=128)
def best_attack(attacker: Attacker) -> Points:
    """The aim and the velocity, (2, 2), with the most `net_damage` before any defence. It is the same every time."""
    has = sorted(attacker.has.names), attacker.has.change
    name = attacker.grid.to_data(), attacker.kinds, attacker.rules, has
    numbers = [*attacker.thrower.numbers, attacker.armour, attacker.minion, attacker.hasty]
    return cached(repr(name), numbers, lambda: [_search(attacker).reshape(2, 2).round()])[0]


@one_thread()
def _search(attacker: Attacker) -> Points:
    """Here a throw is a row of four: its aim and its velocity."""
    thrower, rng = attacker.thrower, np.random.default_rng(0)
    width = 0.05 * np.sqrt(np.prod(thrower.tray.inside))  # a step in aim that makes little difference
    half = np.divide(thrower.tray.inside, 2)
    step = np.array([1.7 * width, 1.7 * width, 300, 300])

    def cleared(throws: Points) -> Points:
        return np.hstack(thrower.cleared(len(attacker.kinds), throws[:, :2], throws[:, 2:]))

    def gains_of(throws: Points) -> Points:
        hand = thrower.hand(len(attacker.kinds), attacker.kinds, throws[:, :2], throws[:, 2:])
        return attacker.gain(throw(hand, thrower.tray, seed=int(rng.integers(2**32)), follow_out=False))

    drops, drop_gains = _survey(attacker, moving=False, pieces=1 if attacker.hasty else DROPS)
    throws, gains = _survey(attacker, moving=True)
    by_wall = (np.abs(throws[:, :2] + throws[:, 2:] * RUN - thrower.tray.centre) > half).any(axis=1)
    throws, gains = throws[by_wall], gains[by_wall]
    if not np.ptp(drop_gains):  # nothing to aim for
        return cleared(np.array([[*default_aim(attacker.grid), 0, 0]])).ravel()
    best_drops, drop_gain = _peaks(drops, drop_gains, np.full(4, 0.8 * width))
    parents, gain = _peaks(throws, gains, step)
    if attacker.hasty:
        return np.asarray(parents[0] if gain > drop_gain else best_drops[0])
    drop = best_drops[0]
    usual, throws, gains = gains.mean(), throws[:0], gains[:0]
    for share in PROMISING:
        if gain - usual < share * (drop_gain - usual):
            return np.asarray(drop)
        children = cleared(rng.choice(parents, ROUND) + rng.normal(0, 0.8 * step, (ROUND, 4)))
        throws, gains = np.vstack([throws, children]), np.r_[gains, gains_of(children)]
        parents, gain = _peaks(throws, gains, 0.8 * step)
    finalists = cleared(np.array([drop, parents[0], parents.mean(axis=0)]))
    return np.asarray(finalists[gains_of(finalists.repeat(FINAL, axis=0)).reshape(-1, FINAL).mean(axis=1).argmax()])


def _survey(attacker: Attacker, moving: bool, pieces: int = 1) -> tuple[Points, Points]:
    """Throws all over the tray, and what each gained."""
    thrower, tray, rng = attacker.thrower, attacker.thrower.tray, np.random.default_rng(0)
    dice, throws, gains = len(attacker.kinds), [], []
    # Aims that are beyond reach are moved in, which crowds them along the walls. Hard throws need that most.
    reach = np.divide(tray.inside, 2) if moving else 1.1 * (tray.centre - thrower.cleared(dice, -1e6, (0, 0))[0])
    for piece in range(pieces):
        aim = tray.centre + rng.uniform(-1, 1, (SURVEY, 2)) * reach
        velocity = vectors(rng.uniform(SLOWEST, 0.8 * MAX_SPEED, SURVEY) * moving, rng.uniform(0, np.pi / 2, SURVEY))
        hand = thrower.hand(dice, attacker.kinds, aim, velocity)
        landing, offset = cached_throw(hand, tray, SURVEY, piece), np.subtract(hand.aim, tray.centre)
        throws += [np.hstack([tray.centre + offset * mirror, hand.velocity * mirror]) for mirror in MIRRORS]
        gains += [attacker.gain(mirrored(landing, tray, *each)) for each in MIRRORS.tolist()]
    return np.vstack(throws), np.concatenate(gains)


def _peaks(throws: Points, gains: Points, step: Points) -> tuple[Points, float]:
    """The throws whose neighbours gained most, best first; and what those of the first gained."""
    scaled = ((throws - throws.mean(axis=0)) / step).astype(np.float32)
    squares, excess = (scaled**2).sum(axis=1) / 2, (gains - gains.mean()).astype(np.float32)
    probes, means = np.argsort(-gains, kind="stable")[:_PROBES], []
    for some in np.array_split(probes, 20):
        weights = np.exp((scaled[some] @ scaled.T - squares - squares[some, None]).clip(-20))
        # A probe's own luck is left out, and one with few neighbours is drawn toward the mean.
        means.append((weights @ excess - excess[some]) / (weights.sum(axis=1) + 4))
    smoothed = np.concatenate(means)
    return throws[probes[np.argsort(-smoothed, kind="stable")[:_PARENTS]]], float(smoothed.max() + gains.mean())
