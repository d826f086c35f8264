"""`diedrop edit`: the app, in the designer."""

from typing import Annotated

from typer import Argument

from diedrop.cli.options import TableFile


def command(
    grid: Annotated[
        str | None, Argument(metavar="[GRID]", help="A grid file to edit, or a shipped grid to start from.")
    ] = None,
    table: TableFile = None,
) -> None:
    """Design a grid, with its odds beside it."""
    from diedrop.app.launch import launch
    from diedrop.grid import find_grid, load_grid

    if path := grid and find_grid(grid):
        load_grid(path)  # a fault is best read in the terminal
    launch("designer", path or None, table_file=table)
