"""Around the sheet: the tools at its side, the views above it, and what to do next beneath it."""

from functools import partial
from math import cos, sin, tau
from typing import NamedTuple

from diedrop.app.designer import overlays, tools
from diedrop.app.designer.canvas import SheetCanvas, View
from diedrop.app.designer.editor import SNAP_STEPS, Editor, Tool
from diedrop.app.kit import Action, Box, Column, Point, Ui, button, focus_ring, menu, theme

Icon = list[list[Point]]  # lines in a square of 20 units
_CAPTION = theme.Style(11)


def _ring(radius: float, x: float = 10, y: float = 10) -> list[Point]:
    return [(x + radius * cos(tau * step / 24), y + radius * sin(tau * step / 24)) for step in range(25)]


class ToolButton(NamedTuple):
    name: str
    key: str
    icon: Icon
    hint: str


TOOLS: dict[Tool, ToolButton] = {
    "select": ToolButton(
        "Select",
        "v",
        [[(5, 1), (5, 16), (9, 12.5), (12, 19), (14, 18), (11.5, 11.5), (16.5, 11.5), (5, 1)]],
        "Click a cell or a shape to change it. Drag a box round several shapes.",
    ),
    "paint": ToolButton(
        "Paint",
        "b",
        [[(18, 1), (8, 10), (10.5, 12.5), (19, 2), (18, 1)], [(8, 11), (4.5, 13), (2, 19), (8, 17), (10, 13)]],
        "Drag over cells to paint them. The right button erases.",
    ),
    "erase": ToolButton(
        "Erase",
        "e",
        [[(12, 2), (19, 9), (10, 18), (6, 18), (1, 13), (12, 2)], [(6, 8), (13, 15)], [(10, 18), (19, 18)]],
        "Drag over cells to make them blank.",
    ),
    "circle": ToolButton(
        "Circle", "c", [_ring(8.5)], "Drag outwards from the circle's centre. Hold Shift not to snap."
    ),
    "rect": ToolButton(
        "Rectangle",
        "r",
        [[(1, 4), (19, 4), (19, 17), (1, 17), (1, 4)]],
        "Drag from one corner to the opposite one. Hold Shift not to snap.",
    ),
    "polygon": ToolButton(
        "Polygon",
        "p",
        [[(9, 1), (19, 7), (16, 18), (9, 14), (1, 17), (3, 6), (9, 1)]],
        "Click each corner, then the first again. Backspace takes one back.",
    ),
    "ellipse": ToolButton(
        "Ellipse",
        "l",
        [[(x, 10 + (y - 10) * 0.62) for x, y in _ring(9.5)]],
        "Drag from one corner of its box to the opposite one.",
    ),
    "ring": ToolButton("Ring", "o", [_ring(9), _ring(5)], "Drag outwards from the ring's centre."),
    "bullseye": ToolButton(
        "Bullseye",
        "u",
        [_ring(9.5), _ring(6), _ring(2.5)],
        "Drag outwards from its centre, which gets the chosen technique.",
    ),
    "text": ToolButton(
        "Text",
        "t",
        [[(2, 6), (2, 2), (18, 2), (18, 6)], [(10, 2), (10, 19)], [(6, 19), (14, 19)]],
        "Drag out a box for the words. They catch no dice.",
    ),
    "aim": ToolButton(
        "Aim",
        "a",
        [_ring(6.5), [(10, 0), (10, 6)], [(10, 14), (10, 20)], [(0, 10), (6, 10)], [(14, 10), (20, 10)]],
        "Click where the dice are to be dropped.",
    ),
}
VIEWS: dict[View, str] = {"sheet": "Plain", "landings": "Landings", "catch": "Catch areas", "aims": "Aim map"}
_MORE: tuple[Tool, ...] = ("ellipse", "ring", "bullseye", "text")  # these share one button
_DOTS: Icon = [_ring(1.3, x) for x in (3, 10, 17)]
_LATTICE: Icon = [[(6, 1), (6, 19)], [(14, 1), (14, 19)], [(1, 6), (19, 6)], [(1, 14), (19, 14)]]
_LENS: Icon = [_ring(7, 8, 8), [(13, 13), (19, 19)], [(4.5, 8), (11.5, 8)]]


def draw_tools(ui: Ui, box: Box, canvas: SheetCanvas) -> None:
    editor, column = canvas.editor, Column(ui, box.inset(3, 4))
    ui.fill(box, theme.PANEL, theme.RADIUS + 4)
    for tool, face in TOOLS.items():
        if tool in _MORE:
            ui.key(face.key, partial(editor.use, tool), face.name)
            continue
        if tool == "aim":
            _more_tools(column, editor)
        tip = f"{face.name} ({face.key.upper()})\n{face.hint}"
        _tool(column, face.name, face.icon, partial(editor.use, tool), tip, face.key, editor.tool == tool)
    column.rule()
    step = SNAP_STEPS[(SNAP_STEPS.index(editor.snap) + 1) % len(SNAP_STEPS)]
    tip = "Snapping (S)\nTo 5 mm, to 1 mm or off. Shapes also snap to cells' edges and the sheet's middle."
    name = f"Snap {editor.snap}" if editor.snap else "No snap"
    _tool(column, name, _LATTICE, partial(setattr, editor, "snap", step), tip, "s")
    tip = "The wheel zooms too, and 0 shows the whole sheet. Drag with the middle button to move the view."
    closer: Icon = [*_LENS, [(8, 4.5), (8, 11.5)]]
    _tool(column, "Zoom in", closer, partial(canvas.zoom, 2), f"Zoom in (+)\n{tip}", "plus,=,shift+=")
    _tool(column, "Zoom out", _LENS, partial(canvas.zoom, -2), f"Zoom out (−)\n{tip}", "-")
    ui.key("0,ctrl+0", partial(canvas.viewport.zoom_to, 1), "Show the whole sheet")


