"""`diedrop print`: a grid at true scale, or a story game's sheets or cards."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diedrop.cli.batch import check_output
from diedrop.cli.output import note

Source = Annotated[
    str,
    Argument(metavar="GRID", help="A grid file or shipped grid; or a story game's content: a file, shooting or lumen."),
]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF, SVG or PNG to write.")]
Paper = Annotated[
    str | None,
    Option(
        "--paper", metavar="SIZE", help="A4, Letter, A3 or Legal, if it is not the grid's own. Nothing is rescaled."
    ),
]


def command(source: Source, output: Output, paper: Paper = None) -> None:
    """Write a grid or story sheets as a true-scale PDF, SVG or PNG."""
    from diedrop.games.stories import content_named
    from diedrop.grid import load_grid
    from diedrop.render.printing import print_grid
    from diedrop.render.story_pages import print_content

    content = content_named(source)
    if content:
        printed = print_content(content, output, paper)
    else:
        grid = load_grid(source)
        check_output(output, grid.picture)
        printed = print_grid(grid, output, paper)
    ruler = "" if content else ", then check the ruler"
    note(f"Wrote {', '.join(map(str, printed.files))}. Print at actual size (100%){ruler}.")
    for line in printed.notes:
        note(line)
