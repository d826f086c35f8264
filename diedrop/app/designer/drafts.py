"""Copies of unsaved work, from which it is recovered after a crash."""

from __future__ import annotations

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from diedrop.errors import DiedropError
from diedrop.files import FileError, atomic_write, data_folder
from diedrop.grid import Grid


class Draft(BaseModel):
    version: Literal[1] = 1
    source: Path | None  # the file that was being edited
    text: str  # that file as it was, with its comments
    grid: dict[str, Any]
    folder: Path | None  # where the grid's picture is

    def write(self, file: Path) -> None:
        atomic_write(file, self.model_dump_json())

    @classmethod
    def read(cls, file: Path) -> Draft:
        try:
            return cls.model_validate_json(file.read_bytes())
        except (OSError, ValidationError):
            raise DiedropError(f"{file} is damaged, or was written by a newer diedrop") from None

    def restored(self) -> Grid:
        with suppress(FileError):  # a picture that has gone since is no reason to lose the rest
            return Grid.from_data(self.grid, folder=self.folder)
        return Grid.from_data(self.grid, "the recovered grid")


class Leftover(NamedTuple):
    file: Path
    name: str
    source: Path | None
    changed: datetime

    def __str__(self) -> str:
        return f"{self.source.name if self.source else 'Never saved'}, last changed {self.changed:%d %b at %H:%M}"


def new_draft_file() -> Path:
    return data_folder() / "drafts" / f"{secrets.token_hex(6)}.json"


def leftovers() -> list[Leftover]:
    """The drafts that are there, latest first. A damaged one is listed too, and opening it says so."""
    found = []
    for file in new_draft_file().parent.glob("[!.]*.json"):
        with suppress(OSError):  # another window may remove its own at any time
            changed = datetime.fromtimestamp(file.stat().st_mtime)
            try:
                draft = Draft.read(file)
                found.append(Leftover(file, str(draft.grid.get("name", "Untitled")), draft.source, changed))
            except DiedropError:
                found.append(Leftover(file, "Damaged draft", None, changed))
    return sorted(found, key=lambda each: each.changed, reverse=True)
