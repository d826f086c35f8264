"""The grids and characters that lists offer: the user's own, files opened lately, and the shipped ones."""

import json
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from diedrop.defaults import YAML
from diedrop.errors import DiedropError
from diedrop.files import SHIPPED, atomic_write, data_folder, folded, is_shipped, text_of
from diedrop.files.finding import Stamp, stamp_of
from diedrop.files.folders import SHIPPED_CHARACTERS, library_folders, packs_folder
from diedrop.files.reading import data_in, json_or_none, keys_of
from diedrop.games.duel import Character, load_character
from diedrop.grid import Grid
from diedrop.grid.store import find_weapon, holds_a_weapon, read_grid
from diedrop.table import Table

MOST_RECENT = 12


class LibraryFile(NamedTuple):
    """A file on a shelf. One that cannot be read has a `fault`, and no grid."""

    path: Path
    place: str  # what tells it from a namesake
    grid: Grid | None = None  # a character's is their weapon
    character: Character | None = None
    fault: str = ""

    @property
    def name(self) -> str:
        return self.character.called if self.character else self.grid.name if self.grid else self.path.stem


def shelves() -> dict[str, list[LibraryFile]]:
    own = sorted(_files(*library_folders()), key=lambda path: -stamp_of(path).changed)
    paths = {"Yours": own, "Recent files": recent(), "Shipped": _files(SHIPPED_CHARACTERS, SHIPPED)}
    return {shelf: [item for path in listed if (item := library_file(path))] for shelf, listed in paths.items()}


def library_file(path: Path) -> LibraryFile | None:
    """None for a file of some other kind."""
    stamp = stamp_of(path)
    try:
        weapon = _named_weapon(stamp)
        return _read(stamp, stamp_of(find_weapon(weapon, path.parent)) if weapon else None)
    except DiedropError as error:
        return LibraryFile(path, _place(path), fault=str(error))


def is_table(keys: set[str]) -> bool:
    """Whether a file with these outermost keys describes a tray and its surface."""
    return bool(keys & Table.model_fields.keys()) and not keys & {*Grid.model_fields, "weapon"}


def in_library(path: Path) -> bool:
    return path.resolve().parent in [folder.resolve() for folder in library_folders()]


def recent() -> list[Path]:
    """Latest first, without those that have gone."""
    return [path for path in _remembered() if os.path.isfile(path)]  # noqa: PTH113 (Path's can raise)


def remember(path: Path) -> None:
    """Note that a file was opened or saved. Those on the other shelves need no note."""
    if not (is_shipped(path) or in_library(path)):
        paths = list(dict.fromkeys([path.resolve(), *_remembered()]))[:MOST_RECENT]
        with suppress(DiedropError):
            atomic_write(_recent_file(), json.dumps(list(map(str, paths))))


def _recent_file() -> Path:
    return data_folder() / "recent.json"


def _remembered() -> list[Path]:
    return json_or_none(_recent_file(), list[Path]) or []


def _place(path: Path) -> str:
    if is_shipped(path):
        return "shipped"
    in_a_pack = path.parent.parent == packs_folder()
    return path.name if in_library(path) and not in_a_pack else f"{path.parent.name}/{path.name}"


def _files(*folders: Path) -> list[Path]:
    paths = (path for folder in folders for path in sorted(folder.glob("[!.]*")))
    return [path for path in paths if path.suffix.lower() in YAML and path.is_file()]


@lru_cache(1024)
def _named_weapon(file: Stamp) -> str:
    named = (value for key, value in data_in(text_of(file.path)).items() if folded(key) == "weapon")
    return next((value for value in named if isinstance(value, str)), "")


@lru_cache(1024)
def _read(file: Stamp, weapon: Stamp | None) -> LibraryFile | None:
    """Read again only when the file or its weapon's has changed."""
    path = file.path
    keys = keys_of(path)
    if "weapon" in keys:
        character = load_character(path)
        return LibraryFile(path, _place(path), character.weapon, character)
    return (
        LibraryFile(path, _place(path), read_grid(path))
        if holds_a_weapon(keys) or keys <= Grid.model_fields.keys() | {"version"}
        else None
    )
