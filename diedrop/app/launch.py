"""Starting the app, or saying why it cannot start."""

from __future__ import annotations

import os
import time
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diedrop.errors import DiedropError

if TYPE_CHECKING:
    import pygame

SMALLEST_WINDOW = (960, 640)
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")  # what SDL falls back on when it finds no display
_NO_DISPLAY = (
    "there is no display to open a window on. These commands need none: "
    "diedrop simulate, resolve, duel, compare, check and print (see diedrop --help)"
)
_TWO_PYGAMES = (
    "pygame and pygame-ce are both installed, and they break each other. Keep pygame-ce alone:\n"
    "  pip uninstall pygame pygame-ce\n"
    "  pip install pygame-ce"
)


def launch(screen: str = "", *arguments: Any, table_file: Path | None = None) -> None:
    """Open the window, with a screen from screens.py over the home screen, and return when it is closed."""
    if any(metadata.distributions(name="pygame")):
        raise DiedropError(_TWO_PYGAMES)
    if table_file:
        from diedrop.table import load_table

        load_table(table_file)  # a fault is best read in the terminal
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides the input method's list of candidates
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    import pygame

    from diedrop.app.window import App

    open_window()
    try:
        app = App(table_file)
        app.ui.now = time.perf_counter()
        app.open("home")
        if screen:
            app.open(screen, *arguments)
        app.run()
    finally:
        pygame.display.quit()


def open_window(size: tuple[int, int] | None = None) -> None:
    """By default it takes most of the desktop's height."""
    import pygame

    from diedrop.app import display

    try:
        pygame.display.init()
    except pygame.error as error:
        raise DiedropError(f"{_NO_DISPLAY}. SDL said: {error}") from None
    driver = pygame.display.get_driver()
    if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
        pygame.display.quit()
        raise DiedropError(_NO_DISPLAY)
    if driver == "x11":  # send only the changed pixels, not the whole window through OpenGL
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if size is None:
        width, height = pygame.display.get_desktop_sizes()[0]
        size = (
            max(int(min(width * 0.94, height * 1.36)), SMALLEST_WINDOW[0]),
            max(int(height * 0.86), SMALLEST_WINDOW[1]),
        )
    display.create(size, "diedrop", icon(64))
    pygame.key.set_repeat(400, 35)


def icon(pixels: int) -> pygame.Surface:
    import pygame

    from diedrop.app.kit import shapes, theme

    die, unit = pygame.Surface((pixels, pixels), pygame.SRCALPHA), pixels // 32
    shapes.rounded(die, (unit, unit, 30 * unit, 30 * unit), theme.RED_INK, 6 * unit)
    for x, y in ((9, 9), (23, 9), (16, 16), (9, 23), (23, 23)):
        shapes.circle(die, (x * unit, y * unit), 3 * unit, theme.PAPER)
    return die
