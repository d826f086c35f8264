"""A hosted game: the referee, who holds each seat, and telling everyone what their seat may see."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.permissions import Allowed
from diedrop.games.referee import Referee
from diedrop.games.rolls import Rolled
from diedrop.games.seating import ONLOOKER
from diedrop.network import fights, limits
from diedrop.network.hosting import Hosting
from diedrop.network.invitation import Invitation
from diedrop.network.link import Change, Thrown
from diedrop.network.messages import (
    Bring,
    Holder,
    Play,
    Redo,
    RefereeRequest,
    Request,
    Room,
    ThrowDice,
    Undo,
    WriteNote,
    check_text,
)
from diedrop.network.updates import from_wire, moves_of
from diedrop.physics import Flight
from diedrop.stopping import only_while

PAUSE, SLOW_MOTION = 0.9, 1.45  # while anyone watches, a bot waits this many seconds, and this many times a throw
BOTS: tuple[Holder, ...] = ("easy", "hard")


@dataclass(eq=False)
class Viewer:
    """Whoever is told of each change. The calls come on any thread, and must not wait."""

    seat: int | None  # None is the host's own screen
    tell: Callable[[Change], object]
    send_away: Callable[[str], object] = lambda reason: None
    watching: bool = True


class Host:
    """Any thread may call it. `bot_after` is the seconds for which an empty seat is waited for, and a bot's level."""

    def __init__(
        self, referee: Referee[Any, Any, Any], hosting: Hosting, bot_after: tuple[float, Holder] | None = None
    ) -> None:
        self.referee, self.rules, self.hosting = referee, referee.log.rules, hosting
        self.is_a_fight = self.rules.name == "duel"
        self.fault = ""  # why the bots have stopped, or the invitations are not kept
        self._bot_after = bot_after
        self._viewers: list[Viewer] = []
        self._lock = Condition()
        self._changed_at = self._bots_wait_until = time.monotonic()
        self._logged: Counter[int] = Counter()
        self._brought: Counter[int] = Counter()
        self._kept: tuple[Path | None, Hosting] | None = None
        self._closed = False

    def start(self) -> None:
        with self._changing():
            if self.referee.log.path and not self.referee.log.path.exists():
                self.referee.save(self.referee.log.path)
        Thread(target=self._run_bots, name="diedrop bots", daemon=True).start()

    def close(self) -> None:
        """The referee is left as it is for one screen."""
        with self._lock:
            self._closed, self.referee.stand_ins, self.referee.allowed = True, {}, Allowed()
            self._lock.notify_all()

    def invitation(self, seat: int) -> Invitation:
        with self._lock:
            return self.hosting.invitation(seat)

    def admit(self, viewer: Viewer) -> None:
        """A guest takes their seat back from any bot, and from an earlier connection of their own."""
        with self._changing():
            if viewer.seat == ONLOOKER:
                need(self._room().onlookers < limits.ONLOOKERS, f"there are {limits.ONLOOKERS} onlookers already")
            elif viewer.seat is not None:
                self._send_away(viewer.seat, "this seat's invitation is now in use in another window")
                self.hosting.holders[viewer.seat] = "empty"
            self._viewers.append(viewer)

    def leave(self, viewer: Viewer) -> None:
        with self._lock:
            if viewer in self._viewers and not self._closed:
                with self._changing():
                    self._viewers.remove(viewer)

    def give(self, seat: int, holder: Holder) -> None:
        """Have a seat that no guest is in played at the host's screen or by a bot, or leave it empty for its guest."""
        with self._changing():
            need(self._room().holders[seat] not in ("guest", "bot"), "that seat is not empty")
            need(self.is_a_fight or holder not in BOTS, "this game has no bots")
            self.hosting.holders[seat] = holder

    def withdraw(self, seat: int) -> None:
        """Send away whoever has this seat's invitation, and make a new one."""
        with self._changing():
            self.hosting.new_secret(seat)
            self._send_away(seat, "the host has withdrawn this invitation")

    def allow(self, allowed: Allowed) -> None:
        with self._changing():
            self.hosting.allowed = allowed

    def answer(self, seat: int, request: Request, size: int) -> None:
        """Do what a guest asks, in a message of that many bytes, or refuse."""
        need(seat != ONLOOKER, "an onlooker only watches")
        check_text(request.character if isinstance(request, Bring) else request.model_dump(mode="json"))
        if isinstance(request, Bring):
            self._bring(seat, request)
            return
        need(size <= limits.MESSAGE_BYTES, f"a message has at most {limits.MESSAGE_BYTES // 2**10} KB")
        need(self._logged[seat] <= limits.LOGGED_BYTES, "this seat has written as much as the log takes")
        if isinstance(request, Play):
            request.moves = from_wire(moves_of(self.rules), request.moves)
        elif isinstance(request, ThrowDice):
            request.first = from_wire(moves_of(self.rules), request.first)
        self.do(seat, request)
        self._logged[seat] += size

    def do(self, seat: int, request: RefereeRequest) -> None:
        """Put a request to the referee, from a guest or the host's own screen, and tell everyone what came of it."""
        self._step(partial(self._ask_referee, seat, request))

    def _ask_referee(self, seat: int, request: RefereeRequest) -> Flight | None:
        """A guest's note begins with their name, so that it cannot pass for a line of the log's own."""
        names = self.rules.seating.names(self.referee.log.state)
        match request:
            case ThrowDice(throw=throw, first=first):
                return self.referee.throw(seat, throw, *first)
            case Play(moves=moves):
                self.referee.play(seat, *moves)
            case WriteNote(text=text) if text.strip() and 0 <= seat < len(names):
                self.referee.note(seat, f"{names[seat]}: {' '.join(text.split())}")
            case WriteNote(text=text):
                self.referee.note(seat, text)
            case Undo(to=to):
                self.referee.undo(seat, to)
            case Redo():
                self.referee.redo(seat)
        return None

    def _bring(self, seat: int, brought: Bring) -> None:
        need(self.is_a_fight, "a character is brought to a fight; this game's are made in its set-up")
        need(self.hosting.allowed.characters, "the host has not allowed guests' own characters")
        need(self._brought[seat] < limits.CHARACTERS, f"a seat brings at most {limits.CHARACTERS} characters")
        self._brought[seat] += 1
        with self._changing():
            fights.bring(self.referee.log, seat, brought)

    def _send_away(self, seat: int, reason: str) -> None:
        for viewer in [each for each in self._viewers if each.seat == seat]:
            self._viewers.remove(viewer)
            viewer.send_away(reason)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            need(not self._closed, "the host has stopped hosting")
            yield
            self._tell_everyone(None)

    def _step(self, step: Callable[[], Flight | None]) -> None:
        """A step that may be a throw."""
        with self._lock:
            need(not self._closed, "the host has stopped hosting")
            before, thrown = self.referee.view(ONLOOKER), None
            if flight := step():
                dice = before.to_throw  # none, if their number came with the throw
                if not dice and isinstance(rolled := self.referee.log.entries[-1].event, Rolled):
                    dice = tuple(die.die for die in rolled.dice)
                thrown = Thrown(self.rules.seating.waiting_for(before.state)[0], dice, flight)
            self._tell_everyone(thrown)

    def _tell_everyone(self, thrown: Thrown | None) -> None:
        self._seat_everyone()
        room = self._room()
        for viewer in self._viewers:
            viewer.tell(self._change_for(viewer.seat, room, thrown))
        self._changed_at = time.monotonic()
        shown_by = self._changed_at + PAUSE + (thrown.flight.seconds * SLOW_MOTION if thrown else 0)
        self._bots_wait_until = max(shown_by, self._bots_wait_until)
        self._lock.notify_all()

    def _seat_everyone(self) -> None:
        """Bring the referee and the kept invitations into line with the seats, of which a game may gain more."""
        hosting, log = self.hosting, self.referee.log
        holders = self._room().holders
        for seat in (ONLOOKER, *(seat for seat, holder in enumerate(holders) if holder != "bot")):
            if seat not in hosting.secrets:
                hosting.new_secret(seat)
        bots = {seat: holder for seat, holder in enumerate(holders) if holder in BOTS}
        self.referee.stand_ins = {seat: partial(fights.stand_in, level, seat) for seat, level in bots.items()}
        self.referee.allowed = hosting.allowed
        if log.path and self._kept != (log.path, hosting):
            self._kept = log.path, hosting.model_copy(deep=True)
            try:
                hosting.keep(log.path)
            except (DiedropError, OSError) as error:
                self.fault = f"The invitations will not work after a restart: {error}"

    def _room(self) -> Room:
        state, seating = self.referee.log.state, self.rules.seating
        present = Counter(viewer.seat for viewer in self._viewers)
        holders = tuple(
            "bot"
            if seat in seating.bots(state)
            else "guest"
            if present[seat]
            else self.hosting.holders.get(seat, "empty")
            for seat in range(len(seating.names(state)))
        )
        return Room(holders, self.referee.permissions.asked(state), present[ONLOOKER], self.hosting.allowed)

    def _change_for(self, seat: int | None, room: Room, thrown: Thrown | None) -> Change:
        """The host's screen sees no more than the people at it."""
        if seat is not None:
            return Change(self.referee.view(seat), {}, room, thrown)
        here = tuple(seat for seat, holder in enumerate(room.holders) if holder == "host")
        view = self.referee.view(self.rules.seating.shared_view(self.referee.log.state, here) if here else ONLOOKER)
        view = replace(view, people=here, asked=tuple(seat for seat in room.asked if seat in here))
        return Change(view, {seat: self.referee.view(seat) for seat in here}, room, thrown)

    def _run_bots(self) -> None:
        while state := self._next_for_a_bot():
            try:
                with only_while(lambda: not self._closed):
                    self.referee.think()  # may take seconds, in which the others play on
                with self._lock:
                    if state[0] is self.referee.log.state and not (self._closed or self._room().asked):
                        self._step(self.referee.advance)
            except Exception as error:
                logging.getLogger("diedrop.network").debug("a bot failed", exc_info=True)
                with self._lock:
                    self.fault = f"A bot cannot move: {error}"
                    if not self._closed:
                        self._lock.wait()  # for a change, such as an undo
                    self.fault = ""

    def _next_for_a_bot(self) -> tuple[Any] | None:
        """Wait for a state in which the next move is the referee's own. None once hosting has stopped."""
        with self._lock:
            while not self._closed:
                state, room, now = self.referee.log.state, self._room(), time.monotonic()
                empty = [seat for seat in room.asked if room.holders[seat] == "empty"]
                wait = None
                if not (room.asked or self.rules.over(state)):
                    wait = self._bots_wait_until - now if any(each.watching for each in self._viewers) else 0
                    if wait <= 0:
                        return (state,)
                elif empty and self._bot_after and (wait := self._changed_at + self._bot_after[0] - now) <= 0:
                    for seat in empty:
                        self.give(seat, self._bot_after[1])
                    continue
                self._lock.wait(wait)
        return None