def _more_tools(column: Column, editor: Editor) -> None:
    """It shows the one in hand, if any is."""
    entries = [(TOOLS[tool].name, partial(editor.use, tool)) for tool in _MORE]
    beside, face = Box(column.box.right + 6, column.y - 4, 130, 0), TOOLS[editor.tool]
    name, icon = (face.name, face.icon) if editor.tool in _MORE else ("Other", _DOTS)
    tip = ", ".join(f"{TOOLS[tool].name} ({TOOLS[tool].key.upper()})" for tool in _MORE)
    _tool(column, name, icon, partial(menu, column.ui, beside, entries, name), tip, "", editor.tool in _MORE)


def _tool(column: Column, name: str, icon: Icon, action: Action, tip: str, key: str, chosen: bool = False) -> None:
    ui, box = column.ui, column.take(52, 2)
    control = ui.area(box, name, click=action, tip=tip)
    ui.key(key, action, tip.partition(" (")[0])
    if chosen or control.hovered:
        ui.fill(box, theme.ACCENT if chosen else theme.CONTROL, theme.RADIUS)
    ink = theme.INK if chosen else theme.TEXT
    for line in icon:
        ui.line([(box.centre[0] - 10 + x, box.y + 8 + y) for x, y in line], ink, 1.4)
    ui.text(box.cut_bottom(22)[0], name, _CAPTION, ink if chosen else theme.MUTED, "centre")
    focus_ring(ui, control)


def draw_views(ui: Ui, box: Box, canvas: SheetCanvas) -> None:
    """The choice of view, over a line that explains it."""
    views = [view for view in VIEWS if view != "aims" or canvas.editor.grid.kind == "weapon"]
    if canvas.view not in views:
        canvas.view = "landings"
    row, legend = box.cut_top(32, 2)
    for view, place in zip(views, row.centred(480).columns(*[1] * len(views), gap=4), strict=True):
        show = partial(setattr, canvas, "view", view)
        button(ui, place, VIEWS[view], show, "chosen" if view == canvas.view else "plain", "H goes to the next view.")
    ui.key("h", partial(setattr, canvas, "view", views[(views.index(canvas.view) + 1) % len(views)]), "Next view")
    _draw_legend(ui, legend, canvas)


def _draw_legend(ui: Ui, box: Box, canvas: SheetCanvas) -> None:
    bands, words = [], "The sheet as it prints."
    if canvas.view == "landings":
        words = "Dice that land within each band:"
        bands = list(zip(overlays.HEAT_SHARES, overlays.HEAT_COLOURS[1:], strict=True))[::-1]
    elif canvas.view == "aims":
        words = "Damage by aim, of the best:" if canvas.live.aim_map else "Throwing at every aim…"
        bands = list(zip(overlays.MAP_SHARES, overlays.MAP_COLOURS[1:], strict=True)) if canvas.live.aim_map else []
    elif canvas.view == "catch":
        words = f"A {canvas.live.settings.die} counts for the cell whose area holds its centre."
    width = ui.text_width(words, theme.SMALL)
    caption, rest = box.centred(width + 8 + 44 * len(bands)).cut_left(width)
    ui.text(caption, words, theme.SMALL, theme.MUTED)
    for (share, colour), place in zip(bands, rest.inset(0, 4).columns(*[1] * len(bands), gap=2), strict=True):
        ui.fill(place, theme.mix(theme.PAPER, colour, colour[3] / 255), 3)
        ui.text(place, f"{share:.0%}", theme.TINY, theme.INK, "centre")


def draw_status(ui: Ui, box: Box, canvas: SheetCanvas) -> None:
    hint, about = box.rows(1, 1, gap=0)
    ui.text(hint, _hint(canvas.editor), theme.SMALL, theme.TEXT, "centre")
    ui.text(about, _under_pointer(canvas), theme.SMALL, theme.MUTED, "centre")


def _hint(editor: Editor) -> str:
    grid = editor.grid
    if editor.tool == "select" and len(editor.shapes) > 1:
        return "Drag to move all, or a handle to resize. Shift-click adds or drops."
    if editor.tool == "select" and editor.region:
        if editor.region.polygon:
            return "Drag a corner, or a side's middle to add one. Right-click removes one."
        return "Drag the shape to move it, or a handle to resize it."
    if editor.tool == "select" and not grid.techniques and not grid.regions:
        return f"Start with New {editor.noun}, on the left."
    if editor.tool == "paint" and editor.key:
        return f"Drag to paint {grid.techniques[editor.key].name}. The right button erases."
    return TOOLS[editor.tool].hint


def _under_pointer(canvas: SheetCanvas) -> str:
    grid, odds, at = canvas.editor.grid, canvas.live.odds, canvas.hover
    if not at or not all(0 <= length <= side for length, side in zip(at, grid.sheet, strict=True)):
        return ""
    parts = [f"{at[0]:.0f}, {at[1]:.0f} mm"]
    if canvas.view == "aims" and canvas.live.aim_map:
        parts.append(f"aimed here, {canvas.live.aim_map.at(*at):.1f} damage")
    elif name := tools.cell_at(grid, at):
        parts.append(name)
        if odds and name in odds.shares:
            parts.append(f"{overlays.percent(odds.shares[name])} of dice land here")
            if odds.tally and grid.cell(name).technique:
                parts.append(f"fires in {overlays.percent(odds.cell_chances[name])}")
    return "  ·  ".join(parts)
