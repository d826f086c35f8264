"""A first figure for a match, in a few seconds. Most of the time that Hard needs for a new weapon is its study."""

from functools import lru_cache

import numpy as np

from diedrop.games.duel import Fight, Fighter, start
from diedrop.grid import UNAFFECTED, Condition
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.hard import Hard, Situation
from diedrop.lab.duel.matches import Match, Record
from diedrop.lab.duel.strategy import Strategy
from diedrop.lab.duel.study import Floats, HastyPlan


class Hasty(Hard):
    """Hard, after a far shorter study. It keeps to one split and one aim, as each new kind of attack costs a wait."""

    plan_kind = HastyPlan

    def _notable(self, fighter: Fighter) -> Condition:
        return UNAFFECTED

    def _mix(self, solved: Strategy, state: tuple[int, int]) -> Floats:
        return _favourite(solved)

    def _aiming_for(self, fight: Fight) -> Situation:
        return super()._aiming_for(fight).on_the_whole


@lru_cache(maxsize=64)
def _favourite(solved: Strategy) -> Floats:
    """A mix of only the split that is nearest to the mean of those played while the fight is open."""
    doubt = (solved.value * (1 - solved.value)).clip(1e-3) ** 2
    mean = np.tensordot(doubt / doubt.sum(), solved.mix) @ solved.splits
    return np.eye(1, len(solved.splits), np.linalg.norm(solved.splits - mean, axis=1).argmin()).ravel()


def hasty_record(match: Match, games: int, seed: int = 0) -> Record:
    """Real fights, with a hasty bot on each side."""
    setup = match.setup
    arena = Arena(setup, [seed])
    arena.bots = [Hasty(setup, bot.seat, bot.rng) for bot in arena.bots]
    return Record.of(arena.play([start(setup)] * games))
