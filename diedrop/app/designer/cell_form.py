"""The list of shapes, and the form for the selected shape or cell."""

from collections.abc import Hashable
from functools import partial

import pygame

from diedrop.app.designer import forms
from diedrop.app.designer.arrange_form import draw_arranging
from diedrop.app.designer.canvas import CatchArea
from diedrop.app.designer.editor import Editor
from diedrop.app.designer.rows_form import draw_rows
from diedrop.app.designer.technique_form import technique_colour
from diedrop.app.kit import Action, Column, button, theme
from diedrop.errors import DiedropError
from diedrop.files import scalars
from diedrop.grid import Cell, Region, Upgrade, arranging, edits
from diedrop.grid.formula import MAX_AMOUNT
from diedrop.render.labels import effect_of

_DECORATION = "."  # no technique can have this key
_CENTRE, _BOX = ("Centre x", "Centre y"), ("Left", "Top", "Width", "Height")
_NUMBERS = {"circle": (*_CENTRE, "Radius"), "ring": (*_CENTRE, "Inner", "Outer")}  # any other shape is set by its box


def draw_cells(column: Column, editor: Editor, caught: CatchArea | None) -> None:
    names, cell, region = list(reversed(editor.grid.regions)), editor.cell, editor.region
    place = names.index(editor.selected) if region else None
    if names:
        _draw_list(column, editor, names, place)
    if len(editor.shapes) > 1:
        with column.scrolling("cell") as form:
            _draw_group(form, editor)
        return
    if not cell and not region:
        column.note("Click a cell with Select to change or upgrade it.")
        column.note("The tools beside the sheet draw cells of any shape, decorations and text.")
        return
    owner = ("cell", editor.selected if place is None else place)
    with column.scrolling("cell") as form:
        if region and region.words:
            _draw_text(form, editor, region, owner)
            return
        if region:
            forms.entry(
                form, owner, "Name", editor.selected, lambda new, gesture: editor.rename_region(str(new or ""), gesture)
            )
        else:
            form.heading(f"Cell {editor.selected}")
        _draw_contents(form, editor, cell, region)
        if region and cell and editor.grid.kind == "table":
            if cell.key:
                form.note("A text here takes the place of the entry's.")
            draw_rows(form, owner, editor.grid, region, editor.set_region)
        if cell and cell.key and editor.grid.kind == "weapon":
            _draw_upgrade(form, editor, cell)
        if cell:
            form.pair("Drawn", f"{cell.shape.area / 100:,.1f} cm²")
            form.pair("Really catches", f"{caught.size / 100:,.1f} cm²" if caught else "…")
            form.space(6)
        if region:
            _draw_place(form, editor, region, owner)
            draw_arranging(form, editor)
            forms.colours(form, owner, region.colour, lambda new, gesture: editor.set_region(gesture, colour=new))


def _draw_list(column: Column, editor: Editor, names: list[str], place: int | None) -> None:
    def select(name: str) -> None:
        editor.use("select")
        if pygame.key.get_mods() & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_GUI):
            editor.toggle_shape(name)
        else:
            editor.select(name)

    grid, chosen = editor.grid, editor.shapes
    column.label("Shapes, topmost first")
    column.space(3)
    with forms.short_list(column, "shapes", place) as rows:
        for name in names:
            key, own = grid.regions[name].technique, grid.regions[name].colour
            swatch = theme.rgb(own) if own else technique_colour(grid, key) if key else theme.LINE
            rows.item(name, partial(select, name), chosen=name in chosen, swatch=swatch)
    if chosen:
        actions: dict[str, Action | None] = {
            "Raise": partial(editor.restack, 1) if names[0] not in chosen else None,
            "Lower": partial(editor.restack, -1) if names[-1] not in chosen else None,
            "Copy": editor.duplicate,
            "Delete": editor.delete,
        }
        # Closer than `column.buttons` sets them, which would put Delete on a row by itself.
        for (label, action), box in zip(
            actions.items(), column.take(theme.ROW).columns(1, 1.1, 1, 1.1, gap=4), strict=True
        ):
            button(column.ui, box, label, action)
    column.rule()


