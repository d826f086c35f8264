"""The one way into a game in progress: it checks who sends a move, throws the dice and runs the bots.

All that goes in and comes out is plain typed data, so whoever plays need not be at this computer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import hypot
from pathlib import Path
from random import Random
from threading import RLock
from typing import Any, Generic

import numpy as np

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.log import Entry, Log, Note
from diedrop.games.permissions import Allowed, Permissions
from diedrop.games.rolls import LandedDie, Roll, Rolled, landed_dice
from diedrop.games.rules import Event, Setup, State
from diedrop.games.seating import HOST
from diedrop.physics import MAX_SPEED, Flight, Hand, Tray, record
from diedrop.table import Table


@dataclass(frozen=True)
class Throw:
    """How a player lets go of the dice, in mm and mm/s. Which dice, and from what height, is not theirs to say."""

    aim: tuple[float, float]
    velocity: tuple[float, float] = (0, 0)
    wobble: float = 0
    speed_error: float = 0

    @classmethod
    def of(cls, hand: Hand) -> Throw:
        aim, velocity = (tuple(np.asarray(pair, float).ravel().tolist()) for pair in (hand.aim, hand.velocity))
        return cls(aim, velocity, hand.wobble, hand.speed_error)

    def hand(self, dice: tuple[str, ...], height: float) -> Hand:
        return Hand(len(dice), dice, self.aim, self.velocity, height, self.wobble, self.speed_error)

    def held_to(self, tray: Tray, height: float) -> Throw:
        """As a hand could make it: no faster than the limit, and opening or coming down over the tray."""
        hand, low, high = self.hand((), height), tray.bounds[:2], tray.bounds[2:]
        aim, velocity = (
            np.array(self.aim),
            np.array(self.velocity) * (MAX_SPEED / max(hypot(*self.velocity), MAX_SPEED)),
        )
        if not any(np.array_equal(at, at.clip(low, high)) for at in (aim, aim - velocity * hand.fall(tray))):
            aim = aim.clip(low, high)
        return Throw.of(replace(hand, aim=aim, velocity=velocity))


def common_start(first: Sequence[object], second: Sequence[object]) -> int:
    """For how many places two lists begin with the very same objects."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (one, other) in pairs if one is not other), min(len(first), len(second)))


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
        self.table, self._bot, self._chance = table or Table(), bot, Random(seed)
        self.allowed = Allowed()
        self.stand_ins: dict[int, Callable[[State, int], Event | Hand]] = {}  # bots in people's seats
        self._seen: dict[int, tuple[list[Entry[Any]], list[Entry[Any]], list[State]]] = {}
        self._lock = RLock()
        self._decided: tuple[State, Event | Hand] | None = None
        self._in_tray: dict[int, LandedDie] = {}  # by place in the roll, while the others are thrown again

    @property
    def permissions(self) -> Permissions[Setup, State, Event]:
        return Permissions(self._rules, self.allowed, tuple(self.stand_ins))

    def view(self, seat: int) -> LogView[Setup, State, Event]:
        """The host sees what all the people may see. Nothing is secret once the game is over."""
        with self._lock:
            log, permissions = self.log, self.permissions
            people, asked = permissions.people(log.state), permissions.asked(log.state)
            entries, states = log.entries, [log.state_at(position) for position in range(log.position + 1)]
            if not (self._rules.over(log.state) or (seat == HOST and not people)):
                if seat == HOST:
                    seat = self._rules.seating.shared_view(log.state, people)
                entries, states = self._seen_by(seat, entries, states)
            dice = tuple(self._to_throw(log.state).values())
            return LogView(log.setup, entries, states, log.can_redo, people, asked, dice)

    def play(self, seat: int, *moves: Event) -> None:
        """Make all of these moves, or none. The host may move for any person, and alone may give a roll's result."""
        with self._lock:
            self.permissions.check_moves(self.log.state, seat, moves)
            self._record(*moves)

    def throw(self, seat: int, throw: Throw, *first: Event) -> Flight:
        """Throw the roll that is due, after any moves that go with it. It is in the log before anyone sees it land."""
        with self._lock:
            state = self.permissions.check_moves(self.log.state, seat, first, then_throw=True)
            dice = tuple(self._to_throw(state).values())
            need(dice, "dice are thrown only when a roll is due")
            self.permissions.check_thrower(state, seat)
            throws = self._rules.throws
            table, tray = (throws.table(state), throws.tray(state)) if throws else (self.table, self.table.tray_for())
            return self._fly(state, throw.held_to(tray, table.height).hand(dice, table.height), *first)

    def think(self) -> Throw | None:
        """Decide on the referee's own next move, which may take seconds. If it is a throw, say how it will be made."""
        state = self.log.state
        if self._rules.over(state) or self.permissions.asked(state):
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
            need(self.permissions.may(self.log.state, seat, True), "only players write in the log")
            self.log.note(text)

    def undo(self, seat: int, to: int | None = None) -> None:
        """Back to a position, or else to a person's last move: a bot would at once make its own again."""
        need(self.permissions.may(self.log.state, seat, self.allowed.undo), "only the host takes moves back")
        with self._lock:
            if to is None:
                to = next(filter(self._is_a_stop, range(self.log.position - 1, 0, -1)), 0)
            self.log.undo(max(self.log.position - to, 0))
            self._in_tray = {}

    def redo(self, seat: int) -> None:
        need(self.permissions.may(self.log.state, seat, self.allowed.undo), "only the host makes moves again")
        with self._lock:
            self.log.redo()
            while self.log.can_redo and not self._is_a_stop(self.log.position):
                self.log.redo()
            self._in_tray = {}

    def save(self, path: Path) -> None:
        """For the host's own screen: no seat names a file."""
        with self._lock:
            self.log.save(path)

    def _is_a_stop(self, position: int) -> bool:
        state = self.log.state_at(position)
        if self._rules.over(state) or not self.permissions.people(state):
            return True
        return bool(self.permissions.asked(state)) and self._seating.undo_stops_at(state)

    def _seen_by(
        self, seat: int, entries: list[Entry[Any]], states: list[State]
    ) -> tuple[list[Entry[Any]], list[State]]:
        """Only what is new is worked out. The rest are the last view's own objects, which `common_start` needs."""
        known, entries_seen, states_seen = self._seen.get(seat, ([], [], []))
        same = common_start(known, entries)
        kept = same + 1 if same else 0
        entries_seen = entries_seen[:same] + [self._entry_seen(entry, seat) for entry in entries[same:]]
        states_seen = states_seen[:kept] + [self._seating.state_seen(state, seat) for state in states[kept:]]
        self._seen[seat] = entries, entries_seen, states_seen
        return entries_seen, states_seen

    def _entry_seen(self, entry: Entry[Any], seat: int) -> Entry[Any]:
        seen = entry.event if isinstance(entry.event, Note) else self._seating.event_seen(entry.event, seat)
        return entry if seen is entry.event else replace(entry, event=seen)

    def _decide(self, state: State) -> Event | Hand:
        if (forced := self._seating.forced(state)) is not None:
            return forced
        seat = self._seating.waiting_for(state)[0]
        if (bot := self.stand_ins.get(seat, self._bot)) is None:
            raise DiedropError("this game has a bot's seat, and the referee was given no bot")
        return bot(self._seating.state_seen(state, seat), self._chance.getrandbits(63))

    def _to_throw(self, state: State) -> dict[int, str]:
        roll: Roll | None = getattr(state, "roll", None)
        return {place: die for place, die in enumerate(roll.dice if roll else ()) if place not in self._in_tray}

    def _fly(self, state: State, hand: Hand, *first: Any) -> Flight:
        seed, throws = self._chance.getrandbits(63), self._rules.throws
        if throws:
            flight = record(hand, throws.tray(state), throws.lying(state), seed)
            self._record(*first, throws.read(state, flight.landing))
            return flight
        flight = record(hand, self.table.tray_for(), None, seed)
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
