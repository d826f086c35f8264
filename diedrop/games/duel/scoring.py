"""The attack in progress, put to the resolver. Fights that share an attacker are scored as one batch."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from diedrop.attack import Attacks, AttackSequence, Dice, Outcome
from diedrop.errors import DiedropError
from diedrop.games.duel.events import Fire, Inflicted, Result, Share
from diedrop.games.duel.minions import check_sharing, in_reach
from diedrop.games.duel.state import Attack, Fight
from diedrop.games.rolls import LandedDie
from diedrop.grid import Grid


def attack_of(fight: Fight) -> Attack:
    if fight.attack is None:
        raise DiedropError("no attack is under way")
    return fight.attack


def score(fights: Sequence[Fight], picks: ArrayLike | None = None) -> Attacks:
    """The dice as they lie now, in fights of one set-up and one attacker. With no `picks`, the best are taken."""
    return scorer(fights)(pick=picks)


def scorer(fights: Sequence[Fight], grid: Grid | None = None) -> Callable[..., Attacks]:
    """`resolved` with these fights' dice filled in, to try one `pick` or `grid` after another."""
    setup, attacks = fights[0].setup, [attack_of(fight) for fight in fights]
    indices = setup.cells[attacks[0].attacker]
    lying, defence = (
        _dice([each.lying for each in attacks], indices),
        _dice([each.defence for each in attacks], indices),
    )
    sequence = AttackSequence(grid or fights[0].grid, setup.rules, attack=lying, defence=defence)
    terms = {
        "armour": [fight.fighters[attack.target].protection for fight, attack in zip(fights, attacks, strict=True)],
        "minion": [setup.characters[attack.target].minion for attack in attacks],
        "has": [fight.fighters[attacks[0].attacker].condition for fight in fights],
    }
    return partial(_resolved, sequence, grid=sequence.grid, **terms)  # a worker could not send a lambda back


def _resolved(sequence: AttackSequence, grid: Grid, **terms: Any) -> Attacks:
    return sequence._replace(grid=grid).resolved(**terms)


def outcome(fight: Fight, cell: str | None = None) -> Outcome:
    """Each cell's arithmetic as the dice lie now, were the attacker to pick `cell`, or else the best."""
    return score([fight], None if cell is None else fight.grid.index(cell)).outcome()


def outcomes(fight: Fight, given: Mapping[str, int]) -> dict[int, Outcome]:
    """By seat, what the cells `given` to each minion come to, as an attack of its own. The target has the rest."""
    attack = attack_of(fight)
    seats = list(dict.fromkeys([attack.target, *given.values()]))
    went_to = {die.cell: given.get(die.cell or "", attack.target) for die in attack.lying}
    attacks = score([_only(fight, [cell for cell in went_to if went_to[cell] == seat], seat) for seat in seats])
    return {seat: attacks.outcome(row) for row, seat in enumerate(seats)}


def best_sharing(fight: Fight, whole: Outcome) -> dict[str, int]:
    """The seat for each cell that harms. Each minion in turn gets the weakest cell that fells it, or else several."""
    target, *others = in_reach(fight)
    left = [each.name for each in sorted(whole.choices, key=lambda each: each.damage) if each.damage]
    given: dict[str, int] = {}
    for seat in (target, *sorted(others, key=lambda seat: fight.fighters[seat].protection)):
        if ways := [*([cell] for cell in left), *(left[-count:] for count in range(2, len(left) + 1))]:
            damages = score([_only(fight, cells, seat) for cells in ways]).damage
            given |= dict.fromkeys(next(compress(ways, damages), ()), seat)
            left = [cell for cell in left if cell not in given]
    return given


def _only(fight: Fight, cells: Collection[str | None], target: int) -> Fight:
    """The present attack with only its dice on these cells, and turned on this target."""
    attack = attack_of(fight)
    lying = tuple(die for die in attack.lying if die.cell in cells)
    return fight._replace(attack=attack._replace(target=target, lying=lying))


def fires(
    fights: Sequence[Fight], picks: ArrayLike | None = None, given: Mapping[str, int] | None = None
) -> list[Fire]:
    """The event that ends each of these attacks, with its result written in."""
    attacks = score(fights, picks)
    cells, inflicts = attacks.grid.cells, _inflicts(attacks.grid)
    fired: list[list[int]] = [[] for _ in fights]
    for row, index in zip(attacks.fires.nonzero()[0].tolist(), attacks.cells[attacks.fires].tolist(), strict=True):
        fired[row].append(index)
    numbers = attacks.pick, attacks.damage, attacks.self_damage, attacks.riposte_dice.sum(axis=1), attacks.healed
    events = []
    for row, (pick, dealt, taken, met, healed) in enumerate(np.stack(numbers, axis=1).tolist()):
        names = tuple(cells[index].name for index in fired[row])
        theirs = tuple(status for index in fired[row] for status in inflicts[index][0])
        own = tuple(status for index in fired[row] for status in inflicts[index][1])
        event = Fire(cells[pick].name if pick >= 0 else None, Result(names, dealt, taken, theirs, own, met, healed))
        if given or (len(fights[row].fighters) > 2 and len(in_reach(fights[row])) > 1):
            event = _shared(fights[row], attacks.outcome(row), event, given)
        events.append(event)
    return events


def _shared(fight: Fight, whole: Outcome, event: Fire, given: Mapping[str, int] | None) -> Fire:
    given = best_sharing(fight, whole) if given is None else given
    check_sharing(fight, whole, given)
    inflicts = _inflicts(fight.grid)
    target, *others = (
        Share(seat, part.damage, tuple(status for score in part.fired for status in inflicts[score.cell][0]))
        for seat, part in outcomes(fight, given).items()
    )
    result = replace(event.result or Result(), damage=target.damage, statuses=target.statuses, shares=tuple(others))
    return replace(event, result=result, given=tuple(given.items()))


@lru_cache(maxsize=32)
def _inflicts(grid: Grid) -> list[list[tuple[Inflicted, ...]]]:
    """For each cell, the statuses that it puts on the target and those that it puts on the attacker."""
    known = {name: Inflicted(name, status.dice, status.rounds) for name, status in grid.all_statuses.items()}
    sides = ((each.on_target, each.on_attacker) if (each := cell.technique) else ((), ()) for cell in grid.cells)
    return [[tuple(known[name] for name in names) for names in both] for both in sides]


def _dice(throws: list[tuple[LandedDie, ...]], indices: dict[str | None, int]) -> Dice:
    counts = np.array([len(dice) for dice in throws])
    present = np.arange(counts.max()) < counts[:, None]
    cells, faces = np.full(present.shape, -1, np.int16), np.zeros(present.shape, np.int16)
    cells[present] = [indices[die.cell] for dice in throws for die in dice]
    faces[present] = [die.face for dice in throws for die in dice]
    return Dice(cells, faces)
