"""How the Hard bot splits its dice: the equilibrium of a model of the fight, for every pair of hit point totals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from diedrop.dice import MAX_DICE, die_named
from diedrop.grid import UNAFFECTED, Condition, Grid, Status
from diedrop.grid.formula import MAX_AMOUNT
from diedrop.lab.duel.study import AMOUNTS, Floats, study
from diedrop.lab.plan import Plan
from diedrop.stopping import stop_if_unwanted

LEVELS = 15  # steps that a fighter's hit points are counted in
MOST_BID = 5  # and no more than half the pool: initiative only matters when both could fall in one round
MOST_SPLITS = 14  # between offence and defence, for each bid
HASTY_BID, HASTY_SPLITS = 1, 11  # the same, after a hasty study
ROUNDS = 16  # looked ahead
STEPS, LAST_STEPS = 20, 200  # of regret matching, in each round and in the one that is played
OUTLOOK_STEPS = 40  # in a round that is played under statuses
VARIETY = 0.4  # share of rounds in which any split that is nearly as good may be played
NEARLY = 0.004  # of a chance to win; a split that gives up this much is played about a third as often


class Side(NamedTuple):
    """A fighter as the model sees them. `plan` is their attack on the other."""

    plan: Plan
    dice: int
    hp: int
    armour: int
    ripostes: bool = False  # whether the fight has them
    more: tuple[int, int, int] = (0, 0, 0)  # dice that statuses add to each part of a split
    tick: int = 0  # hit points that statuses add as a round begins

    @property
    def levels(self) -> int:
        return min(self.hp, LEVELS)

    def level(self, hp: int) -> int:
        """The index of the step that these hit points are on."""
        return min(max(round(hp * self.levels / self.hp), 1), self.levels) - 1

    def under(self, condition: Condition) -> Side:
        """The same fighter with these statuses."""
        change = condition.change
        return self._replace(
            plan=plan_under(self.plan, condition),
            dice=min(max(self.dice + change.dice, 0), MAX_DICE),
            armour=max(self.armour + change.armour, 0),
            more=(change.initiative, change.offence, change.defence),
            tick=change.hp,
        )


@lru_cache(maxsize=256)
def bearing_on(grid: Grid, condition: Condition) -> Condition:
    """Only so much of an attacker's statuses as changes what this weapon does."""
    asked = {name for each in grid.techniques.values() for name in (*each.needs, *each.unless)}
    amounts = {key: getattr(condition.change, key) for key in ("cost", "damage")}
    return Condition(condition.names & asked, UNAFFECTED.change.model_copy(update=amounts))


def plan_under(plan: Plan, condition: Condition) -> Plan:
    """An attack by someone with these statuses. It is the same plan, and needs no new study, unless they bear on it."""
    has = {name: Status() for name in sorted(bearing_on(plan.grid, condition).names)}
    if condition.change.cost or condition.change.damage:
        changes = {
            key: int(np.clip(getattr(condition.change, key), -MAX_AMOUNT, MAX_AMOUNT)) for key in ("cost", "damage")
        }
        has[AMOUNTS] = Status().but(**changes)
    return plan.but(grid=plan.grid.but(statuses=plan.grid.statuses | has), has=tuple(has)) if has else plan


@dataclass(frozen=True, eq=False)
class Strategy:
    """Indexed by one's own level and then the enemy's."""

    splits: list[list[int]]  # initiative, offence, defence
    mix: Floats  # (levels, levels, splits): how often to play each
    value: Floats  # (levels, levels): the chance to win


