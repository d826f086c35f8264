"""Two bots fight many times."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diedrop.api.checks import check_plot, set_words
from diedrop.api.options import plain
from diedrop.api.run import Run, batch_function
from diedrop.lab.duel.matches import Fighter, Match, Record, matches_for, play_matches
from diedrop.lab.statistics import Estimate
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


@batch_function
def duel(
    run: Run,
    /,
    a: Fighter,
    b: Fighter,
    games: int = 1_000,
    *,
    bots: str = "hard",
    set: Settings = None,
    vary: Settings = None,
    **options: Any,
) -> DuelResult:
    """Have two bots fight many times, as `diedrop duel` does.

    Args:
        a, b: Characters or grids, by name or path, or as objects. A grid stands for a plain fighter with that weapon.
        games: Fights, for each row.
        bots: "hard" or "easy" for both, or one for each, as "hard,easy".
        set: Settings to change, as `{"a.armour": 1}` or `["a.armour=1"]`.
        vary: A row for each value, as `{"a.armour": [0, 1]}` or `["a.armour=0,1"]`.
        options: `table` (a path, a `Table` or its keys), `surface`, `wobble` and `speed_error`.

    Returns:
        A result with `score` (A's share, with a draw as half), a record for each row in `records`, and `as_json()`.

    >>> result = diedrop.duel("soldier", "goblin", games=20, bots="easy", seed=1)
    >>> result.fighters, result.score.value > 0.5
    (('Soldier', 'Goblin'), True)
    """
    rows = matches_for(a, b, bots, set=set, vary=vary, **options)
    matches, assumptions = [row.model for row in rows], set_words(as_typed(set))
    if rows[0].values:
        assumptions.append(f"Each row is compared with the first. In that row ({rows[0].words}):")
    check_plot(run.plot_path, (side.weapon for match in matches for side in (match.a, match.b)))
    with run.running(games * len(rows), "fights", *matches) as runner:
        records = play_matches(matches, games, run.drawn_seed, runner)
    result = DuelResult(rows, records, run.drawn_seed, assumptions + matches[0].assumptions)
    return run.deliver(result, DuelResult._plot)
