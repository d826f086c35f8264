"""Answers that are worked out in the background, for questions that keep changing."""

from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from diedrop.errors import DiedropError

T = TypeVar("T")


class Worker(Protocol):
    """What a screen offers: `work` runs on another thread, and then `done` on this one."""

    def work(self, work: Callable[[], T], done: Callable[[T], object], key: Hashable = None) -> None: ...

    def working(self, key: Hashable) -> bool: ...


class BackgroundValue(Generic[T]):
    """Work in hand is always finished and shown, so the answer keeps moving all through a drag."""

    def __init__(self, worker: Worker, answer: Callable[..., T]) -> None:
        self.value: T | None = None  # the latest answer, which may be to an earlier question
        self.fault = ""  # why the latest question has none
        self._worker, self._answer = worker, answer
        self._answered: tuple[Any, ...] | None = None

    @property
    def busy(self) -> bool:
        return self._worker.working(self)

    def ask(self, *question: Any) -> T | None:
        """The answer to these arguments if it is ready. If not, work on it starts as soon as it can."""
        if question != self._answered and not self.busy:
            self._worker.work(partial(self._try, question), partial(self._take, question), self)
        return self.value if question == self._answered and not self.fault else None

    def forget(self) -> None:
        self.value = self._answered = None

    def _try(self, question: tuple[Any, ...]) -> T | DiedropError | CancelledError:
        try:
            return self._answer(*question)
        except (DiedropError, CancelledError) as error:
            return error

    def _take(self, question: tuple[Any, ...], answer: T | DiedropError | CancelledError) -> None:
        if isinstance(answer, CancelledError):  # it will be asked again
            return
        self._answered = question
        self.value, self.fault = (self.value, str(answer)) if isinstance(answer, DiedropError) else (answer, "")
