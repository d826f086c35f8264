"""Asking a bot for its move. No bot sees a secret allocation."""

import random
from threading import Lock

from diedrop.errors import DiedropError
from diedrop.games.duel import Event, Fight, Setup
from diedrop.lab.duel.easy import Easy
from diedrop.lab.duel.hard import Hard
from diedrop.physics import Hand

_THINKING = Lock()  # a second thread waits for a study rather than making it again


def bot_move(fight: Fight, seed: int | None = None) -> Event | Hand:
    """What the bot in the actor's seat does: an event to play, or a hand to throw onto `lying(fight)`.

    It may be called from any thread. Hard's first move with a new weapon takes some seconds; see `prepare`.
    """
    if fight.over:
        raise DiedropError("the fight is over")
    with _THINKING:
        bot = bot_for(fight.setup, fight.actor, random.Random(seed))
        return bot.hand([fight]) if fight.to_throw else bot.choose([fight])[0]


def prepare(fight: Fight) -> None:
    """Have each Hard bot make its studies now, so that its moves come at once."""
    for seat in fight.standing:
        if fight.setup.seats[seat].player == "hard" and not fight.over:
            with _THINKING:
                Hard(fight.setup, seat, random.Random()).allocate(fight.seen_by(seat))
            for enemy in fight.enemies(seat):
                with _THINKING:
                    Hard(fight.setup, seat, random.Random()).study_of(enemy)


def bot_for(setup: Setup, seat: int, rng: random.Random) -> Easy:
    """A person's seat gets Hard, for a hint."""
    return (Easy if setup.seats[seat].player == "easy" else Hard)(setup, seat, rng)
