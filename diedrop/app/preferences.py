"""What the app remembers between runs: the table file, the volume and the size of text."""

from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from diedrop.errors import DiedropError
from diedrop.files import Document, FileError, Reference, Whole, atomic_write, data_folder, on_disk, read, save
from diedrop.table import Table, load_table

LOUDEST = 10
TEXT_SIZES = {100: "Normal", 115: "Large", 130: "Largest"}  # per cent
D = TypeVar("D", bound=Document)


class SettingsFile(Document):
    table: Reference = ""
    volume: Annotated[Whole, Field(ge=0, le=LOUDEST)] = 7
    text_size: Annotated[Whole, Field(ge=min(TEXT_SIZES), le=max(TEXT_SIZES))] = 100


class Preferences:
    """`table_file` stands in for the remembered one, for this run only."""

    def __init__(self, table_file: Path | None = None) -> None:
        self._path = data_folder() / "settings.yaml"
        self._for_this_run = table_file is not None
        self._stored, self.table, self.table_file, self.fault = SettingsFile(), Table(), None, ""
        try:
            if self._path.exists():
                self._stored = read(self._path, SettingsFile)
        except (DiedropError, OSError) as error:
            self.fault = f"The settings could not be read, so the defaults are in use. {error}"
        try:
            if path := table_file or _table_in(self._stored):
                self.table, self.table_file = load_table(path), path
        except (DiedropError, OSError) as error:
            self.fault = f"The table file could not be read, so the default table is in use. {error}"

    @property
    def volume(self) -> int:
        return self._stored.volume

    @property
    def text_size(self) -> int:
        return self._stored.text_size

    def use_table_file(self, path: Path | None) -> None:
        self.table, self.table_file = load_table(path), path
        self._for_this_run = False
        self.store(table=str(path.resolve()) if path else "")

    def change_table(self, **changes: object) -> None:
        """Changes go to the app's own table file, never to one that the user opened.

        They are made to the table as it is on disk now, which another window or an editor may have changed.
        """
        in_use = self.table_file if self._for_this_run else _table_in(self._latest())
        own = data_folder() / "table.yaml"
        table = _readable(in_use, Table, self.table) if in_use else Table()
        table = table.but(**changes)
        _set_aside_if_faulty(own, Table)
        save(own, table)
        self.use_table_file(own)

    def _latest(self) -> SettingsFile:
        return _readable(self._path, SettingsFile, self._stored)

    def store(self, **changes: object) -> None:
        """Only what was changed here is written, so that two windows keep each other's settings."""
        stored, self._stored = self._latest().but(**changes), self._stored.but(**changes)
        _set_aside_if_faulty(self._path, SettingsFile)
        save(self._path, stored)


def _table_in(stored: SettingsFile) -> Path | None:
    return on_disk(Path(stored.table)) if stored.table else None


def _readable(path: Path, model: type[D], otherwise: D) -> D:
    try:
        return read(path, model)
    except FileError:
        return otherwise


def _set_aside_if_faulty(path: Path, model: type[Document]) -> None:
    """A file with a slip in it still holds someone's typing."""
    try:
        read(path, model)
    except FileError:
        if path.is_file():
            atomic_write(path.with_stem(f"{path.stem}-faulty"), path.read_bytes())
