"""Who plays a game: whose move it is, and what each seat may see. The referee asks; screens never do."""

from collections.abc import Collection, Sequence
from typing import Generic, TypeVar

State = TypeVar("State")
Event = TypeVar("Event")

# Players' seats count from 0.
HOST = -1  # whoever runs the game, at the screen that its people share
ONLOOKER = -2


class Seating(Generic[State, Event]):
    """As it stands, one seat makes every move and nothing is secret. A game overrides what differs."""

    def names(self, state: State) -> Sequence[str]:
        """Of each seat, in order."""
        return ("The players",)

    def bots(self, state: State) -> Collection[int]:
        return ()

    def waiting_for(self, state: State) -> Sequence[int]:
        """Whose move it is in a game that is not over. The first of them throws any roll that is due."""
        return (0,)

    def senders(self, state: State, move: Event) -> Collection[int]:
        """Who may make this move now. With none, it is the host's alone."""
        return self.waiting_for(state)

    def forced(self, state: State) -> Event | None:
        """The next move, if it leaves nothing to choose. The referee makes it unasked."""
        return None

    def undo_stops_at(self, state: State) -> bool:
        """False in the middle of what a person does as one move."""
        return True

    def may_be_followed(self, move: Event, after: State) -> bool:
        """Whether a player may send more along with this move. It must not be one that could lead to a secret."""
        return not self.undo_stops_at(after)

    def state_seen(self, state: State, seat: int) -> State:
        return state

    def shared_view(self, state: State, people: Sequence[int]) -> int:
        """Whose view is shown on a screen that these people share."""
        return people[0] if len(people) == 1 else ONLOOKER

    def event_seen(self, event: Event, seat: int) -> Event:
        return event

    def reveals(self, before: State, after: State) -> bool:
        """Whether this step shows what was chosen in secret. Undoing such a step is marked in the log."""
        return False
