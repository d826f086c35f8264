"""Sharing out the cells of one attack between the enemy's minions."""

from collections.abc import Mapping

import numpy as np

from diedrop.attack import Outcome, Score
from diedrop.errors import DiedropError
from diedrop.games.duel.state import Fight
from diedrop.grid.effects import EFFECTS, Blow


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


def best_sharing(fight: Fight, outcome: Outcome) -> dict[str, int]:
    """The seat for each cell that harms. Each minion in turn gets the weakest cell that fells it, or else several."""
    target, *others = in_reach(fight)
    left = sorted((score for score in outcome.choices if score.damage), key=lambda score: score.damage)
    given: dict[str, int] = {}
    for seat in (target, *sorted(others, key=lambda seat: fight.fighters[seat].protection)):
        alone = ([score] for score in left)
        together = (left[-count:] for count in range(2, len(left) + 1))
        cells = next((cells for cells in (*alone, *together) if _fells(fight, seat, cells)), [])
        given |= {score.name: seat for score in cells}
        left = [score for score in left if score not in cells]
    return given


def _fells(fight: Fight, seat: int, cells: list[Score]) -> bool:
    assert fight.attack is not None
    damage = sum(score.damage for score in cells) + fight.fighters[fight.attack.attacker].condition.change.damage
    blow = Blow(*np.array([damage, fight.fighters[seat].protection, 0, 0]))
    for effect in EFFECTS:
        blow = effect.apply(blow, effect.combine.reduce([score.amounts.get(effect.key, 0) for score in cells]))
    return bool(blow.damage > blow.armour)


def check_sharing(fight: Fight, outcome: Outcome, given: Mapping[str, int]) -> None:
    for cell, seat in given.items():
        if cell not in (score.name for score in outcome.choices):
            raise DiedropError(f"only a cell that fires, and is no hazard, can go to a minion; {cell} cannot")
        if seat not in in_reach(fight):
            raise DiedropError("the cells of an attack on a minion may go to other standing minions of the enemy only")
