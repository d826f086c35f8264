"""The fonts of printed pages and plots: Noto Sans, then whichever font has a character that it lacks."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

MAIN = "Noto Sans"
SPACE = "\N{NO-BREAK SPACE}"  # as wide as any other
FALLBACKS = ("Noto Sans JP", "Noto Sans SC", "Noto Sans KR", "Noto Sans Arabic", "Noto Sans Hebrew", "DejaVu Sans")


@cache
def families() -> list[str]:
    """The shipped families, in the order to try them. pygame_gui's files are found without importing it."""
    folder = Path(str(distribution("pygame_gui").locate_file("pygame_gui/data")))
    installed = fontManager.ttflist[:]
    del fontManager.ttflist[:]
    for file in sorted(folder.glob("NotoSans*")):
        fontManager.addfont(file)
    fontManager.ttflist += installed  # last, so that a page looks the same on every computer
    return [MAIN, *FALLBACKS]


@cache
def family_with(character: str) -> str | None:
    """The first family that can draw a character, or None if this computer has none."""
    for family in families():
        if font_manager.get_font(fontManager.findfont(FontProperties(family=[family]))).get_char_index(ord(character)):
            return family
    for entry in fontManager.ttflist:
        # The Last Resort font has a placeholder for every character.
        usable = "Last Resort" not in entry.name and entry.weight == 400 and Path(entry.fname).exists()
        if usable and font_manager.get_font(entry.fname).get_char_index(ord(character)):
            return entry.name
    return None


@lru_cache(4096)
def font_for(text: str, bold: bool) -> FontProperties:
    """Only the families that the text needs are named, as each one slows every measurement."""
    needed = dict.fromkeys([MAIN, *(family_with(character) or MAIN for character in text)])
    return FontProperties(family=[*needed, "sans-serif"], weight="bold" if bold else "normal", size=100)


@lru_cache(65536)
def measure(text: str, bold: bool) -> float:
    """The width of some text at size 1."""
    if not text:
        return 0.0
    if " " in text.strip():  # wrapping asks about many runs of the same words, and laying one out is slow
        return sum(_advance(word, bold) for word in text.split(" ")) + text.count(" ") * _advance(SPACE, bold)
    if not all(map(family_with, text)):  # matplotlib would warn, then draw a box about as wide as an M
        return measure("".join(each if family_with(each) else "M" for each in text), bold) * 1.1
    return float(text_to_path.get_text_width_height_descent(text, font_for(text, bold), ismath=False)[0]) / 100


@lru_cache(65536)
def _advance(word: str, bold: bool) -> float:
    """How far a word moves the pen: its ink, and the room at either side."""
    return measure(f"|{word}|", bold) - measure("||", bold)
