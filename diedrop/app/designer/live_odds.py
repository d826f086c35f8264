"""Keeps the odds in step with the grid: decides what to work out next, and never waits for it."""

from functools import partial
from typing import Literal

from diedrop.app.designer.background_value import BackgroundValue, Worker
from diedrop.app.designer.odds import DEFENDED_PIECES, PIECES, DefendedOdds, Odds, Throwing, Throws
from diedrop.attack import default_aim
from diedrop.grid import Grid
from diedrop.lab.aim import AimMap, aim_map
from diedrop.lab.plan import Plan, Point
from diedrop.table import Table

Aim = Literal["middle", "best"] | Point
_ROUGH_MAP, _FINE_MAP = 5_000, 20_000  # throws


class LiveOdds:
    def __init__(self, worker: Worker, run: Throwing, table: Table) -> None:
        self.settings = Plan.from_data({"grid": Grid(), "table": table})  # the dice and the table
        self.aim: Aim = "middle"
        self.has: frozenset[str] = frozenset()  # the attacker's statuses, some of which the grid may have lost
        self.settled = False  # the figures on show are for this very grid, aim and handful
        self._plan: BackgroundValue[Plan] = BackgroundValue(worker, _planned)
        self._throws: BackgroundValue[Throws] = BackgroundValue(worker, partial(Throws.extended, run))
        self._odds: BackgroundValue[Odds] = BackgroundValue(worker, Odds.scored)
        self._defended: BackgroundValue[DefendedOdds] = BackgroundValue(worker, partial(DefendedOdds.extended, run))
        self._map: BackgroundValue[AimMap] = BackgroundValue(worker, partial(_mapped, run))
        self._grid: Grid | None = None
        self._gesture: object = None
        self._before: Odds | Grid | None = None  # what the last edit started from
        self._before_settled = False
        self._map_throws = _ROUGH_MAP

    @property
    def odds(self) -> Odds | None:
        return None if self.fault else self._odds.value

    @property
    def defended(self) -> DefendedOdds | None:
        return self._defended.value

    @property
    def defence_settled(self) -> bool:
        return self.settled and self.defended is not None and self.defended.plan == self._plan.value

    @property
    def aim_map(self) -> AimMap | None:
        return self._map.value

    @property
    def point(self) -> Point | None:
        """Where the dice are aimed."""
        if isinstance(self.aim, tuple):
            return self.aim
        return self._plan.value.point if self._plan.value else None

    @property
    def fault(self) -> str:
        """Why there are no figures, as when the dice do not fit the tray."""
        return self._plan.fault or self._throws.fault

    @property
    def busy(self) -> bool:
        return any(each.busy for each in (self._plan, self._throws, self._odds, self._defended, self._map))

    def set(self, **settings: object) -> None:
        self.settings = self.settings.but(**settings)
        if settings.keys() != {"defence"}:
            self._map_throws = _ROUGH_MAP
            self.settled = self._before_settled = False

    def set_status(self, name: str, has: bool) -> None:
        self.has = self.has | {name} if has else self.has - {name}
        self._before, self._map_throws = None, _ROUGH_MAP  # it is no edit, so there is no change to show

    def has_on(self, grid: Grid) -> tuple[str, ...]:
        return tuple(name for name in grid.own_statuses if name in self.has) if self.has else ()

    def aim_at(self, aim: Aim) -> None:
        self.aim = aim
        self.settled = self._before_settled = False

    def close(self) -> None:
        """Let go of the throws, tens of megabytes. Python is slow to collect a closed screen, which has cycles."""
        self._before = None
        for each in (self._throws, self._odds, self._defended):
            each.forget()

    def follow(self, grid: Grid, gesture: object = None, dragging: bool = False, with_map: bool = False) -> None:
        """Call this on every frame. `gesture` is that of the last edit: a whole drag counts as one."""
        if grid is not self._grid and grid != self._grid and (gesture is None or gesture != self._gesture):
            before = self.odds if self.odds and self.odds.grid == self._grid else self._grid
            self._before_settled = self.settled
            self._before = before if self._grid and self._grid.kind == grid.kind else None
        self._grid, self._gesture = grid, gesture
        throws = self._throws.value
        odds = throws and self._odds.ask(grid, throws, self._baseline(throws), self.has_on(grid))
        if throws and not odds:  # scoring comes first, and has the processor to itself
            self.settled = False
            return
        aim = self._aim(grid, with_map)
        if dragging and throws and not isinstance(self.aim, tuple):
            aim = throws.plan.point  # so that the figures follow the drag smoothly, on the same throws
        plan = None if aim == "best" else self._plan.ask(self.settings, grid, aim, self.has_on(grid))
        self.settled = bool(plan and throws and throws.suit(plan))
        if plan and not (dragging and self.settled):
            self._throw_more(plan, throws)

    def _baseline(self, throws: Throws) -> Odds | Grid | None:
        """Figures that were still catching up with an aim would give this edit the credit for that aim."""
        before = self._before
        if isinstance(before, Odds) and not self._before_settled and before.throws is not throws:
            return before.grid
        return before

    def _aim(self, grid: Grid, with_map: bool) -> Aim:
        """The best aim is given as a point once it is known."""
        if grid.kind == "table":
            return "middle" if self.aim == "best" else self.aim
        wanted = with_map or self.aim == "best"
        found = self._map.ask(self.settings, grid, self._map_throws, self.has_on(grid)) if wanted else None
        if found and self._map_throws == _ROUGH_MAP:
            self._map_throws = _FINE_MAP
            return self._aim(grid, with_map)
        if self.aim != "best":
            return self.aim
        return found.best if found else "middle" if self._map.fault else "best"

    def _throw_more(self, plan: Plan, throws: Throws | None) -> None:
        """One piece at a time, two undefended for each defended one."""
        if self._throws.busy or self._defended.busy or self._map.busy:
            return
        thrown = throws.pieces if throws and self.settled else 0
        defended = self.defended if self.defence_settled else None
        guarded = defended.pieces if defended else 0
        if plan.defended and guarded < min(thrown // 2, DEFENDED_PIECES):
            self._defended.ask(plan, throws, defended)
        elif thrown < PIECES:
            self._throws.ask(plan, throws)


def _planned(settings: Plan, grid: Grid, aim: Aim, has: tuple[str, ...]) -> Plan:
    x, y = aim if isinstance(aim, tuple) else default_aim(grid)
    point = min(x, grid.sheet[0]), min(y, grid.sheet[1])  # the sheet may have shrunk
    return settings.but(grid=grid, aim=point, has=has)


def _mapped(run: Throwing, settings: Plan, grid: Grid, throws: int, has: tuple[str, ...]) -> AimMap:
    found: AimMap = run(partial(aim_map, settings.but(grid=grid, defence=0, has=has), throws))
    return found
