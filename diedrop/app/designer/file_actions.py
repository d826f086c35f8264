"""The designer's dealings with files, and the questions that they raise."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from diedrop.app.designer.design import Design, FinishedSave
from diedrop.app.kit import Action, Box, Column, button, dialogs, save_file, theme
from diedrop.app.printing import PrintDialog
from diedrop.app.window import Screen
from diedrop.errors import DiedropError
from diedrop.files.folders import characters_folder, grids_folder
from diedrop.grid import Grid
from diedrop.library.shelves import in_library, remember

_FORMATS = {".pdf": "PDF", ".svg": "SVG", ".png": "PNG"}
_PAPERS = {"": "The sheet's own", "A4": "A4", "Letter": "Letter"}


class FileActions:
    def __init__(self, screen: Screen, design: Design) -> None:
        self.screen, self.app, self.ui, self.design = screen, screen.app, screen.ui, design
        self._draft_fault = ""
        self._drafted: object = None
        self._asked: Grid | None = None  # the last clash that was put to the user
        self._format, self._paper = ".pdf", ""

    @property
    def exporting(self) -> bool:
        return self.screen.working("export")

    @property
    def saving(self) -> bool:
        return self.screen.working("save")

    def save(self, then: Action = lambda: None) -> None:
        if self.saving:
            self.screen.after(0, partial(self.save, then))
        elif not (path := self.design.path):
            self.save_as(then)
        elif self.design.may_overwrite():
            self._write(path, then)
        else:
            self._ask_to_replace(path, then)

    def save_as(self, then: Action = lambda: None) -> None:
        name, folder = self._suggested(".yaml")
        if folder is None:
            folder = characters_folder() if self.design.is_character else grids_folder()
            name = self._name if self.design.is_character else name
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        save_file(self.ui, "Save the grid as", partial(self._write, then=then), name, folder=folder)

    def once_safe(self, go: Action) -> None:
        """Go on at once if all is saved, and otherwise ask."""
        again = partial(self.once_safe, go)
        if self.saving:
            self.screen.after(0, again)
            return
        self.design.refresh()
        if self.design.unsaved:
            words = f"{self.design.grid.name} has changes that are not saved."
            dialogs.ask(self.ui, "Save your changes?", words, {"Save": partial(self.save, again), "Discard": go})
        else:
            go()

    def keep_draft(self, even_if_kept: bool = False) -> None:
        """Bring the recovery copy up to date, off the window's thread."""

        def write() -> str:
            try:
                self.design.keep_draft()
            except DiedropError as error:
                return str(error)
            return ""

        history = self.design.history
        if even_if_kept or history is not self._drafted:
            self._drafted = history
            self.screen.work(write, partial(setattr, self, "_draft_fault"), "draft")

    def watch(self) -> None:
        """Take in any change that another program has made to the file."""
        design = self.design
        if self.saving:
            return
        if design.refresh():
            self.app.toast(f"{self._name} changed on disk and was reloaded. Undo goes back.")
        if design.clash is not None and design.clash is not self._asked:
            self._settle_clash()
        if design.unsaved or design.draft_file.exists():
            self.keep_draft(even_if_kept=True)

    def draw_trouble(self, box: Box) -> Box:
        """A banner for whatever is wrong with the file, if anything is. Gives the room that is left."""
        design = self.design
        action: tuple[str, Action] = "Save", self.save
        if design.clash is not None:
            words, action = f"{self._name} was changed by another program.", ("Choose…", self._settle_clash)
        elif design.fault:
            words = f"{self._name} cannot be reloaded. {design.fault.splitlines()[0]}"
            action = "Details", partial(dialogs.tell, self.ui, "The file has faults", design.fault)
        elif design.gone:
            words = f"{self._name} has been moved or deleted. Save writes it again."
        elif self._draft_fault and design.unsaved:
            words = f"Save soon, as a crash would lose your changes: {self._draft_fault}"
        else:
            return box
        banner, rest = box.cut_top(40)
        self.ui.fill(banner, theme.mix(theme.PANEL, theme.BAD, 0.25), theme.RADIUS)
        right, left = banner.inset(5).cut_right(100)
        self.ui.text(left.inset(10, 0), words)
        button(self.ui, right, *action)
        return rest

    def export(self) -> None:
        def body(column: Column) -> None:
            column.choice("Format", _FORMATS, self._format, partial(setattr, self, "_format"))
            column.choice("Paper", _PAPERS, self._paper, partial(setattr, self, "_paper"))
            column.note("The grid keeps its true size on any paper. Print it at 100%, then check the ruler.")

        def choose_file() -> None:
            name, folder = self._suggested(self._format)
            suffixes = sorted(_FORMATS, key=lambda suffix: suffix != self._format)
            save_file(self.ui, "Export to", self._print, name, suffixes, folder)

        def booklet() -> None:
            PrintDialog(self.screen, [self.design.grid], self._suggested("")[1])

        dialogs.Dialog(self.ui, "Export for printing", body, {"Export…": choose_file, "Make a booklet…": booklet})

    def _print(self, path: Path) -> None:
        grid, paper = self.design.grid, self._paper or None

        def work() -> tuple[list[Path], list[str]]:
            from diedrop.render.printing import print_grid  # matplotlib is slow to load

            return print_grid(grid, path, paper)

        def done(printed: tuple[list[Path], list[str]]) -> None:
            files, notes = printed
            wrote = f"Wrote {', '.join(file.name for file in files)}."
            if notes:
                dialogs.tell(self.ui, "Exported", "\n\n".join([wrote, *notes]))
            else:
                self.app.toast(f"{wrote} Print it at actual size.", theme.GOOD)

        self.screen.work(work, done, "export")

    @property
    def _name(self) -> str:
        return self.design.source.name if self.design.source else ""

    def _suggested(self, suffix: str) -> tuple[str, Path | None]:
        """A file's name, and the folder to offer."""
        if path := self.design.path:
            # The library is out of the way, and no place for pages to print.
            return path.stem + suffix, None if suffix != ".yaml" and in_library(path) else path.parent
        return ("-".join(re.findall(r"\w+", self.design.grid.name.lower()))[:60] or "grid") + suffix, None

    def _write(self, path: Path, then: Action) -> None:
        """Off the window's thread, as keeping the comments of a large grid takes many frames."""

        def done(written: FinishedSave) -> None:
            self.design.mark_saved(written)
            remember(written.path)
            self.app.toast(f"Saved {self._name}.", theme.GOOD)
            then()

        if self.saving:
            self.screen.after(0, partial(self._write, path, then))
            return
        if path == self.design.path:
            self.design.keep_mine()  # so that Undo can still reach what another program wrote
        self.screen.work(self.design.writer(path), done, "save")

    def _settle_clash(self) -> None:
        design, self._asked = self.design, self.design.clash
        dialogs.ask(
            self.ui,
            "The file has changed",
            f"Another program changed {self._name}, and there are unsaved changes here too."
            " Whichever you go on with, Undo brings back the other.",
            {"Keep mine": design.keep_mine, "Use the file's": design.take_theirs, "Save mine as…": self.save_as},
        )

    def _ask_to_replace(self, path: Path, then: Action) -> None:
        self._asked = self.design.clash
        words = f"Another program has changed {self._name}. Saving over it would lose those changes."
        answers: dict[str, Action] = {
            "Save as…": partial(self.save_as, then),
            "Replace it": partial(self._write, path, then),
        }
        dialogs.ask(self.ui, "The file has changed", words, answers)
