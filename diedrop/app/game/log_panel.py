"""A log's entries as a list that follows the game. Only those in view are drawn, however long it is."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from diedrop.app.kit import Box, Column, Ui, theme
from diedrop.games.log import Entry, Note

_SPACE = 7
_INDENT = 9
_NOTE = theme.SMALL._replace(italic=True)


class LogPanel:
    def __init__(self, ui: Ui, stripe: Callable[[int], theme.Colour | None]) -> None:
        self.ui, self.stripe = ui, stripe
        self._measured: list[Entry[Any]] = []
        self._tops = [0.0]  # of each entry, and then the foot of the last
        self._size = (0.0, 0.0)
        self._wanted: int | None = None

    def reveal(self, position: int) -> None:
        self._wanted = position

    def draw(
        self, column: Column, entries: Sequence[Entry[Any]], viewing: int | None, view: Callable[[int], object] | None
    ) -> None:
        ui, room = self.ui, column.rest
        self._measure(entries, room.width - _INDENT)
        if self._wanted is not None and (scroll := ui.memory.get(("scroll", "log"))):
            middle = self._tops[min(self._wanted, len(entries))] - room.height / 2
            scroll.wind(middle - scroll.offset)
            self._wanted = None
        with column.scrolling("log", follow=viewing is None) as inner:
            if not entries:
                inner.note("What happens is written here, and saved as it happens.", theme.FAINT)
            whole = inner.take(self._tops[-1], 0)
            for index in range(max(bisect_right(self._tops, room.y - whole.y) - 1, 0), len(entries)):
                top, bottom = self._tops[index : index + 2]
                if whole.y + top > room.bottom:
                    break
                if bottom > top:
                    row = Box(whole.x, whole.y + top, whole.width, bottom - top - _SPACE)
                    self._draw_entry(row, index, viewing, view)

    def _draw_entry(self, row: Box, index: int, viewing: int | None, view: Callable[[int], object] | None) -> None:
        ui, entry, now = self.ui, self._measured[index], len(self._measured) if viewing is None else viewing
        if index + 1 == viewing:
            ui.fill(row.inset(-4, -2), theme.CONTROL, 4)
        if view:
            ui.area(row, "", key=("entry", index), release=lambda _: view(index + 1))
        margin, words = row.cut_left(3, _INDENT - 3)
        ui.fill(margin.inset(0, 3), self.stripe(index) or theme.CONTROL, 1.5)
        shade = theme.FAINT if index >= now else theme.TEXT if index == now - 1 else theme.MUTED
        ui.paragraph(words, "\n".join(entry.lines), _style(entry), shade)

    def _measure(self, entries: Sequence[Entry[Any]], width: float) -> None:
        same = min(len(entries), len(self._measured)) if self._size == (width, self.ui.scale) else 0
        while same and entries[same - 1] is not self._measured[same - 1]:
            same -= 1
        del self._measured[same:], self._tops[same + 1 :]
        self._size = width, self.ui.scale
        for entry in entries[same:]:
            lines = len(self.ui.wrap("\n".join(entry.lines), width, _style(entry))) if entry.lines else 0
            self._measured.append(entry)
            self._tops.append(self._tops[-1] + (lines * theme.SMALL.line + _SPACE if lines else 0))


def _style(entry: Entry[Any]) -> theme.Style:
    return _NOTE if isinstance(entry.event, Note) else theme.SMALL
