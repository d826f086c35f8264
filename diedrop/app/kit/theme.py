"""One palette and one type scale. Lengths are units: the window is always at least 1200 by 800 of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from diedrop import box

Colour = tuple[int, ...]  # red, green, blue and, if it is see-through, alpha

TABLE = (27, 36, 39)
BAR = (20, 27, 30)
PANEL = (36, 47, 51)
CARD = (46, 59, 64)
CONTROL = (60, 76, 82)
WELL = (22, 30, 33)
LINE = (78, 96, 102)
TEXT = (240, 235, 224)
MUTED = (163, 177, 178)
FAINT = (112, 128, 131)
ACCENT = (238, 184, 92)
GOOD = (140, 204, 152)
BAD = (244, 140, 124)
INFO = (134, 188, 226)

CARDBOARD = (188, 151, 106)
PAPER = (247, 242, 230)
INK = (40, 37, 34)
PENCIL = (120, 112, 100)
RED_INK = (172, 48, 40)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

SMALLEST_VIEW = (1200, 800)
GAP = box.GAP
PAD = 16
ROW = 36  # the height of a button or a field
RADIUS = 7
_enlargement = 1.0


def enlarge_text(times: float) -> None:
    """For all the app's text but titles."""
    global _enlargement
    _enlargement = times


@contextmanager
def normal_text() -> Iterator[None]:
    before = _enlargement
    enlarge_text(1)
    try:
        yield
    finally:
        enlarge_text(before)


class Style(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False

    @property
    def enlarged(self) -> float:
        """The size with the user's setting."""
        return max(min(self.size * _enlargement, TITLE.size), self.size)

    @property
    def line(self) -> float:
        return self.enlarged * 1.4


DISPLAY = Style(56, bold=True)
TITLE = Style(26, bold=True)
HEADING = Style(19, bold=True)
STRONG = Style(16, bold=True)
BODY = Style(16)
ITALIC = Style(16, italic=True)
SMALL = Style(14)
LABEL = Style(13, bold=True)
TINY = Style(12)


def rgb(colour: str) -> Colour:
    """From "#rrggbb"."""
    return tuple(bytes.fromhex(colour[1:]))


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` moved `share` of the way to `other`."""
    return tuple(round(a + (b - a) * share) for a, b in zip(colour[:3], other[:3], strict=True))


def lightness(colour: Colour) -> float:
    """What a greyscale picture makes of a colour, from 0 to 255."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def ink_on(colour: Colour) -> Colour:
    return INK if lightness(colour) > 135 else TEXT
