"""Answering a fight's roll: from a landing in the tray, or from what a group saw on their own table."""

from collections.abc import Sequence

import numpy as np

from diedrop.dice import Landing, die_named
from diedrop.errors import DiedropError
from diedrop.games.duel.state import Fight
from diedrop.games.rolls import LandedDie, Rolled, landed_dice, landing_of
from diedrop.physics.hand import PITCH

UNTOUCHED = 0.5  # mm; a die that moved less than this stays on the cell that it was on

TypedDie = tuple[str | None, int]  # a cell's name or None, and a face


def lying(*fights: Fight) -> Landing | None:
    """The attack dice that the defence is thrown at, a row for each fight; None when the tray is empty."""
    if not (fights[0].attack and fights[0].attack.lying):
        return None
    return landing_of(*(placed(fight, fight.attack.lying) for fight in fights if fight.attack))


def thrown(fight: Fight, landing: Landing) -> Rolled:
    """The answer to `fight.roll` from a throw onto `lying(fight)`."""
    return all_thrown([fight], landing)[0]


def all_thrown(fights: Sequence[Fight], landing: Landing) -> list[Rolled]:
    """`thrown` for a row each, in fights of one set-up with the same actor, phase and attacker."""
    first = fights[0]
    if first.phase == "initiative":
        return [Rolled(dice) for dice in landed_dice(landing)]
    answers = []
    for fight, dice in zip(fights, landed_dice(landing, first.grid, first.tray.die_size), strict=True):
        count = fight.to_throw
        before, after = fight.attack.lying if fight.attack else (), dice[count:]
        if before and before[0].side < 0:
            after = tuple(map(_as_typed_unless_moved, placed(fight, before), after))
        answers.append(Rolled(dice[:count], after))
    return answers


def typed(fight: Fight, dice: Sequence[TypedDie], lying: Sequence[TypedDie] | None = None, fumbles: int = 0) -> Rolled:
    """The answer to `fight.roll` from real dice. On a grid, dice that fell on nothing need not be listed.

    `fumbles` is how many left the tray. For a defence, `lying` is the attack dice afterwards, if any moved.
    """
    if (roll := fight.roll) is None:
        raise DiedropError("the fight is not waiting for a roll")

    def read(die: str, listed: Sequence[TypedDie]) -> tuple[LandedDie, ...]:
        on_grid = fight.phase != "initiative"
        return tuple(
            LandedDie(die, face, fight.grid.cell(cell).name if cell and on_grid else None) for cell, face in listed
        )

    before = fight.attack.lying if fight.attack else ()
    after = read(before[0].die, lying) if before and lying is not None else before
    return Rolled(read(roll.dice[0], dice) + (LandedDie(roll.dice[0], 0, out=True),) * min(fumbles, 100), after)


def placed(fight: Fight, dice: tuple[LandedDie, ...]) -> tuple[LandedDie, ...]:
    """Typed dice have no place, so they are set down round the middle of their cells, clear of those before."""
    if all(die.side >= 0 for die in dice):
        return dice
    pitch = PITCH * fight.tray.die_size
    left, top, right, bottom = np.add(fight.tray.bounds, np.array([1, 1, -1, -1]) * pitch / 2)
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(left, right, 100), np.linspace(top, bottom, 100)))
    crowding, laid = np.zeros(x.shape), list(dice)
    for index, die in enumerate(dice):
        if die.side < 0:
            centre = fight.grid.cell(die.cell).centre if die.cell else fight.tray.centre
            spot = np.argmin(np.hypot(x - centre[0], y - centre[1]) + crowding)
            side = die_named(die.die).side_showing(die.face)
            laid[index] = die._replace(x=float(x[spot]), y=float(y[spot]), side=side)
        crowding += 1e4 * (pitch - np.hypot(x - laid[index].x, y - laid[index].y)).clip(0)
    return tuple(laid)


def _as_typed_unless_moved(before: LandedDie, after: LandedDie) -> LandedDie:
    moved = after.out or np.hypot(after.x - before.x, after.y - before.y) > UNTOUCHED
    return after if moved else after._replace(cell=before.cell)
