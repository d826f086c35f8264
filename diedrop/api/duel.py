"""Two bots fight many times."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diedrop.api.checks import check_plot, set_words
from diedrop.api.learning import learn_tables
from diedrop.api.options import File, Progress, no_progress, no_report, path_of, plain, protected
from diedrop.arguments import checked_arguments
from diedrop.lab.duel.matches import Fighter, Match, Record, matches_for, play_matches
from diedrop.lab.statistics import Estimate, seed_or_drawn
from diedrop.lab.variants import Settings, Variant, as_typed


@dataclass(frozen=True, eq=False, repr=False)
class DuelResult:
    """With no `vary` there is one row."""

    rows: list[Variant[Match]]
    records: list[Record]
    seed: int
    assumptions: list[str]

    def __repr__(self) -> str:
        return f"<Duel of {' v '.join(self.fighters)}: A wins {self.score:.1%}, seed {self.seed}>"

    @property
    def fighters(self) -> tuple[str, ...]:
        return self.rows[0].model.names

    @property
    def games(self) -> int:
        return self.records[0].games

    @property
    def score(self) -> Estimate:
        """A's share of the fights in the first row, with a draw as half."""
        return self.records[0].score

    @property
    def varied(self) -> list[str]:
        return list(self.rows[0].values)

    def as_json(self) -> dict[str, Any]:
        """What `diedrop duel --json` prints."""
        pairs = list(zip(self.rows, self.records, strict=True))
        found = [record.as_json() | record.usage_json(row.model) for row, record in pairs]
        rows = [
            {"values": row.values} | figures | {"change": (record.score - self.score).as_difference()}
            for (row, record), figures in zip(pairs, found, strict=True)
        ]
        head = {"fighters": self.fighters, "seed": self.seed, "games": self.games}
        body = {"vary": self.varied, "rows": rows} if self.varied else found[0]
        return plain(head | body | {"assumptions": self.assumptions})

    def _plot(self, path: Path) -> None:
        from diedrop.render.duel_plots import plot_duel, plot_duel_sweep

        if self.varied:
            labels = [row.label for row in self.rows]
            plot_duel_sweep(self.fighters, ", ".join(self.varied), labels, self.records, self.assumptions, path)
        else:
            plot_duel(self.fighters, self.records[0], self.assumptions, path)


@checked_arguments
def duel(
    a: Fighter,
    b: Fighter,
    games: int = 1_000,
    *,
    bots: str = "hard",
    set: Settings = None,
    vary: Settings = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    plot: File | None = None,
    force: bool = False,
    progress: Progress = no_progress,
    report: Callable[[DuelResult], object] = no_report,
    **options: Any,
) -> DuelResult:
    """Have two bots fight many times, as `diedrop duel` does.

    Args:
        a, b: Characters or grids, by name or path, or as objects. A grid stands for a plain fighter with that weapon.
        games: Fights, for each row.
        bots: "hard" or "easy" for both, or one for each, as "hard,easy".
        set: Settings to change, as `{"a.armour": 1}` or `["a.armour=1"]`.
        vary: A row for each value, as `{"a.armour": [0, 1]}` or `["a.armour=0,1"]`.
        seed: Repeats a run exactly. Without it, one is drawn and given in the result.
        workers: Processes to use; None is one for each core.
        cluster: The address of a Dask scheduler to run on.
        plot: A PNG, SVG or PDF file to draw the result in.
        force: Replace a file that diedrop did not write.
        progress: `progress(total, unit)` gives a context, and that a function to call with each amount done.
        report: It is called with the result, before any file is written.
        options: `table` (a path, a `Table` or its keys), `surface`, `wobble` and `speed_error`.

    Returns:
        A result with `score` (A's share, with a draw as half), a record for each row in `records`, and `as_json()`.

    >>> result = diedrop.duel("soldier", "goblin", games=20, bots="easy", seed=1)
    >>> result.fighters, result.score.value > 0.5
    (('Soldier', 'Goblin'), True)
    """
    sets, path = as_typed(set), path_of(plot)
    rows = matches_for(a, b, bots, set=sets, vary=vary, **options)
    assumptions = set_words(sets)
    if rows[0].values:
        assumptions.append(f"Each row is compared with the first. In that row ({rows[0].words}):")
    seed = seed_or_drawn(seed)
    with protected(force):
        check_plot(path, (side.weapon for row in rows for side in (row.model.a, row.model.b)))
        learn_tables((each for row in rows for each in row.model.defenders), progress)
        with progress(games * len(rows), "fights") as advance:
            records = play_matches([row.model for row in rows], games, seed, workers, cluster, advance)
        result = DuelResult(rows, records, seed, assumptions + rows[0].model.assumptions)
        report(result)
        if path:
            result._plot(path)
    return result
