"""Where a batch runs, and who is told how far it has got."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice
from typing import NamedTuple

from diedrop.lab.progress import Advance, unwatched
from diedrop.workers import Job, Result, ordered

WORTH_WORKERS = 120_000  # dice thrown; fewer take less time than workers do to start


class Runner(NamedTuple):
    workers: int | None = 1  # None is every core, for a batch that is large enough
    cluster: str | None = None
    advance: Advance = unwatched
    partner: Executor | None = None  # in place of workers: a process that takes every other job from this thread

    def results(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], dice: int = WORTH_WORKERS
    ) -> Iterator[Result]:
        """Of each job in order. The jobs throw so many `dice` in all."""
        if self.partner:
            return _in_pairs(function, iter(jobs), self.partner)
        workers = 1 if self.workers is None and dice < WORTH_WORKERS else self.workers
        return ordered(function, jobs, workers, self.cluster)


def _in_pairs(function: Callable[[Job], Result], jobs: Iterator[Job], partner: Executor) -> Iterator[Result]:
    """Two cores work, for the memory of only one more process."""
    for job in jobs:
        theirs = partner.submit(function, job)
        ours = [function(each) for each in islice(jobs, 1)]
        yield from (theirs.result(), *ours)


HERE = Runner()  # in this process, unwatched
