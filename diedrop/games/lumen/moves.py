"""Everything that can happen in Lumen De Tenebris. These are saved, so their fields keep their names."""

from diedrop.games.lumen.state import Character, Condition
from diedrop.games.rolls import Rolled
from diedrop.games.stories import EndGame as EndGame
from diedrop.games.tagged import Tagged


class Lay(Tagged, kind="lay"):
    """An action's cards from left to right, with any Injured cards and the GM's Objective among them."""

    who: str
    cards: tuple[str, ...]
    aim: str = ""


class Reroll(Tagged, kind="reroll"):
    """Places count from 0 at the left. `swap` is the place whose lower die a specialist Skill takes first."""

    place: int
    free: bool = False
    swap: int | None = None


class Stand(Tagged, kind="stand"):
    """Take the results as the dice lie."""


class Choose(Tagged, kind="choose"):
    """One way to take a result: an effect, and whom and what it falls on."""

    effect: str
    who: str = ""
    item: str = ""


class BeginPlan(Tagged, kind="begin plan"):
    """The enemy drops any plan that it had for this one."""

    name: str
    stages: tuple[str, ...]
    synopsis: str = ""


class MakeObjective(Tagged, kind="make objective"):
    """The GM makes up a card, which is on offer for the rest of the game. `results` are for 0, 1 and 2."""

    name: str
    results: tuple[str, str, str] = ("It fails.", "It works, at a price.", "It works.")


class FoilPlan(Tagged, kind="foil plan"):
    """The squad ends the enemy's plan."""


class EnemyActs(Tagged, kind="enemy acts"):
    """The GM takes up the enemy's die."""


class Complicate(Tagged, kind="complicate"):
    text: str


class ClearComplication(Tagged, kind="clear complication"):
    index: int


class Ploy(Tagged, kind="ploy"):
    who: str
    text: str


class NextRound(Tagged, kind="next round"):
    """Everyone may act again."""


class Enlist(Tagged, kind="enlist"):
    character: Character


class AdjustTrooper(Tagged, kind="adjust trooper"):
    who: str
    injuries: int
    free_rerolls: int
    acted: bool


class AdjustEquipment(Tagged, kind="adjust equipment"):
    """Set an item's condition. One that the character lacks is given to them."""

    who: str
    item: str
    condition: Condition


class AdjustPlan(Tagged, kind="adjust plan"):
    done: int  # stages


SquadMove = Lay | Reroll | Stand | Choose | Ploy
GmMove = BeginPlan | MakeObjective | FoilPlan | EnemyActs | Complicate | ClearComplication | NextRound
Adjustment = AdjustTrooper | AdjustEquipment | AdjustPlan
Move = SquadMove | GmMove | Adjustment | Rolled | Enlist | EndGame
