"""Measuring, wrapping and rendering plain text in any script. Sizes here are pixels."""

import re
from collections import Counter
from functools import lru_cache, partial
from math import ceil
from unicodedata import bidirectional

import pygame

from diedrop.app.kit.surface_cache import cached_surfaces
from diedrop.app.kit.theme import Colour, Style
from diedrop.render import fitting, fonts

_LONGEST_LINE = 1000  # characters; more than fit across any window
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"


def width(text: str, style: Style) -> int:
    return ceil(fonts.measure(text[:_LONGEST_LINE], style.bold, style.italic) * style.size)


def baseline(style: Style) -> int:
    """How far below the top of a rendered line its letters stand. Capitals are centred on its height."""
    return round(round(style.size * 1.5) / 2 + style.size * 0.36)


@cached_surfaces(megabytes=16)
def render(text: str, style: Style, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface((width(text, style), round(style.size * 1.5)), pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    cover, left, top = fonts.ink(text[:_LONGEST_LINE], *style)
    place = pygame.Rect(left, baseline(style) + top, *cover.shape[::-1])
    if shown := place.clip(surface.get_rect()):
        part = shown.move(-place.x, -place.y)
        pygame.surfarray.pixels_alpha(surface.subsurface(shown)).T[:] = cover[part.y : part.bottom, part.x : part.right]
    return surface


@lru_cache(maxsize=1024)
def in_reading_order(text: str) -> str:
    """An English sentence runs left to right even if it starts with a Hebrew or Arabic name, and keeps its figures."""
    kinds = Counter(map(bidirectional, text))
    if 0 < kinds["R"] + kinds["AL"] <= kinds["L"]:
        return _LEFT_TO_RIGHT + re.sub(r"(?=[:,] )", _LEFT_TO_RIGHT, text)
    return text


@lru_cache(maxsize=2048)
def shortened(text: str, style: Style, room: float) -> str:
    return text if width(text, style) <= room else fitting.cut_short(text, room, partial(width, style=style))


@lru_cache(maxsize=2048)
def wrap(text: str, style: Style, room: float) -> tuple[str, ...]:
    return tuple(fitting.wrap(text, room, partial(width, style=style)))
