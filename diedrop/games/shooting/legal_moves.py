"""The moves that are legal now, found by asking the rules."""

from diedrop.games.legal import legal_among
from diedrop.games.shooting.moves import Deal, Draw, Establish, Lock, Overturn, Trigger, Twist
from diedrop.games.shooting.rules import apply
from diedrop.games.shooting.sheets import SUITS
from diedrop.games.shooting.state import TRACKS, State


def triggers(state: State) -> list[Trigger]:
    """Without their aim or opponent, which may be anyone in `state.others`."""
    return legal_among(apply, state, [Trigger(by, track) for by in (state.turn, *state.others) for track in TRACKS])


def deals(state: State) -> list[Deal]:
    return legal_among(apply, state, [Deal(partner, track) for partner in state.others for track in TRACKS])


def draws(state: State) -> list[Draw]:
    return legal_among(apply, state, [Draw(deck) for deck in (*SUITS, None)])


def twists(state: State) -> list[Twist]:
    """Those that somebody can pay for, with their words still to be written."""
    moves: list[Twist] = []
    for by in state.setup.players:
        moves += [Establish(by, suit, "…") for suit in SUITS]
        moves += [move for fact in range(len(state.facts)) for move in (Overturn(by, fact, "…"), Lock(by, fact))]
    return legal_among(apply, state, moves)
