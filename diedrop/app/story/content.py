"""Loading, copying and printing a story game's sheets or cards."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diedrop.app.kit import Column, dialogs, open_file, save_file, toolbar
from diedrop.app.window import Screen
from diedrop.files.folders import file_stem
from diedrop.games.stories import Content, StoryGame

if TYPE_CHECKING:
    from diedrop.render.printing import Printed


def content_toolbar(screen: Screen, game: StoryGame, content: Content, noun: str, use: Callable[[Any], object]) -> None:
    """`noun` is "sheets" or "cards". `use` is given what has been loaded."""
    ui = screen.ui

    def load(path: Path) -> None:
        with screen.app.reporting():  # in a dialog of its own, which has room for every fault
            loaded = game.load(path)
            use(loaded)
            screen.app.toast(f"Playing with {loaded.name}: {loaded.summary}.")

    def copy(path: Path) -> None:
        game.copy_content(path)
        screen.app.toast(f"Wrote {path.name}. Change it in a text editor, then load it here.")

    toolbar(ui, f"Print {noun}…", partial(ask_to_print, screen, content))
    copy_them = partial(save_file, ui, f"Save a copy of the shipped {noun}", copy, f"my-{noun}.yaml")
    toolbar(ui, "Copy to edit…", copy_them, tip=f"Save the shipped {noun} as a file that you can change")
    toolbar(ui, f"Load {noun}…", partial(open_file, ui, f"Load your own {noun}", load))


def ask_to_print(screen: Screen, content: Content) -> None:
    paper = "A4"

    def choose(name: str) -> None:
        nonlocal paper
        paper = name

    def body(column: Column) -> None:
        column.text(f"{content.name}: {content.summary}.")
        column.choice("Paper", ("A4", "Letter"), paper, choose)

    def start(path: Path) -> None:
        screen.app.toast("Drawing the pages…")
        screen.work(partial(_print, content, path, paper), done)

    def done(printed: Printed) -> None:
        dialogs.tell(
            screen.ui, "Ready to print", "\n".join([*(f"Wrote {file}" for file in printed.files), *printed.notes])
        )

    pick = partial(
        save_file, screen.ui, "Save the pages", start, f"{file_stem(content.name)}.pdf", (".pdf", ".svg", ".png")
    )
    dialogs.Dialog(screen.ui, "Print", body, {"Save as…": pick})


def _print(content: Content, path: Path, paper: str) -> Printed:
    from diedrop.render.story_pages import print_content  # matplotlib is slow to load

    return print_content(content, path, paper)
