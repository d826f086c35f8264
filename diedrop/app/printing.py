"""The dialog that prints grids and characters, alone or as a booklet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from diedrop.app.kit import Column, button, dialogs, save_file, theme
from diedrop.app.library import picker
from diedrop.app.window import Screen
from diedrop.errors import DiedropError
from diedrop.files.folders import file_stem
from diedrop.games.printable import Item, load_item, title_of

if TYPE_CHECKING:
    from diedrop.render.printing import Printed

_PAPERS = {"": "The sheets' own", "A4": "A4", "Letter": "Letter"}


class PrintDialog:
    """Opened by making it, with the `items` to start from. `folder` is where it offers to write."""

    def __init__(self, screen: Screen, items: Sequence[Item] = (), folder: Path | None = None) -> None:
        self.screen, self.ui, self.items, self.folder = screen, screen.ui, list(items), folder
        self.title = self.author = self.paper = ""
        self.dialog = dialogs.Dialog(self.ui, "Print", self._body, {"Save as…": self._choose_file}, width=560)

    @property
    def _bound(self) -> bool:
        return len(self.items) > 1

    def _body(self, column: Column) -> None:
        for place, item in enumerate(self.items):
            remove, rest = column.take(32, 4).cut_right(84, 4)
            up, name = rest.cut_right(84)
            self.ui.text(name, title_of(item), theme.STRONG)
            if place:
                button(self.ui, up, "Move up", partial(self._move_up, place))
            button(self.ui, remove, "Remove", partial(self.items.pop, place))
        column.space(4)
        column.button(
            "Add a grid or character…", partial(picker.choose, self.ui, "Add to the booklet", self._add, lambda _: True)
        )
        if self._bound:
            title, author = column.split(3, 2)
            title.field("Title", self.title, partial(setattr, self, "title"), hint="For the cover")
            author.field("Author", self.author, partial(setattr, self, "author"))
        column.choice("Paper", _PAPERS, self.paper, partial(setattr, self, "paper"))
        booklet = "Two or more make a booklet, with a cover, contents and the rules."
        column.note(f"{booklet} Sheets keep their true size on any paper.")

    def _add(self, path: Path) -> None:
        self.items.append(load_item(path))
        self.dialog.error = ""

    def _move_up(self, place: int) -> None:
        self.items.insert(place - 1, self.items.pop(place))

    def _choose_file(self) -> None:
        if not self.items:
            raise DiedropError("Add something to print.")
        name = (self.title or "booklet") if self._bound else title_of(self.items[0])
        suffixes = (".pdf",) if self._bound else (".pdf", ".svg", ".png")
        save_file(self.ui, "Save the pages", self._start, f"{file_stem(name)}.pdf", suffixes, self.folder)

    def _start(self, path: Path) -> None:
        cover = (self.title.strip(), self.author.strip()) if self._bound else ()

        def work() -> Printed:
            from diedrop.render.booklet import print_booklet  # matplotlib is slow to load

            return print_booklet(self.items, path, self.paper or None, *cover)

        self.screen.app.toast("Drawing the pages…")
        self.screen.work(work, self._done, "export")

    def _done(self, printed: Printed) -> None:
        lines = [*(f"Wrote {file}" for file in printed.files), "Print it at actual size (100%).", *printed.notes]
        dialogs.tell(self.ui, "Ready to print", "\n".join(lines))
