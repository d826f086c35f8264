"""The ready characters that are evenly matched."""

import os
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from diedrop.errors import DiedropError
from diedrop.files.folders import characters_folder
from diedrop.games.duel import Seat
from diedrop.games.duel.character import STARTERS


def latest_character() -> Seat | None:
    """The user's character whose file changed last, minions and faulty files aside."""
    for path in sorted(characters_folder().glob("[!.]*.yaml"), key=os.path.getmtime, reverse=True):
        with suppress(DiedropError):
            if not (seat := Seat.of(path)).character.minion:
                return seat
    return None


def random_opponent(seats: Iterable[Seat], player: str, chance: Random) -> Seat:
    """A seat for a starter who is not yet in the fight, if there is one."""
    present = {seat.character.called.casefold() for seat in seats}
    name = chance.choice([name for name in STARTERS if name not in present] or STARTERS)
    return Seat.of(f"shipped:{name}", player)
