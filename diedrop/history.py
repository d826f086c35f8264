"""Undo and redo over immutable values."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

T = TypeVar("T")
MOST_STEPS = 200


@dataclass(frozen=True)
class History(Generic[T]):
    """A value with those before it, up to MOST_STEPS, and those after it. Every method gives a new history."""

    present: T
    past: tuple[T, ...] = ()
    future: tuple[T, ...] = ()
    gesture: object = None

    def push(self, value: T, gesture: object = None) -> History[T]:
        """Make `value` the present. Pushes in a row with an equal `gesture`, such as one drag, are one step."""
        if value == self.present:
            return self
        if gesture is None or gesture != self.gesture:
            return History(value, (*self.past, self.present)[-MOST_STEPS:], (), gesture)
        if value == self.past[-1]:
            return History(value, self.past[:-1])
        return replace(self, present=value)

    def undo(self) -> History[T]:
        return History(self.past[-1], self.past[:-1], (self.present, *self.future)) if self.past else self

    def redo(self) -> History[T]:
        return History(self.future[0], (*self.past, self.present), self.future[1:]) if self.future else self
