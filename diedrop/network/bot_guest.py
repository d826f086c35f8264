"""A bot that plays a guest's seat in a fight, from what that seat is sent."""

import time
from random import Random
from threading import Event

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.referee import Throw
from diedrop.network import fights, limits
from diedrop.network.guest import Guest
from diedrop.network.link import View
from diedrop.physics import Hand

PATIENCE = 120.0  # seconds for which a host that has gone is waited for
_REFUSALS = 5  # in a row, after which it is no passing thing


def play_out(guest: Guest, level: str, seed: int | None = None) -> View:
    """Play until the fight is over, and give its last view."""
    need(guest.rules.name == "duel", "bots play only fights; join this game without --bot")
    news, chance = Event(), Random(seed)
    guest.wake = news.set
    allowance, refusals, connected_at = limits.Allowance(limits.BURST / 3), 0, time.monotonic()
    while True:
        news.clear()
        trouble, trying, change = guest.trouble, guest.trying, guest.latest
        guest.take(change)
        if change.view.state.over:
            return change.view
        if trouble:
            need(trying and time.monotonic() - connected_at < PATIENCE, trouble)
        elif change.view.asked and allowance.spend():
            try:
                _move(guest, level, change.view, chance.getrandbits(63))
                refusals = 0
            except DiedropError:  # the host may have undone a move, or gone
                if (refusals := refusals + 1) > _REFUSALS:
                    raise
                news.wait(0.2)
            continue
        else:
            connected_at = time.monotonic()
        news.wait(1 / limits.RATE if change.view.asked else 1)


def _move(guest: Guest, level: str, view: View, seed: int) -> None:
    step = fights.stand_in(level, guest.seat, view.state, seed)
    if isinstance(step, Hand):
        guest.throw(guest.seat, Throw.of(step))
    else:
        guest.play(guest.seat, step)
        guest.answered()
