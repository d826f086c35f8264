"""What the app remembers between runs: the table file and the volume."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from pydantic import Field

from diedrop.errors import DiedropError
from diedrop.files import Document, Text, Whole, data_folder, read, save
from diedrop.table import Table, load_table

LOUDEST = 10


class Stored(Document):
    table: Text = ""
    volume: Annotated[Whole, Field(ge=0, le=LOUDEST)] = 7


class Preferences:
    """`table_file` stands in for the remembered one, for this run only."""

    def __init__(self, table_file: Path | None = None) -> None:
        self._path = data_folder() / "settings.yaml"
        self._stored, self.table, self.table_file, self.fault = Stored(), Table(), None, ""
        try:
            if self._path.exists():
                self._stored = read(self._path, Stored)
        except (DiedropError, OSError) as error:
            self.fault = f"The settings could not be read, so the defaults are in use. {error}"
        try:
            if path := table_file or self._stored.table:
                self.table, self.table_file = load_table(path), Path(path)
        except (DiedropError, OSError) as error:
            self.fault = f"The table file could not be read, so the default table is in use. {error}"

    @property
    def volume(self) -> int:
        return self._stored.volume

    def set_volume(self, volume: int) -> None:
        self._store(volume=volume)

    def use_table_file(self, path: Path | None) -> None:
        self.table, self.table_file = load_table(path), path
        self._store(table=str(path.resolve()) if path else "")

    def set_table(self, table: Table) -> None:
        """Changes go to the app's own table file, never to one that the user opened."""
        own = data_folder() / "table.yaml"
        save(own, table)
        self.use_table_file(own)

    def _store(self, **changes: object) -> None:
        self._stored = self._stored.but(**changes)
        save(self._path, self._stored)
