"""`diedrop tune`: change a grid's numbers to reach a mean damage or a share of wins."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from diedrop.cli import options
from diedrop.cli.output import note, say, show_table
from diedrop.defaults import YAML
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.api.tune import TuneResult


def _percent(typed: str) -> float:
    return float(typed.strip().removesuffix("%"))


def command(
    grid: options.GridName,
    table: options.TableOptions,
    run: options.RunOptions,
    more_opponents: Annotated[list[str] | None, Argument(metavar="", hidden=True)] = None,  # --against A B
    target_damage: Annotated[
        float | None, Option("--target-damage", metavar="X", help="The mean damage of an attack to reach.")
    ] = None,
    target_wins: Annotated[
        float | None, Option("--target-wins", parser=_percent, metavar="PERCENT", help="Or the share of fights to win.")
    ] = None,
    against: Annotated[
        list[str] | None, Option("--against", metavar="A [B...]", help="One or more opponents, for --target-wins.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="NEW", help="The grid file to write; without it, none is.")
    ] = None,
    tolerance: Annotated[
        float | None,
        Option("--tolerance", min=0.001, metavar="X", help="How near is near enough: 3% of the damage, or 3 points."),
    ] = None,
    throws: Annotated[
        int | None, Option("--throws", min=100, metavar="N", help="Attacks in each batch.  [default: 20000]")
    ] = None,
    games: Annotated[
        int | None, Option("--games", min=1, metavar="N", help="Fights in each round.  [default: 1200]")
    ] = None,
    **attack: Any,
) -> None:
    """Change costs and damage as little as reaches a target.

    The options from --attack to --has describe the attack of --target-damage. In fights, the bots choose.
    """
    from diedrop.api.tune import tune

    if more_opponents and not against:
        raise DiedropError(f"tune takes one grid; to fight {more_opponents[0]}, put --against before it")
    tune(
        grid,
        target_damage=target_damage,
        target_wins=target_wins,
        against=against and [name for each in [*against, *(more_opponents or ())] for name in _names(each)],
        tolerance=tolerance,
        throws=throws,
        games=games,
        output=output,
        **attack,
        **vars(table),
        **run.keywords(_show),
    )
    note(f"Wrote {output}" if output else "No file was written: add -o NEW.yaml")


def _names(typed: str) -> list[str]:
    """`soldier,rogue` is two, but a file's name may hold a comma."""
    if typed.lower().endswith(YAML) and Path(typed).is_file():
        return [typed]
    return [name.strip() for name in typed.split(",") if name.strip()]


def _show(result: TuneResult) -> None:
    from diedrop.lab.statistics import verdict
    from diedrop.lab.tune import Tuning

    tuning = result.tuning
    if isinstance(tuning, Tuning):
        target, miss = f"{tuning.target:g}, give or take {tuning.tolerance:.2f}", f"{tuning.miss:+.2f}"
        tallies = {"Before": tuning.before, "After": tuning.after}
        headers = "", "Mean damage", "Hit rate"
        rows = [(name, f"{tally.damage}", f"{tally.hit_rate:.1%}") for name, tally in tallies.items()]
    else:
        target, miss = f"{100 * tuning.target:g}% wins, give or take {100 * tuning.tolerance:g}", f"{tuning.miss:+.1%}"
        shares = tuning.by_opponent
        if len(shares) > 1:
            shares.append(("All", result.before, result.after))
        headers = "Against", "Wins before", "Wins after"
        rows = [(name, f"{before:.1%}", f"{after:.1%}") for name, before, after in shares]
    say(f"{result.grid.name}: a target of {target}, seed {result.seed}\n", "bold")
    if result.changes:
        show_table("", ("Technique", "Number", "Was", "Now"), [change[1:] for change in result.changes], left=range(4))
    else:
        say("It is there already, and needs no change.\n")
    show_table("", headers, rows)
    say(f"The result less the target: {miss}, {verdict(tuning.miss, 'a little over', 'a little under')}.\n")
