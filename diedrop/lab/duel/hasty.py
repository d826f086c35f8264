"""A first figure for a match, in a few seconds. Most of the time that Hard needs for a new weapon is its study."""

from diedrop.games.duel import start
from diedrop.lab.duel.fights import Arena
from diedrop.lab.duel.hard import Hard
from diedrop.lab.duel.matches import Match, Record
from diedrop.lab.duel.study import HastyPlan


class Hasty(Hard):
    """Hard, after a far shorter study."""

    plan_kind = HastyPlan


def hasty_record(match: Match, games: int, seed: int = 0) -> Record:
    """Real fights, with a hasty bot on each side."""
    setup = match.setup
    arena = Arena(setup, [seed])
    arena.bots = [Hasty(setup, bot.seat, bot.rng) for bot in arena.bots]
    return Record.of(arena.play([start(setup)] * games))
