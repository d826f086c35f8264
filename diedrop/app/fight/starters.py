"""The ready characters that are evenly matched."""

import os
from collections.abc import Iterable
from random import Random

from diedrop.app.window import App
from diedrop.errors import DiedropError
from diedrop.files.folders import characters_folder
from diedrop.games.duel import Seat
from diedrop.games.duel.character import STARTERS


def latest_character(app: App) -> Seat:
    """The user's character whose file changed last, minions aside, or else the Soldier."""
    for path in sorted(characters_folder().glob("[!.]*.yaml"), key=os.path.getmtime, reverse=True):
        try:
            if not (seat := Seat.of(path)).character.minion:
                return seat
        except DiedropError:
            app.toast(f"{path.name} has a fault, so another character stands in. The library shows why.")
    return Seat.of("shipped:soldier")


def random_opponent(seats: Iterable[Seat], player: str, chance: Random) -> Seat:
    """A seat for a starter who is not yet in the fight, if there is one."""
    present = {seat.character.called.casefold() for seat in seats}
    name = chance.choice([name for name in STARTERS if name not in present] or STARTERS)
    return Seat.of(f"shipped:{name}", player)
