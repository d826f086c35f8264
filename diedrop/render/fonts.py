"""The fonts of screen and paper alike: which one draws a character, how wide some text is, and its ink.

matplotlib shapes all text, so both join Arabic letters and order mixed directions in the same way.
"""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

import matplotlib
import noto_cjk_sans_jp_bold
import noto_cjk_sans_jp_regular
import numpy as np
from matplotlib.ft2font import FT2Font, LoadFlags
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.font_manager import FontManager, FontProperties

MAIN = "Noto Sans"
_OWN, _MATPLOTLIB = Path(__file__).with_name("typefaces"), Path(matplotlib.get_data_path(), "fonts", "ttf")
# Each family's regular and bold files, in the order to try them. The Japanese font has Chinese and Korean too.
SHIPPED = {
    **{
        family: tuple(_OWN / f"{family.replace(' ', '')}-{weight}.ttf" for weight in ("Regular", "Bold"))
        for family in (MAIN, "Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Georgian")
    },
    "DejaVu Sans": (_MATPLOTLIB / "DejaVuSans.ttf", _MATPLOTLIB / "DejaVuSans-Bold.ttf"),
    "Noto Sans CJK JP": (noto_cjk_sans_jp_regular.FONT_PATH, noto_cjk_sans_jp_bold.FONT_PATH),
}
_MEASURED_AT = 128  # pixels
_IN_USE = RLock()  # a font holds the text last set in it, and a sheet may be printed on another thread


@cache
def font_manager() -> FontManager:
    """matplotlib's list of this computer's fonts, with ours added. It is slow to make, so the window seldom asks."""
    from matplotlib.font_manager import fontManager

    installed = fontManager.ttflist[:]
    del fontManager.ttflist[:]
    for regular, bold in SHIPPED.values():
        fontManager.addfont(str(regular))
        fontManager.addfont(str(bold))
    fontManager.ttflist += installed  # last, so that a page looks the same on every computer
    return fontManager


@lru_cache(8192)
def family_with(character: str) -> str | None:
    """The first family that can draw a character, or None if this computer has none."""
    code = ord(character)
    shipped = next((family for family in SHIPPED if _font(False, False, family).get_char_index(code)), None)
    return shipped or next((family for family, codes in _installed().items() if code in codes), None)


def font_for(text: str, bold: bool) -> FontProperties:
    """The font for text that matplotlib draws."""
    from matplotlib.font_manager import FontProperties

    font_manager()
    return FontProperties(family=[*_families(_drawable(text)), "sans-serif"], weight="bold" if bold else "normal")


@lru_cache(8192)
def measure(text: str, bold: bool, italic: bool = False) -> float:
    """How far some text moves the pen, at size 1."""
    if " " in text and text != " ":  # wrapping asks about many runs of the same words
        words = text.split(" ")
        return sum(measure(word, bold, italic) for word in words) + (len(words) - 1) * measure(" ", bold, italic)
    return _barred(text, bold, italic) - _barred("", bold, italic)


@lru_cache(8)
def _barred(text: str, bold: bool, italic: bool) -> float:
    """Only ink can be measured, so the text goes between two bars."""
    with _IN_USE:
        return _set(f"|{text}|", _MEASURED_AT, bold, italic).get_width_height()[0] / 64 / _MEASURED_AT


def ink(text: str, size: float, bold: bool, italic: bool) -> tuple[NDArray[np.uint8], int, int]:
    """How much of each pixel a line covers, and where the top left pixel is from the start of its baseline."""
    with _IN_USE:
        font = _set(text, size, bold, italic)
        font.draw_glyphs_to_bitmap()
        rise = font.get_width_height()[1] - font.get_descent()
        found = font.get_image(), font.get_bitmap_offset()[0] // 64, -(rise // 64) - 1
        font.clear()  # or each font keeps the glyphs of its last line, which may be megabytes
        return found


def _set(text: str, size: float, bold: bool, italic: bool) -> FT2Font:
    text = _drawable(text)
    font = _font(bold, italic, *_families(text))
    font.set_size(size, 72)
    font.set_text(text, flags=LoadFlags.NO_HINTING)  # hinted text would not grow in step with its size
    return font


def _drawable(text: str) -> str:
    """With a space for each control character, and a stand-in for each that no font has."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        " " if unicodedata.category(each) in ("Cc", "Cs") else each if family_with(each) else "\ufffd" for each in text
    )


def _families(text: str) -> list[str]:
    """Only those that the text needs, as each one slows it."""
    needed = {MAIN, *map(family_with, set(text))}
    return [family for family in SHIPPED if family in needed] + sorted(filter(None, needed - SHIPPED.keys()))


@lru_cache(32)
def _font(bold: bool, italic: bool, family: str, *fallbacks: str) -> FT2Font:
    """No argument has a default, or a font would be opened once for each way of asking for it."""
    if family == MAIN and italic:
        file = str(_OWN / "NotoSans-Italic.ttf")
    elif family in SHIPPED:
        file = str(SHIPPED[family][bold])
    else:
        from matplotlib.font_manager import FontProperties

        file = font_manager().findfont(FontProperties(family=[family], weight="bold" if bold else "normal"))
    # What `font_manager.get_font` does, without the seconds that the first import of that module takes.
    return FT2Font(file, _fallback_list=[_font(bold, False, each) for each in fallbacks])


@cache
def _installed() -> dict[str, NDArray[np.int32]]:
    """The characters of each other family on this computer. Last Resort has only placeholders."""
    files = {
        entry.name: entry.fname
        for entry in font_manager().ttflist
        if entry.name not in SHIPPED and "Last Resort" not in entry.name and entry.weight == 400
    }
    found = {family: file for family, file in sorted(files.items()) if Path(file).exists()}
    return {family: np.fromiter(FT2Font(file).get_charmap(), np.int32) for family, file in found.items()}
