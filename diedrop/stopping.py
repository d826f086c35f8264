"""Stopping long work that nobody waits for any more. Python cannot end a thread, so the work has to look up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_wanted: ContextVar[Callable[[], bool]] = ContextVar("wanted", default=lambda: True)


class _Unwanted(BaseException):
    """No `Exception`, so that nothing on the way out takes it for a fault."""


@contextmanager
def only_while(wanted: Callable[[], bool]) -> Iterator[None]:
    """Leave the block at the first `stop_if_unwanted` on this thread after `wanted()` has turned false."""
    outer = _wanted.get()
    token = _wanted.set(lambda: outer() and wanted())
    try:
        with suppress(_Unwanted):
            yield
    finally:
        _wanted.reset(token)


def is_wanted() -> bool:
    return _wanted.get()()


def stop_if_unwanted() -> None:
    """Call it between the steps of a long calculation, and never in work that writes a user's file."""
    if not is_wanted():
        raise _Unwanted
