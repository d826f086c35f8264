"""Buttons that mirror and align the selected shapes."""

from functools import partial

from diedrop.app.designer.editor import Editor
from diedrop.app.kit import Action, Column, button, theme
from diedrop.grid import arranging
from diedrop.grid.arranging import Axis

_LINES: dict[Axis, dict[str, float]] = {
    0: {"Left": 0, "Centre": 0.5, "Right": 1},
    1: {"Top": 0, "Middle": 0.5, "Bottom": 1},
}


def draw_arranging(form: Column, editor: Editor) -> None:
    def align(axis: Axis, share: float) -> None:
        editor.change(lambda grid: arranging.align(grid, editor.shapes, axis, share))

    form.label("Mirror")
    mirrors: tuple[tuple[str, Action, str], ...] = (
        ("Sideways", partial(editor.flip, 0), "Swap left and right (M)"),
        ("Upend", partial(editor.flip, 1), "Swap top and bottom (Shift+M)"),
        ("Twin", editor.twin, "Put a mirrored copy on the other side of the sheet"),
    )
    for (label, action, tip), box in zip(mirrors, form.take(theme.ROW).columns(1, 1, 1, gap=6), strict=True):
        button(form.ui, box, label, action, tip=tip)
    form.label("Align with each other" if len(editor.shapes) > 1 else "Align on the sheet")
    for axis, lines in _LINES.items():
        for (label, share), box in zip(lines.items(), form.take(theme.ROW, 6).columns(1, 1, 1, gap=6), strict=True):
            button(form.ui, box, label, partial(align, axis, share), name=f"Align {label.lower()}")
