"""Whose move it is in Shooting the Dice. Nothing is secret: every card's suit is known, and ranks play no part."""

from collections.abc import Collection, Sequence

from diedrop.games.seating import Seating
from diedrop.games.shooting import moves
from diedrop.games.shooting.state import State


class Players(Seating[State, moves.Move]):
    def names(self, state: State) -> Sequence[str]:
        return [state.setup.name(player) for player in state.setup.players]

    def waiting_for(self, state: State) -> Sequence[int]:
        return (state.setup.players.index(state.turn),)

    def senders(self, state: State, move: moves.Move) -> Collection[int]:
        if isinstance(move, moves.Adjustment | moves.EndGame):
            return ()
        allowed = {move.by if isinstance(move, moves.Trigger | moves.Twist) else state.turn}
        if isinstance(move, moves.Recast):
            allowed.add(move.suit)
        return [seat for seat, player in enumerate(state.setup.players) if player in allowed]
