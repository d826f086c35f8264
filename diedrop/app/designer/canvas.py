"""The sheet in the middle of the designer, and the mouse on it."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from string import ascii_uppercase
from typing import Literal, NamedTuple

import pygame
import shapely

from diedrop.app.designer import overlays, region_handles, tools
from diedrop.app.designer.background_value import BackgroundValue
from diedrop.app.designer.editor import Editor
from diedrop.app.designer.live_odds import LiveOdds
from diedrop.app.designer.region_handles import Snap
from diedrop.app.designer.viewport import Viewport
from diedrop.app.kit import Box, Point, Pointer, theme
from diedrop.app.tray.sheet import draw_sheet
from diedrop.app.window import Screen
from diedrop.dice import die_named
from diedrop.grid import Grid, arranging, die_width
from diedrop.grid.catchment import catch_area, catch_sizes

View = Literal["sheet", "landings", "catch", "aims"]
SELECTION = (24, 110, 200)
_REACH = 7  # units from a handle within which it is taken
_STEADY = 4  # units that the pointer may stray in a click
_ZOOM_STEP = 1.25
_ROUND, _BOXED = ("circle", "ring", "bullseye"), ("rect", "ellipse", "text")  # the tools that draw in one drag


class CatchArea(NamedTuple):
    """What the selected cell catches, if one is. Once this is known, the grid's lookup is ready to be drawn too."""

    grid: Grid
    die_width: float
    area: shapely.MultiPolygon
    size: float  # mm²

    @classmethod
    def traced(cls, grid: Grid, name: str, width: float) -> CatchArea:
        sizes = catch_sizes(grid, width)
        if not name:
            return cls(grid, width, shapely.MultiPolygon(), 0)
        return cls(grid, width, catch_area(grid, grid.index(name), width), sizes[grid.index(name)])


