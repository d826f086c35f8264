"""Who may do what in a game. The referee decides by this; a guest asks it too, to hear a refusal without waiting."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic

from diedrop.errors import DiedropError
from diedrop.games.legal import need
from diedrop.games.rolls import Rolled
from diedrop.games.rules import Event, Rules, Setup, State
from diedrop.games.seating import HOST


@dataclass(frozen=True)
class Allowed:
    """What the host lets the players do, besides their own moves."""

    undo: bool = False
    typed_rolls: bool = False
    adjustments: bool = False
    characters: bool = True  # bring their own


EVERYTHING = Allowed(undo=True, typed_rolls=True, adjustments=True)  # as the host may


@dataclass(frozen=True)
class Permissions(Generic[Setup, State, Event]):
    rules: Rules[Setup, State, Event]
    allowed: Allowed = Allowed()
    stand_ins: Collection[int] = ()  # people's seats that a bot plays for now

    def people(self, state: State) -> tuple[int, ...]:
        seating = self.rules.seating
        bots = {*seating.bots(state), *self.stand_ins}
        return tuple(seat for seat in range(len(seating.names(state))) if seat not in bots)

    def asked(self, state: State) -> tuple[int, ...]:
        if self.rules.over(state):
            return ()
        waiting, people = self.rules.seating.waiting_for(state), self.people(state)
        if waiting[0] not in people or self.rules.seating.forced(state) is not None:
            return ()
        return tuple(seat for seat in waiting if seat in people)

    def may(self, state: State, seat: int, allowed: bool) -> bool:
        """Whether a seat may do something that is the host's to allow."""
        return seat == HOST or (allowed and seat in self.people(state))

    def check_moves(self, state: State, seat: int, moves: Sequence[Event], then_throw: bool = False) -> State:
        """The state after the moves, if this seat may make them."""
        rules = self.rules
        for number, move in enumerate(moves, 1):
            self._check_move(state, seat, move)
            state = rules.apply(state, rules.settle(state, move))
            # Or a player could learn what a move leads to, from the refusal of a second one that cancels it.
            if seat != HOST and (then_throw or number < len(moves)):
                need(rules.seating.may_be_followed(move, state), "send one move at a time")
        return state

    def check_thrower(self, state: State, seat: int) -> None:
        self._check_sender(state, seat, self.rules.seating.waiting_for(state)[:1])

    def _check_move(self, state: State, seat: int, move: Event) -> None:
        if self.rules.over(state):
            senders: Collection[int] = ()
        elif isinstance(move, Rolled):
            # The log tells a typed roll from a thrown one by its dice having no place.
            typed = self.allowed.typed_rolls and all(die.side < 0 for die in move.dice)
            need(seat == HOST or typed, "send the referee a throw, not its result; typed rolls are the host's to allow")
            senders = self.rules.seating.waiting_for(state)[:1]
        else:
            senders = self.rules.seating.senders(state, move)
        if senders:
            self._check_sender(state, seat, senders)
        else:
            open_to_players = self.allowed.adjustments and not self.rules.irreversible(move)
            need(self.may(state, seat, open_to_players), "only the host may do that")

    def _check_sender(self, state: State, seat: int, senders: Collection[int]) -> None:
        names, people = self.rules.seating.names(state), self.people(state)
        if not any(sender in people and seat in (sender, HOST) for sender in senders):
            raise DiedropError(f"that move is for {' or '.join(names[sender] for sender in senders)} to make")
