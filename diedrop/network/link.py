"""What a screen has in place of the referee when others play too: the same calls, and a queue of what has happened."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.permissions import EVERYTHING, Allowed
from diedrop.games.referee import LogView, Throw
from diedrop.games.rules import Rules
from diedrop.network.messages import Play, Redo, RefereeRequest, Room, ThrowDice, Undo, WriteNote
from diedrop.physics import Flight
from diedrop.table import Table
from diedrop.wording import listing

View = LogView[Any, Any, Any]


class Thrown(NamedTuple):
    seat: int
    dice: tuple[str, ...]
    flight: Flight


@dataclass(frozen=True)
class Change:
    """The game after one step. Its view's `people` and `asked` are only those who play at this screen."""

    view: View
    own: Mapping[int, View]  # what each of those people may see
    room: Room
    thrown: Thrown | None = None


class Link(ABC):
    """`view` stays as it is until the screen takes the next change, so each screen shows the game at its own pace."""

    hosts = False
    rules: Rules[Any, Any, Any]
    table: Table
    shown: Change
    latest: Change

    def __init__(self) -> None:
        self.wake: Callable[[], object] = lambda: None  # called on any thread when there is news
        self.refusals: deque[str] = deque()  # that came after the call had returned
        self.brought: dict[int, Any] = {}  # by seat, what was brought from this computer's own files
        self.coming: deque[Change] = deque()
        self._queue_lock = Lock()

    def view(self, seat: int) -> View:
        return self.shown.own.get(seat, self.shown.view)

    def take(self, change: Change) -> None:
        """Count this change as shown, with all before it."""
        with self._queue_lock:
            while any(each is change for each in self.coming):
                self.shown = self.coming.popleft()

    def play(self, seat: int, *moves: Any) -> None:
        self._ask(seat, Play(moves=list(moves)))

    def throw(self, seat: int, throw: Throw, *first: Any) -> Flight:
        """It waits for the dice, so the tray calls it on another thread."""
        self._ask(seat, ThrowDice(throw=throw, first=list(first)))
        for change in reversed(self.coming.copy()):
            if change.thrown and change.thrown.seat in change.own:
                self.take(change)
                return change.thrown.flight
        raise DiedropError("The game has moved on.")

    def note(self, seat: int, text: str) -> None:
        self._ask(seat, WriteNote(text=text))

    def undo(self, seat: int, to: int | None = None) -> None:
        need(self.allowed.undo, "only the host takes moves back")
        self._ask(seat, Undo(to=to))

    def redo(self, seat: int) -> None:
        self._ask(seat, Redo())

    @property
    def allowed(self) -> Allowed:
        """What the people at this screen may do."""
        return EVERYTHING

    @property
    def strands_guests(self) -> bool:
        """Whether people elsewhere cannot play on if this link is closed."""
        return self.hosts and "guest" in self.latest.room.holders and not self.rules.over(self.latest.view.state)

    @property
    def status(self) -> str:
        """Who is being waited for."""
        view, room = self.latest.view, self.latest.room
        names = self.rules.seating.names(view.state)
        others = [seat for seat in room.asked if seat not in view.people]
        words = [names[seat] + (" (not connected)" if room.holders[seat] == "empty" else "") for seat in others]
        return f"Waiting for {listing(words)}." if words else ""

    def _publish(self, change: Change) -> None:
        with self._queue_lock:
            if hasattr(self, "shown"):
                self.coming.append(change)
            else:
                self.shown = change
            self.latest = change
        self.wake()

    @abstractmethod
    def _ask(self, seat: int, request: RefereeRequest) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
