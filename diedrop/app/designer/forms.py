"""Parts that several of the designer's forms share."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from diedrop.app.kit import Column, theme
from diedrop.render.labels import PALETTE

Change = Callable[[object, Hashable], object]  # takes the new value and the gesture that it belongs to
_LIST_HEIGHT = 4.5 * 34


def entry(
    column: Column,
    owner: Hashable,
    label: str,
    value: object,
    change: Change,
    hint: str = "",
    lines: int = 1,
    focus: bool = False,
) -> None:
    """A field that is applied as it is typed in, as one undo step. Left empty, it gives None: the default."""
    key, shown = (owner, label), f"{value:g}" if isinstance(value, float) else str(value)
    column.field(label, shown, lambda typed: change(typed.strip() or None, key), hint=hint, lines=lines, key=key)
    if focus:
        column.ui.focus = column.ui.controls[-1].key
        column.ui.unsettled = True


def colours(column: Column, owner: Hashable, colour: str | None, change: Change) -> None:
    """Colours to click, and a field for any other."""
    ui = column.ui
    column.label("Colour")
    for choice, box in zip(PALETTE, column.take(24).columns(*[1] * len(PALETTE), gap=5), strict=True):
        control = ui.area(box, f"Colour {choice}", press=lambda _, choice=choice: change(choice, None))
        ui.fill(box.inset(-1 if control.hovered else 0), theme.rgb(choice), 5)
        if choice == colour:
            ui.circle(box.centre, 4, theme.INK)
    entry(column, owner, "Or any other", colour or "", change, hint="Such as teal or #c0392b")


@contextmanager
def short_list(column: Column, key: str, chosen: int | None) -> Iterator[Column]:
    """A short scrolling list, which winds to its `chosen` row when that changes."""
    ui = column.ui
    with column.scrolling(key, _LIST_HEIGHT, shrink=True) as rows:
        first = len(ui.controls)
        yield rows
        moved, ui.memory[key, "chosen"] = ui.memory.get((key, "chosen")) != chosen, chosen
        row = ui.controls[first + chosen] if moved and chosen is not None else None
    if row and row.visible.height < row.box.height - 1:
        ui.reveal(row)
        ui.unsettled = True
