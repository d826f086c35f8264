"""Whole attacks in a batch: throw, lift the blanks, defend, and take the best pick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks, AttackSequence
from diedrop.dice import Landing
from diedrop.lab.plan import Plan
from diedrop.physics import throw

PIECE, PIECE_DICE = 10_000, 60_000  # the most throws, and attack dice, that share a seed and a call to the engine
_ATTACKER, _DEFENDER = range(2)


@dataclass(frozen=True)
class PlayedAttacks:
    """Attacks from start to end."""

    thrown: Landing  # the attacker's dice as they first lay
    last: Landing  # any defence dice, then the attack dice, when all is at rest
    sequences: tuple[AttackSequence, AttackSequence]  # before the defence and after it
    undefended: Attacks
    final: Attacks

    @property
    def defence(self) -> Landing:
        return self.last.columns(slice(len(self.last.kind) - len(self.thrown.kind)))


def pieces(throws: int, dice: int) -> list[range]:
    """The throws in each piece of a batch. They do not depend on the workers, and so neither does any figure."""
    count = ceil(throws / min(PIECE, PIECE_DICE // dice))
    count += count % 2 if count > 1 else 0  # so that two workers end together
    return [range(throws * piece // count, throws * (piece + 1) // count) for piece in range(count)]


def attacker_throw(plan: Plan, seed: int, piece: int, throws: int) -> Landing:
    stream = np.random.SeedSequence(seed, spawn_key=(piece, _ATTACKER))
    return throw(plan.hand, plan.tray, throws=throws, seed=stream)


def score(plan: Plan, landing: Landing, defence: int = 0) -> Attacks:
    """Resolve a landing whose first `defence` dice are the defender's."""
    return resolved(plan, AttackSequence(plan.grid, plan.rules).landed(landing, plan.table.die_size, defence))


def resolved(plan: Plan, sequence: AttackSequence) -> Attacks:
    return sequence.resolved(armour=plan.armour, minion=plan.minion, has=plan.condition)


def play(plan: Plan, thrown: Landing, seed: int, piece: int) -> PlayedAttacks:
    """Finish the attacks whose dice lie as `thrown`, with the plan's defence and the luck of one piece."""
    stream = np.random.SeedSequence(seed, spawn_key=(piece, _DEFENDER))
    return finish(plan, thrown, plan.defence, partial(throw, tray=plan.tray, seed=stream, follow_out=False))


def finish(plan: Plan, thrown: Landing, defence: ArrayLike, land: Callable[..., Landing]) -> PlayedAttacks:
    """Take attacks through their sequence, against that many defence dice. `land` throws a hand at the `lying`."""
    before = AttackSequence(plan.grid, plan.rules, defence).landed(thrown, plan.table.die_size)
    undefended = resolved(plan, before)
    dice = np.multiply(defence, undefended.pick >= 0)  # a defender who is not threatened keeps them
    if not dice.any() or before.waits_for != "defence":
        return PlayedAttacks(thrown, thrown, (before, before), undefended, undefended)
    lying = thrown.keeping(before.lying)
    last = land(plan.defender.hand(dice, lying, undefended), lying=lying)
    after = before.landed(last, plan.table.die_size, int(dice.max()))
    return PlayedAttacks(thrown, last, (before, after), undefended, resolved(plan, after))
