"""The form for the grid as a whole."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path
from typing import Any

from diedrop.app.designer import forms
from diedrop.app.designer.editor import Editor
from diedrop.app.kit import Column, open_file, theme
from diedrop.dice import handful_words
from diedrop.grid import SHEETS, edits
from diedrop.grid.checks import PICTURES
from diedrop.grid.layout import MAX_COLUMNS, MAX_ROWS
from diedrop.render.cells import opacity_of
from diedrop.render.picture import read_picture

_KINDS = {"weapon": "Weapon", "table": "Die-drop table"}
_TILES = {"square": "Squares", "hex": "Hexes"}
_FITS = {"fit": "Fit", "fill": "Fill", "stretch": "Stretch"}
_FIT_NOTES = {"fit": "is shown whole", "fill": "is cropped to fill its room", "stretch": "is stretched over the sheet"}
_LABELS = {"full": "In full", "key": "In a key", "hidden": "Hidden"}
_LANDINGS = {"touch": "The cell that it touches", "centre": "Only the cell under its centre"}


def draw_sheet_form(column: Column, editor: Editor) -> None:
    grid, change = editor.grid, partial(_set, editor)
    with column.scrolling("sheet") as form:
        forms.entry(form, "sheet", "Name", grid.name, partial(change, "name"))
        forms.entry(form, "sheet", "Description", grid.description, partial(change, "description"), lines=2)
        form.choice("", _KINDS, grid.kind, partial(change, "kind"))
        if grid.kind == "table":
            handful = handful_words(grid.handful)
            forms.entry(form, "sheet", "Handful", handful, partial(change, "handful"), "Such as 2d4 + 6d6")
        _draw_picture(form, editor)
        form.rule()
        _draw_layout(form, editor)
        for part, field in zip(form.split(1, 1), ("gutter", "margin"), strict=True):
            forms.entry(part, "sheet", f"{field.capitalize()}, mm", float(getattr(grid, field)), partial(change, field))
        _draw_paper(form, editor)
        form.dropdown("A die counts for", _LANDINGS, grid.landing, partial(change, "landing"))
        form.rule()
        _draw_look(form, editor)


def _draw_layout(form: Column, editor: Editor) -> None:
    def resize(columns: int, rows: int) -> None:
        editor.change(lambda grid: edits.resize_layout(grid, columns, rows), "layout", afresh=True)

    grid = editor.grid
    tip = "Without them, the only cells are the shapes that you draw."
    form.toggle("Rows and columns", bool(grid.layout), lambda on: resize(*(_size(editor) if on else (0, 0))), tip)
    if grid.layout:
        form.stepper("Columns", grid.columns, lambda columns: resize(columns, grid.rows), 1, MAX_COLUMNS)
        form.stepper("Rows", grid.rows, partial(resize, grid.columns), 1, MAX_ROWS)
        form.choice("", _TILES, grid.tiles, lambda tiles: editor.change(lambda grid: grid.but(tiles=tiles)))


def _size(editor: Editor) -> tuple[int, int]:
    """That of the layout that has just been taken away, or else the usual one."""
    before = editor.design.before("layout")
    usual = before if before.layout else edits.blank_grid()
    return usual.columns, usual.rows


def _draw_paper(form: Column, editor: Editor) -> None:
    def resize(sheet: Any) -> None:
        # From the sheet as it was, or the 40 on the way to typing 400 would shrink the shapes for good.
        editor.change(lambda grid: edits.set_sheet(grid, sheet), "paper", afresh=True)

    width, height = editor.grid.sheet
    papers = {size: name for name, size in SHEETS.items()}
    papers |= {size[::-1]: f"{name} landscape" for name, size in SHEETS.items()}
    form.dropdown("Paper", papers | {(width, height): papers.get((width, height), "Own size")}, (width, height), resize)
    left, right = form.split(1, 1)
    forms.entry(left, "sheet", "Width, mm", float(width), lambda new, _: resize((new, height)))
    forms.entry(right, "sheet", "Height, mm", float(height), lambda new, _: resize((width, new)))


def lay_picture(editor: Editor, file: Path | None) -> None:
    if file:
        read_picture(file, (10, 10))  # so that one that cannot be read is refused now
    editor.change(lambda grid: edits.set_picture(grid, file))


def _draw_picture(form: Column, editor: Editor) -> None:
    grid, lay = editor.grid, partial(lay_picture, editor)
    choose = partial(open_file, form.ui, "Choose a picture", lay, PICTURES, grid.folder if editor.design.path else None)
    form.label("Picture under the cells")
    form.buttons({"Choose…": choose, "Remove": partial(lay, None) if grid.image else None})
    if grid.picture:
        form.choice("", _FITS, grid.image_fit, partial(_set, editor, "image_fit"))
        form.note(f"{grid.image} {_FIT_NOTES[grid.image_fit]}. Saving copies it beside the grid.")
    elif grid.image:
        form.note(f"{grid.image} is no longer there. Choose it again, or remove it.", theme.BAD)


def _draw_look(form: Column, editor: Editor) -> None:
    grid = editor.grid

    def thin(percent: int) -> None:
        _set(editor, "opacity", f"{round(percent / 5) * 5}%", "opacity")

    tip = "How much the cells' colours cover what is under them. At 0 they have no fill."
    form.stepper("Cell opacity, %", round(opacity_of(grid) * 100), thin, 0, 100, 5, tip)
    form.choice("Labels", _LABELS, grid.labels, partial(_set, editor, "labels"))
    tip = "The name, rules and ruler in the page's margins. Without them a picture may take the whole sheet."
    form.toggle("Heading and ruler", grid.captions, partial(_set, editor, "captions"), tip)
    forms.entry(form, "sheet", "Credit", grid.credit, partial(_set, editor, "credit"), "Such as: Art by Kim, CC BY")


def _set(editor: Editor, field: str, value: object, gesture: Hashable = None) -> None:
    editor.change(lambda grid: grid.but(**{field: value}), gesture)
