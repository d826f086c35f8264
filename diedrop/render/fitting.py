"""Where text goes in a shape, and how it is wrapped and sized to fit. Any unit will do: millimetres or pixels."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from diedrop.box import Box

LEADING = 1.22  # a line's height, in font sizes
SHRINK = 0.92
COARSEST, FINEST = 11, 41  # points a side at which a shape is sampled: about one to the millimetre
ELLIPSIS = "…"
_NARROW = 6  # font sizes; in less, the pieces of a broken word would read as words of their own
# A line may end after a space, a hyphen within a word, or any Chinese or Japanese character.
_UNBROKEN = re.compile(r"\n|[^ \n]*?(?:(?<=\w)-(?=\D)|[\u2e80-\u9fff]) *|[^ \n]+ *| +")

Measure = Callable[[str, bool], float]  # the width of some text, bold or not, at size 1
WidthOf = Callable[[str], float]  # the width of some text as it is to be set


class Text(NamedTuple):
    """A paragraph. `scale` is its size beside the others; an optional one is left out when room is short."""

    text: str
    scale: float = 1.0
    bold: bool = False
    optional: bool = False


class Line(NamedTuple):
    text: str
    size: float
    bold: bool
    top: float  # from the top of the first line
    width: float

    @property
    def bottom(self) -> float:
        return self.top + self.size * LEADING


def label_box(shape: BaseGeometry) -> Box:
    """The upright box inside a shape that has most room for text."""
    if shape.is_empty:
        return Box(0, 0, 0, 0)
    left, top, right, bottom = shape.bounds
    if shape.area >= 0.999 * (right - left) * (bottom - top):
        return Box(left, top, right - left, bottom - top)
    points = min(max(round(max(right - left, bottom - top) * 1.2), COARSEST), FINEST) | 1
    xs, ys = np.linspace(left, right, points), np.linspace(top, bottom, points)
    outside_above = np.cumsum(np.vstack([np.zeros(points), ~shapely.intersects_xy(shape, xs, ys[:, None])]), axis=0)
    first, last = np.triu_indices(points)
    # For each band of rows: the columns that are inside all the way down, and where each run of them starts.
    clear = outside_above[last + 1] == outside_above[first]
    columns = np.arange(points)
    start = np.minimum(np.maximum.accumulate(np.where(clear, 0, columns + 1), axis=1), columns)
    width, height = xs - xs[start], (ys[last] - ys[first])[:, None]
    room = width**1.2 * height  # lines of text gain more from width
    if not room.any():
        point = shape.representative_point()
        return Box(point.x, point.y, 0, 0)
    band, end = np.unravel_index(room.argmax(), room.shape)
    return Box(float(xs[start[band, end]]), float(ys[first[band]]), float(width[band, end]), float(height[band, 0]))


def fit(
    texts: Sequence[Text], width: float, height: float, measure: Measure, largest: float, smallest: float
) -> list[Line]:
    """Lines that fit the box. If the texts cannot, even when small, they are cut short with an ellipsis."""
    if lines := fit_whole(texts, width, height, measure, largest, smallest):
        return lines
    needed = [text._replace(scale=1) for text in texts if not text.optional]
    lines = _set(needed, width, smallest, measure, height, break_words=width >= _NARROW * smallest)
    kept = [line for line in lines if line.bottom <= height]
    # A word that is too wide ends the text: what followed it would make no sense.
    last = next((number for number, line in enumerate(kept) if line.width > width), None)
    if last is None and len(kept) in (0, len(lines)):
        return kept
    *whole, cut = kept if last is None else kept[: last + 1]
    width_of = partial(_width_of, measure, cut.bold, cut.size)
    short = cut_short(cut.text, width, width_of)
    return whole if short == ELLIPSIS else [*whole, cut._replace(text=short, width=width_of(short))]


def fit_whole(
    texts: Sequence[Text], width: float, height: float, measure: Measure, largest: float, smallest: float
) -> list[Line]:
    """The largest setting that breaks no word and has no line below `smallest`, or no lines if there is none."""
    texts = [text for text in texts if text.text.strip()]
    needed = [text for text in texts if not text.optional]
    # Optional text is not worth making the rest tiny for.
    tries = [(texts, max(smallest, 0.7 * largest))] if len(needed) < len(texts) else []

    def setting(chosen: Sequence[Text], size: float) -> list[Line]:
        sized = [text._replace(scale=max(text.scale, smallest / size)) for text in chosen]
        lines = _set(sized, width, size, measure, height, break_words=False)
        return lines if all(line.width <= width and line.bottom <= height * 1.0001 for line in lines) else []

    for chosen, floor in [*tries, (needed, smallest)]:
        if least := setting(chosen, floor):  # a small cell fails here, and no other size need be tried
            size = min(largest, height / LEADING)
            while size > floor:
                if lines := setting(chosen, size):
                    return lines
                size *= SHRINK
            return least
    return []


def _set(
    texts: Sequence[Text], width: float, size: float, measure: Measure, height: float, break_words: bool
) -> list[Line]:
    """Wrapped lines, as far as the first that is below `height`."""
    lines: list[Line] = []
    for text in texts:
        own, width_of = size * text.scale, partial(_width_of, measure, text.bold, size * text.scale)
        tidy = re.sub(r"[ \t]+", " ", "\n".join(line.strip() for line in text.text.strip().splitlines()))
        for line in map(str.rstrip, wrap(tidy, width, width_of, break_words) if tidy else ()):
            lines.append(Line(line, own, text.bold, lines[-1].bottom if lines else 0, width_of(line)))
            if lines[-1].bottom > height * 1.0001:
                return lines
    return lines


def _width_of(measure: Measure, bold: bool, size: float, text: str) -> float:
    return measure(text, bold) * size


def wrap(text: str, width: float, width_of: WidthOf, break_words: bool = True) -> Iterator[str]:
    """Lines no wider than `width`. They keep their trailing spaces and newlines, so they join up to `text`."""
    line = ""
    for piece in _UNBROKEN.findall(text):
        if piece == "\n" or (line and width_of(line + piece.rstrip()) > width):
            yield line + piece if piece == "\n" else line
            line = ""
        while break_words and len(piece.rstrip()) > 1 and width_of(piece.rstrip()) > width:
            count = max(characters_within(piece, width, width_of), 1)
            yield piece[:count]
            piece = piece[count:]
        if piece != "\n":
            line += piece
    yield line


def characters_within(text: str, width: float, width_of: WidthOf) -> int:
    """How many of the first characters fit."""
    most = 16
    while most < len(text) and width_of(text[:most]) <= width:  # measuring the whole of a long text would be slow
        most *= 2
    return bisect_right(range(1, min(most, len(text)) + 1), width, key=lambda count: width_of(text[:count]))


def cut_short(text: str, width: float, width_of: WidthOf) -> str:
    """The start of some text, and an ellipsis."""
    return text[: characters_within(text, width, lambda start: width_of(start + ELLIPSIS))].rstrip() + ELLIPSIS
