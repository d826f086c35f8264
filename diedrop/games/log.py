"""The record of one game, of any rules: play, undo, redo, step through, and save as it happens."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic

from pydantic import Field, NonNegativeInt, TypeAdapter

from diedrop.errors import DiedropError
from diedrop.files.finding import Stamp, stamp_of
from diedrop.games import saves
from diedrop.games.rolls import Rolled
from diedrop.games.rules import Event, Rules, Setup, State
from diedrop.games.tagged import Tagged

MAX_NOTE = 10_000


class Note(Tagged, kind="note"):
    """Words that a player adds to the log. The rules never see them."""

    text: str


@dataclass(frozen=True)
class Entry(Generic[Event]):
    event: Event
    told: tuple[str, ...]  # kept as first written
    undone: NonNegativeInt = 0  # rolls that were taken back to make way for this entry
    reveals_undone: NonNegativeInt = 0  # likewise, steps that showed secret choices

    @property
    def lines(self) -> tuple[str, ...]:
        """What the log shows: what happened, after a mark for anything that was seen and then taken back."""
        marks = []
        if self.reveals_undone:
            times = f", {self.reveals_undone} times" if self.reveals_undone > 1 else ""
            marks.append(f"(Secret choices were undone after they had been revealed{times}.)")
        if self.undone == 1:
            marks.append("(Thrown again after an undo.)" if self.is_roll else "(A throw was undone.)")
        elif self.undone:
            marks.append(f"({self.undone} throws were undone{'; thrown again' if self.is_roll else ''}.)")
        return (*marks, *self.told)

    @property
    def is_roll(self) -> bool:
        return isinstance(self.event, Rolled)


class Log(Generic[Setup, State, Event]):
    """A game in progress. With a `path`, every change is saved there before the call returns."""

    def __init__(self, rules: Rules[Setup, State, Event], setup: Setup) -> None:
        """A game that is kept in memory only; `Log.begin` starts one that is saved."""
        self.rules = rules
        self.setup = setup
        self.path: Path | None = None
        self.position = 0
        self.save_fault = ""  # why the last save failed; play goes on, and the next change tries again
        self._states = [rules.start(setup)]
        self._entries: list[Entry[Event | Note]] = []
        # Each part is turned into JSON once, so that saving a long game stays quick.
        self._setup_json = TypeAdapter(rules.setup_type).dump_json(setup).decode()
        self._entries_json: list[str] = []
        self._stamp: Stamp | None = None

    @classmethod
    def begin(cls, rules: Rules[Setup, State, Event], setup: Setup) -> Log[Setup, State, Event]:
        """A new game, saved in the user's data folder."""
        log = cls(rules, setup)
        log.path = saves.new_path(rules.name)
        log._autosave()
        return log

    @classmethod
    def load(cls, rules: Rules[Setup, State, Event], path: str | Path) -> Log[Setup, State, Event]:
        """Open a saved game, to go on with it. Opening never writes to the file."""
        path = Path(path)
        stamp = stamp_of(path)
        heading, setup, entries = saves.read(path)
        if heading.game != rules.name:
            raise DiedropError(f"{path} holds a game of {heading.game}, not of {rules.name}")
        where = "set-up: "
        try:
            log = cls(rules, TypeAdapter(rules.setup_type).validate_python(setup))
            for number, data in enumerate(entries, 1):
                where = f"entry {number}: "
                entry = entry_adapter(rules).validate_python(data)
                log._append(entry, log.state if isinstance(entry.event, Note) else rules.apply(log.state, entry.event))
        except ValueError as error:
            raise saves.damaged(path, error, where) from error
        log.path, log.position, log._stamp = path, heading.position, stamp
        return log

    @property
    def state(self) -> State:
        return self._states[self.position]

    @property
    def entries(self) -> list[Entry[Event | Note]]:
        """The entries that stand, without those undone."""
        return self._entries[: self.position]

    @property
    def lines(self) -> list[str]:
        return [line for entry in self.entries for line in entry.lines]

    @property
    def can_redo(self) -> bool:
        return self.position < len(self._entries)

    def state_at(self, position: int) -> State:
        """The game after that many entries. Stepping through it this way changes and saves nothing."""
        return self._states[position]

    def play(self, event: Event) -> State:
        """Make a move, answer a roll or adjust something. An illegal event raises and changes nothing."""
        before = self.state
        event = self.rules.settle(before, event)
        after = self.rules.apply(before, event)
        self._record(event, tuple(self.rules.tell(before, event, after)), after)
        return after

    def note(self, text: str) -> None:
        text = text.strip()
        if not 0 < len(text) <= MAX_NOTE:
            raise DiedropError(f"a note has from 1 to {MAX_NOTE:,} characters")
        self._record(Note(text), (text,), self.state)

    def undo(self, entries: int = 1) -> None:
        position = max(self.position - entries, 0)
        self._check_reversible(self._entries[position : self.position])
        self._go_to(position)

    def redo(self, entries: int = 1) -> None:
        self._go_to(min(self.position + entries, len(self._entries)))

    def set_up_again(self, setup: Setup) -> None:
        """Change the set-up, and make the same moves again. If one of them is now illegal, nothing changes."""
        again = Log(self.rules, setup)
        for entry in self.entries:
            if isinstance(entry.event, Note):
                again.note(entry.event.text)
            else:
                again.play(entry.event)
        again.path, again._stamp = self.path, self._stamp
        vars(self).update(vars(again))
        self._autosave()

    def save(self, path: str | Path) -> None:
        """Write the game to a file, and keep it saved there from now on."""
        heading = saves.Heading(
            format="diedrop saved game",
            version=1,
            game=self.rules.name,
            title=self.rules.title(self.setup)[: saves.MAX_WORDS],
            status=self.rules.status(self.state)[: saves.MAX_WORDS],
            over=self.rules.over(self.state),
            position=self.position,
        )
        path = Path(path)
        saves.write(path, heading, self._setup_json, self._entries_json)
        self.path, self._stamp, self.save_fault = path, stamp_of(path), ""

    def _go_to(self, position: int) -> None:
        if position != self.position:
            self.position = position
            self._autosave()

    def _record(self, event: Event | Note, told: tuple[str, ...], after: State) -> None:
        dropped, states = self._entries[self.position :], self._states[self.position :]
        self._check_reversible(dropped)
        undone = sum(entry.is_roll + entry.undone for entry in dropped)
        reveals = sum(map(self.rules.seating.reveals, states, states[1:]))
        self._append(Entry(event, told, undone, reveals + sum(entry.reveals_undone for entry in dropped)), after)
        self._autosave()

    def _check_reversible(self, entries: list[Entry[Event | Note]]) -> None:
        for entry in entries:
            if not isinstance(entry.event, Note) and (reason := self.rules.irreversible(entry.event)):
                raise DiedropError(reason)

    def _append(self, entry: Entry[Event | Note], after: State) -> None:
        text = entry_adapter(self.rules).dump_json(entry).decode()
        self._entries[self.position :] = [entry]
        self._entries_json[self.position :] = [text]
        self.position += 1
        self._states[self.position :] = [after]

    def _autosave(self) -> None:
        if self.path is None:
            return
        # Another window has played on in this file: keep both games.
        taken = stamp_of(self.path) not in (Stamp(self.path), self._stamp)
        try:
            self.save(saves.new_path(self.rules.name) if taken else self.path)
        except DiedropError as error:
            self.save_fault = str(error)


@cache
def entry_adapter(rules: Rules[Any, Any, Any]) -> TypeAdapter[Entry[Any]]:
    event = Annotated[rules.event_type | Note, Field(discriminator="kind")]  # type: ignore[name-defined]
    return TypeAdapter(Entry[event])
