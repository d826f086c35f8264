"""The library: every character and grid that is at hand."""

from functools import partial

from diedrop.app.kit import Box, open_file, panel, toolbar
from diedrop.app.library.cards import draw_shelves
from diedrop.app.library.opening import SUFFIXES, open_any
from diedrop.app.library.packs import ask_to_pack, open_pack
from diedrop.app.printing import PrintDialog
from diedrop.app.window import Screen
from diedrop.files import data_folder
from diedrop.library.shelves import LibraryFile, shelves


class Library(Screen):
    title = "Library"
    help = ("library",)

    def shown(self) -> None:
        found = shelves()
        self.shelves = {
            "Your characters": [item for item in found["Yours"] if item.character],
            "Your grids": [item for item in found["Yours"] if not item.character],
            "Recent files": found["Recent files"],
            "Shipped characters": [item for item in found["Shipped"] if item.character],
            "Shipped grids": [item for item in found["Shipped"] if not item.character],
        }

    def draw(self, box: Box) -> None:
        ui, app = self.ui, self.app
        toolbar(ui, "New character", partial(app.open, "character"), "primary")
        toolbar(ui, "New grid", partial(app.open, "designer"))
        toolbar(ui, "Print a booklet…", partial(PrintDialog, self))
        toolbar(ui, "Pack…", partial(ask_to_pack, app), tip="Put characters and grids in one file, to share")
        toolbar(ui, "Unpack…", partial(open_file, ui, "Unpack into your library", partial(open_pack, app), (".zip",)))
        toolbar(ui, "Open…", partial(open_file, ui, "Open a file", partial(open_any, app), SUFFIXES), key="ctrl+o")
        with panel(ui, box.centred(1300), "shelves") as column:
            column.note(
                f"What you make, grow or unpack is kept in {data_folder()}. Drop a file on this window to open it."
            )
            draw_shelves(column, self.shelves, self._open)

    def _open(self, item: LibraryFile) -> None:
        self.app.open("character" if item.character else "designer", item.path)
