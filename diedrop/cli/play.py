from typing import Annotated

from typer import Argument

from diedrop.cli.options import TableFile


def command(
    grid: Annotated[
        str | None, Argument(metavar="[GRID]", help="Go straight to the practice tray with this file or shipped grid.")
    ] = None,
    table: TableFile = None,
) -> None:
    """Open the app."""
    from diedrop.app.launch import launch

    if grid is None:
        launch(table_file=table)
    else:
        from diedrop.grid import find_grid, load_grid

        path = find_grid(grid)
        launch("practice", load_grid(path), path, table_file=table)
