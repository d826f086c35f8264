"""The list of techniques, and the form for the chosen one."""

from collections.abc import Hashable
from functools import partial

from diedrop.app.designer import forms
from diedrop.app.designer.editor import Editor
from diedrop.app.designer.effects_form import draw_effects
from diedrop.app.designer.rows_form import draw_rows
from diedrop.app.kit import Column, theme
from diedrop.grid import Grid, Technique, edits
from diedrop.render.labels import PALETTE, colour_of

_ROLES = {
    "Strike": "",
    "Bonus": "It fires as well as the attacker's pick.",
    "Hazard": "It fires unasked, and harms the attacker.",
}


def technique_colour(grid: Grid, key: str) -> theme.Colour:
    return theme.rgb(colour_of(grid.techniques[key], list(grid.techniques).index(key)))


def draw_techniques(column: Column, editor: Editor) -> None:
    grid, key = editor.grid, editor.key
    if key is None:
        column.note(
            "A technique is what a cell does when the dice on it add up to more than its cost."
            if grid.kind == "weapon"
            else "An entry is what a die reads on a cell: a place, a find, an event."
        )
        column.button(f"New {editor.noun}", editor.add_technique, "primary", "Key N")
        return
    place = list(grid.techniques).index(key)
    with forms.short_list(column, "techniques", place) as rows:
        for number, (each, technique) in enumerate(grid.techniques.items()):
            swatch = technique_colour(grid, each) if rows.ui.shows(rows.rest.cut_top(theme.ROW)[0]) else None
            rows.item(technique.name, partial(editor.choose, number), chosen=each == key, swatch=swatch)
    column.buttons(
        {
            "New": editor.add_technique,
            "Copy": partial(editor.add_technique, grid.techniques[key]),
            "Delete": partial(editor.change, partial(edits.remove_technique, key=key)),
        }
    )
    column.rule()
    with column.scrolling(("technique", place)) as form:
        _draw_form(form, editor, key, ("technique", place))


def _draw_form(form: Column, editor: Editor, key: str, owner: Hashable) -> None:
    technique = editor.grid.techniques[key]

    def entry(column: Column, label: str, field: str, hint: str = "", lines: int = 1, focus: bool = False) -> None:
        value, change = getattr(technique, field), partial(editor.set_technique, key, field)
        forms.entry(column, owner, label, value, change, hint, lines, focus)

    def rekey(typed: object, gesture: Hashable) -> None:
        editor.change(lambda grid: edits.rename_technique(grid, key, str(typed or "")), gesture)

    entry(form, "Name", "name", focus=editor.unnamed)
    editor.unnamed = False
    if editor.grid.kind == "table":
        draw_rows(form, owner, editor.grid, technique, partial(_set_rows, editor, key))
    else:
        cost, damage = form.split(1, 2)
        entry(cost, "Cost", "cost", "0")
        entry(damage, "Damage", "damage", "SUM + 2")
        form.note("SUM is the cell's dice added up, DICE how many, and HIGH the highest.")
        _draw_role(form, editor, key, technique)
        draw_effects(form, editor, key, owner)
    forms.colours(form, owner, technique.colour, partial(editor.set_technique, key, "colour"))
    entry(form, "Description", "description", "Printed small, where it fits", lines=2)
    forms.entry(form, owner, "Letter, shown in small cells", key, rekey)


def _set_rows(editor: Editor, key: str, gesture: Hashable, **fields: object) -> None:
    editor.change(lambda grid: edits.put_technique(grid, key, grid.techniques[key].but(**fields)), gesture)


def _draw_role(form: Column, editor: Editor, key: str, technique: Technique) -> None:
    def change(role: str) -> None:
        changed = technique.but(bonus=role == "Bonus", hazard=role == "Hazard")
        if changed.hazard and changed.colour in PALETTE:  # the warning colour takes the place of a stock one
            changed = changed.but(colour=None)
        editor.change(lambda grid: edits.put_technique(grid, key, changed))

    role = "Hazard" if technique.hazard else "Bonus" if technique.bonus else "Strike"
    form.choice("", list(_ROLES), role, change)
    if _ROLES[role]:
        form.note(_ROLES[role])
