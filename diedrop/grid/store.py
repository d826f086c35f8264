"""Finding, loading and saving grid files."""

import filecmp
import os
from itertools import count
from pathlib import Path

from diedrop.errors import DiedropError
from diedrop.files import SHIPPED, atomic_write, files_in, find, is_shipped, names_in, read, save
from diedrop.grid.model import Grid


def shipped_grids() -> list[str]:
    return names_in(SHIPPED)


def find_grid(name: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file of a grid: a path from `folder`, the name of a YAML file there, or else that of a shipped one."""
    return find(name, "grid", files_in(SHIPPED), is_grid, [folder])


def is_grid(keys: set[str]) -> bool:
    """Whether a file with these outermost keys holds a grid."""
    return "weapon" not in keys and bool(keys & {"techniques", "layout", "regions", "kind"})


def load_grid(name: str | os.PathLike[str]) -> Grid:
    """A grid from its path, or a shipped one by name."""
    return read(find_grid(name), Grid)


def save_grid(grid: Grid, path: str | os.PathLike[str], like: str | None = None) -> Grid:
    """Write a grid atomically, keeping the comments of the text `like`, or else of the file that is there.

    A picture from elsewhere is copied beside it. Gives the grid as it now loads from `path`.
    """
    folder = Path(path).absolute().parent
    placed = grid if is_shipped(path) else with_picture_in(grid, folder)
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
    copy = folder / picture.name
    numbers = count(2)
    while copy.is_symlink() or (copy.exists() and not filecmp.cmp(picture, copy, shallow=False)):
        copy = folder / f"{picture.stem}-{next(numbers)}{picture.suffix}"
    if not copy.exists():
        atomic_write(copy, picture.read_bytes())
    return copy.name
