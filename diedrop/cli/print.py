"""`diedrop print`: a grid at true scale."""

from pathlib import Path
from typing import Annotated

from typer import Option

from diedrop.cli.options import GridName
from diedrop.cli.output import note

Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF, SVG or PNG to write.")]
Paper = Annotated[
    str | None,
    Option(
        "--paper", metavar="SIZE", help="A4, Letter, A3 or Legal, if it is not the grid's own. Nothing is rescaled."
    ),
]


def command(grid: GridName, output: Output, paper: Paper = None) -> None:
    """Write a grid at true scale, as PDF, SVG or PNG."""
    from diedrop.grid import load_grid
    from diedrop.render.printing import print_grid

    printed = print_grid(load_grid(grid), output, paper)
    note(f"Wrote {', '.join(map(str, printed.files))}. Print at actual size (100%), then check the ruler.")
    for line in printed.notes:
        note(line)
