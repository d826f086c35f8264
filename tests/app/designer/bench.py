"""Live odds with no window and no threads: background jobs wait in a queue until they are run."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

from diedrop.app.designer.live_odds import LiveOdds
from diedrop.table import Table


@contextmanager
def few_throws():
    """For tests that wait on the designer's background work after every event."""
    with (
        patch("diedrop.app.designer.live_odds.PIECES", 2),
        patch("diedrop.app.designer.odds.PIECE", 40),
        patch("diedrop.app.designer.screen.Processes", ThreadPoolExecutor),
    ):
        yield


class Bench:
    def __init__(self, table=None):
        self.jobs = {}
        self.live = LiveOdds(self, ThreadPoolExecutor(1), table or Table())

    def work(self, work, done, key=None):
        self.jobs[key] = work, done

    def working(self, key):
        return key in self.jobs

    def step(self, grid, **options):
        """One frame, and then the jobs that it started. Says whether there were any."""
        self.live.follow(grid, **options)
        jobs, self.jobs = self.jobs, {}
        for work, done in jobs.values():
            done(work())
        return bool(jobs)

    def settle(self, grid, **options):
        while self.step(grid, **options):
            pass
        return self.live.odds
