"""Everything that can happen in Shooting the Dice. These are saved, so their fields keep their names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from diedrop.games.rolls import Rolled
from diedrop.games.shooting.sheets import Suit
from diedrop.games.shooting.state import Player, Role, Step, Track
from diedrop.games.stories import EndGame as EndGame


@dataclass(frozen=True)
class Frame:
    """Open a scene. Players in neither list watch."""

    where: str = ""
    present: tuple[Suit, ...] = ()
    minor: tuple[Suit, ...] = ()
    kind: Literal["frame"] = "frame"


@dataclass(frozen=True)
class Recast:
    """Someone enters the scene, leaves it or changes their part."""

    suit: Suit
    role: Role
    kind: Literal["recast"] = "recast"


@dataclass(frozen=True)
class Deal:
    partner: Player
    track: Track
    terms: str = ""
    kind: Literal["deal"] = "deal"


@dataclass(frozen=True)
class Trigger:
    """`by` makes the scene's player act. `against` is whoever plays the opponent, if anyone does."""

    by: Player
    track: Track
    against: Player | None = None
    aim: str = ""
    kind: Literal["trigger"] = "trigger"


@dataclass(frozen=True)
class Draw:
    deck: Suit | None  # None takes no card
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True)
class EndScene:
    kind: Literal["end scene"] = "end scene"


@dataclass(frozen=True)
class Establish:
    by: Player
    suit: Suit
    text: str
    overrides: int | None = None  # an index into the state's actions
    kind: Literal["establish"] = "establish"


@dataclass(frozen=True)
class Overturn:
    by: Player
    fact: int  # an index into the state's facts
    text: str
    kind: Literal["overturn"] = "overturn"


@dataclass(frozen=True)
class Lock:
    by: Player
    fact: int
    kind: Literal["lock"] = "lock"


@dataclass(frozen=True)
class AdjustToken:
    suit: Suit
    track: Track
    step: Step
    kind: Literal["adjust token"] = "adjust token"


@dataclass(frozen=True)
class AdjustCards:
    """Set how many cards of a suit a player holds. They come from its deck, or go back there."""

    player: Player
    suit: Suit
    up: int
    down: int
    kind: Literal["adjust cards"] = "adjust cards"


@dataclass(frozen=True)
class AdjustTurn:
    suit: Suit
    kind: Literal["adjust turn"] = "adjust turn"


Move = (
    Frame
    | Recast
    | Deal
    | Trigger
    | Rolled
    | Draw
    | EndScene
    | Establish
    | Overturn
    | Lock
    | AdjustToken
    | AdjustCards
    | AdjustTurn
    | EndGame
)
