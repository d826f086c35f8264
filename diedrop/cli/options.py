"""Arguments and options that several commands share. Use one as a parameter's type: `seed: Seed = None`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

MAX_SEED = 2**53  # the largest that every JSON reader keeps exact

GridName = Annotated[str, Argument(metavar="GRID", help="A grid file, or the name of a shipped grid.")]
TableFile = Annotated[
    Path | None, Option("--table", metavar="FILE", help="A table file: tray, walls, drop height, dice and surface.")
]
Surface = Annotated[
    str | None, Option("--surface", metavar="NAME", help="card, felt or wood, in place of the table's.")
]
Seed = Annotated[
    int | None,
    Option(
        "--seed", min=0, max=MAX_SEED, metavar="N", help="Repeat a run exactly. Without it, one is drawn and shown."
    ),
]
Workers = Annotated[
    int | None, Option("--workers", min=1, metavar="N", help="Processes to use; by default one for each core.")
]
Cluster = Annotated[str | None, Option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]
Json = Annotated[bool, Option("--json", help="Print JSON in place of tables.")]
Plot = Annotated[Path | None, Option("--plot", metavar="FILE", help="Draw the result as a PNG, SVG or PDF.")]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting for this run. May be repeated.")
]
Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="KEY=A,B,C", help="Run once for each value, a row each. Repeat it for every combination."),
]
Throws = Annotated[int, Option("--throws", min=1, metavar="N", help="How many attacks to throw.")]
Attack = Annotated[int, Option("--attack", metavar="N", help="Attack dice.")]
Defence = Annotated[int, Option("--defence", "--defense", metavar="N", help="Defence dice; 0 is undefended.")]
DieKind = Annotated[str, Option("--die", metavar="KIND", help="The attacker's dice: d4, d6, d8, d10, d12 or d20.")]
DefenceDie = Annotated[str, Option("--defence-die", "--defense-die", metavar="KIND", help="The defender's dice.")]
DefenceStyle = Annotated[
    str,
    Option("--defence-style", "--defense-style", metavar="STYLE", help="sweep along the sheet, or drop from above."),
]
Aim = Annotated[
    str | None, Option("--aim", metavar="X,Y|CELL", help="Where to drop; by default the middle of the techniques.")
]
Wobble = Annotated[float, Option("--wobble", metavar="MM", help="The thrower's error, as one standard deviation.")]
Armour = Annotated[int, Option("--armour", "--armor", metavar="N", help="The target's armour.")]
Has = Annotated[
    list[str] | None, Option("--has", metavar="STATUS", help="A status that the attacker has. It may be repeated.")
]
Minion = Annotated[bool, Option("--minion", help="The target is a minion: every cell that beats its cost fires.")]
