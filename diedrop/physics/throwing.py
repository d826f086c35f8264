"""Throws, from one to millions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from diedrop.arguments import checked_arguments
from diedrop.dice import MAX_DICE, Landing
from diedrop.errors import DiedropError
from diedrop.physics.engine import Batch
from diedrop.physics.hand import Hand
from diedrop.physics.release import Release
from diedrop.physics.tray import Tray
from diedrop.solids import solid
from diedrop.workers import ordered

Seed = int | Sequence[int] | np.random.SeedSequence | None
CHUNK_DICE = 100_000
FULLEST = 0.5  # share of the floor that dice may cover; beyond it they could not all lie flat


def chunk_size(dice: int) -> int:
    """How many throws of this many dice go to the engine together."""
    return CHUNK_DICE // max(dice, 2)


@checked_arguments
def throw(
    hand: Hand | Release,
    tray: Tray = Tray(),  # noqa: B008 - frozen
    lying: Landing | None = None,
    throws: int | None = None,
    seed: Seed = None,
    workers: int | None = 1,
    follow_out: bool = True,
) -> Landing:
    """Throw dice into a tray, once or many times.

    Args:
        hand: What is thrown, and how.
        tray: Where it lands.
        lying: Dice that are there already: an earlier landing, or `Landing.placed([(x, y, face)])`.
        throws: How many; by default as many as the hand and the lying dice are for.
        seed: Repeats the throws exactly, for any number of workers.
        workers: Processes to use; None is one for each core.
        follow_out: False leaves a die where it was last seen flying from the tray, which is faster.

    Returns:
        A row for each throw. Its columns are the thrown dice, then the lying ones.

    >>> lying = diedrop.Landing.placed([(105, 148.5, 6)])
    >>> diedrop.throw(diedrop.Hand(dice=4), lying=lying, throws=100, seed=1).face.shape
    (100, 5)
    """
    lying, throws = checked(hand, tray, lying, throws)
    size = chunk_size(len(hand.kind) + len(lying.kind))
    chunks = max(1, -(-throws // size))
    parts = [slice(throws * chunk // chunks, throws * (chunk + 1) // chunks) for chunk in range(chunks)]
    jobs = ((hand.rows(part), tray, lying.rows(part), chunk_seed(seed, n)) for n, part in enumerate(parts))
    return Landing.stacked(list(ordered(partial(_land, follow_out), jobs, workers)))


def checked(hand: Hand | Release, tray: Tray, lying: Landing | None, throws: int | None) -> tuple[Landing, int]:
    """The lying dice with a row for each throw, and the number of throws."""
    lying = Landing.placed([]) if lying is None else lying
    if throws is not None and (not isinstance(throws, int | np.integer) or throws < 1):
        raise DiedropError(f"throws must be a whole number, 1 or more, not {throws!r}")
    lengths = (hand.lengths | {len(lying)}) - {1} | ({throws} if throws else set())
    if len(lengths) > 1 or 0 in lengths:
        found = " and ".join(map(str, sorted(lengths)))
        raise DiedropError(f"the hand, the lying dice and `throws` must agree on one number of throws, not {found}")
    throws = max(lengths, default=1)

    most = int((np.asarray(hand.dice) + lying.in_tray.sum(axis=1)).max())
    if most > MAX_DICE:
        raise DiedropError(f"a tray holds at most {MAX_DICE} dice, not {most}")
    width, length = tray.inside
    widest = max((solid(die.shape).footprint for die in hand.kind + lying.kind), default=1) * tray.die_size
    room = int(FULLEST * width * length / (np.pi * widest**2))
    if most > max(room, 1):
        raise DiedropError(f"a tray of {width:g} by {length:g} mm has room for {room} of these dice, not {most}")
    left, top, right, bottom = tray.bounds
    if (lying.in_tray & ~((left < lying.x) & (lying.x < right) & (top < lying.y) & (lying.y < bottom))).any():
        raise DiedropError(
            f"lying dice must be in the tray: x from {left:g} to {right:g}, y from {top:g} to {bottom:g}"
        )
    return (lying if len(lying) == throws else lying.rows(np.zeros(throws, int))), throws


def chunk_seed(seed: Seed, chunk: int) -> np.random.SeedSequence:
    """As `SeedSequence.spawn`, which would change the caller's seed and so the next throw made with it."""
    try:
        root = seed if isinstance(seed, np.random.SeedSequence) else np.random.SeedSequence(seed)
    except (TypeError, ValueError):
        raise DiedropError(f"a seed is a whole number, 0 or more, not {seed!r}") from None
    return np.random.SeedSequence(root.entropy, spawn_key=(*root.spawn_key, chunk))


def _land(follow_out: bool, job: tuple[Hand | Release, Tray, Landing, np.random.SeedSequence]) -> Landing:
    hand, tray, lying, seed = job
    batch = Batch(hand, tray, lying, np.random.default_rng(seed), follow_out)
    batch.fall()
    while batch.step() or batch.finish():
        pass
    return batch.landing()
