"""Live odds with no window and no threads: background jobs wait in a queue until they are run."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from operator import call
from unittest.mock import patch

from diedrop.app.designer.live_odds import LiveOdds
from diedrop.errors import DiedropError
from diedrop.lab.duel.matches import Record
from diedrop.table import Table


def by_damage(match, games):
    """Stands in for fights: each point of flat damage on the weapon wins 2% of them."""
    wins = round(games * min(max(0.02 * sum(each.damage.flat for each in match.a.weapon.techniques.values()), 0), 1))
    return Record((wins, games - wins))


class Threads(ThreadPoolExecutor):
    def stop(self):
        """They hold no memory to free."""


@contextmanager
def few_throws():
    """For tests that wait on the designer's background work after every event."""
    with (
        patch("diedrop.app.designer.live_odds.PIECES", 2),
        patch("diedrop.app.designer.odds.PIECE", 40),
        patch("diedrop.app.designer.live_wins.AT_ONCE", False),
        patch("diedrop.app.designer.live_wins.hasty_record", by_damage),
        patch("diedrop.app.designer.live_wins._fought", lambda match, _: by_damage(match, 1000)),
        patch("diedrop.app.designer.tuning_dialog.tune_wins", side_effect=DiedropError("this is not tuned in tests")),
        patch("diedrop.app.designer.screen.Processes", Threads),
    ):
        yield


class Bench:
    def __init__(self, table=None):
        self.jobs = {}
        self.live = LiveOdds(self, call, table or Table())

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
