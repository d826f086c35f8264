"""Whose move it is in Lumen De Tenebris: the GM has seat 0, and the squad follow as they joined. Nothing is secret."""

from collections.abc import Collection, Sequence

from diedrop.games.lumen import moves
from diedrop.games.lumen.state import State
from diedrop.games.seating import Seating

GM = 0


class Squad(Seating[State, moves.Move]):
    def names(self, state: State) -> Sequence[str]:
        return ["the GM", *state.squad]

    def waiting_for(self, state: State) -> Sequence[int]:
        if state.action:
            return _seats(state, state.action.who)
        if state.enemy in ("rolling", "complicating") or not state.to_act:
            return (GM,)
        return _seats(state, *(trooper.name for trooper in state.to_act))

    def senders(self, state: State, move: moves.Move) -> Collection[int]:
        if isinstance(move, moves.Lay | moves.Ploy):
            return _seats(state, move.who)
        if isinstance(move, moves.SquadMove):
            return self.waiting_for(state)
        return (GM,) if isinstance(move, moves.GmMove) else ()


def _seats(state: State, *names: str) -> list[int]:
    return [seat for seat, name in enumerate(state.squad, GM + 1) if name in names]
