"""Choosing a file to open or to save."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from diedrop.app.kit import dialogs, theme
from diedrop.app.kit.ui import Ui
from diedrop.app.kit.widgets import Column, menu
from diedrop.box import Box
from diedrop.defaults import YAML
from diedrop.errors import DiedropError

_MOST_LISTED = 300


def open_file(
    ui: Ui, title: str, pick: Callable[[Path], object], suffixes: Sequence[str] = YAML, folder: Path | None = None
) -> None:
    """If `pick` raises DiedropError or OSError, the dialog stays open and shows why."""
    FileDialog(ui, title, pick, suffixes, folder, None)


def save_file(
    ui: Ui,
    title: str,
    pick: Callable[[Path], object],
    name: str,
    suffixes: Sequence[str] = YAML,
    folder: Path | None = None,
) -> None:
    """A name without one of the suffixes gets the first. Replacing a file is asked about."""
    FileDialog(ui, title, pick, suffixes, folder, name)


def drives() -> list[str]:
    """Windows' drives, which have no folder above them. No drive is touched: an absent one could take seconds."""
    present = 0
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
    return [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]


class FileDialog:
    def __init__(
        self,
        ui: Ui,
        title: str,
        pick: Callable[[Path], object],
        suffixes: Sequence[str],
        folder: Path | None,
        name: str | None,
    ) -> None:
        self.ui, self.pick, self.suffixes = ui, pick, suffixes
        self.saving, self.name = name is not None, name or ""
        self.dialog = dialogs.Dialog(ui, title, self._body, width=660)
        self.dialog.buttons = {"Save" if self.saving else "Open": self._accept}
        self.dialog.closes_itself = False
        self.folder, self.drives = Path.cwd(), drives()
        self.entries: list[tuple[bool, str]] = []  # whether each is a file, and its name
        self.dialog.answer(partial(self.enter, folder if folder and folder.is_dir() else self.folder))

    def enter(self, folder: Path) -> None:
        with os.scandir(folder) as found:
            entries = [(not each.is_dir(), each.name) for each in found if not each.name.startswith(".")]
        wanted = [(file, name) for file, name in entries if not file or Path(name).suffix.lower() in self.suffixes]
        self.entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))
        self.folder, self.dialog.error = folder.resolve(), ""

    def _body(self, column: Column) -> None:
        if self.drives:
            path, drive, home, up = column.split(4, 1, 1, 1)
            drive.button("Drive ▾", partial(self._choose_drive, drive.rest.cut_top(theme.ROW)[0]))
        else:
            path, home, up = column.split(5, 1, 1)
        shown = str(self.folder)
        while len(shown) > 2 and self.ui.text_width(shown, theme.SMALL) > path.box.width:
            shown = "…" + shown[len(shown) // 12 + 2 :]
        self.ui.text(path.take(theme.ROW), shown, theme.SMALL, theme.MUTED)
        home.button("Home", partial(self.dialog.answer, lambda: self.enter(Path.home())), tip="Your home folder")
        up.button("Up", partial(self.dialog.answer, partial(self.enter, self.folder.parent)))
        self.ui.fill(column.rest.cut_top(316)[0], theme.WELL, theme.RADIUS)
        inside = Column(self.ui, column.take(316).inset(14, 8))
        with inside.scrolling(self.folder) as files:
            for file, name in self.entries[:_MOST_LISTED]:
                action = partial(self.dialog.answer, partial(self._click, file, name))
                files.item(name if file else f"{name}/", action, chosen=name == self.name)
            if len(self.entries) > _MOST_LISTED:
                files.note(f"{len(self.entries) - _MOST_LISTED:,} more: type the name below.")
            if not self.entries:
                files.note(f"No {' or '.join(self.suffixes)} files here.")
        column.field("File name", self.name, self._rename, hint="A name, or a whole path", focus=True)

    def _choose_drive(self, under: Box) -> None:
        entries = [(name, partial(self.dialog.answer, partial(self.enter, Path(name)))) for name in drives()]
        menu(self.ui, under, entries, self.folder.anchor)

    def _rename(self, name: str) -> None:
        self.name, self.dialog.error = name, ""

    def _click(self, file: bool, name: str) -> None:
        if not file:
            self.enter(self.folder / name)
        elif name == self.name:
            self._accept()
        else:
            self._rename(name)

    def _accept(self) -> None:
        name = self.name.strip().strip('"')
        if not name:
            raise DiedropError("Type a name." if self.saving else "Choose a file.")
        path = self.folder / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on "~nobody")
        if path.is_dir():
            self.enter(path)
            self.name = ""
            return
        if path.suffix.lower() not in self.suffixes and (self.saving or not path.exists()):
            path = path.with_name(path.name + self.suffixes[0])
        if self.saving and path.exists():
            question = f"{path.name} already exists in this folder."
            dialogs.ask(self.ui, "Replace the file?", question, {"Replace": partial(self.finish, path)})
        elif self.saving or path.exists():
            self.finish(path)
        else:
            raise DiedropError(f"There is no file called {name} here.")

    def finish(self, path: Path) -> None:
        self.pick(path)
        self.dialog.close()
