"""One drop on a die-drop table, with no window."""

from diedrop.games.drop import RULES, Drop, PickUp, Setup, Take
from diedrop.games.log import Log
from diedrop.games.referee import Referee, Throw
from diedrop.games.seating import HOST
from diedrop.lab.plan import Plan

RETHROWS = 20


def drop_once(plan: Plan, seed: int) -> Drop:
    """The handful is dropped, and then any dice that left the tray."""
    referee = Referee(Log(RULES, Setup.from_data({"grid": plan.grid, "table": plan.table})), seed=seed)
    throw = Throw.of(plan.hand)
    referee.throw(HOST, throw, Take(plan.kinds))
    for _ in range(RETHROWS):
        if out := [PickUp(die.number) for die in referee.log.state.dice if die.landed.out]:
            referee.throw(HOST, throw, *out)
    return referee.log.state
