"""Loading, copying and printing a story game's sheets or cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from diedrop.app.kit import open_file, save_file, toolbar
from diedrop.app.printing import PrintDialog
from diedrop.app.window import Screen
from diedrop.games.stories import Content, StoryGame


def content_toolbar(
    screen: Screen, game: StoryGame[Any], content: Content, noun: str, use: Callable[[Any], object]
) -> None:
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

    toolbar(ui, f"Print {noun}…", partial(PrintDialog, screen, [content]))
    copy_them = partial(save_file, ui, f"Save a copy of the shipped {noun}", copy, f"my-{noun}.yaml")
    toolbar(ui, "Copy to edit…", copy_them, tip=f"Save the shipped {noun} as a file that you can change")
    toolbar(ui, f"Load {noun}…", partial(open_file, ui, f"Load your own {noun}", load))
