"""Slow work off the window's thread."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from time import thread_time
from typing import Any

from diedrop.app import heap
from diedrop.stopping import only_while

_LONG_JOB = 0.3  # seconds of processor time


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Job], object]
    key: Hashable
    wanted: Callable[[], bool] = lambda: True  # once it is not, a calculation stops and has no result
    result: Any = None
    error: Exception | None = None


class Background:
    """Jobs of one key run one at a time, and a newer one takes the place of any that is waiting."""

    def __init__(self) -> None:
        self._running: dict[Hashable, Thread] = {}
        self._waiting: dict[Hashable, Job] = {}
        self._finished: SimpleQueue[Job] = SimpleQueue()

    def busy(self, key: Hashable = None) -> bool:
        return bool(self._running) if key is None else key in self._running

    @property
    def has_news(self) -> bool:
        return not self._finished.empty()

    def add(self, job: Job) -> None:
        if job.key in self._running:
            self._waiting[job.key] = job
        else:
            # A daemon, so that closing the window never waits for it.
            self._running[job.key] = Thread(target=self._run, args=(job,), daemon=True)
            self._running[job.key].start()

    def post(self, action: Callable[[], object]) -> None:
        """Have the window's thread do this on its next frame. Any thread may call it."""
        self._finished.put(Job(lambda: None, lambda _: action(), object()))

    def finished(self) -> list[Job]:
        """Jobs that have ended, but for those that a newer one has overtaken."""
        jobs = []
        while not self._finished.empty():
            job = self._finished.get()
            self._running.pop(job.key, None)
            if job.key in self._waiting:
                self.add(self._waiting.pop(job.key))
            else:
                jobs.append(job)
        return jobs

    def wait(self) -> None:
        for thread in self._running.values():
            thread.join()

    def _run(self, job: Job) -> None:
        try:
            with only_while(job.wanted):
                job.result = job.work()
        except Exception as error:  # raised again on the window's thread
            job.error = error
        if thread_time() > _LONG_JOB:
            heap.release()
        self._finished.put(job)
