"""Packing and unpacking in the app."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from diedrop.app.kit import Column, dialogs, save_file, theme
from diedrop.app.library.cards import draw_shelves
from diedrop.app.library.picker import WIDTH
from diedrop.app.window import App
from diedrop.errors import DiedropError
from diedrop.files.folders import packs_folder, unused_path
from diedrop.library.packing import pack
from diedrop.library.shelves import LibraryFile, shelves
from diedrop.library.unpacking import WouldReplaceError, unpack


def ask_to_pack(app: App, first: Iterable[Path] = ()) -> None:
    offered, chosen = shelves(), list(first)

    def toggle(item: LibraryFile) -> None:
        dialog.error = ""
        if item.path in chosen:
            chosen.remove(item.path)
        else:
            chosen.append(item.path)

    def body(column: Column) -> None:
        column.note(f"Click what you want to share: {len(chosen)} chosen. Weapons and pictures go along by themselves.")
        draw_shelves(column, offered, toggle, chosen)

    def name_it() -> None:
        if not chosen:
            raise DiedropError("Choose at least one.")
        save_file(app.ui, "Save the pack", write, f"{'pack' if chosen[1:] else chosen[0].stem}.zip", (".zip",))

    def write(path: Path) -> None:
        pack(chosen, path)
        app.toast(f"Wrote {path}", theme.GOOD)

    dialog = dialogs.Dialog(app.ui, "Make a pack", body, {"Save as…": name_it}, width=WIDTH)


def open_pack(app: App, path: Path, folder: Path | None = None, force: bool = False) -> None:
    """Unpack into the library, and show it."""
    try:
        unpacked = unpack(path, folder, force)
    except WouldReplaceError:
        words = (
            f"Your library has files from a pack called {path.stem}, and they differ from these. Yours may have grown."
        )
        answers = {
            "Keep both": partial(open_pack, app, path, unused_path(packs_folder(), path.stem)),
            "Replace mine": partial(open_pack, app, path, force=True),
        }
        dialogs.ask(app.ui, "This pack is here already", words, answers)
        return
    app.open("library")
    if type(app.screens[-2]) is type(app.screen):  # the fresh one, scrolled to the top, takes the other's place
        del app.screens[-2]
    left_out = f" Left out: {', '.join(unpacked.left_out)}." if unpacked.left_out else ""
    app.toast(f"{path.name} is in your library.{left_out}", theme.GOOD)
