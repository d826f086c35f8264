"""Which of the enemy's minions the cells of one attack may go to."""

from collections.abc import Mapping

from diedrop.attack import Outcome
from diedrop.errors import DiedropError
from diedrop.games.duel.state import Fight


def in_reach(fight: Fight) -> list[int]:
    """Those to whom the present attack's cells may go: its target first, and with a minion the enemy's others too."""
    if not (attack := fight.attack):
        return []
    characters = fight.setup.characters
    if not characters[attack.target].minion:
        return [attack.target]
    return [
        attack.target,
        *(seat for seat in fight.enemies(attack.attacker) if characters[seat].minion and seat != attack.target),
    ]


def check_sharing(fight: Fight, outcome: Outcome, given: Mapping[str, int]) -> None:
    for cell, seat in given.items():
        if cell not in (score.name for score in outcome.choices):
            raise DiedropError(f"only a cell that fires, and is no hazard, can go to a minion; {cell} cannot")
        if seat not in in_reach(fight):
            raise DiedropError("the cells of an attack on a minion may go to other standing minions of the enemy only")
