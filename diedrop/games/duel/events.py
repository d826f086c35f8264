"""Everything that can happen in a fight. Fighters are numbered by seat, from 0."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from diedrop.dice import MAX_DICE
from diedrop.games.duel.setup import Seat
from diedrop.games.rolls import Rolled
from diedrop.games.tagged import Tagged

Amount = Annotated[int, Field(ge=0)]


class DropHelm(Tagged, kind="drop helm"):
    fighter: int


class Allocate(Tagged, kind="allocate"):
    fighter: int
    initiative: int
    offence: int
    defence: int

    @property
    def revealed(self) -> str:
        return f"It was {self.initiative} initiative, {self.offence} offence and {self.defence} defence."


class Target(Tagged, kind="target"):
    fighter: int


class Defend(Tagged, kind="defend"):
    dice: int


class Inflicted(NamedTuple):
    """A status. What else it changes is in the attacker's weapon."""

    name: str
    dice: int
    rounds: int


@dataclass(frozen=True)
class Share:
    """What the cells given to a minion other than the target came to."""

    fighter: int
    damage: Amount = 0
    statuses: tuple[Inflicted, ...] = ()


@dataclass(frozen=True)
class Result:
    """What an attack came to. It is kept in the log, so that loading a game scores nothing again."""

    fired: tuple[str, ...] = ()  # cells, hazards among them
    damage: Amount = 0  # after armour
    self_damage: Amount = 0
    statuses: tuple[Inflicted, ...] = ()
    self_statuses: tuple[Inflicted, ...] = ()
    riposte: Annotated[int, Field(ge=0, le=MAX_DICE)] = 0  # how many defence dice met a cost exactly
    healed: Amount = 0
    shares: tuple[Share, ...] = ()


class Fire(Tagged, kind="fire"):
    """End the attack with the attacker's pick; None takes the best. The log fills in `result`.

    Against a minion, `given` pairs cells with the minions that they go to, and the rest go to the target. None shares
    them out so as to fell as many as it can.
    """

    cell: str | None = None
    result: Result | None = None
    given: tuple[tuple[str, int], ...] | None = None


class Riposte(Tagged, kind="riposte"):
    take: bool = True


class Adjust(Tagged, kind="adjust"):
    """Whoever runs the game sets one of a fighter's numbers.

    `pool` counts from the next allocation, `defence` is the dice left this round, `helm` is 0 or 1, and for
    `status` the value is how many rounds it lasts (0 ends it).
    """

    fighter: int
    what: Literal["hp", "armour", "helm", "pool", "defence", "status"]
    value: int
    status: str = ""


class Grown(Tagged, kind="grown"):
    """A character has grown, after the fight. It is already in their file; `seat` takes them into the next fight."""

    fighter: int
    lesson: str
    seat: Seat


class Flee(Tagged, kind="flee"):
    """A fighter leaves the fight alive: by their own choice in place of a split, or at any time by the host's."""

    fighter: int


class Reinforce(Tagged, kind="reinforce"):
    """A newcomer takes the next seat, between rounds. They side with the fighter `ally`, or else with nobody."""

    seat: Seat
    ally: int | None = None


Event = DropHelm | Allocate | Target | Defend | Fire | Riposte | Adjust | Rolled | Grown | Flee | Reinforce
