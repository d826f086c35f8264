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
    pygame.display.set_caption("diedrop")
    pygame.display.set_icon(_icon())
    pygame.display.set_mode(size, pygame.RESIZABLE)
    pygame.key.set_repeat(400, 35)


def _icon() -> pygame.Surface:
    import pygame

    from diedrop.app.kit import shapes, theme

    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    shapes.rounded(icon, (2, 2, 60, 60), theme.RED_INK, 12)
    for pip in ((18, 18), (46, 18), (32, 32), (18, 46), (46, 46)):
        shapes.circle(icon, pip, 6, theme.PAPER)
    return icon
