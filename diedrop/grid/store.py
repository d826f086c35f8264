"""Finding, loading and saving grid files."""

import os
from pathlib import Path

from diedrop.files import SHIPPED, find, names_in, read
from diedrop.grid.model import Grid


def shipped_grids() -> list[str]:
    return names_in(SHIPPED)


def find_grid(name: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file of a grid, given as a path from `folder` or as the name of a shipped one."""
    return find(name, SHIPPED, "grid", folder)


def load_grid(name: str | os.PathLike[str]) -> Grid:
    """A grid from its path, or a shipped one by name."""
    return read(find_grid(name), Grid)
