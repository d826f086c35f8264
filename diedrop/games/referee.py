"""The one way into a game in progress: it checks who sends a move, throws the dice and runs the bots.

All that goes in and comes out is plain typed data, so whoever plays need not be at this computer.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from threading import RLock
from typing import Any, Generic

import numpy as np

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.log import Entry, Log, Note
from diedrop.games.rolls import LandedDie, Roll, Rolled, landed_dice
from diedrop.games.rules import Event, Setup, State
from diedrop.games.seating import HOST, ONLOOKER
from diedrop.physics import Flight, Hand, record
from diedrop.table import Table


@dataclass(frozen=True)
class Throw:
    """How a player lets go of the dice, in mm and mm/s. Which dice, and from what height, is not theirs to say."""

    aim: tuple[float, float]
    velocity: tuple[float, float] = (0, 0)
    wobble: float = 0

    @classmethod
    def of(cls, hand: Hand) -> Throw:
        aim, velocity = (tuple(np.asarray(pair, float).ravel().tolist()) for pair in (hand.aim, hand.velocity))
        return cls(aim, velocity, hand.wobble)

    def hand(self, dice: tuple[str, ...], height: float) -> Hand:
        return Hand(len(dice), dice, self.aim, self.velocity, height, self.wobble)


@dataclass(frozen=True)
class LogView(Generic[Setup, State, Event]):
    """A log as one seat may see it. It reads like the `Log`, and does not change when the game goes on."""

    setup: Setup
    entries: list[Entry[Event | Note]]
    states: list[State]  # at the start, and after each entry
    can_redo: bool
    people: tuple[int, ...]  # the seats that no bot plays
    asked: tuple[int, ...]  # the people who are waited for; none when the next move is the referee's own
    to_throw: tuple[str, ...]  # the dice that a throw would take up

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def position(self) -> int:
        return len(self.entries)

    @property
    def lines(self) -> list[str]:
        return [line for entry in self.entries for line in entry.lines]

    def state_at(self, position: int) -> State:
        return self.states[position]


class Referee(Generic[Setup, State, Event]):
    """Any thread may call it. A refusal raises `DiedropError` and changes nothing.

    `table` is for a game that has none of its own. `bot` is given its seat's view of the state and a seed.
    """

    def __init__(
        self,
        log: Log[Setup, State, Event],
        table: Table | None = None,
        bot: Callable[[State, int], Event | Hand] | None = None,
        seed: int | None = None,
    ) -> None:
        self.log, self._rules, self._seating = log, log.rules, log.rules.seating
        self._table, self._bot, self._chance = table or Table(), bot, Random(seed)
        self._lock = RLock()
        self._decided: tuple[State, Event | Hand] | None = None
        self._in_tray: dict[int, LandedDie] = {}  # by place in the roll, while the others are thrown again

    def view(self, seat: int) -> LogView[Setup, State, Event]:
        """The host sees what all the people may see. Nothing is secret once the game is over."""
        with self._lock:
            log, seating = self.log, self._seating
            people, entries = self._people(log.state), log.entries
            states = [log.state_at(position) for position in range(log.position + 1)]
            if not (self._rules.over(log.state) or (seat == HOST and not people)):
                if seat == HOST:
                    seat = people[0] if len(people) == 1 else ONLOOKER
                states = [seating.state_seen(state, seat) for state in states]
                entries = [self._entry_seen(entry, seat) for entry in entries]
            dice = tuple(self._to_throw(log.state).values())
            return LogView(log.setup, entries, states, log.can_redo, people, self._asked(log.state), dice)

    def play(self, seat: int, *moves: Event) -> None:
        """Make all of these moves, or none. The host may move for any person, and alone may give a roll's result."""
        with self._lock:
            self._checked(seat, moves)
            self._record(*moves)

    def throw(self, seat: int, throw: Throw, *first: Event) -> Flight:
        """Throw the roll that is due, after any moves that go with it. It is in the log before anyone sees it land."""
        with self._lock:
            state = self._checked(seat, first)
            dice = tuple(self._to_throw(state).values())
            need(dice, "dice are thrown only when a roll is due")
            self._check_sender(seat, state, self._seating.waiting_for(state)[:1])
            table = self._rules.throws.table(state) if self._rules.throws else self._table
            return self._fly(state, throw.hand(dice, table.height), *first)

    def think(self) -> Throw | None:
        """Decide on the referee's own next move, which may take seconds. If it is a throw, say how it will be made."""
        state = self.log.state
        if self._rules.over(state) or self._asked(state):
            return None
        if not (self._decided and self._decided[0] is state):
            self._decided = state, self._decide(state)
        step = self._decided[1]
        return Throw.of(step) if isinstance(step, Hand) else None

    def advance(self) -> Flight | None:
        """Make a bot's move, or one that leaves no choice. Whoever shows the game calls this at their own pace."""
        self.think()
        with self._lock:
            decided, self._decided = self._decided, None
            if decided is None or decided[0] is not self.log.state:
                raise DiedropError("the next move is not the referee's to make")
            state, step = decided
            if isinstance(step, Hand):
                return self._fly(state, step)
            self._record(step)
            return None

    def note(self, seat: int, text: str) -> None:
        with self._lock:
            need(seat == HOST or seat in self._people(self.log.state), "only players write in the log")
            self.log.note(text)

    def undo(self, seat: int, to: int | None = None) -> None:
        """Back to a position, or else to a person's last move: a bot would at once make its own again."""
        need(seat == HOST, "only the host takes moves back")
        with self._lock:
            if to is None:
                to = next(filter(self._is_a_stop, range(self.log.position - 1, 0, -1)), 0)
            self.log.undo(max(self.log.position - to, 0))
            self._in_tray = {}

    def redo(self, seat: int) -> None:
        need(seat == HOST, "only the host makes moves again")
        with self._lock:
            self.log.redo()
            while self.log.can_redo and not self._is_a_stop(self.log.position):
                self.log.redo()
            self._in_tray = {}

    @property
    def save_fault(self) -> str:
        return self.log.save_fault

    def save(self, path: Path) -> None:
        """For the host's own screen: no seat names a file."""
        with self._lock:
            self.log.save(path)

    def _people(self, state: State) -> tuple[int, ...]:
        bots = self._seating.bots(state)
        return tuple(seat for seat in range(len(self._seating.names(state))) if seat not in bots)

    def _asked(self, state: State) -> tuple[int, ...]:
        if self._rules.over(state):
            return ()
        waiting, bots = self._seating.waiting_for(state), self._seating.bots(state)
        if waiting[0] in bots or self._seating.forced(state) is not None:
            return ()
        return tuple(seat for seat in waiting if seat not in bots)

    def _is_a_stop(self, position: int) -> bool:
        state = self.log.state_at(position)
        if self._rules.over(state) or not self._people(state):
            return True
        return bool(self._asked(state)) and self._seating.undo_stops_at(state)

    def _entry_seen(self, entry: Entry[Any], seat: int) -> Entry[Any]:
        seen = entry.event if isinstance(entry.event, Note) else self._seating.event_seen(entry.event, seat)
        return entry if seen is entry.event else replace(entry, event=seen)

    def _checked(self, seat: int, moves: Sequence[Event]) -> State:
        """The state after the moves, if this seat may make them."""
        state = self.log.state
        for move in moves:
            need(seat == HOST or not isinstance(move, Rolled), "send the referee a throw, not its result")
            self._check_sender(seat, state, () if self._rules.over(state) else self._seating.senders(state, move))
            state = self._rules.apply(state, self._rules.settle(state, move) if self._rules.settle else move)
        return state

    def _check_sender(self, seat: int, state: State, senders: Collection[int]) -> None:
        names, people = self._seating.names(state), self._people(state)
        if not senders:
            need(seat == HOST, "only the host may do that")
        elif not any(sender in people and seat in (sender, HOST) for sender in senders):
            raise DiedropError(f"that move is for {' or '.join(names[sender] for sender in senders)} to make")

    def _decide(self, state: State) -> Event | Hand:
        if (forced := self._seating.forced(state)) is not None:
            return forced
        if self._bot is None:
            raise DiedropError("this game has a bot's seat, and the referee was given no bot")
        seat = self._seating.waiting_for(state)[0]
        return self._bot(self._seating.state_seen(state, seat), self._chance.getrandbits(63))

    def _to_throw(self, state: State) -> dict[int, str]:
        roll: Roll | None = getattr(state, "roll", None)
        return {place: die for place, die in enumerate(roll.dice if roll else ()) if place not in self._in_tray}

    def _fly(self, state: State, hand: Hand, *first: Any) -> Flight:
        seed, throws = self._chance.getrandbits(63), self._rules.throws
        if throws:
            flight = record(hand, throws.tray(state), throws.lying(state), seed)
            self._record(*first, throws.read(state, flight.landing))
            return flight
        flight = record(hand, self._table.tray_for(), None, seed)
        self._record(*first)
        dice = zip(self._to_throw(state), landed_dice(flight.landing)[0], strict=True)
        self._in_tray |= {place: die for place, die in dice if not die.out}
        if not self._to_throw(state):
            self._record(Rolled(tuple(die for _, die in sorted(self._in_tray.items()))))
        return flight

    def _record(self, *events: Any) -> None:
        for event in events:
            self.log.play(event)
            self._in_tray = {}
