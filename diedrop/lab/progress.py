"""How long work reports what it has done."""

from collections.abc import Callable

Advance = Callable[[int], object]  # it is given each amount as it is finished


def unwatched(amount: int) -> None:
    """The `Advance` of work that nobody follows."""
