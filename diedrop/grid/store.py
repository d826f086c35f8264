"""Finding, loading and saving grid files. A character's file stands for its weapon."""

import filecmp
import os
from contextlib import suppress
from contextvars import ContextVar
from itertools import filterfalse
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, ValidationInfo

from diedrop.arguments import checked_arguments
from diedrop.errors import DiedropError
from diedrop.files import (
    SHIPPED,
    Document,
    Fault,
    FileError,
    atomic_write,
    files_in,
    find,
    folded,
    is_shipped,
    read_text,
    save,
    scalars,
    text_of,
)
from diedrop.files.folders import SHIPPED_CHARACTERS, library_folders
from diedrop.files.reading import data_in
from diedrop.grid.model import Grid
from diedrop.wording import numbered

_following: ContextVar[tuple[Path, ...]] = ContextVar("weapon files being read", default=())


def _from_its_own_file(weapon: object, info: ValidationInfo) -> object:
    if not isinstance(weapon, str):
        return weapon
    if (info.context or {}).get("foreign"):
        raise ValueError("a character from another computer holds its weapon, and names no file")
    path = find_weapon(weapon, (info.context or {}).get("folder") or Path())
    if path.resolve() in _following.get():
        raise ValueError(f"{path.name} is a character whose weapon leads back to itself; name a grid")
    token = _following.set((*_following.get(), path.resolve()))
    try:
        return read_grid(path)
    finally:
        _following.reset(token)


Weapon = Annotated[Grid, BeforeValidator(_from_its_own_file)]  # written out, or named by its file


class _Wielder(Document):
    """A character's file, read for its weapon alone. The other keys pass through as they are."""

    model_config = ConfigDict(extra="allow")
    weapon: Weapon

    @classmethod
    def _spelt(cls, data: dict[Any, Any], faults: list[Fault]) -> dict[str, Any]:
        own = {key: value for key, value in data.items() if folded(str(key)) in ("weapon", "version")}
        return {str(key): value for key, value in data.items() if key not in own} | super()._spelt(own, faults)


def shipped_grids() -> list[str]:
    return list(files_in(SHIPPED))


def find_grid(name: str | os.PathLike[str], what: str = "grid or character") -> Path:
    """The file of a grid or character: a path, the name of a YAML file here or in the library, or a shipped name."""
    return find(name, what, files_in(SHIPPED, SHIPPED_CHARACTERS), holds_a_weapon, [Path(), *library_folders()])


def find_weapon(name: str, folder: Path) -> Path:
    """The file that a character in `folder` names. The library is not searched, so it means the same to everyone."""
    name = scalars.reference(name).replace("\\", "/")
    return find(name, "grid", files_in(SHIPPED, SHIPPED_CHARACTERS), is_grid, [folder])


def is_grid(keys: set[str]) -> bool:
    """Whether a file with these outermost keys holds a grid."""
    return "weapon" not in keys and bool(keys & {"techniques", "layout", "regions", "kind"})


def holds_a_weapon(keys: set[str]) -> bool:
    return "weapon" in keys or is_grid(keys)


def is_character(text: str) -> bool:
    # The first test spares most grids a second parse.
    return "weapon" in folded(text) and "weapon" in map(folded, data_in(text))


@checked_arguments
def load_grid(name: str | os.PathLike[str]) -> Grid:
    """Read a grid, or a character's weapon.

    Args:
        name: A path, the name of a YAML file here or in the library, or a shipped name.

    >>> str(diedrop.load_grid("longsword").cell("C4").technique.damage)
    'SUM + 10'
    """
    return read_grid(find_grid(name))


def read_grid(path: Path) -> Grid:
    return grid_in(text_of(path), str(path), path.absolute().parent)


def grid_in(text: str, source: str = "text", folder: Path | None = None) -> Grid:
    """The grid that a grid's or a character's file holds."""
    if is_character(text):
        return read_text(text, _Wielder, source, folder).weapon
    return read_text(text, Grid, source, folder)


def save_grid(grid: Grid, path: str | os.PathLike[str], like: str | None = None) -> Grid:
    """Write a grid atomically, keeping the comments of the text `like`, or else of the file that is there.

    If that text is a character, so is the new file, with this grid as its weapon. A picture from elsewhere is copied
    beside it. Gives the grid as it now loads from `path`.
    """
    folder = Path(path).absolute().parent
    placed = grid if is_shipped(path) else with_picture_in(grid, folder)
    if like is None:
        with suppress(FileError):
            like = text_of(Path(path))
    if like and is_character(like):
        rest = {key: value for key, value in data_in(like).items() if folded(key) != "weapon"}
        save(path, _Wielder.from_data(rest | {"weapon": placed}), like)
    else:
        save(path, placed, like)
    return placed


def with_picture_in(grid: Grid, folder: Path) -> Grid:
    """The grid as one of `folder`'s, its picture copied there if need be, and never over another file."""
    image, picture = grid.image, grid.picture
    if picture and picture.resolve().is_relative_to(folder.resolve()):
        image = picture.resolve().relative_to(folder.resolve()).as_posix()
    elif picture:
        try:
            image = _copied(picture, folder)
        except OSError as error:
            raise DiedropError(f"cannot copy {picture} to {folder}: {error.strerror}") from None
    return Grid.from_data(dict(grid) | {"image": image}, folder=folder)


def _copied(picture: Path, folder: Path) -> str:
    paths = filterfalse(Path.is_symlink, (folder / name for name in numbered(picture.stem, ending=picture.suffix)))
    copy = next(path for path in paths if not path.exists() or filecmp.cmp(picture, path, shallow=False))
    if not copy.exists():
        atomic_write(copy, picture.read_bytes())
    return copy.name
