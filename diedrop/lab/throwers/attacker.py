"""The attacker's best throw: its aim, speed and direction.

A drop scatters least, but a wall or a corner gathers dice that are thrown into it. Throws of both sorts are made all
over the tray, once for a table, and scored on the grid. If a throw at a wall comes near the best drop, the search
closes in on it with further throws, and the two are then tried against each other. Dice that are gathered are easy to
knock away, so the good throws are weighed by what the defender would leave of them.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from diedrop.attack import Attacks, AttackSequence, default_aim
from diedrop.attack.grid_arrays import HAZARD, arrays_of
from diedrop.dice import Landing
from diedrop.grid import Condition, Grid
from diedrop.lab.landing_cache import cached, cached_throw
from diedrop.lab.throwers.defender import Defender
from diedrop.lab.throwers.neural_net import one_thread
from diedrop.lab.throwers.peaks import Peaks
from diedrop.lab.throwers.thrower import MIRRORS, Points, Thrower, vectors
from diedrop.physics import Tray, throw
from diedrop.physics.hand import MAX_SPEED

SURVEY = 4_000  # moving throws; mirrors make four of each
DROPS = 2  # times as many drops, as they are not closed in on
DEFENDED = 3_000  # of the drops, those about the best aims, that are weighed against the defence
ROUND = 1_500  # throws in each round of closing in
FINAL = 1_000  # throws of each finalist
PROMISING = 0.8, 0.85, 0.9  # of the best drop's gain, before each round. A coarse search understates the best
SLOWEST = 0.2 * MAX_SPEED  # in the survey
RUN = 0.15  # seconds. A throw that would not reach a wall in this time only scatters more than a drop
NEAR_WALL = 4  # die widths. A hasty search tries throws at a wall only if the best drop is this near one
_PARENTS = 12


@dataclass(frozen=True)
class Attacker:
    """A handful, and all that bears on what it scores."""

    thrower: Thrower
    grid: Grid
    kinds: tuple[str, ...]
    armour: int
    minion: bool
    has: Condition
    defender: Defender
    defence: int  # dice
    hasty: bool = False  # it closes in for one round at most, and holds no final

    @property
    def width(self) -> float:
        """A step in aim that makes little difference."""
        return float(0.05 * np.sqrt(np.prod(self.thrower.tray.inside)))

    def cleared(self, throws: Points) -> Points:
        return np.hstack(self.thrower.cleared(len(self.kinds), throws[:, :2], throws[:, 2:]))

    def gain(self, landing: Landing, defended: bool = False) -> Points:
        sequence = AttackSequence(self.grid, self.defender.rules).landed(landing, self.thrower.tray.die_size)
        attacks = sequence.resolved(armour=self.armour, minion=self.minion, has=self.has)
        if not (defended and self.defence):
            return net_damage(attacks)
        return net_damage(attacks) - self.defender.harm_stopped(self.defence, landing.keeping(sequence.lying), attacks)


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
    """The aim and the velocity, (2, 2), with the most `net_damage` after the defence. It is the same every time."""
    has = sorted(attacker.has.names), attacker.has.change
    name = attacker.grid.to_data(), attacker.kinds, has, attacker.defender
    numbers = [*attacker.thrower.numbers, attacker.armour, attacker.minion, attacker.defence, attacker.hasty]
    return cached(repr(name), numbers, lambda: [_search(attacker).reshape(2, 2).round()])[0]


@one_thread()
def _search(attacker: Attacker) -> Points:
    """Here a throw is a row of four: its aim and its velocity."""
    tray = attacker.thrower.tray
    drops, landings = _survey(attacker, moving=False, pieces=1 if attacker.hasty else DROPS)
    gains = attacker.gain(landings)
    if not np.ptp(gains):  # nothing to aim for
        return attacker.cleared(np.array([[*default_aim(attacker.grid), 0, 0]])).ravel()
    step = np.full(4, (1.1 if attacker.hasty else 0.8) * attacker.width)  # fewer throws are pooled more widely
    before = after = Peaks.of(drops, gains, step)
    if attacker.defence:
        good = np.argsort(-before.nearby, kind="stable")[: DEFENDED // (2 if attacker.hasty else 1)]
        stopped = gains[good] - attacker.gain(landings.rows(good), defended=True)
        after = before.less(drops[good], stopped, gains[good].clip(0), 1.5 * step)
    drop = np.asarray(after.throws[0])
    to_wall = np.divide(tray.inside, 2) - np.abs(drop[:2] - tray.centre)
    if attacker.hasty and to_wall.min() > NEAR_WALL * tray.die_size:
        return drop
    return _or_at_a_wall(attacker, drop, before.gains[0], after.gains[0])


def _or_at_a_wall(attacker: Attacker, drop: Points, before: float, after: float) -> Points:
    """The `drop`, unless a throw at a wall gains more. Drops gain at most so much `before` and `after` the defence."""
    tray, rng = attacker.thrower.tray, np.random.default_rng(0)
    step = np.array([1.7 * attacker.width, 1.7 * attacker.width, 300, 300])

    def gains_of(throws: Points) -> Points:
        hand = attacker.thrower.hand(len(attacker.kinds), attacker.kinds, throws[:, :2], throws[:, 2:])
        return attacker.gain(throw(hand, tray, seed=int(rng.integers(2**32)), follow_out=False), defended=True)

    throws, landings = _survey(attacker, moving=True)
    ends = throws[:, :2] + throws[:, 2:] * RUN - tray.centre
    by_wall = np.flatnonzero((np.abs(ends) > np.divide(tray.inside, 2)).any(axis=1))
    gains = attacker.gain(landings.rows(by_wall))
    peaks = Peaks.of(throws[by_wall], gains, step)
    # How far the best of them falls short of the drop, and how far a usual one does. Both are as if undefended.
    short, usual = before - peaks.gains[0], before - gains.mean()
    left = np.clip(after / before, 0.1, 1) if before > 0 else 1
    throws, gains = throws[:0], gains[:0]
    for share in PROMISING:
        if short > (1 - share) * usual:
            return drop
        children = rng.choice(peaks.throws[:_PARENTS], ROUND) + rng.normal(0, 0.8 * step, (ROUND, 4))
        throws = np.vstack([throws, attacker.cleared(children)])
        gains = np.r_[gains, gains_of(throws[-ROUND:])]
        peaks = Peaks.of(throws, gains, 0.8 * step)
        short = (after - peaks.gains[0]) / left
        if attacker.hasty:
            return np.asarray(peaks.throws[:_PARENTS].mean(axis=0)) if short < 0 else drop
    finalists = attacker.cleared(np.array([drop, peaks.throws[0], peaks.throws[:_PARENTS].mean(axis=0)]))
    return np.asarray(finalists[gains_of(finalists.repeat(FINAL, axis=0)).reshape(-1, FINAL).mean(axis=1).argmax()])


def _survey(attacker: Attacker, moving: bool, pieces: int = 1) -> tuple[Points, Landing]:
    """Throws all over the tray, and how each landed."""
    thrower, tray, rng = attacker.thrower, attacker.thrower.tray, np.random.default_rng(0)
    dice, throws, landings = len(attacker.kinds), [], []
    # Aims that are beyond reach are moved in, which crowds them along the walls. Hard throws need that most.
    reach = np.divide(tray.inside, 2) if moving else 1.1 * (tray.centre - thrower.cleared(dice, -1e6, (0, 0))[0])
    for piece in range(pieces):
        aim = tray.centre + rng.uniform(-1, 1, (SURVEY, 2)) * reach
        velocity = vectors(rng.uniform(SLOWEST, 0.8 * MAX_SPEED, SURVEY) * moving, rng.uniform(0, np.pi / 2, SURVEY))
        hand = thrower.hand(dice, attacker.kinds, aim, velocity)
        landing, offset = cached_throw(hand, tray, SURVEY, piece), np.subtract(hand.aim, tray.centre)
        throws += [np.hstack([tray.centre + offset * mirror, hand.velocity * mirror]) for mirror in MIRRORS]
        landings += [mirrored(landing, tray, *each) for each in MIRRORS.tolist()]
    return np.vstack(throws), Landing.stacked(landings)
