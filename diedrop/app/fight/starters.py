"""The ready characters that are evenly matched."""

from collections.abc import Iterable
from random import Random

from diedrop.games.duel import Seat
from diedrop.games.duel.character import STARTERS


def random_opponent(seats: Iterable[Seat], player: str, chance: Random) -> Seat:
    """A seat for a starter who is not yet in the fight, if there is one."""
    present = {seat.character.called.casefold() for seat in seats}
    name = chance.choice([name for name in STARTERS if name not in present] or STARTERS)
    return Seat.of(f"shipped:{name}", player)
