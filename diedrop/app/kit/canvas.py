"""Drawing in units. Nothing is painted until the whole frame is known."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame

from diedrop.app.kit import shapes, text, theme
from diedrop.app.kit.strokes import Stroke, repaint
from diedrop.app.kit.theme import Colour, Style
from diedrop.box import Box, Point

Align = Literal["left", "centre", "right"]
_ALONG = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    def __init__(self) -> None:
        self.scale = 1.0  # pixels to a unit
        self.box = self.clip = Box(0, 0, *theme.SMALLEST_VIEW)
        self.texts: list[str] = []  # everything written on this frame, in order
        self._clip_pixels = self.pixels(self.clip)
        self._strokes: list[Stroke] = []
        self._shown: list[Stroke] = []
        self._pictures: dict[Hashable, pygame.Surface] = {}
        self._old_pictures: dict[Hashable, pygame.Surface] = {}

    def begin(self, size: tuple[int, int]) -> None:
        fit = min(size[0] / theme.SMALLEST_VIEW[0], size[1] / theme.SMALLEST_VIEW[1])
        self.scale = max(int(fit * 20 + 1e-6), 2) / 20  # in steps, so that dragging a corner reuses fonts
        self.box = self.clip = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
        self._clip_pixels = self.pixels(self.clip)
        self._strokes, self.texts = [], []
        self._old_pictures, self._pictures = self._pictures, {}

    def present(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Paint what has changed, and say where."""
        patches = repaint(surface, self._shown, self._strokes)
        self._shown = self._strokes
        return patches

    def repaint_all(self) -> None:
        self._shown = []

    def pixels(self, box: Box) -> pygame.Rect:
        (left, top, width, height), scale = box, self.scale
        x, y = round(left * scale), round(top * scale)
        return pygame.Rect(x, y, round((left + width) * scale) - x, round((top + height) * scale) - y)

    def in_pixels(self, style: Style) -> Style:
        return _sized(style, style.enlarged * self.scale)

    def shows(self, box: Box) -> bool:
        return box.bottom > self.clip.y and box.y < self.clip.bottom

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.clip, self._clip_pixels
        self.clip = box.within(self.clip)
        self._clip_pixels = self.pixels(self.clip)
        yield
        self.clip, self._clip_pixels = outer

    def mark(self) -> int:
        """This depth in the frame, for `beneath`."""
        return len(self._strokes)

    @contextmanager
    def beneath(self, mark: int) -> Iterator[None]:
        """Draw under all that came after `mark`: a background can then be sized to its contents."""
        above = self._strokes[mark:]
        del self._strokes[mark:]
        yield
        self._strokes += above

    def stroke(
        self, area: pygame.Rect, paint: Callable[..., object], *arguments: Hashable, opaque: bool = False
    ) -> None:
        """Have `paint(surface, *arguments)` draw within `area`, in pixels. Equal arguments must paint the same."""
        area = area.clip(self._clip_pixels)
        if area:
            self._strokes.append(Stroke(tuple(area), paint, arguments, opaque))

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        area = self.pixels(box)
        self.stroke(area, shapes.rounded, tuple(area), colour, round(radius * self.scale))

    def outline(self, box: Box, colour: Colour, radius: float = 0, width: float = 1) -> None:
        area = self.pixels(box)
        self.stroke(area, shapes.rounded, tuple(area), colour, round(radius * self.scale), self._thick(width))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1, closed: bool = False) -> None:
        if points:
            path, thick = self._path([*points, points[0]] if closed else points), self._thick(width)
            self.stroke(_bounds(path, thick), shapes.line, path, colour, thick)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        if points:
            path = self._path(points)
            self.stroke(_bounds(path, 0), shapes.polygon, path, colour)

    def circle(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        path, reach = self._path([centre]), round(radius * self.scale)
        self.stroke(_bounds(path, reach), shapes.circle, path[0], reach, colour, self._thick(width) if width else 0)

    def blit(self, surface: pygame.Surface, corner: tuple[int, int]) -> None:
        """Put a surface at a pixel. Never change it afterwards: only a new surface is seen as a change."""
        opaque = not surface.get_flags() & pygame.SRCALPHA and surface.get_colorkey() is None
        self.stroke(surface.get_rect(topleft=corner), pygame.Surface.blit, surface, corner, opaque=opaque)

    def picture(self, box: Box, key: Hashable, make: Callable[[tuple[int, int]], pygame.Surface]) -> None:
        """Show `make(size in pixels)`, which is called again only when `key` or the size changes."""
        area = self.pixels(box)
        if area:
            key = key, area.size
            self._pictures[key] = self._pictures.get(key) or self._old_pictures.get(key) or make(area.size)
            self.blit(self._pictures[key], area.topleft)

    def text_width(self, words: str, style: Style = theme.BODY) -> float:
        return (text.width(words, self.in_pixels(style)) + 1) / self.scale

    def text(
        self, box: Box, words: str, style: Style = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> None:
        """One line, halfway down the box, cut short if it is too long. Enlarged text first shrinks to fit."""
        self.texts.append(words)
        if style.enlarged == style.size:
            self._line(box, words, style, colour, align)
            return
        size, room = min(style.enlarged, box.height / 1.15), box.width / self.text_width(words, style)
        if room < 0.999:
            size = min(size, int(style.enlarged * room * 2 - 0.3) / 2)
        with theme.normal_text():
            self._line(box, words, style._replace(size=max(size, style.size)), colour, align)

    def wrap(self, words: str, width: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return text.wrap(words, self.in_pixels(style), int(width * self.scale))

    def paragraph(
        self, box: Box, words: str, style: Style = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> float:
        """Wrapped text from the top of the box down, however far it goes. Gives its height."""
        self.texts.append(words)
        lines = self.wrap(words, box.width, style)
        first = max(int((self.clip.y - box.y) / style.line), 0)
        for i in range(first, min(len(lines), int((self.clip.bottom - box.y) / style.line) + 1)):
            self._line(
                Box(box.x, box.y + i * style.line, box.width, style.line), lines[i].rstrip(), style, colour, align
            )
        return len(lines) * style.line

    def _line(self, box: Box, words: str, style: Style, colour: Colour, align: Align) -> None:
        if words and self.shows(box):
            area, style = self.pixels(box), self.in_pixels(style)
            line = text.render(text.in_reading_order(text.shortened(words, style, area.width + 1)), style, colour)
            self.blit(
                line, (area.x + round((area.width - line.width) * _ALONG[align]), area.centery - line.height // 2)
            )

    def _thick(self, width: float) -> int:
        return max(round(width * self.scale), 1)

    def _path(self, points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((float(x) * self.scale, float(y) * self.scale) for x, y in points)


@lru_cache(256)
def _sized(style: Style, pixels: float) -> Style:
    return style._replace(size=max(round(pixels, 1), 1))


def _bounds(path: Sequence[Point], margin: int) -> pygame.Rect:
    xs, ys = zip(*path, strict=True)
    return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(2 * margin + 6, 2 * margin + 6)
