"""The one dialog in which a grid or a character is chosen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from diedrop.app.kit import Action, Column, Ui, dialogs, open_file
from diedrop.app.library.cards import draw_shelves
from diedrop.files import is_shipped
from diedrop.library.shelves import LibraryFile, remember, shelves

WIDTH = 900


def any_grid(item: LibraryFile) -> bool:
    """The shipped characters would only repeat the shipped weapons."""
    return not (item.character and is_shipped(item.path))


def weapons(item: LibraryFile) -> bool:
    return any_grid(item) and (item.grid is None or item.grid.kind == "weapon")


def fighters(item: LibraryFile) -> bool:
    """A weapon of the user's stands for an ordinary fighter who has it."""
    return item.character is not None or (weapons(item) and not is_shipped(item.path))


def shelves_of(wanted: Callable[[LibraryFile], bool]) -> dict[str, list[LibraryFile]]:
    return {heading: list(filter(wanted, items)) for heading, items in shelves().items()}


def choose(
    ui: Ui,
    title: str,
    take: Callable[[Path], object],
    wanted: Callable[[LibraryFile], bool] = any_grid,
    more: Mapping[str, Action] | None = None,
) -> None:
    """If `take` raises DiedropError, the dialog stays open and shows why. `more` gives other buttons."""
    offered = shelves_of(wanted)

    def taken(path: Path) -> None:
        take(path)
        remember(path)

    def body(column: Column) -> None:
        draw_shelves(column, offered, lambda item: dialog.answer(partial(taken, item.path)))

    buttons: dict[str, Action] = {"Open a file…": partial(open_file, ui, title, taken), **(more or {})}
    dialog = dialogs.Dialog(ui, title, body, buttons, width=WIDTH)
