"""A game of Shooting the Dice as it stands: the characters, their tokens and cards, the scene and the facts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from diedrop.dice import BANG, BRAIN, FOOTSTEPS
from diedrop.games.content_fields import listed
from diedrop.games.rolls import Roll
from diedrop.games.shooting.sheets import Sheets, Suit

Player = Literal[Suit, "joker"]
Track = Literal["Tough", "Fast", "Discreet"]
Step = Literal["green", "yellow", "red", "gone"]  # the first three are the names of the dice
Outcome = Literal["wise", "legwork", "trouble"]
Role = Literal["self", "minor", "watching"]
Link = Literal["thread", "ring", "centre", "crossing"]
# As keys in JSON, these pairs are joined by a comma.
Token = Annotated[tuple[Suit, Track], BeforeValidator(listed)]
Holding = Annotated[tuple[Player, Suit], BeforeValidator(listed)]

TRACKS: dict[Track, str] = {"Tough": "resilience", "Fast": "agility", "Discreet": "caution"}
STEPS: tuple[Step, ...] = get_args(Step)
OUTCOMES: dict[int, Outcome] = {BRAIN: "wise", FOOTSTEPS: "legwork", BANG: "trouble"}
LINKS: dict[Link, str] = {
    "thread": "One common thread",
    "ring": "A ring of pairs",
    "centre": "One central character",
    "crossing": "Two pairs that cross",
}
DECK = 13
ESTABLISH, OVERTURN, LOCK = 2, 3, 4  # what each kind of twist costs


@dataclass(frozen=True)
class Character:
    suit: Suit
    name: str
    type: str = ""
    description: str = ""
    story: str = ""
    slide: Track | None = None  # the token that starts on yellow, in return for a card


@dataclass(frozen=True)
class Setup:
    sheets: Sheets
    characters: tuple[Character, ...]  # in the order of their turns
    link: Link = "thread"
    connection: str = ""  # how the stories meet, in the group's words
    joker: bool = False

    def character(self, suit: Suit) -> Character:
        return next(character for character in self.characters if character.suit == suit)

    def name(self, player: Player) -> str:
        return "the Joker" if player == "joker" else self.character(player).name

    @property
    def suits(self) -> tuple[Suit, ...]:
        return tuple(character.suit for character in self.characters)

    @property
    def players(self) -> tuple[Player, ...]:
        return (*self.suits, "joker") if self.joker else self.suits


@dataclass(frozen=True)
class Scene:
    where: str
    roles: Mapping[Suit, Role]  # of the three other players
    triggered: tuple[Player, ...] = ()
    dealt: bool = False


@dataclass(frozen=True)
class Action:
    scene: int
    suit: Suit
    track: Track
    against: Player | None
    aim: str
    outcome: Outcome | None = None  # until the die is read
    overridden: bool = False


@dataclass(frozen=True)
class Fact:
    suit: Suit
    text: str
    standing: Literal["established", "overturned", "locked"] = "established"


@dataclass(frozen=True)
class State:
    setup: Setup
    turn: Suit
    tokens: Mapping[Token, Step]
    # Ranks play no part, so cards are counted, by holder and suit. Those that nobody holds are in their deck.
    up: Counter[Holding] = field(default_factory=Counter)
    down: Counter[Holding] = field(default_factory=Counter)
    scenes: int = 0  # framed so far
    scene: Scene | None = None
    actions: tuple[Action, ...] = ()
    waiting: Literal["roll", "draw"] | None = None  # what the last action still needs
    facts: tuple[Fact, ...] = ()
    over: bool = False

    def deck(self, suit: Suit) -> int:
        return DECK - sum(self.up[player, suit] + self.down[player, suit] for player in self.setup.players)

    @property
    def roll(self) -> Roll | None:
        """The die that the game is waiting for."""
        if self.waiting != "roll" or self.over:
            return None
        track = self.actions[-1].track
        return Roll(self.setup.name(self.turn), f"a {track} action", (self.tokens[self.turn, track],))

    @property
    def others(self) -> tuple[Player, ...]:
        """Those who have a part in the scene, besides its own player. The Joker always has."""
        if self.scene is None:
            return ()
        watching = {self.turn, *(suit for suit, role in self.scene.roles.items() if role == "watching")}
        return tuple(player for player in self.setup.players if player not in watching)
