"""Widgets, laid one under another in a column."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from diedrop.app.kit import fields, theme
from diedrop.app.kit.buttons import Kind, button, focus_ring
from diedrop.app.kit.canvas import Align
from diedrop.app.kit.scrolling import make_scrollable
from diedrop.app.kit.theme import GAP, PAD, RADIUS, ROW, Colour, Style
from diedrop.app.kit.ui import Action, Scroll, Ui
from diedrop.box import Box

T = TypeVar("T")


class Column:
    """Each widget takes the full width and moves down. Those that change a value call `change(new value)`."""

    def __init__(self, ui: Ui, box: Box) -> None:
        self.ui, self.box = ui, box
        self._y = box.y
        self._parts: list[Column] = []

    @property
    def y(self) -> float:
        """Where the next widget goes."""
        return max([self._y, *(part.y for part in self._parts)])

    @property
    def rest(self) -> Box:
        """The room that is left."""
        return Box(self.box.x, self.y, self.box.width, max(self.box.bottom - self.y, 0))

    def take(self, height: float, gap: float = GAP) -> Box:
        """Room to draw in."""
        box = Box(self.box.x, self.y, self.box.width, height)
        self._y, self._parts = box.bottom + gap, []
        return box

    def space(self, height: float = GAP) -> None:
        self.take(height, 0)

    def split(self, *weights: float, gap: float = GAP) -> list[Column]:
        """Columns side by side. This one carries on below the longest of them."""
        rest = self.rest
        self._y, self._parts = rest.y, [Column(self.ui, box) for box in rest.columns(*weights, gap=gap)]
        return list(self._parts)

    def tiles(self, items: Sequence[T], across: int, height: float, gap: float = GAP) -> Iterator[tuple[T, Box]]:
        """Room for each item, so many to a row."""
        for first in range(0, len(items), across):
            yield from zip(items[first:], self.take(height, gap).columns(*[1] * across, gap=gap), strict=False)

    def text(
        self,
        words: str,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        gap: float = GAP,
    ) -> None:
        self.take(self.ui.paragraph(self.rest, words, style, colour, align), gap)

    def heading(self, words: str) -> None:
        self.text(words, theme.HEADING, gap=4)

    def note(self, words: str, colour: Colour = theme.MUTED) -> None:
        self.text(words, theme.SMALL, colour)

    def label(self, words: str) -> None:
        """A small caption over whatever comes next."""
        if words:
            self.ui.text(self.take(theme.LABEL.line, 3), words, theme.LABEL, theme.MUTED)

    def pair(self, name: str, value: str, colour: Colour = theme.TEXT) -> None:
        """A name on the left and its value on the right."""
        row = self.take(theme.BODY.line, 3)
        right, left = row.cut_right(min(self.ui.text_width(value, theme.STRONG), row.width * 0.7))
        self.ui.text(left, name, theme.BODY, theme.MUTED)
        self.ui.text(right, value, theme.STRONG, colour, "right")

    def rule(self) -> None:
        self.ui.fill(self.take(1).moved(0, 3), theme.CONTROL)
        self.space(6)

    def meter(self, share: float, colour: Colour = theme.ACCENT, height: float = 8) -> None:
        box = self.take(height)
        self.ui.fill(box, theme.WELL, height / 2)
        if share > 0:
            self.ui.fill(box.cut_left(max(box.width * min(share, 1), height))[0], colour, height / 2)

    def stages(self, lit: Sequence[bool]) -> None:
        """A thin bar in as many parts."""
        for on, box in self.tiles(lit, len(lit), 5, 4):
            self.ui.fill(box, theme.ACCENT if on else theme.CONTROL, 2)
        self.space(4)

    def button(self, label: str, action: Action | None, kind: Kind = "plain", tip: str = "", key: str = "") -> None:
        """With no action it is greyed out, and `tip` should say why. `key` is its shortcut."""
        button(self.ui, self.take(ROW), label, action, kind, tip)
        self.ui.key(key, action, label)

    def buttons(self, actions: Mapping[str, Action | None], primary: str = "", chosen: Sequence[str] = ()) -> None:
        """Buttons side by side, on as many rows as they need."""
        rows: list[dict[str, float]] = []
        for label in actions:
            with theme.normal_text():  # enlarged labels shrink to fit, so that the buttons stay where they were
                width = self.ui.text_width(label, theme.STRONG) + 14
            if not rows or sum(rows[-1].values()) + len(rows[-1]) * 6 + width > self.box.width:
                rows.append({})
            rows[-1][label] = width
        for row in rows:
            even = max(row.values()) * len(row) + 6 * (len(row) - 1) <= self.box.width
            boxes = self.take(ROW, 6).columns(*([1] * len(row) if even else row.values()), gap=6)
            for label, box in zip(row, boxes, strict=True):
                kind: Kind = "primary" if label == primary else "chosen" if label in chosen else "plain"
                button(self.ui, box, label, actions[label], kind)
        self.space(GAP - 6)

    def toggle(self, label: str, value: bool, change: Callable[[bool], object] | None, tip: str = "") -> None:
        ui, row = self.ui, self.take(28, 6)
        control = ui.area(row, label, click=change and partial(change, not value), tip=tip)
        left, right = row.cut_left(22, 10)
        tick = left.centred(22, 22)
        ui.fill(tick, (theme.ACCENT if change else theme.FAINT) if value else theme.WELL, 5)
        if value:
            ui.line([(tick.x + x, tick.y + y) for x, y in ((5, 11), (9, 15.5), (16.5, 6))], theme.INK, 2.5)
        else:
            ui.outline(tick, theme.MUTED if control.hovered and change else theme.LINE, 5)
        ui.text(right, label, colour=theme.TEXT if change else theme.FAINT)
        focus_ring(ui, control)

    def choice(
        self, label: str, options: Mapping[T, str] | Sequence[T], value: T | None, change: Callable[[T], object]
    ) -> None:
        """One of a few, all on show. `options` lists the values, or maps each to its name."""
        self.label(label)
        names = _named(options)
        actions = {name: partial(change, option) for option, name in names.items()}
        self.buttons(actions, chosen=[name for option, name in names.items() if option == value])

    def dropdown(
        self, label: str, options: Mapping[T, str] | Sequence[T], value: T | None, change: Callable[[T], object]
    ) -> None:
        """One of many, from a menu."""
        self.label(label)
        ui, box, names = self.ui, self.take(ROW), _named(options)
        shown = "Choose…" if value is None and value not in names else names.get(value, str(value))  # type: ignore[arg-type]
        entries = [(name, partial(change, option)) for option, name in names.items()]
        button(ui, box, "", partial(menu, ui, box, entries, shown) if entries else None, name=label or shown)
        arrow, left = box.inset(12, 0).cut_right(10)
        ui.text(left, shown)
        x, y = arrow.centre
        ui.line([(x - 5, y - 2), (x, y + 3), (x + 5, y - 2)], theme.MUTED, 2)

    def stepper(
        self,
        label: str,
        value: int,
        change: Callable[[int], object],
        low: int = 0,
        high: int = 99,
        step: int = 1,
        tip: str = "",
    ) -> None:
        """A whole number between − and + buttons, which are named "LABEL -" and "LABEL +"."""
        ui, row = self.ui, self.take(32)
        right, left = row.cut_right(min(112, row.width))
        ui.area(left, label, tip=tip)
        ui.text(left, label)
        less, rest = right.cut_left(32, 0)
        more, middle = rest.cut_right(32, 0)
        ui.fill(right, theme.WELL, RADIUS)
        button(ui, less, "–", partial(change, max(value - step, low)) if value > low else None, name=f"{label} -")
        ui.text(middle, str(value), theme.STRONG, align="centre")
        button(ui, more, "+", partial(change, min(value + step, high)) if value < high else None, name=f"{label} +")

    def field(
        self,
        label: str,
        value: str,
        change: Callable[[str], object],
        *,
        hint: str = "",
        lines: int = 1,
        enter: Action | None = None,
        key: Hashable = None,
        focus: bool = False,
    ) -> None:
        """Text to type. If `change` raises DiedropError, the typing stays and the message shows under it.

        Give a `key` when the same label stands for different things in turn. `focus` takes the keyboard at first sight.
        """
        self.label(label)
        box = self.take(ROW + (lines - 1) * theme.BODY.line)
        spec = fields.Field(label or hint, value, change, hint, lines, enter, key, focus)
        if error := fields.draw(self.ui, box, spec):
            self.space(-4)
            self.note(error, theme.BAD)

    def item(
        self, label: str, action: Action | None, detail: str = "", chosen: bool = False, swatch: Colour | None = None
    ) -> None:
        """A row of a list, with an optional second line and a patch of colour."""
        ui, box = self.ui, self.take(theme.BODY.line + (theme.SMALL.line if detail else 0) + 10, 2)
        control = ui.area(box, label, click=action, listed=True, chosen=chosen)
        if not ui.shows(box):
            return
        if chosen or (control.hovered and action):
            ui.fill(box, theme.CONTROL if chosen else theme.mix(theme.CARD, theme.CONTROL, 0.5), RADIUS)
        inner = box.inset(10, 5)
        if swatch:
            patch, inner = inner.cut_left(16)
            ui.fill(patch.centred(16, 16), swatch, 4)
        first, second = inner.cut_top(theme.BODY.line, 0)
        ui.text(first, label, theme.STRONG if chosen else theme.BODY, theme.TEXT if action or chosen else theme.MUTED)
        ui.text(second, detail, theme.SMALL, theme.MUTED)
        focus_ring(ui, control)

    @contextmanager
    def card(self, colour: Colour = theme.CARD, edge: Colour | None = None, pad: float = 12) -> Iterator[Column]:
        """A column on a background that grows to hold it. Afterwards its `box` is the whole card."""
        mark, top = self.ui.mark(), self.y
        inner = Column(self.ui, self.rest.inset(pad))
        yield inner
        inner.box = self.take(max(inner.y - top + pad - GAP, 2 * pad))
        with self.ui.beneath(mark):
            self.ui.fill(inner.box, colour, RADIUS + 2)
            if edge:
                self.ui.outline(inner.box, edge, RADIUS + 2, 2)

    @contextmanager
    def scrolling(
        self, key: Hashable, height: float | None = None, follow: bool = False, shrink: bool = False
    ) -> Iterator[Column]:
        """A column that scrolls in `height`, or in all the room left.

        With `follow` it stays at its end as it grows, like a log. With `shrink` it takes no more room than it needs.
        """
        ui, box = self.ui, self.rest if height is None else self.rest.cut_top(height)[0]
        scroll: Scroll = ui.memory.setdefault(("scroll", key), Scroll(box))
        scroll.box = box.inset(-4, -3)  # room for focus rings
        offset, at_end = scroll.offset, scroll.offset >= scroll.most - 1
        area = ui.area(scroll.box, "", key=("scroll", key), scroll=scroll)
        inner = Column(ui, box.moved(0, -offset))
        with ui.scrolled(scroll):
            yield inner
        needed = max(inner.y - inner.box.y - 2, 0)
        scroll.most = needed - box.height if needed > box.height + GAP else 0
        scroll.wind(scroll.most if follow and at_end else 0)
        ui.unsettled |= scroll.offset != offset
        if scroll.most:
            make_scrollable(ui, area, scroll, key)
        self.take(needed if shrink and not scroll.most else box.height)


def _named(options: Mapping[T, str] | Sequence[T]) -> Mapping[T, str]:
    return options if isinstance(options, Mapping) else {option: str(option) for option in options}


def fixed_panel(ui: Ui, box: Box) -> Column:
    """A padded column on a panel that does not scroll as a whole."""
    ui.fill(box, theme.PANEL, RADIUS + 4)
    return Column(ui, box.inset(PAD, 12))


@contextmanager
def panel(ui: Ui, box: Box, key: Hashable) -> Iterator[Column]:
    """A padded column on a panel, which scrolls if it must."""
    ui.fill(box, theme.PANEL, RADIUS + 4)
    with Column(ui, box.inset(PAD)).scrolling(key) as column:
        yield column


def menu(ui: Ui, under: Box, entries: Sequence[tuple[str, Action | None]], chosen: str = "") -> None:
    """Open a list of actions beneath a box."""
    opened = False

    def close() -> None:
        ui.popups.remove(draw)

    def pick(action: Action) -> None:
        close()
        action()

    def draw() -> None:
        nonlocal opened
        ui.area(ui.box, "", key="outside", press=lambda _: close())
        ui.key("escape", close, "Close the list")
        width = max([under.width, *(min(ui.text_width(name, theme.STRONG), 440) + 48 for name, _ in entries)])
        box = Box(under.x, under.bottom + 4, width, min(len(entries), 12) * 34 + 14).kept_in(ui.box.inset(GAP))
        ui.area(box, "", key="menu")
        ui.fill(box, theme.CARD, RADIUS + 2)
        ui.outline(box, theme.LINE, RADIUS + 2)
        with Column(ui, box.inset(14 if len(entries) > 12 else 8, 8)).scrolling("menu") as column:
            for name, action in entries:
                column.item(name, action and partial(pick, action), chosen=name == chosen)
        if not opened:
            opened = ui.unsettled = True
            for row in ui.controls:
                if row.chosen:
                    ui.reveal(row)

    ui.memory.pop(("scroll", "menu"), None)
    ui.popups.append(draw)
