"""What a rule module gives the log and the referee: pure functions over frozen values, with no chance and no screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, TypeVar

from diedrop.dice import Landing
from diedrop.games.rolls import Rolled
from diedrop.games.seating import Seating
from diedrop.physics import Tray
from diedrop.table import Table

Setup = TypeVar("Setup")
State = TypeVar("State")
Event = TypeVar("Event")


@dataclass(frozen=True)
class LandingRules(Generic[State]):
    """For a game in which it matters where dice land. Any other is thrown for in an empty tray, until all stay in."""

    table: Callable[[State], Table]
    tray: Callable[[State], Tray]
    lying: Callable[[State], Landing | None]
    read: Callable[[State, Landing], Rolled]


@dataclass(frozen=True, eq=False)
class Rules(Generic[Setup, State, Event]):
    """One game. Set-ups and events are frozen dataclasses or pydantic models; states are never saved."""

    name: str  # stored in saves, so it never changes
    setup_type: type[Setup]
    event_type: Any  # a union of classes, each with its own `kind`: see `Tagged`
    start: Callable[[Setup], State]
    apply: Callable[[State, Event], State]  # raises DiedropError, naming the rule, for an illegal event
    tell: Callable[[State, Event, State], Sequence[str]]  # the log's lines, from the states before and after
    title: Callable[[Setup], str]
    status: Callable[[State], str]  # a few words for the list of saves
    over: Callable[[State], bool] = attrgetter("over")
    # Writes a new event's outcome into it. Loading skips this, so a later fix cannot rewrite an old game.
    settle: Callable[[State, Event], Event] = lambda state, event: event
    seating: Seating[State, Event] = field(default_factory=Seating)
    throws: LandingRules[State] | None = None
    # Why an event can never be undone, if it has changed something outside the game.
    irreversible: Callable[[Event], str] = lambda event: ""
    story: Callable[[Any], Iterable[str]] | None = None  # the paragraphs of Markdown that tell a log, or a view of one
