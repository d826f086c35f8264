"""`diedrop compare`: grids or characters side by side."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from diedrop.api.checks import check_plot, set_words
from diedrop.cli import options
from diedrop.cli.output import say, show_report, show_table
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.duel.compare import Comparison, Figures
    from diedrop.lab.duel.matches import Match
    from diedrop.lab.statistics import Estimate

MAX_CONTENDERS = 12


def command(
    fighters: Annotated[list[str], Argument(metavar="GRID...", help="Grids or characters, by path or shipped name.")],
    table: options.TableOptions,
    run: options.RunOptions,
    games: Annotated[int, Option("--games", min=1, metavar="N", help="Fights for each figure.")] = 500,
    throws: Annotated[int, Option("--throws", min=1, metavar="N", help="Attacks for each damage figure.")] = 2_000,
) -> None:
    """Compare damage, win rates and allocations.

    The allocations are those of the first against the second, or of a single one against its double.
    """
    from diedrop.lab.duel.compare import PlannedComparison
    from diedrop.lab.duel.matches import matches_for

    if len(fighters) > MAX_CONTENDERS:
        raise DiedropError(f"compare takes up to {MAX_CONTENDERS} fighters, not {len(fighters)}")
    conditions: dict[str, Any] = vars(table) | {"set": None}
    mirrors = _with_settings([matches_for(name, name, **conditions)[0].model for name in fighters], table.set)
    planned = PlannedComparison(mirrors)
    check_plot(run.plot_path, (match.a.weapon for match in mirrors))
    seed = run.drawn_seed
    with run.running(throws * planned.batches, "attacks", *mirrors) as runner:
        damage = planned.damage(throws, seed, runner)
    with run.running(games * len(planned.matches), "fights") as runner:
        found = planned.fight(damage, games, seed, runner)

    assumptions = set_words(table.set) + planned.assumptions
    head = {"games": games, "throws": throws, "seed": seed}
    show_report(run.as_json, lambda: head | found.as_json(), partial(_show, found, **head), assumptions)
    if run.plot_path:
        from diedrop.render.duel_plots import plot_comparison

        plot_comparison(found, assumptions, run.plot_path)


def _with_settings(mirrors: list[Match], sets: list[str] | None) -> list[Match]:
    """A setting goes to every fighter that has it: `Thrust.cost` is no fault of a dagger."""
    from diedrop.lab.variants import fits, variants

    keys = {setting: setting.partition("=")[0].strip() for setting in sets or ()}
    unknown = [setting for setting, key in keys.items() if not any(fits(match, key) for match in mirrors)]
    changed = [
        variants(match, [setting for setting, key in keys.items() if setting in unknown or fits(match, key)])[0].model
        for match in mirrors
    ]
    if any(match.a != match.b for match in changed):
        raise DiedropError("compare has no sides A and B; to change one fighter only, use diedrop duel")
    return changed


def _show(found: Comparison, games: int, throws: int, seed: int) -> None:
    say(f"{', '.join(found.names)}: {throws:,} attacks or {games:,} fights a figure, seed {seed}\n", style="bold")
    for name, damage in zip(found.names, found.damage, strict=True):
        _show_figures(f"{name}: mean damage, by the number of defence dice", "Attack", damage, format)
    if found.names[1:]:
        _show_figures("How often the row beats the column (~ is within the noise of even)", "", found.wins, _rate)
    title = f"{found.rivals[0]}'s wins (rows) against {found.rivals[1]} (columns), by initiative/offence/defence"
    _show_figures(title, "", found.allocations, _rate)
    for name, figures in found.choices:
        mix, sure = figures.best_mix()
        parts = ", ".join(f"{split} {share:.0%}" for split, share in mix.items())
        say(f"{name}'s best mix, drawn once a fight: {parts}. It wins at least {sure:.0%} in this table.")
        if safe := figures.never_bettered():
            say(f"  Whatever the opponent does, nothing is better by more than the noise than: {', '.join(safe)}.")
        else:
            say("  No allocation is always best.")
    say()


def _show_figures(title: str, corner: str, table: Figures, words: Callable[[Estimate], str]) -> None:
    lines = [(name, *map(words, row)) for name, row in zip(table.rows, table.figures, strict=True)]
    show_table(title, [corner, *table.columns], lines)


def _rate(rate: Estimate) -> str:
    if not rate.margin:
        return "-"
    return f"~{rate:.0%}" if rate.covers(0.5) else f"{rate:.0%}"
