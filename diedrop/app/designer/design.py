"""The grid being designed, with its undo history, its file and its recovery copy. Nothing here draws."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from diedrop.app.designer.drafts import Draft, claim, discard, new_draft_file
from diedrop.errors import DiedropError
from diedrop.files import FileError, atomic_write, is_shipped, text_of
from diedrop.files.reading import read_json
from diedrop.grid import Grid, save_grid
from diedrop.grid.store import grid_in, is_character
from diedrop.history import History


class Version(NamedTuple):
    grid: Grid
    picture: Path | None  # grids are equal if their pictures only have the same name

    @classmethod
    def of(cls, grid: Grid) -> Version:
        return cls(grid, grid.folder / grid.image if grid.folder and grid.image else None)


class FinishedSave(NamedTuple):
    """A save that has reached the disk."""

    path: Path
    text: str
    given: Version
    stored: Version  # its picture may have been copied


class Design:
    def __init__(self, grid: Grid, source: Path | None = None, text: str = "") -> None:
        """`grid` is what the file `source` holds, and `text` how it is written there."""
        self.source = source
        self.history = History(Version.of(grid))
        self.clash: Grid | None = None  # what the file has become, while there were edits here too
        self.fault = ""  # why the file, as it is now, cannot be read
        self.gone = False
        self.draft_file = new_draft_file()
        self._saved, self._text = self.history.present, text
        self._seen: str | None = text  # the file when last looked at
        self._drafted: Version | None = None
        self._abandoned = False
        self._draft_lock = Lock()

    @classmethod
    def opened(cls, path: Path) -> Design:
        path, text = path.absolute(), text_of(path)
        return cls(grid_in(text, str(path), path.parent), path, text)

    @classmethod
    def recovered(cls, file: Path) -> Design:
        """The work in a draft. One undo gives the file as it was."""
        if not claim(file) or not file.exists():
            raise DiedropError("another window has recovered or discarded this work")
        draft = read_json(file, Draft)
        grid, base = Grid.from_data(draft.grid, "the recovered grid", draft.folder), Grid()
        with suppress(FileError):  # a new grid has no text
            base = grid_in(draft.text, folder=draft.source and draft.source.parent)
        design = cls(base, draft.source, draft.text)
        design.edit(grid)
        design.draft_file = file
        return design

    @property
    def grid(self) -> Grid:
        return self.history.present.grid

    @property
    def saved(self) -> Grid:
        return self._saved.grid

    @property
    def path(self) -> Path | None:
        """Where Save writes. A new grid has no such place, nor has a shipped one."""
        return self.source if self.source and not is_shipped(self.source) else None

    @property
    def is_character(self) -> bool:
        """Whether the grid is a character's weapon, and is saved back into them."""
        return is_character(self._text)

    @property
    def unsaved(self) -> bool:
        return self.gone or self.clash is not None or self.history.present != self._saved

    def edit(self, grid: Grid, gesture: object = None) -> None:
        """Edits in a row with an equal `gesture`, such as one drag or the typing in one field, undo as one."""
        self.history = self.history.push(Version.of(grid), gesture)

    def before(self, gesture: object) -> Grid:
        """The grid as it was when this gesture began."""
        return self.history.past[-1].grid if self.history.gesture == gesture else self.grid

    def undo(self) -> None:
        self.history = self.history.undo()

    def redo(self) -> None:
        self.history = self.history.redo()

    def refresh(self) -> bool:
        """Look at the file, and say whether it was reloaded. Otherwise `clash`, `fault` or `gone` may be set."""
        if not (path := self.path):
            return False
        try:
            text = text_of(path)
        except FileError as error:
            self.gone = isinstance(error.__context__, FileNotFoundError | NotADirectoryError)
            self._seen, self.clash, self.fault = None, None, "" if self.gone else str(error)
            return False
        if text == self._seen:
            return False
        self._seen, self.clash, self.fault, self.gone = text, None, "", False
        if text == self._text:
            return False
        try:
            theirs = grid_in(text, path.name, path.parent)
        except FileError as error:
            self.fault = str(error)
            return False
        if Version.of(theirs) in (self._saved, self.history.present):  # new comments, or the same edits as here
            self._saved, self._text = Version.of(theirs), text
            return False
        reload, self.clash = not self.unsaved, theirs
        if reload:
            self.take_theirs()
        return reload

    def take_theirs(self) -> None:
        """Settle a clash with the file's grid. One undo brings back the one that was here."""
        if self.clash is not None:
            self.edit(self.clash)
            self._saved, self._text, self.clash = self.history.present, self._seen or "", None

    def keep_mine(self) -> None:
        """Settle a clash with the grid that is here. One undo gives the file's."""
        mine = self.grid
        self.take_theirs()
        self.edit(mine)

    def may_overwrite(self) -> bool:
        """Whether all that the file holds has been taken in."""
        self.refresh()
        return self.clash is None and not self.fault

    def writer(self, path: Path) -> Callable[[], FinishedSave]:
        """A job, for any thread, that writes the grid as it is now to this file. Give its result to `mark_saved`."""
        path, given, like = path.absolute(), self.history.present, self._text
        self.history = replace(self.history, gesture=None)  # so that Undo stops at what was saved

        def write() -> FinishedSave:
            stored = Version.of(save_grid(given.grid, path, like))
            return FinishedSave(path, text_of(path), given, stored)

        return write

    def mark_saved(self, written: FinishedSave) -> None:
        """Edits that were made during the writing stay unsaved."""
        if self.history.present == written.given:
            self.history = replace(self.history, present=written.stored)
        self._saved, self._seen, self._text = written.stored, written.text, written.text
        self.source, self.clash, self.fault, self.gone = written.path, None, "", False
        self._drafted = None
        self.keep_draft()

    def keep_draft(self) -> None:
        """Bring the recovery copy up to date; there is one only while work is unsaved. Any thread may call this."""
        with self._draft_lock:
            present = self.history.present
            if self._abandoned or not self.unsaved:
                discard(self.draft_file)
            elif present != self._drafted or not self.draft_file.exists():
                grid = present.grid
                draft = Draft(source=self.source, text=self._text, grid=grid.to_data(), folder=grid.folder)
                claim(self.draft_file)
                atomic_write(self.draft_file, draft.model_dump_json())
                self._drafted = present

    def abandon(self) -> None:
        """The user has left, with their work saved or knowingly discarded."""
        self._abandoned = True
        self.keep_draft()