class SheetCanvas:
    def __init__(self, screen: Screen, editor: Editor, live: LiveOdds) -> None:
        self.screen, self.ui, self.editor, self.live = screen, screen.ui, editor, live
        self.viewport = Viewport()
        self.view: View = "landings"
        self.hover: Point | None = None  # the pointer, in millimetres
        self.held = False
        self.caught: CatchArea | None = None  # None while it is being traced
        self._tracer: BackgroundValue[CatchArea] = BackgroundValue(screen, CatchArea.traced)
        self._drag: tools.Drag | None = None  # with none, dragging moves the view
        self._path: list[Point] = []
        self._last: Point = (0, 0)
        self._moved = self._free = False

    @property
    def dragging(self) -> bool:
        return self.held and self._drag is not None

    def zoom(self, turns: float, about: Point | None = None) -> None:
        self.viewport.zoom_to(self.viewport.zoom * _ZOOM_STEP**turns, about)

    def draw(self, box: Box) -> None:
        ui, view, grid = self.ui, self.viewport, self.editor.grid
        view.box, view.sheet = box, grid.sheet
        control = ui.area(
            box,
            "The sheet",
            press=self._press,
            drag=self._move,
            release=self._release,
            wheel=lambda turns: self.zoom(turns, ui.pointer),
        )
        self.held = control.held
        self.hover = view.millimetres(ui.pointer) if control.hovered else None
        control.cursor = self._cursor()
        self._trace()
        with ui.clipped(box):
            ui.fill(view.paper.moved(2, 3).inset(-1), theme.BAR, 3)
            draw_sheet(ui, grid, view.paper, as_printed=self.view == "sheet")
            self._draw_axes()
            self._draw_view()
            self._draw_selection()
            self._draw_tool()

    def _trace(self) -> None:
        cell, settings = self.editor.cell, self.live.settings
        width = die_width(die_named(settings.die).shape, settings.table.die_size)
        wanted = self.view == "catch" or (cell and not self.dragging)
        self.caught = self._tracer.ask(self.editor.grid, cell.name if cell else "", width) if wanted else None

    def _draw_axes(self) -> None:
        grid, paper = self.editor.grid, self.viewport.paper
        if not grid.layout or min(grid.geometry.tile) * self.viewport.scale < 14:
            return
        left, top, across, down = (mm * self.viewport.scale for mm in (*grid.geometry.corner, *grid.geometry.tile))
        inside = Box(paper.x + left, paper.y + top, across * grid.columns, down * grid.rows)
        letters = Box(inside.x, paper.y - 20, inside.width, 20).columns(*[1] * grid.columns, gap=0)
        numbers = Box(paper.x - 22, inside.y, 22, inside.height).rows(*[1] * grid.rows, gap=0)
        for name, box in (*zip(ascii_uppercase, letters, strict=False), *enumerate(numbers, 1)):
            self.ui.text(box, str(name), theme.TINY, theme.FAINT, "centre")

    def _draw_view(self) -> None:
        ui, view, live, grid = self.ui, self.viewport, self.live, self.editor.grid
        if self.view == "landings" and live.odds:
            overlays.draw_heat(ui, view, grid, live.odds.throws)
        elif self.view == "catch" and (caught := self._tracer.value):
            overlays.draw_catch(ui, view, caught.grid, caught.die_width)
        elif self.view == "aims" and live.aim_map:
            overlays.draw_aim_map(ui, view, grid, live.aim_map)
        if live.point and (self.view in ("landings", "aims") or self.editor.tool == "aim"):
            overlays.draw_aim(ui, view, live.point, bold=self.editor.tool == "aim")
        if live.odds and self.view in ("landings", "catch"):
            overlays.draw_chances(ui, view, grid, live.odds)

    def _draw_selection(self) -> None:
        ui, editor = self.ui, self.editor
        if editor.tool != "select":
            return
        if self.caught:
            self._trace_edges(self.caught.area, theme.mix(SELECTION, theme.PAPER, 0.3), 1)
        names = editor.shapes
        for chosen in [editor.grid.regions[name] for name in names] or filter(None, [editor.cell]):
            self._trace_edges(chosen.shape, SELECTION, 2)
        if frame := editor.box or (len(names) > 1 and arranging.bounds_of(editor.grid, names)):
            self._trace_edges(shapely.box(*frame), SELECTION, 1)
        handles = [] if editor.box else region_handles.handles(editor.grid, names, self._reach)
        crowded = len(handles) > 40  # then only the corners near the pointer are shown
        for handle, at in zip(handles, self.viewport.points(each.at for each in handles), strict=True):
            if handle.kind == "frame":
                ui.fill(Box.around(at, 10, 10), SELECTION, 2)
                ui.fill(Box.around(at, 6, 6), theme.WHITE)
            elif not crowded or dist(at, ui.pointer) < 40:
                ui.circle(at, 3 if handle.kind == "side" else 5, SELECTION)
                if handle.kind != "side":
                    ui.circle(at, 3, theme.WHITE)

    def _draw_tool(self) -> None:
        """What a press would do here."""
        ui, editor = self.ui, self.editor
        if editor.tool in ("paint", "erase") and self.hover and (name := tools.cell_at(editor.grid, self.hover)):
            self._trace_edges(editor.grid.cell(name).shape, SELECTION, 2)
        elif editor.tool in (*_ROUND, *_BOXED, "polygon"):
            next_point = (
                [self._snap(bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))(self.hover)]
                if self.hover and not self.held
                else []
            )
            points = self.viewport.points([*editor.corners, *next_point])
            ui.polygon(points, (*SELECTION, 50))
            ui.line(points, SELECTION, 2)
            for number, point in enumerate(points):
                ui.circle(point, 6 if number == 0 and len(points) > 3 else 3.5, SELECTION)

    def _trace_edges(self, shape: shapely.Geometry, colour: theme.Colour, width: float) -> None:
        for edge in shapely.get_rings(shapely.get_parts(shape)):
            self.ui.line(self.viewport.points(shapely.get_coordinates(edge).tolist()), colour, width)

    def _cursor(self) -> int:
        if self.editor.tool != "select":
            return pygame.SYSTEM_CURSOR_CROSSHAIR
        if self.hover and tools.handle_at(self.editor, self.hover, self._reach):
            return pygame.SYSTEM_CURSOR_HAND
        over_region = self.hover and tools.thing_at(self.editor.grid, self.hover) in self.editor.grid.regions
        return pygame.SYSTEM_CURSOR_SIZEALL if over_region else pygame.SYSTEM_CURSOR_ARROW

    @property
    def _reach(self) -> float:
        return _REACH / self.viewport.scale

    def _snap(self, free: bool) -> Snap:
        return Snap.on(self.editor.grid, 0 if free else self.editor.snap, self._reach)

    def _press(self, pointer: Pointer) -> None:
        self._drag, self._path, self._last, self._moved = None, [], pointer.at, False
        editor, at, snap = self.editor, self.viewport.millimetres(pointer.at), self._snap(pointer.shift)
        tool, right = editor.tool, pointer.button == pygame.BUTTON_RIGHT
        handle = tools.handle_at(editor, at, self._reach) if tool == "select" else None
        if pointer.button == pygame.BUTTON_MIDDLE:
            return
        if tool in ("paint", "erase"):
            self._drag = tools.paint(editor, at, erase=right or tool == "erase")
        elif handle and handle.kind == "corner" and (right or pointer.double):
            tools.remove_corner(editor, handle.number)
        elif right:
            return
        elif tool == "select":
            self._drag = tools.grab(editor, at, self._reach, pointer.shift or pointer.ctrl) or tools.box_select(
                editor, at
            )
        elif tool == "polygon":
            tools.add_corner(editor, at, self._reach, snap)
        elif tool == "aim":
            self._drag = self._aim
            self._aim([at], snap)
        elif tool in _ROUND:
            self._drag = tools.draw_round(editor, snap(at), snap)
        else:
            self._drag = tools.draw_boxed(editor, snap(at))

    def _aim(self, path: Sequence[Point], _: Snap) -> None:
        self.live.aim_at(Snap(self.editor.grid.sheet, 1)(path[-1]))

    def _move(self, pointer: Pointer) -> None:
        self._moved |= dist(pointer.at, self._last) > _STEADY
        if not self._moved:
            return
        if self._drag is None:
            self.viewport.pan((pointer.at[0] - self._last[0], pointer.at[1] - self._last[1]))
        else:
            if not self._path:  # a fast mouse reports many times a frame, and one edit serves for all
                self.screen.after(-1, self._catch_up)
            self._path.append(self.viewport.millimetres(pointer.at))
        self._last, self._free = pointer.at, pointer.shift

    def _catch_up(self) -> None:
        path, self._path = self._path, []
        if path and self._drag:
            self._drag(path, self._snap(self._free))

    def _release(self, pointer: Pointer) -> None:
        self._move(pointer)
        self._catch_up()
        editor = self.editor
        if self._drag and editor.tool in (*_ROUND, *_BOXED):
            editor.unnamed = editor.tool == "text"
            editor.use("select")
        elif self._drag and editor.tool == "select" and not self._moved:
            tools.click(editor, self.viewport.millimetres(pointer.at), self._reach, pointer.shift or pointer.ctrl)
        self._drag = editor.box = None
