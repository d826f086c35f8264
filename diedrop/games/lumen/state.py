"""A game of Lumen De Tenebris as it stands: the squad, the action in hand and the enemy."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from diedrop.games.legal import among
from diedrop.games.lumen.cards import Cards
from diedrop.games.lumen.row import DIE, Row
from diedrop.games.rolls import Roll

Condition = Literal["working", "damaged", "scrapped", "lost"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
PLACES = 3  # cards in an action, an Objective aside
FATAL = 4  # injuries
MAX_SQUAD = 8
MAX_REROLLS = 9


@dataclass(frozen=True)
class Character:
    name: str
    cards: tuple[str, ...]  # the four besides the common Skills
    specialities: tuple[str, ...]
    description: str = ""


@dataclass(frozen=True)
class Veteran:
    """What a character brings from an earlier mission."""

    name: str
    injuries: int
    equipment: tuple[tuple[str, Condition], ...]


@dataclass(frozen=True)
class Setup:
    cards: Cards
    characters: tuple[Character, ...]
    mission: str = ""
    specialities: int = 1  # the most that a character may have
    veterans: tuple[Veteran, ...] = ()


@dataclass(frozen=True)
class Trooper:
    """A character in play."""

    character: Character
    equipment: Mapping[str, Condition]
    injuries: int = 0
    free_rerolls: int = 0  # for their next action
    acted: bool = False

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def alive(self) -> bool:
        return self.injuries < FATAL


@dataclass(frozen=True)
class Step:
    """Part of a card's result that has still to happen: one effect, or a choice between several."""

    place: int
    effects: tuple[str, ...]


@dataclass(frozen=True)
class Action:
    who: str
    cards: tuple[str, ...]
    row: Row
    kept: tuple[int, ...] = ()  # the dice that stayed in the tray, while the others are thrown again
    rerolling: int | None = None  # a place
    steps: tuple[Step, ...] | None = None  # None until the dice stand
    hurt: bool = False


@dataclass(frozen=True)
class ActivePlan:
    """An enemy plan under way."""

    name: str
    synopsis: str
    stages: tuple[str, ...]
    done: int = 0

    @property
    def succeeded(self) -> bool:
        return self.done == len(self.stages)


@dataclass(frozen=True)
class State:
    setup: Setup
    squad: Mapping[str, Trooper]
    round: int = 1
    action: Action | None = None
    plan: ActivePlan | None = None
    enemy: Literal["ready", "rolling", "complicating", "done"] = "ready"  # in this round
    vulnerable: frozenset[int] = frozenset()  # the rounds in which a ploy is still to be had
    complications: tuple[str, ...] = ()
    over: bool = False

    def trooper(self, name: str) -> Trooper:
        return self.squad[among(name, self.squad, "character")]

    def with_trooper(self, name: str, **changes: Any) -> State:
        return replace(self, squad={**self.squad, name: replace(self.trooper(name), **changes)})

    def hand(self, name: str) -> tuple[str, ...]:
        """A character's seven cards."""
        return (*self.setup.cards.common, *self.trooper(name).character.cards)

    @property
    def living(self) -> list[Trooper]:
        return [trooper for trooper in self.squad.values() if trooper.alive]

    @property
    def to_act(self) -> list[Trooper]:
        return [trooper for trooper in self.living if not trooper.acted]

    @property
    def roll(self) -> Roll | None:
        """The dice that the game is waiting for."""
        action = self.action
        if self.over:
            return None
        if self.enemy == "rolling":
            return Roll("The GM", "the enemy's plan", (DIE,))
        if action and not action.row.dice:
            return Roll(action.who, "the action", (DIE,) * (len(action.cards) - len(action.kept)))
        if action and action.rerolling is not None:
            return Roll(action.who, f"the reroll of {action.cards[action.rerolling]}", (DIE,))
        return None
