"""How the Hard bot splits its dice: the equilibrium of a model of the fight, for every pair of hit point totals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from diedrop.dice import die_named
from diedrop.lab.duel.study import Floats, study
from diedrop.lab.plan import Plan

LEVELS = 15  # steps that a fighter's hit points are counted in
MOST_BID = 5  # and no more than half the pool: initiative only matters when both could fall in one round
MOST_SPLITS = 14  # between offence and defence, for each bid
ROUNDS = 16  # looked ahead
STEPS, LAST_STEPS = 20, 200  # of regret matching, in each round and in the one that is played
VARIETY = 0.4  # share of rounds in which any split that is nearly as good may be played
NEARLY = 0.004  # of a chance to win; a split that gives up this much is played about a third as often


class Side(NamedTuple):
    """A fighter as the model sees them. `plan` is their attack on the other."""

    plan: Plan
    dice: int
    hp: int
    armour: int

    @property
    def levels(self) -> int:
        return min(self.hp, LEVELS)

    def level(self, hp: int) -> int:
        """The index of the step that these hit points are on."""
        return min(max(round(hp * self.levels / self.hp), 1), self.levels) - 1


@dataclass(frozen=True, eq=False)
class Strategy:
    """Indexed by one's own level and then the enemy's."""

    splits: list[list[int]]  # initiative, offence, defence
    mix: Floats  # (levels, levels, splits): how often to play each
    value: Floats  # (levels, levels): the chance to win


def splits_of(dice: int) -> NDArray[np.int64]:
    return np.array(
        [
            (bid, offence, dice - bid - offence)
            for bid in range(min(MOST_BID, dice // 2) + 1)
            for offence in np.unique(np.linspace(0, dice - bid, MOST_SPLITS).round().astype(int))
        ]
    )


@lru_cache(maxsize=64)
def strategy(own: Side, enemy: Side, rolled_initiative: bool) -> Strategy:
    """Works back from the end of the fight. Each round is a game of two secret choices."""
    mine, theirs = splits_of(own.dice), splits_of(enemy.dice)
    my_moves = _moves(own, mine[:, None], enemy, theirs[None])
    their_moves = _moves(enemy, theirs[None], own, mine[:, None])
    bids = range(MOST_BID + 1)
    first = np.array([[_first(i, own.plan.die, j, enemy.plan.die, rolled_initiative) for j in bids] for i in bids])
    # When both blows would kill, the fighter who strikes first wins.
    both_fall = my_moves[..., :, None, 0] * their_moves[..., None, :, 0]
    quicker = (first[mine[:, :1], theirs[:, 0]][..., None, None] * both_fall).astype(np.float32)

    health, enemy_health = np.ogrid[: own.levels + 1, : enemy.levels + 1]
    value = (health * own.hp / own.levels).astype(np.float32)
    value = (value / np.maximum(value + enemy_health * enemy.hp / enemy.levels, 1e-9)).astype(np.float32)
    regrets: list[Floats] = [np.zeros((own.levels, enemy.levels, len(splits)), np.float32) for splits in (mine, theirs)]
    for steps in [STEPS] * ROUNDS + [LAST_STEPS]:
        wins = (my_moves @ value @ their_moves.swapaxes(2, 3) + quicker).transpose(2, 3, 0, 1).copy()
        mix, gains = _equilibrium(wins, regrets, steps)
        value[1:, 1:] = (mix * gains).sum(axis=-1)
    # The equilibrium is often one split, which is dull to face and trusts the model too far.
    nearly_best = _shares(np.exp((gains - gains.max(axis=-1, keepdims=True)) / NEARLY))
    return Strategy(mine.tolist(), (1 - VARIETY) * mix + VARIETY * nearly_best, value[1:, 1:])


def _equilibrium(wins: Floats, regrets: list[Floats], steps: int) -> tuple[Floats, Floats]:
    """One's own mix, and each split's chance against the enemy's.

    This is regret matching in all states at once: a linear programme for each state would take far longer.
    """
    mine, theirs = regrets
    mix, replies = np.zeros_like(mine), np.zeros_like(theirs)
    reply = _shares(theirs)
    for step in range(1, steps + 1):
        gains = (wins @ reply[..., None])[..., 0]
        np.maximum(mine + gains - (gains * _shares(mine)).sum(axis=-1, keepdims=True), 0, out=mine)
        play = _shares(mine)
        losses = (play[..., None, :] @ wins)[..., 0, :]
        mean = (losses * reply).sum(axis=-1, keepdims=True)
        np.maximum(theirs + mean - losses, 0, out=theirs)
        reply = _shares(theirs)
        mix += step * play
        replies += step * reply
    return _shares(mix), (wins @ _shares(replies)[..., None])[..., 0]


def _shares(weights: Floats) -> Floats:
    weights = weights + np.float32(1e-12)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _moves(victim: Side, own: NDArray[np.int64], striker: Side, other: NDArray[np.int64]) -> Floats:
    """(splits, splits, levels, levels + 1): the chance that a round takes the victim from one level to another."""
    struck, own_attack = study(striker.plan), study(victim.plan)
    blows = struck.expected(_losses(struck.harm - victim.armour, victim), other[..., 1], own[..., 2])
    hazards = own_attack.undefended(_losses(own_attack.backfire, victim), own[..., 1])
    return np.asarray(_falls(blows)[..., 1:, :] @ _falls(hazards), np.float32)


def _losses(harm: Floats, victim: Side) -> Floats:
    """For each throw, its weight on losing 1, 2, ... levels. Harm between two levels is shared, to keep the mean."""
    lost = (harm * victim.levels / victim.hp).clip(0, victim.levels)
    return np.asarray((1 - np.abs(lost[..., None] - np.arange(1, victim.levels + 1))).clip(0))


def _falls(chances: Floats) -> Floats:
    """From the chances of losing 1, 2, ... levels, those of going from each level to each; level 0 has fallen."""
    chances = chances.clip(0)
    chances = chances / np.maximum(chances.sum(axis=-1, keepdims=True), 1)
    chances = np.concatenate([1 - chances.sum(axis=-1, keepdims=True), chances], axis=-1)
    levels = np.arange(chances.shape[-1])
    ends_on = (levels[:, None] - levels).clip(0)[..., None] == levels  # by the level lost from, the loss and the end
    return np.asarray(np.tensordot(chances, ends_on.astype(float), axes=(-1, 1)))


@cache
def _first(bid: int, die: str, enemy_bid: int, enemy_die: str, rolled: bool) -> float:
    """The chance of going first."""
    if bid != enemy_bid and not (rolled and bid and enemy_bid):
        return float(bid > enemy_bid)
    joint = np.outer(_totals(max(bid, 1), die), _totals(max(enemy_bid, 1), enemy_die))
    higher, lower = np.tril(joint, -1).sum(), np.triu(joint, 1).sum()
    return float(higher / (higher + lower))


def _totals(dice: int, die: str) -> Floats:
    """The ways to roll each total, from 0 up."""
    return np.asarray(np.polynomial.polynomial.polypow(np.bincount(die_named(die).faces), dice))
