"""Measuring, wrapping and rendering plain text in any script. Sizes here are pixels."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from math import ceil
from pathlib import Path

import pygame
import pygame.freetype

from diedrop.app.kit.theme import Colour, Style

# In order of preference: a font, the package that ships it, and its script if that runs right to left.
_FAMILIES = (
    ("pygame_gui", "data/NotoSans-Regular.ttf", "data/NotoSans-Bold.ttf", ""),
    ("pygame_gui", "data/NotoSansArabic-Regular.ttf", "data/NotoSansArabic-Bold.ttf", "Arab"),
    ("pygame_gui", "data/NotoSansHebrew-Regular.ttf", "data/NotoSansHebrew-Bold.ttf", "Hebr"),
    ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf", ""),
    ("pygame_gui", "data/NotoSansJP-Regular.otf", "data/NotoSansJP-Bold.otf", ""),
    ("pygame_gui", "data/NotoSansSC-Regular.otf", "data/NotoSansSC-Bold.otf", ""),
    ("pygame_gui", "data/NotoSansKR-Regular.ttf", "data/NotoSansKR-Bold.ttf", ""),
)
_ITALIC = "data/NotoSans-Italic.ttf"
_LONGEST_LINE = 1000  # characters; more than fit across any window


def _path(package: str, file: str) -> Path:
    spec = find_spec(package)  # finds the fonts without the cost of an import
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / file


@cache
def _glyphs(family: int) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(_path(*_FAMILIES[family][:2]), 12)


@cache
def _family(character: str) -> int:
    return next((i for i in range(len(_FAMILIES)) if any(_glyphs(i).get_metrics(character))), 0)


@lru_cache(maxsize=96)
def _font(family: int, style: Style) -> pygame.Font:
    package, regular, bold, script = _FAMILIES[family]
    file = _ITALIC if style.italic and family == 0 else bold if style.bold else regular
    font = pygame.Font(_path(package, file), max(round(style.size), 1))
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _runs(text: str, style: Style) -> list[tuple[pygame.Font, str]]:
    """The text cut wherever the font must change."""
    text = text[:_LONGEST_LINE]
    if text.isascii() and text.isprintable():
        return [(_font(0, style), text)]
    text = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    families = [_family(each) for each in text]
    for i in range(1, len(text)):
        if text[i] == " " or unicodedata.combining(text[i]):
            families[i] = families[i - 1]
    runs = groupby(zip(families, text, strict=True), key=lambda pair: pair[0])
    return [(_font(family, style), "".join(each for _, each in run)) for family, run in runs]


def _enlarged(style: Style) -> tuple[Style, int]:
    """Small text is set large and then reduced: whole-pixel spacing would make it uneven."""
    times = 3 if style.size < 20 else 2 if style.size < 40 else 1
    return Style(round(style.size * times), style.bold, style.italic), times


@lru_cache(maxsize=16384)
def width(text: str, style: Style) -> int:
    large, times = _enlarged(style)
    return ceil(sum(font.size(run)[0] for font, run in _runs(text, large)) / times)


@lru_cache(maxsize=3072)
def render(text: str, style: Style, colour: Colour) -> pygame.Surface:
    """One line. Its capitals are centred on the surface's height, whatever the fonts."""
    (large, times), size = _enlarged(style), (width(text, style), round(style.size * 1.5))
    baseline = round(size[1] / 2 + style.size * 0.36) * times
    surface = pygame.Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(text, large):
        if font.size(run)[0]:
            x += surface.blit(font.render(run, True, colour), (x, baseline - font.get_ascent())).width
    surface.fill((*colour[:3], 0), special_flags=pygame.BLEND_RGBA_MAX)  # or the edges would darken
    return pygame.transform.smoothscale(surface, size) if times > 1 else surface


def fitting(text: str, style: Style, room: float) -> int:
    """How many of the first characters fit in `room`."""
    most = min(len(text), int(room / style.size * 6) + 1)
    return bisect_right(range(1, most + 1), room, key=lambda count: width(text[:count], style))


@lru_cache(maxsize=4096)
def shortened(text: str, style: Style, room: float) -> str:
    if width(text, style) <= room:
        return text
    return text[: fitting(text, style, room - width("…", style))].rstrip() + "…"


@lru_cache(maxsize=8192)
def wrap(text: str, style: Style, room: float) -> tuple[str, ...]:
    """Lines no wider than `room`. They keep their trailing spaces and newlines, so they join up to `text`."""
    lines = [""]
    for word in re.findall(r"\n|[^ \n]+ *| +", text):
        if word == "\n":
            lines[-1] += word
            lines.append("")
            continue
        if lines[-1] and width(lines[-1] + word.rstrip(), style) > room:
            lines.append("")
        while len(word.rstrip()) > 1 and width(word.rstrip(), style) > room:
            count = max(fitting(word, style, room), 1)
            lines[-1:], word = [word[:count], ""], word[count:]
        lines[-1] += word
    return tuple(lines)
