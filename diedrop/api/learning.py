"""Learning a table before a batch, so that the wait has a progress bar of its own."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache

from diedrop.api.options import Progress
from diedrop.lab.throwers.defender import Defender
from diedrop.lab.throwers.knocks import THROWS


def learn_tables(defenders: Iterable[Defender], progress: Progress) -> None:
    """A table that is in the cache shows nothing."""
    for defender in dict.fromkeys(defenders):
        with ExitStack() as stack:
            defender.learn(_shown_once_begun(stack, progress))


def _shown_once_begun(stack: ExitStack, progress: Progress) -> Callable[[int], object]:
    @cache
    def bar() -> Callable[[int], object]:
        return stack.enter_context(progress(THROWS, "practice throws, made once for this table"))

    return lambda done: bar()(done)