def _draw_group(form: Column, editor: Editor) -> None:
    regions = [editor.grid.regions[name] for name in editor.shapes]
    form.heading(f"{len(regions)} shapes")
    draw_arranging(form, editor)
    if not any(region.words for region in regions):
        held = {_DECORATION if region.decoration else region.technique for region in regions}
        options = {key: technique.name for key, technique in editor.grid.techniques.items()}
        options |= {"": "Nothing: blank cells", _DECORATION: "Nothing: decorations"}
        form.dropdown("All hold", options, held.pop() if len(held) == 1 else None, partial(_hold, editor))


def _draw_text(form: Column, editor: Editor, region: Region, owner: Hashable) -> None:
    def write(words: object, gesture: Hashable) -> None:
        if not words:
            raise DiedropError("Type some words, or delete the text.")
        editor.set_region(gesture, words=words)

    forms.entry(form, owner, "Words", region.words, write, lines=3, focus=editor.unnamed)
    editor.unnamed = False
    form.note("They are written as large as fits their box, and catch no dice.")
    forms.entry(
        form,
        owner,
        "Colour",
        region.colour or "",
        lambda new, gesture: editor.set_region(gesture, colour=new),
        "Such as white or #c0392b",
    )
    _draw_place(form, editor, region, owner)
    draw_arranging(form, editor)


def _hold(editor: Editor, key: str) -> None:
    editor.set_region(technique="" if key == _DECORATION else key, decoration=key == _DECORATION)


def _draw_contents(form: Column, editor: Editor, cell: Cell | None, region: Region | None) -> None:
    def change(key: str) -> None:
        if region:
            _hold(editor, key)
        else:
            editor.change(lambda grid: edits.paint(grid, [editor.selected], key or None))

    options = {key: technique.name for key, technique in editor.grid.techniques.items()}
    options[""] = "Its own text" if region and editor.grid.kind == "table" else "Nothing: a blank cell"
    if region:
        options[_DECORATION] = "Nothing: a decoration"
    form.dropdown("Holds", options, (cell.key or "") if cell else _DECORATION, change)
    if not cell:
        form.note("A decoration is drawn under the cells, and catches no dice.")


def _draw_upgrade(form: Column, editor: Editor, cell: Cell) -> None:
    upgrade, base = editor.grid.upgrades.get(cell.name, Upgrade()), editor.grid.techniques[cell.key or ""]

    def change(field: str, value: int) -> None:
        new = upgrade.but(**{field: value})
        editor.change(lambda grid: edits.set_upgrade(grid, cell.name, new.damage, new.cost), (cell.name, field))

    with form.card() as card:
        card.label("Upgrade this cell alone")
        card.stepper("Damage", upgrade.damage, partial(change, "damage"), -MAX_AMOUNT, MAX_AMOUNT)
        card.stepper("Cost", upgrade.cost, partial(change, "cost"), -base.cost, MAX_AMOUNT)
        if cell.technique:
            card.note(", ".join(filter(None, (f"Cost {cell.technique.cost}", effect_of(cell.technique)))))


def _draw_place(form: Column, editor: Editor, region: Region, owner: Hashable) -> None:
    left, top, right, bottom = region.outline.bounds
    disc, labels = region.circle or region.ring, _NUMBERS.get(region.kind, _BOX)
    numbers = disc or region.rect or (left, top, right - left, bottom - top)

    def change(place: int, typed: object, gesture: Hashable) -> None:
        try:
            new = [scalars.length(typed) if each == place else number for each, number in enumerate(numbers)]
        except ValueError:
            raise DiedropError("Not a length.") from None
        x, y, width, height = (new[0] - new[-1], new[1] - new[-1], 2 * new[-1], 2 * new[-1]) if disc else new
        if min(width, height) < arranging.SMALLEST_REGION:
            raise DiedropError("Too small.")
        if min(x, y, editor.grid.sheet[0] - x - width, editor.grid.sheet[1] - y - height) < -1e-6:
            raise DiedropError("Off the sheet.")
        if disc or region.rect:
            editor.set_region(gesture, **{region.kind: new})
            return
        # From the polygon as it was, or the 1 on the way to typing 120 would round its corners together.
        resize = partial(arranging.resize, names=editor.shapes, box=(x, y, x + width, y + height))
        editor.change(resize, gesture, afresh=True)

    for place, part in enumerate(form.split(*[1] * len(labels), gap=4)):
        forms.entry(part, owner, labels[place], round(float(numbers[place]), 2), partial(change, place))
