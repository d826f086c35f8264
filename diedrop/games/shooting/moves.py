"""Everything that can happen in Shooting the Dice. These are saved, so their fields keep their names."""

from diedrop.games.rolls import Rolled
from diedrop.games.shooting.sheets import Suit
from diedrop.games.shooting.state import Player, Role, Step, Track
from diedrop.games.stories import EndGame as EndGame
from diedrop.games.tagged import Tagged


class Frame(Tagged, kind="frame"):
    """Open a scene. Players in neither list watch."""

    where: str = ""
    present: tuple[Suit, ...] = ()
    minor: tuple[Suit, ...] = ()


class Recast(Tagged, kind="recast"):
    """Someone enters the scene, leaves it or changes their part."""

    suit: Suit
    role: Role


class Deal(Tagged, kind="deal"):
    partner: Player
    track: Track
    terms: str = ""


class Trigger(Tagged, kind="trigger"):
    """`by` makes the scene's player act. `against` is whoever plays the opponent, if anyone does."""

    by: Player
    track: Track
    against: Player | None = None
    aim: str = ""


class Draw(Tagged, kind="draw"):
    deck: Suit | None  # None takes no card


class EndScene(Tagged, kind="end scene"):
    """The turn passes to the next player."""


class Establish(Tagged, kind="establish"):
    by: Player
    suit: Suit
    text: str
    overrides: int | None = None  # an index into the state's actions


class Overturn(Tagged, kind="overturn"):
    by: Player
    fact: int  # an index into the state's facts
    text: str


class Lock(Tagged, kind="lock"):
    by: Player
    fact: int


class AdjustToken(Tagged, kind="adjust token"):
    suit: Suit
    track: Track
    step: Step


class AdjustCards(Tagged, kind="adjust cards"):
    """Set how many cards of a suit a player holds. They come from its deck, or go back there."""

    player: Player
    suit: Suit
    up: int
    down: int


class AdjustTurn(Tagged, kind="adjust turn"):
    suit: Suit


Twist = Establish | Overturn | Lock
Adjustment = AdjustToken | AdjustCards | AdjustTurn
Move = Frame | Recast | Deal | Trigger | Rolled | Draw | EndScene | Twist | Adjustment | EndGame
