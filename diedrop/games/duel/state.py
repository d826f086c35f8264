"""A fight at one moment, and what can be read off it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from diedrop.dice import MAX_DICE
from diedrop.games.duel.events import Reinforce
from diedrop.games.duel.setup import Setup
from diedrop.games.rolls import LandedDie, Roll
from diedrop.grid import UNAFFECTED, Condition, Grid, Status
from diedrop.physics.tray import Tray

# What the fight waits for. "initiative", "attack" and "defence" are rolls; the rest are choices.
Phase = Literal["allocate", "initiative", "target", "attack", "defend", "defence", "pick", "riposte", "over"]


class Affliction(NamedTuple):
    """A status on a fighter. It comes into force as a round begins, and lasts to the end of round `until`."""

    name: str
    status: Status
    until: int
    begun: bool = False


class Fighter(NamedTuple):
    hp: int
    pool: int  # before armour and statuses
    armour: int
    helm: bool
    statuses: tuple[Affliction, ...] = ()
    allocated: bool = False
    initiative: int = 0  # secret until everyone has allocated
    offence: int = 0  # dice still to throw this round; secret
    defence: int = 0  # likewise
    scores: tuple[int, ...] = ()  # the bid or roll for initiative, then each tie-break
    fled_with: int = 0  # the hit points of one who has fled; their `hp` is 0, as for all who are out of the fight

    @property
    def condition(self) -> Condition:
        """What the statuses in force come to."""
        if not self.statuses:
            return UNAFFECTED
        return Condition.of(*((each.name, each.status) for each in self.statuses if each.begun))

    @property
    def dice(self) -> int:
        """How many dice there are to allocate."""
        return _handful(self.pool - self.armour + self.condition.change.dice)

    @property
    def protection(self) -> int:
        """The armour that counts against an attack. What a status adds costs no die."""
        return max(self.armour + self.condition.change.armour, 0)

    def after_statuses(self, initiative: int, offence: int, defence: int) -> tuple[int, int, int]:
        """The dice that a split comes to."""
        more = self.condition.change
        return (
            _handful(initiative + more.initiative),
            _handful(offence + more.offence),
            _handful(defence + more.defence),
        )


def _handful(dice: int) -> int:
    return min(max(dice, 0), MAX_DICE)


class Attack(NamedTuple):
    attacker: int
    target: int
    dice: int
    is_riposte: bool = False
    lying: tuple[LandedDie, ...] = ()  # the attack dice that were not lifted, as they lie now
    defending: int = 0
    defence: tuple[LandedDie, ...] = ()  # without those that a fumble has voided


class Fight(NamedTuple):
    setup: Setup
    fighters: tuple[Fighter, ...]
    round: int = 1
    phase: Phase = "allocate"
    waiting: tuple[int, ...] = ()  # who has yet to allocate, to roll initiative, or to take a turn
    order: tuple[int, ...] = ()  # this round's turns, once settled
    attack: Attack | None = None
    arriving: tuple[Reinforce, ...] = ()  # as the next round begins

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def actor(self) -> int:
        """The fighter who must choose or throw now; -1 once it is over."""
        if self.attack:
            return self.attack.target if self.phase in ("defend", "defence") else self.attack.attacker
        return self.waiting[0] if self.waiting else -1

    @property
    def standing(self) -> list[int]:
        return [seat for seat, fighter in enumerate(self.fighters) if fighter.hp]

    @property
    def winners(self) -> list[int]:
        """The whole winning side, fallen allies too. Empty for a draw, or while the fight goes on."""
        sides = self.setup.sides
        left = {sides[seat] for seat in self.standing}
        return [seat for seat, side in enumerate(sides) if left == {side}]

    def enemies(self, seat: int) -> list[int]:
        """Those still standing whom this fighter may attack."""
        sides = self.setup.sides
        return [other for other, fighter in enumerate(self.fighters) if fighter.hp and sides[other] != sides[seat]]

    @property
    def grid(self) -> Grid:
        """The weapon in the tray: the attacker's, or between attacks the actor's."""
        return self.setup.characters[self.attack.attacker if self.attack else self.actor].weapon

    @property
    def tray(self) -> Tray:
        if self.phase == "initiative":  # it is rolled with no sheet
            return self.setup.table.tray_for()
        return self.setup.trays[self.attack.attacker if self.attack else self.actor]

    @property
    def most_defence(self) -> int:
        """How many dice the target of the present attack may throw at it."""
        if not self.attack:
            return 0
        return min(self.fighters[self.attack.target].defence, MAX_DICE - len(self.attack.lying))

    @property
    def to_throw(self) -> int:
        """How many dice the actor must throw now; 0 when the fight waits for a choice."""
        if self.phase == "initiative":
            return max(self.fighters[self.actor].initiative, 1)
        if self.attack and self.phase in ("attack", "defence"):
            return self.attack.dice if self.phase == "attack" else self.attack.defending
        return 0

    @property
    def roll(self) -> Roll | None:
        if not (dice := self.to_throw):
            return None
        why = "the riposte" if self.phase == "attack" and self.attack and self.attack.is_riposte else _WHY[self.phase]
        return Roll(self.setup.names[self.actor], why, (self.setup.characters[self.actor].pool.die,) * dice)

    def seen_by(self, *seats: int) -> Fight:
        """The fight with every other fighter's secret dice blanked out."""
        bids_shown = self.phase != "allocate"
        fighters = tuple(
            fighter
            if other in seats or not fighter.allocated
            else fighter._replace(initiative=fighter.initiative if bids_shown else 0, offence=0, defence=0)
            for other, fighter in enumerate(self.fighters)
        )
        return self._replace(fighters=fighters)

    def with_fighter(self, seat: int, fighter: Fighter) -> Fight:
        return self._replace(fighters=(*self.fighters[:seat], fighter, *self.fighters[seat + 1 :]))


_WHY = {"initiative": "initiative", "attack": "the attack", "defence": "the defence"}
