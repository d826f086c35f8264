"""Keeps the weapon's chance against an opponent in step with the grid, from fights in another process."""

from collections.abc import Hashable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache

from diedrop.errors import DiedropError
from diedrop.games.duel import Character, load_character
from diedrop.games.duel.character import STARTERS, holds_a_grid
from diedrop.grid import Grid, Technique
from diedrop.lab.duel.hasty import hasty_record
from diedrop.lab.duel.matches import Contender, Match, Record, play_matches
from diedrop.lab.statistics import Estimate
from diedrop.stopping import only_while
from diedrop.table import Table

AT_ONCE = True  # whether fights begin without being asked for
PAUSE = 0.3  # seconds without an edit before they do
HASTY_GAMES = 100
BATCH, GAMES = 1_000, 3_000
_LOOKS = {"name", "description", "colour", "effect"}  # of a technique: they change no fight


class Rivals(NamedTuple):
    wielder: Character | None  # of the weapon; None is a plain fighter
    opponent: Character


@dataclass(eq=False)
class Standing:
    """How one version of the weapon has fought."""

    match: Match
    hasty: Record = field(default_factory=Record)  # which serves until there is a full one
    full: Record = field(default_factory=Record)
    fault: str = ""

    @property
    def record(self) -> Record:
        return self.full if self.full.games else self.hasty


class _Batch(NamedTuple):
    standing: Standing
    full: bool  # or else hasty


class LiveWins:
    """One batch is fought at a time, and it stops as soon as another matters more."""

    def __init__(self, process: Executor, source: Path | None) -> None:
        self.on = AT_ONCE
        self.rivals: Rivals | None = None
        self.target = 50  # the share of wins to tune to, in percent
        self.now: Standing | None = None  # None for a grid that cannot fight
        self.before: Standing | None = None  # what the last edit started from
        self.settled = False  # `now` is for this very grid
        self.shown: Estimate | None = None  # the latest figure, which may be for an earlier one
        self.process, self._source = process, source
        self._usual: Future[Rivals] | None = None
        self._batch: _Batch | None = None
        self._record: Future[Record] = Future()  # of that batch
        self._standings: LRUCache[Hashable, Standing] = LRUCache(200)  # so that an undo answers at once
        self._grid: Grid | None = None
        self._table = Table()
        self._gesture: object = None
        self._changed = -inf

    @property
    def busy(self) -> bool:
        return self.on and bool(not self.settled or self._next_batch())

    @property
    def fighting(self) -> bool:
        """Whether the process is taken."""
        return self._batch is not None

    @property
    def change(self) -> Estimate | None:
        """Since the last edit."""
        if not (self.settled and self.now and self.before):
            return None
        if self.now is self.before:
            return Estimate(0, 0, 0)
        now, before = self.now.record, self.before.record
        return now.score - before.score if now.games and before.games else None

    def choose(self, rivals: Rivals) -> None:
        self.rivals, self.on = rivals, True
        self._start_afresh()

    def set_on(self, on: bool) -> None:
        self.on = on
        self._start_afresh()

    def find_rivals(self, grid: Grid) -> None:
        """Call it until there are `rivals`. Reading their files in this process would hold up the window."""
        self._usual = self._usual or self.process.submit(_usual_rivals, self._source, grid.name)
        if self._usual.done():
            usual, self._usual = self._usual, None
            with suppress(CancelledError):
                self.rivals = usual.result()

    def follow(self, grid: Grid, table: Table, clock: float, gesture: object = None, dragging: bool = False) -> None:
        """Call this on every frame, then `fight`. `gesture` is that of the last edit: a whole drag counts as one."""
        if table != self._table:
            self._start_afresh()
        if self._grid is not None and grid is not self._grid and grid != self._grid:
            if self.settled and (gesture is None or gesture != self._gesture):
                self.before = self.now
            self.settled, self._changed = False, clock
        self._grid, self._table, self._gesture = grid, table, gesture
        if not self.on or grid.kind != "weapon":
            self.now, self.settled = None, True
            return
        if not self.rivals:
            self.find_rivals(grid)
        self._collect()
        if not self.settled and self.rivals and not dragging and clock >= self._changed + PAUSE:
            self.now, self.settled = self.standing(grid, self.rivals), True
        if self.settled and (not self.now or self.now.record.games):
            self.shown = self.now.record.score if self.now else None

    def pause(self) -> None:
        self._batch = None

    def fight(self, spare: bool) -> None:
        """A first figure is sought at once, and a surer one only if the process is `spare`."""
        batch = self._next_batch() if self.settled else None
        if not batch or (batch.full and not spare):
            self.pause()
        elif batch != self._batch:
            self._batch, standing = batch, batch.standing
            with only_while(lambda: self._batch is batch):
                if batch.full:
                    self._record = self.process.submit(_fought, standing.match, standing.full.games)
                else:
                    self._record = self.process.submit(hasty_record, standing.match, HASTY_GAMES)

    def standing(self, grid: Grid, rivals: Rivals) -> Standing | None:
        table, techniques = self._table, [cell.technique for cell in grid.cells]
        if not any(techniques):
            return None
        numbers = {each: _numbers(each) for each in set(techniques) if each}
        key = grid.geometry, tuple(each and numbers[each] for each in techniques), tuple(grid.statuses.items())
        if (key, table, rivals) not in self._standings:
            wielder = Contender.from_data(dict(rivals.wielder or {}) | {"weapon": grid})
            match = Match(a=wielder, b=Contender.of(rivals.opponent), table=table)
            self._standings[key, table, rivals] = Standing(match)
        return self._standings[key, table, rivals]

    def _start_afresh(self) -> None:
        self.now = self.before = self.shown = None
        self.settled = False

    def _collect(self) -> None:
        if not (self._batch and self._record.done()):
            return
        (standing, full), self._batch = self._batch, None
        try:
            if full:
                standing.full += self._record.result()
            else:
                standing.hasty = self._record.result()
        except DiedropError as error:
            standing.fault = str(error)
        except CancelledError:
            pass  # it will be fought again

    def _next_batch(self) -> _Batch | None:
        """A change is only as sure as the less sure of its two figures, so they take turns."""
        short = [each for each in (self.now, self.before) if each and not each.fault and each.full.games < GAMES]
        if not (self.now and short):
            return None
        standing = min(short, key=lambda each: (each.record.games > 0, each.full.games))
        return _Batch(standing, full=standing.record.games > 0)


def _numbers(technique: Technique) -> Hashable:
    return tuple(value for key, value in technique if key not in _LOOKS)


def _fought(match: Match, so_far: int) -> Record:
    """The first batch is a half one, to come sooner."""
    return play_matches([match], min(BATCH if so_far else BATCH // 2, GAMES - so_far), seed=so_far)[0]


def _usual_rivals(source: Path | None, weapon: str) -> Rivals:
    """The soldier, against the character whose file this is, or else the starter who has a weapon of this name."""
    starters = [load_character(f"shipped:{name}") for name in STARTERS]
    wielder = next((each for each in starters if each.weapon.name == weapon), None)
    with suppress(DiedropError):  # the file may have gone
        if source and not holds_a_grid(source):
            wielder = load_character(source)
    return Rivals(wielder, starters[0])
