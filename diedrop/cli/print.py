"""`diedrop print`: grids at true scale, characters, and a story game's sheets or cards; several make a booklet."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diedrop.api.checks import check_output
from diedrop.cli.options import Json
from diedrop.cli.output import note, show_json

Sources = Annotated[
    list[str],
    Argument(
        metavar="GRID...",
        help="Grids and characters, by file or name; or a story game's content: a file, shooting or lumen.",
    ),
]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF, SVG or PNG to write.")]
Paper = Annotated[
    str | None,
    Option(
        "--paper", metavar="SIZE", help="A4, Letter, A3 or Legal, if it is not the grid's own. Nothing is rescaled."
    ),
]
Title = Annotated[str, Option("--title", metavar="TEXT", help="The title on the booklet's cover.", show_default=False)]
Author = Annotated[str, Option("--author", metavar="TEXT", help="Who made it, for the cover.", show_default=False)]


def command(
    sources: Sources, output: Output, paper: Paper = None, title: Title = "", author: Author = "", json: Json = False
) -> None:
    """Write a grid, character or story sheets as a true-scale PDF, SVG or PNG. Several make one booklet."""
    from diedrop.games.printable import grid_of, load_item
    from diedrop.render.booklet import print_booklet

    items = [load_item(source) for source in sources]
    grids = [grid for item in items if (grid := grid_of(item))]
    check_output(output, *(grid.picture for grid in grids))
    printed = print_booklet(items, output, paper, title, author)
    if json:
        show_json({"files": list(map(str, printed.files)), "notes": printed.notes})
    ruler = ", then check the ruler" if grids else ""
    note(f"Wrote {', '.join(map(str, printed.files))}. Print at actual size (100%){ruler}.")
    for line in printed.notes:
        note(line)