def splits_of(dice: int, hasty: bool = False) -> NDArray[np.int64]:
    most_bid, count = (HASTY_BID, HASTY_SPLITS) if hasty else (MOST_BID, MOST_SPLITS)
    return np.array(
        [
            (bid, offence, dice - bid - offence)
            for bid in range(min(most_bid, dice // 2) + 1)
            for offence in np.unique(np.linspace(0, dice - bid, count).round().astype(int))
        ]
    )


@lru_cache(maxsize=64)
def strategy(own: Side, enemy: Side, rolled_initiative: bool) -> Strategy:
    """Works back from the end of the fight. Each round is a game of two secret choices."""
    health, enemy_health = np.ogrid[1 : own.levels + 1, 1 : enemy.levels + 1]
    health, enemy_health = health * own.hp / own.levels, enemy_health * enemy.hp / enemy.levels
    return _worked_back(
        own, enemy, rolled_initiative, health / (health + enemy_health), [STEPS] * ROUNDS + [LAST_STEPS]
    )


@lru_cache(maxsize=256)
def outlook(own: Side, enemy: Side, rolled_initiative: bool, now: tuple[Side, Side], rounds: int) -> Strategy:
    """For a fight in which the two are as `now` for some rounds, and as usual from then on."""
    later = strategy(own, enemy, rolled_initiative).value
    return _worked_back(*now, rolled_initiative, later, [OUTLOOK_STEPS] * rounds)


def _worked_back(own: Side, enemy: Side, rolled_initiative: bool, later: Floats, rounds: list[int]) -> Strategy:
    """From the chances to win `later`, through some rounds before it, each solved in that many steps."""
    splits, replies = (splits_of(each.dice, each.plan.hasty) for each in (own, enemy))
    mine, theirs = (splits + own.more).clip(0), (replies + enemy.more).clip(0)
    my_moves, their_moves = _moves(own, mine, enemy, theirs), _moves(enemy, theirs, own, mine).swapaxes(0, 1)
    bids = mine[:, 0].tolist(), theirs[:, 0].tolist()
    first = np.array(
        [[_first(i, own.plan.die, j, enemy.plan.die, rolled_initiative) for j in bids[1]] for i in bids[0]]
    )
    # When both blows would kill, the fighter who strikes first wins.
    both_fall = my_moves[..., :, None, 0] * their_moves[..., None, :, 0]
    quicker = (first[..., None, None] * both_fall).astype(np.float32)

    value = np.zeros((own.levels + 1, enemy.levels + 1), np.float32)
    value[1:, 0], value[1:, 1:] = 1, later
    regrets: list[Floats] = [np.zeros((own.levels, enemy.levels, len(each)), np.float32) for each in (mine, theirs)]
    for steps in rounds:
        stop_if_unwanted()
        wins = (my_moves @ value @ their_moves.swapaxes(2, 3) + quicker).transpose(2, 3, 0, 1).copy()
        mix, gains = _equilibrium(wins, regrets, steps)
        value[1:, 1:] = (mix * gains).sum(axis=-1)
        value[1:, 1:] = _ticks(own) @ value @ _ticks(enemy).T
    # The equilibrium is often one split, which is dull to face and trusts the model too far.
    nearly_best = _shares(np.exp((gains - gains.max(axis=-1, keepdims=True)) / NEARLY))
    return Strategy(splits.tolist(), (1 - VARIETY) * mix + VARIETY * nearly_best, value[1:, 1:])


def _ticks(side: Side) -> Floats:
    """(levels, levels + 1): the weight of each level that statuses leave a fighter on, from each but the fallen one."""
    ends = (np.arange(1, side.levels + 1) + side.tick * side.levels / side.hp).clip(0, side.levels)
    return np.asarray((1 - np.abs(ends[:, None] - np.arange(side.levels + 1))).clip(0))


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
    """(own splits, other's, levels, levels + 1): the chance that a round takes the victim from one level to another."""
    struck, own_attack = study(striker.plan), study(victim.plan)
    losses, dice = _losses(struck.harm_through(victim.armour), victim), np.arange(max(own.max(), other.max()) + 1)
    # Many splits share a number of dice, so each table is by numbers: of attack dice, then of defence dice.
    blows = _falls(struck.expected(losses, dice[:, None], dice))[..., 1:, :]
    backfires = _falls(own_attack.expected(_losses(own_attack.backfire, victim), dice[:, None], dice))
    moves = blows[other[:, 1], own[:, 2, None]] @ backfires[own[:, 1, None], other[:, 2]]
    if striker.ripostes:
        # What each riposte that the victim's attack gave away would do, were it not defended.
        strikes_back = struck.undefended(losses[0], own_attack.ripostes)
        moves = moves @ _falls(own_attack.expected(strikes_back, dice[:, None], dice))[own[:, 1, None], other[:, 2]]
    return np.asarray(moves)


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
    return np.asarray(np.tensordot(chances, ends_on.astype(float), axes=(-1, 1)), np.float32)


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
