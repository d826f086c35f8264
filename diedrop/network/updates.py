"""From one seat's views to messages that hold only what is new, and back."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter, ValidationError

from diedrop.dice import PER_DIE, Landing, die_named
from diedrop.games.log import Entry, entry_adapter
from diedrop.games.referee import LogView, common_start
from diedrop.games.rules import Rules
from diedrop.network import art
from diedrop.network.link import Change, Thrown, View
from diedrop.network.messages import Array, PackedFlight, Update, not_understood
from diedrop.physics import Flight

AnyRules = Rules[Any, Any, Any]


@cache
def _fields(state: type) -> dict[str, TypeAdapter[Any]]:
    """A state is a dataclass or a named tuple."""
    return {name: TypeAdapter(each) for name, each in get_type_hints(state, include_extras=True).items()}


@cache
def moves_of(rules: AnyRules) -> TypeAdapter[Any]:
    move = Annotated[rules.event_type, Field(discriminator="kind")]  # type: ignore[name-defined]
    return TypeAdapter(list[move])


def from_wire(kind: TypeAdapter[Any], data: object, pictures: Path | None = None) -> Any:
    """Data from another computer as a game's own type. It may name no file, but for a picture in that folder."""
    try:
        return kind.validate_python(data, context={"foreign": True, "folder": pictures})
    except ValidationError as error:
        raise not_understood(error) from None


def to_wire(kind: TypeAdapter[Any], value: object, pictures: dict[str, bytes]) -> Any:
    """Plain data that holds no path. Its pictures are added to `pictures`."""
    data = kind.dump_python(value, mode="json")
    art.take_out_files(data, pictures)
    return data


class Sender:
    """Remembers what one connection has been sent."""

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._last: View | None = None
        self._pictures: set[str] = set()

    def update(self, change: Change) -> Update:
        rules, view, last = self._rules, change.view, self._last
        pictures: dict[str, bytes] = {}
        setup, kept = None, 0
        if last and last.setup is view.setup:
            # When a game ends, or its end is undone, the same entries lead to states with other secrets in them.
            kept = min(common_start(last.entries, view.entries), common_start(last.states[1:], view.states[1:]))
        else:
            setup = to_wire(TypeAdapter(rules.setup_type), view.setup, pictures)
        entries = [to_wire(entry_adapter(rules), entry, pictures) for entry in view.entries[kept:]]
        states = [
            _difference(before, after, pictures)
            for before, after in zip(view.states[kept:], view.states[kept + 1 :], strict=False)
        ]
        new = [picture for name, picture in pictures.items() if name not in self._pictures]
        self._last, self._pictures = view, self._pictures | pictures.keys()
        return Update(
            pictures=new,
            setup=setup,
            kept=kept,
            entries=entries,
            states=states,
            can_redo=view.can_redo,
            to_throw=view.to_throw,
            room=change.room,
            tumble=_packed_flight(change.thrown) if change.thrown else None,
        )


def _difference(before: object, after: object, pictures: dict[str, bytes]) -> dict[str, Any]:
    state: type = type(after)
    fields = ((name, kind, getattr(before, name), getattr(after, name)) for name, kind in _fields(state).items())
    return {name: to_wire(kind, new, pictures) for name, kind, old, new in fields if old is not new and old != new}


class Receiver:
    """Builds one seat's views again."""

    def __init__(self, rules: AnyRules, seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._setup_data = self._setup = None
        self._entries: list[Entry[Any]] = []
        self._states: list[Any] = []

    def change(self, update: Update) -> Change:
        rules, seat, folder = self._rules, self._seat, art.art_folder()
        for picture in update.pictures:
            art.store(picture)
        if update.setup not in (None, self._setup_data):
            self._setup_data, self._setup = update.setup, from_wire(TypeAdapter(rules.setup_type), update.setup, folder)
            self._states = [rules.start(self._setup)]
        entries = self._entries[: update.kept] + [
            from_wire(entry_adapter(rules), each, folder) for each in update.entries
        ]
        states = self._states[: update.kept + 1]
        state: type = type(states[0])
        fields = _fields(state)
        for difference in update.states:
            old = {name: getattr(states[-1], name) for name in fields}
            new = {name: from_wire(fields[name], value, folder) for name, value in difference.items()}
            states.append(state(**old | new))
        self._entries, self._states = entries, states
        people = (seat,) if 0 <= seat < len(update.room.holders) else ()
        asked = people if seat in update.room.asked else ()
        view: View = LogView(self._setup, entries, states, update.can_redo, people, asked, update.to_throw)
        thrown = _thrown(update.tumble) if update.tumble else None
        return Change(view, dict.fromkeys(people, view), update.room, thrown)


def _packed_flight(thrown: Thrown) -> PackedFlight:
    flight = thrown.flight
    return PackedFlight(
        seat=thrown.seat,
        dice=thrown.dice,
        kinds=tuple(die.name for die in flight.landing.kind),
        landing={name: _packed(getattr(flight.landing, name)) for name in (*PER_DIE, "seconds")},
        knocks=flight.knocks,
        times=_packed(flight.times),
        states=_packed(flight.states),
        tray=flight.tray,
    )


def _thrown(tumble: PackedFlight) -> Thrown:
    arrays = {name: _unpacked(array) for name, array in tumble.landing.items()}
    landing = Landing(tuple(map(die_named, tumble.kinds)), **arrays)
    flight = Flight(landing, tumble.knocks, _unpacked(tumble.times), _unpacked(tumble.states), tumble.tray)
    return Thrown(tumble.seat, tumble.dice, flight)


def _packed(array: NDArray[Any]) -> Array:
    return Array.model_validate({"dtype": array.dtype.str, "shape": array.shape, "data": array.tobytes()})


def _unpacked(array: Array) -> NDArray[Any]:
    return np.frombuffer(array.data, array.dtype).reshape(array.shape).copy()
