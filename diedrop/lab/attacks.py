"""Whole attacks in a batch: throw, lift the blanks, defend, and take the best pick."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from diedrop.attack import Attacks, centres, defence_throw, lift_blanks, resolve_landing
from diedrop.dice import Landing
from diedrop.lab.plan import Plan
from diedrop.physics import Hand, throw

PIECE = 5_000  # throws with a seed of their own. It is fixed, so that no figure depends on how the work is shared
_ATTACKER, _DEFENDER = range(2)


@dataclass(frozen=True)
class PlayedAttacks:
    """Attacks from start to end."""

    thrown: Landing  # the attacker's dice as they first lay
    last: Landing  # any defence dice, then the attack dice, when all is at rest
    undefended: Attacks
    final: Attacks


def piece_sizes(throws: int) -> enumerate[int]:
    """The index and size of each piece of a batch."""
    return enumerate(min(PIECE, throws - start) for start in range(0, throws, PIECE))


def attacker_throw(plan: Plan, seed: int, piece: int, throws: int = PIECE) -> Landing:
    stream = np.random.SeedSequence(seed, spawn_key=(piece, _ATTACKER))
    return throw(plan.hand, plan.tray, throws=throws, seed=stream)


def score(plan: Plan, landing: Landing, defence: int = 0) -> Attacks:
    """Resolve a landing whose first `defence` dice are the defender's."""
    size = plan.table.die_size
    return resolve_landing(
        plan.grid, landing, defence, size, armour=plan.armour, minion=plan.minion, rules=plan.rules, has=plan.condition
    )


def play(plan: Plan, thrown: Landing, seed: int, piece: int) -> PlayedAttacks:
    """Finish the attacks whose dice lie as `thrown`."""
    grid, undefended = plan.grid, score(plan, thrown)
    threatened = undefended.pick >= 0
    if not plan.defence or not threatened.any():
        return PlayedAttacks(thrown, thrown, undefended, undefended)
    aim, velocity = defence_throw(grid, centres(grid)[undefended.pick], plan.defence_style)
    hand = Hand(plan.defence * threatened, plan.defence_die, aim, velocity, plan.table.height, plan.wobble)
    lying = lift_blanks(grid, thrown, plan.table.die_size, plan.rules)
    last = throw(hand, plan.tray, lying, seed=np.random.SeedSequence(seed, spawn_key=(piece, _DEFENDER)))
    return PlayedAttacks(thrown, last, undefended, score(plan, last, plan.defence))
