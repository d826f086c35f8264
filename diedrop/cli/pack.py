"""`diedrop pack`: grids and characters in one file, to share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diedrop.cli.options import Json
from diedrop.cli.output import note, show_json


def command(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Grids and characters, by path or name.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The .zip file to write.")],
    json: Json = False,
) -> None:
    """Put files in a ZIP, with the weapons and pictures that they name."""
    from diedrop.library.packing import pack

    names = pack(files, output)
    if json:
        show_json({"pack": str(output), "files": names})
    note(f"Wrote {output}, with {', '.join(names)}.")
