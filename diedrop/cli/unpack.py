"""`diedrop unpack`: a pack's files, into a folder or the library."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from diedrop.cli.options import Json
from diedrop.cli.output import note, say, show_json
from diedrop.errors import DiedropError


def command(
    pack: Annotated[Path, Argument(metavar="FILE.zip", help="A pack.")],
    folder: Annotated[
        Path | None, Argument(metavar="[FOLDER]", help="Where to put it; by default, your library.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace files of the same names.")] = False,
    json: Json = False,
) -> None:
    """Put a pack's files in a folder, or in your library."""
    from diedrop.library.unpacking import WouldReplaceError, unpack

    try:
        unpacked = unpack(pack, folder, force)
    except WouldReplaceError as error:
        raise DiedropError(f"{error}. Give another folder, or add --force to replace them") from None
    files = list(map(str, unpacked.files))
    if json:
        show_json({"folder": str(unpacked.folder), "files": files, "left_out": unpacked.left_out})
    else:
        say("\n".join(files))
    if unpacked.left_out:
        note(f"Left out, being neither YAML nor pictures: {', '.join(unpacked.left_out)}.")
