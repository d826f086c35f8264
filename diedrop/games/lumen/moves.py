"""Everything that can happen in Lumen De Tenebris. These are saved, so their fields keep their names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from diedrop.games.lumen.state import Character, Condition
from diedrop.games.rolls import Rolled
from diedrop.games.stories import EndGame as EndGame


@dataclass(frozen=True)
class Lay:
    """An action's cards from left to right, with any Injured cards and the GM's Objective among them."""

    who: str
    cards: tuple[str, ...]
    aim: str = ""
    kind: Literal["lay"] = "lay"


@dataclass(frozen=True)
class Reroll:
    """Places count from 0 at the left. `swap` is the place whose lower die a specialist Skill takes first."""

    place: int
    free: bool = False
    swap: int | None = None
    kind: Literal["reroll"] = "reroll"


@dataclass(frozen=True)
class Stand:
    """Take the results as the dice lie."""

    kind: Literal["stand"] = "stand"


@dataclass(frozen=True)
class Choose:
    """One way to take a result: an effect, and whom and what it falls on."""

    effect: str
    who: str = ""
    item: str = ""
    kind: Literal["choose"] = "choose"


@dataclass(frozen=True)
class BeginPlan:
    """The enemy drops any plan that it had for this one."""

    name: str
    stages: tuple[str, ...]
    synopsis: str = ""
    kind: Literal["begin plan"] = "begin plan"


@dataclass(frozen=True)
class MakeObjective:
    """The GM makes up a card, which is on offer for the rest of the game. `results` are for 0, 1 and 2."""

    name: str
    results: tuple[str, str, str] = ("It fails.", "It works, at a price.", "It works.")
    kind: Literal["make objective"] = "make objective"


@dataclass(frozen=True)
class FoilPlan:
    kind: Literal["foil plan"] = "foil plan"


@dataclass(frozen=True)
class EnemyActs:
    kind: Literal["enemy acts"] = "enemy acts"


@dataclass(frozen=True)
class Complicate:
    text: str
    kind: Literal["complicate"] = "complicate"


@dataclass(frozen=True)
class ClearComplication:
    index: int
    kind: Literal["clear complication"] = "clear complication"


@dataclass(frozen=True)
class Ploy:
    who: str
    text: str
    kind: Literal["ploy"] = "ploy"


@dataclass(frozen=True)
class NextRound:
    kind: Literal["next round"] = "next round"


@dataclass(frozen=True)
class Enlist:
    character: Character
    kind: Literal["enlist"] = "enlist"


@dataclass(frozen=True)
class AdjustTrooper:
    who: str
    injuries: int
    free_rerolls: int
    acted: bool
    kind: Literal["adjust trooper"] = "adjust trooper"


@dataclass(frozen=True)
class AdjustEquipment:
    """Set an item's condition. One that the character lacks is given to them."""

    who: str
    item: str
    condition: Condition
    kind: Literal["adjust equipment"] = "adjust equipment"


@dataclass(frozen=True)
class AdjustPlan:
    done: int  # stages
    kind: Literal["adjust plan"] = "adjust plan"


Move = (
    Lay
    | Rolled
    | Reroll
    | Stand
    | Choose
    | BeginPlan
    | MakeObjective
    | FoilPlan
    | EnemyActs
    | Complicate
    | ClearComplication
    | Ploy
    | NextRound
    | Enlist
    | AdjustTrooper
    | AdjustEquipment
    | AdjustPlan
    | EndGame
)
