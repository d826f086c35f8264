"""Refusing an illegal move with the rule that forbids it."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from diedrop.errors import DiedropError
from diedrop.files import shown, suggestion

T = TypeVar("T")
State = TypeVar("State")


def need(holds: object, rule: str) -> None:
    if not holds:
        raise DiedropError(rule)


def among(value: T, known: Collection[T], what: str) -> T:
    """The value, if it is one of those known."""
    if value not in known:
        raise DiedropError(f"there is no {what} called {shown(value)}; {suggestion(str(value), map(str, known))}")
    return value


def refusal(apply: Callable[[State, T], object], state: State, move: T) -> str:
    """The rule that forbids a move, or nothing if it is legal."""
    try:
        apply(state, move)
    except DiedropError as error:
        return str(error)
    return ""


def legal_among(apply: Callable[[State, T], object], state: State, moves: Iterable[T]) -> list[T]:
    return [move for move in moves if not refusal(apply, state, move)]
