"""`diedrop calibrate`: fit a table file to real dice."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from diedrop import defaults
from diedrop.api.checks import check_combat, check_output, check_plot
from diedrop.cli import options
from diedrop.cli.output import note, say, show_report, show_table
from diedrop.errors import DiedropError

if TYPE_CHECKING:
    from diedrop.lab.calibrate import Calibration
    from diedrop.lab.results import Simulation
    from diedrop.table import Table

ENDS = ("at its least", "as fitted", "at its most")


def command(
    run: options.RunOptions,
    sheet: Annotated[
        Path | None, Option("--sheet", metavar="FILE", help="Write the sheet of rings, as a PDF, SVG or PNG.")
    ] = None,
    paper: Annotated[str, Option("--paper", metavar="NAME", help="The sheet's paper: A4 or Letter.")] = "A4",
    counts: Annotated[
        str | None, Option("--counts", metavar="A,B,C,D,E", help="The dice counted in each band, over all drops.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="The table file to write; by default table.yaml.")
    ] = None,
    dice: Annotated[int, Option("--dice", min=1, metavar="N", help="Dice in each drop.")] = 10,
    die: Annotated[str, Option("--die", metavar="KIND", help="Their kind: d4, d6, d8, d10, d12 or d20.")] = "d6",
    wobble: options.Wobble = defaults.WOBBLE,
    table: options.TableFile = None,
    surface: options.Surface = None,
    grid: Annotated[
        str, Option("--grid", metavar="GRID", help="The weapon on which to show what the uncertainty comes to.")
    ] = "shipped:longsword",
    throws: options.Throws = defaults.THROWS,
) -> None:
    """Fit a table file to real dice dropped on printed rings.

    With no options it writes the sheet, then asks for the counts.
    """
    from diedrop.files.folders import unused_path
    from diedrop.files.protection import allow_update
    from diedrop.lab.calibrate import THROWS, calibrate, read_counts
    from diedrop.lab.plan import plans_for
    from diedrop.lab.simulate import simulate_all
    from diedrop.table import load_table

    before = load_table(table)
    plan = plans_for(grid, table=table, surface=surface, attack=dice, defence=0, die=die, wobble=wobble)[0].model
    check_combat(plan)
    for picture in (run.plot_path, sheet):
        check_plot(picture, [plan.grid])
    check_output(run.plot_path, sheet)
    if table and output and table.resolve() == output.resolve():
        allow_update(output)
    check_output(output, run.plot_path, sheet)
    if sheet or counts is None:
        _write_sheet(sheet, f"{dice} {plan.die}", plan.table.height, paper)
    if counts is None and (sheet or not sys.stdin.isatty()):
        note("Then run this again with the totals, as --counts A,B,C,D,E")
        return
    counted = _ask() if counts is None else read_counts(counts)

    with run.running(THROWS + len(ENDS) * throws, "throws") as runner:
        fit = calibrate(counted, plan.table, dice, plan.die, wobble, runner)
        bounces = fit.bounce.low, fit.bounce.value, fit.bounce.high
        plans = [plan.but(attack=defaults.ATTACK, table=fit.table.but(bounce=bounce)) for bounce in bounces]
        ends = simulate_all(plans, throws, run.drawn_seed, runner)

    output = output or unused_path(Path(), "table", ".yaml")
    assumptions = [
        f"The counts are of {fit.drops:.4g} drops. More would narrow the interval.",
        f"Only the bounce is fitted: scatter cannot tell it from friction, which stays at {fit.table.friction:g}.",
        *plan.but(table=fit.table).assumptions_for("the cross")[:2],
        f"Damage is that of undefended attacks with {defaults.ATTACK} {plan.die} at the usual aim,"
        f" {throws:,} for each bounce, with seed {ends[0].seed}.",
    ]
    show_report(run.as_json, partial(_figures, fit, ends, output), partial(_show, fit, ends), assumptions)
    _write_table(fit, output, table, before)
    note(f"Wrote {output}. Give it to any command as --table {output}, or open it in the app's settings.")
    if run.plot_path:
        from diedrop.render.calibration import plot_calibration

        plot_calibration(fit, assumptions[:-1], run.plot_path)


def _write_sheet(path: Path | None, dice: str, height: float, paper: str) -> None:
    from diedrop.files.folders import unused_path
    from diedrop.lab.calibration_rings import DROPS
    from diedrop.render.calibration import print_rings

    path = path or unused_path(Path(), "rings", ".pdf")
    print_rings(path, dice, height, paper)
    note(f"Wrote {path}. Print it at actual size and lay it in the middle of your tray.")
    note(f"Drop {dice} on its cross from {height:g} mm, {DROPS} times or more, and count the dice in each band.")


def _ask() -> list[int]:
    from diedrop.lab.calibrate import read_counts
    from diedrop.lab.calibration_rings import BANDS, band_words

    counts: list[int] = []
    while len(counts) < len(BANDS):
        print(f"Dice in {BANDS[len(counts)]} ({band_words()[len(counts)]}): ", end="", file=sys.stderr, flush=True)
        try:
            counts += read_counts(input())
        except DiedropError as error:
            note(error)
    return counts


def _write_table(fit: Calibration, path: Path, source: Path | None, before: Table) -> None:
    """The table with its source's comments, and one more that gives the uncertainty.

    `before` is what the source held at the start. Counting takes minutes, and what was edited meanwhile is kept.
    """
    from diedrop.files import save, text_for, text_of
    from diedrop.files.tree import BOM
    from diedrop.table import load_table

    table = load_table(source).but(**fit.table.changes_from(before))
    mark = "# Calibrated: "
    lines = text_for(table, text_of(source) if source else None).removeprefix(BOM).splitlines()
    comment = f"{mark}bounce is {fit.bounce.low:g} to {fit.bounce.high:g} (95%), from the counts {list(fit.counts)}."
    save(path, table, "\n".join([comment, *(line for line in lines if not line.startswith(mark)), ""]))


def _figures(fit: Calibration, ends: list[Simulation], output: Path) -> dict[str, Any]:
    damage = [{"bounce": each.plan.table.bounce} | each.damage.as_json() for each in ends]
    return {
        "bounce": fit.bounce.as_json("value"),
        "friction": fit.table.friction,
        "counts": fit.counts,
        "fitted_counts": (fit.expected * sum(fit.counts)).round(1),
        "surfaces_within_noise": fit.surfaces,
        "grid": ends[0].plan.grid.name,
        "seed": ends[0].seed,
        "damage": dict(zip(("low", "fitted", "high"), damage, strict=True)),
        "output": str(output),
    }


def _show(fit: Calibration, ends: list[Simulation]) -> None:
    from diedrop.lab.calibration_rings import BANDS, band_words

    say(f"Your table's bounce is {fit.bounce.value:g} (95% interval {fit.bounce.low:g} to {fit.bounce.high:g})", "bold")
    alike = " and ".join(fit.surfaces)
    say(f"That is within the noise of {alike}'s.\n" if alike else "No named surface is within the noise of that.\n")
    fitted = [f"{share * sum(fit.counts):.1f}" for share in fit.expected]
    rows = zip(BANDS, band_words(), fit.counts, fitted, strict=True)
    show_table("", ("Band", "From the cross", "Counted", "Fitted"), rows, left=(0, 1))
    damage = [(end, f"{each.plan.table.bounce:g}", f"{each.damage}") for end, each in zip(ENDS, ends, strict=True)]
    show_table(f"What that means for {ends[0].plan.grid.name}", ("", "Bounce", "Mean damage"), damage)
