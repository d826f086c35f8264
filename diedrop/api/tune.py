"""Change a weapon's numbers to reach a mean damage or a share of wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diedrop.api.checks import check_combat, check_output, check_plot, set_words
from diedrop.api.options import Source, path_of, plain
from diedrop.api.run import File, Run, batch_function
from diedrop.errors import DiedropError
from diedrop.files import text_of
from diedrop.grid import Grid, find_grid, save_grid
from diedrop.lab.duel.matches import Fighter, Match, matches_for
from diedrop.lab.duel.tune_wins import GAMES, TOLERANCE, WinTuning, tune_wins
from diedrop.lab.plan import Plan, plans_for, unsimulated
from diedrop.lab.statistics import Estimate
from diedrop.lab.step_search import MOST_TUNED, Change
from diedrop.lab.tune import Tuning
from diedrop.lab.tune import tune as tune_damage
from diedrop.lab.variants import Settings, as_typed

THROWS = 20_000
MOST_OPPONENTS = 12
_STEPS = "A step is 1 on a technique's cost or damage; the search looks for the fewest."


@dataclass(frozen=True, eq=False, repr=False)
class TuneResult:
    tuning: Tuning | WinTuning
    seed: int
    assumptions: list[str]
    output: Path | None

    def __repr__(self) -> str:
        return f"<Tuning of {self.grid.name}: {'; '.join(map(str, self.changes)) or 'no change'}>"

    @property
    def grid(self) -> Grid:
        """The tuned weapon."""
        return self.tuning.grid

    @property
    def changes(self) -> list[Change]:
        return self.tuning.changes

    @property
    def before(self) -> Estimate:
        """The mean damage, or the share of wins."""
        return self.tuning.before.damage if isinstance(self.tuning, Tuning) else self.tuning.before.wins

    @property
    def after(self) -> Estimate:
        return self.tuning.after.damage if isinstance(self.tuning, Tuning) else self.tuning.after.wins

    def as_json(self) -> dict[str, Any]:
        """What `diedrop tune --json` prints."""
        tuning = self.tuning
        head = {"grid": self.grid.name, "seed": self.seed, "output": self.output and str(self.output)}
        figures = {
            "target": tuning.target,
            "tolerance": tuning.tolerance,
            "changes": [change._asdict() for change in self.changes],
            "before": self.before.as_json(),
            "after": self.after.as_json(),
            "miss": tuning.miss.as_difference(),
        }
        if isinstance(tuning, Tuning):
            figures["throws"] = tuning.after.throws
        else:
            figures["games"] = tuning.after.games
            figures["against"] = [
                {"name": name, "before": before.as_json(), "after": after.as_json()}
                for name, before, after in tuning.by_opponent
            ]
        return plain(head | figures | {"assumptions": self.assumptions})

    def _plot(self, path: Path) -> None:
        from diedrop.render.batch_plots import plot_tuning
        from diedrop.render.duel_plots import plot_win_tuning

        notes = [*(f"{change}." for change in self.changes), *self.assumptions]
        if isinstance(self.tuning, Tuning):
            plot_tuning(self.tuning, notes, path)
        else:
            plot_win_tuning(self.tuning, notes, path)


@batch_function
def tune(
    run: Run,
    /,
    grid: Source,
    *,
    target_damage: float | None = None,
    target_wins: float | None = None,
    against: Fighter | Sequence[Fighter] | None = None,
    tolerance: float | None = None,
    throws: int | None = None,
    games: int | None = None,
    output: File | None = None,
    set: Settings = None,
    **options: Any,
) -> TuneResult:
    """Change a weapon's costs and damage as little as reaches a target, as `diedrop tune` does.

    Args:
        grid: A weapon, by name or path or as a `Grid`. For `target_wins`, a character fights with their own pool.
        target_damage: The mean damage of an attack to reach.
        target_wins: Or the share of fights to win, in percent.
        against: For `target_wins`: an opponent, or a list of them to take the mean over.
        tolerance: How near is near enough: by default 3% of the damage, or 3 points of the wins.
        throws: For `target_damage`: attacks in each batch, 20,000 by default.
        games: For `target_wins`: fights in each round, 1,200 by default.
        output: A file to write the tuned grid to.
        set: Settings to change, as `{"a.pool": "13d4"}` or `["a.pool=13d4"]`.
        options: Those of `simulate` for `target_damage`, or of `duel` for `target_wins`.

    Returns:
        A result with the tuned `grid`, its `changes`, the figure `before` and `after`, and `as_json()`.

    >>> result = diedrop.tune("longsword", target_damage=4, attack=2, defence=0, throws=500, seed=1)
    >>> result.before.value < 3 < result.after.value
    True
    """
    sets, path, written, seed = as_typed(set), run.plot_path, path_of(output), run.drawn_seed
    source = None if isinstance(grid, Grid) else find_grid(grid)
    text = text_of(source) if source else ""

    def check_files(weapon: Grid, *opponents: object) -> None:
        read = [find_grid(each) for each in map(path_of, opponents) if each and each.is_file()]
        check_plot(path, [weapon])
        check_output(written, source, path_of(options.get("table")), path, weapon.picture, *read)

    tuning: Tuning | WinTuning
    if target_damage is not None and target_wins is None:
        _refuse("--target-wins", against=against, games=games)
        plan = plans_for(grid, set=sets, vary=None, **options)[0].model
        check_combat(plan)
        check_files(plan.grid)
        throws = throws or THROWS
        with run.running(2 * throws, "attacks", plan) as runner:
            tuning = tune_damage(plan, target_damage, throws, seed, tolerance, runner)
        assumptions = _damage_assumptions(tuning)
    elif target_wins is not None and target_damage is None:
        of_one_attack = Plan.model_fields.keys() - Match.model_fields.keys()
        _refuse("--target-damage", throws=throws, **{key: options.get(key) for key in sorted(of_one_attack)})
        opponents = list(against) if isinstance(against, list | tuple) else [against] if against else []
        matches = _matches(grid, opponents, set=sets, vary=None, **options)
        check_files(matches[0].a.weapon, *opponents)
        target, allowed, games = _share(target_wins), _allowed(tolerance), games or GAMES
        with run.running(2 * games, "fights", *matches) as runner:
            tuning = tune_wins(matches, target, seed, games, allowed, runner)
        assumptions = _win_assumptions(tuning)
    else:
        raise DiedropError("give one target: --target-damage X, or --target-wins PERCENT with --against")

    def save() -> None:
        if written:
            save_grid(tuning.grid, written, like=text)

    return run.deliver(TuneResult(tuning, seed, set_words(sets) + assumptions, written), TuneResult._plot, save)


def _refuse(target: str, **options: object) -> None:
    """Options that only the other target uses."""
    for key, value in options.items():
        if value is not None:
            raise DiedropError(f"--{key.replace('_', '-')} goes with {target}, so leave it out")


def _matches(grid: Source, opponents: Sequence[Any], **options: Any) -> list[Match]:
    if not 1 <= len(opponents) <= MOST_OPPONENTS:
        raise DiedropError(f"--target-wins needs from 1 to {MOST_OPPONENTS} opponents, such as --against soldier")
    return [matches_for(grid, each, **options)[0].model for each in opponents]


def _share(percent: float) -> float:
    if not 1 <= percent <= 99:
        raise DiedropError(f"--target-wins is in percent, from 1 to 99, so half is 50; not {percent:g}")
    return percent / 100


def _allowed(points: float | None) -> float:
    if points is not None and not 0.5 <= points <= 50:
        raise DiedropError(f"the tolerance of --target-wins is in percentage points, from 0.5 to 50, not {points:g}")
    return TOLERANCE if points is None else points / 100


def _damage_assumptions(tuning: Tuning) -> list[str]:
    return [
        f"{_STEPS} It changes only techniques that deal damage, hazards aside, and at most {MOST_TUNED}.",
        f"The figures after the changes come from {tuning.after.throws:,} fresh attacks.",
        *tuning.plan.assumptions,
    ]


def _win_assumptions(tuning: WinTuning) -> list[str]:
    first = tuning.matches[0]
    return [
        f"{_STEPS} It changes at most {MOST_TUNED} techniques, and no hazard or effect; the fights count them all.",
        f"The figures after the changes come from {tuning.after.games:,} fresh fights, with a draw as half.",
        f"A, {first.a.called}: {first.a.words}.",
        *(f"B, {match.b.called}: {match.b.words}." for match in tuning.matches),
        *unsimulated([first.a.weapon, *(match.b.weapon for match in tuning.matches)]),
        *first.conditions,
    ]
