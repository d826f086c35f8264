"""The attack in progress, put to the resolver. Fights that share an attacker are scored as one batch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.attack import Attacks, Outcome, resolve
from diedrop.errors import DiedropError
from diedrop.games.duel.events import Fire, Inflicted, Result
from diedrop.games.duel.state import Attack, Fight
from diedrop.games.rolls import Fallen


def attack_of(fight: Fight) -> Attack:
    if fight.attack is None:
        raise DiedropError("no attack is under way")
    return fight.attack


def score(fights: Sequence[Fight], picks: ArrayLike | None = None) -> Attacks:
    """The dice as they lie now, in fights of one set-up and one attacker. With no `picks`, the best are taken."""
    setup, attacks = fights[0].setup, [attack_of(fight) for fight in fights]
    indices = setup.cells[attacks[0].attacker]
    return resolve(
        fights[0].grid,
        *_cells_and_faces([attack.lying for attack in attacks], indices),
        *_cells_and_faces([attack.defence for attack in attacks], indices),
        armour=[fight.fighters[attack.target].armour for fight, attack in zip(fights, attacks, strict=True)],
        minion=[setup.characters[attack.target].minion for attack in attacks],
        rules=setup.rules,
        pick=picks,
    )


def outcome(fight: Fight, cell: str | None = None) -> Outcome:
    """Each cell's arithmetic as the dice lie now, were the attacker to pick `cell`, or else the best."""
    return score([fight], None if cell is None else fight.grid.index(cell)).outcome()


def fires(fights: Sequence[Fight], picks: ArrayLike | None = None) -> list[Fire]:
    """The event that ends each of these attacks, with its result written in."""
    attacks = score(fights, picks)
    cells, known = attacks.grid.cells, attacks.grid.all_statuses
    fired: list[list[str]] = [[] for _ in fights]
    statuses: dict[tuple[int, bool], tuple[Inflicted, ...]] = {}
    for row, index in zip(attacks.fires.nonzero()[0].tolist(), attacks.cells[attacks.fires].tolist(), strict=True):
        fired[row].append(cells[index].name)
        if (technique := cells[index].technique) and (name := technique.status):
            status = Inflicted(name, known[name].dice, known[name].rounds)
            statuses[row, technique.hazard] = (*statuses.get((row, technique.hazard), ()), status)
    numbers = (attacks.pick, attacks.damage, attacks.self_damage, attacks.riposte_dice.sum(axis=1))
    return [
        Fire(
            cells[pick].name if pick >= 0 else None,
            Result(tuple(fired[row]), dealt, taken, statuses.get((row, False), ()), statuses.get((row, True), ()), met),
        )
        for row, (pick, dealt, taken, met) in enumerate(np.stack(numbers, axis=1).tolist())
    ]


def _cells_and_faces(
    throws: list[tuple[Fallen, ...]], indices: dict[str | None, int]
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    counts = np.array([len(dice) for dice in throws])
    present = np.arange(counts.max()) < counts[:, None]
    cells, faces = np.full(present.shape, -1, np.int16), np.zeros(present.shape, np.int16)
    cells[present] = [indices[die.cell] for dice in throws for die in dice]
    faces[present] = [die.face for dice in throws for die in dice]
    return cells, faces
