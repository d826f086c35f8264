"""The designer's screen: forms on the left, the sheet in the middle and its odds on the right."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from diedrop.app.designer import toolbox, tools
from diedrop.app.designer.background_value import BackgroundValue
from diedrop.app.designer.canvas import SheetCanvas
from diedrop.app.designer.cell_form import draw_cells
from diedrop.app.designer.design import Design
from diedrop.app.designer.editor import Editor, Tab
from diedrop.app.designer.file_actions import FileActions
from diedrop.app.designer.live_odds import LiveOdds
from diedrop.app.designer.live_wins import LiveWins
from diedrop.app.designer.odds_panel import draw_odds
from diedrop.app.designer.sheet_form import draw_sheet_form, lay_picture
from diedrop.app.designer.technique_form import draw_techniques
from diedrop.app.designer.tuning_dialog import TuningDialog
from diedrop.app.designer.wins_panel import draw_wins
from diedrop.app.kit import Action, Box, fixed_panel, open_file, theme, toolbar
from diedrop.app.window import App, Screen
from diedrop.dice import die_named
from diedrop.grid.advice import warnings
from diedrop.grid.checks import PICTURES
from diedrop.grid.model import MAX_REGIONS
from diedrop.workers import Processes

_WATCH = 0.7  # seconds between looks at the file
_WATCH_FIGHTS = 0.15
_POOL = 10  # the most dice that a technique is expected to be thrown with
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Designer(Screen):
    help = ("designer", "attack", "dice")

    def __init__(self, app: App, design: Design) -> None:
        super().__init__(app)
        self.design, self.editor = design, Editor(design)
        self._process = Processes(1)  # for all the throwing: each more would take some 90 MB
        self.live = LiveOdds(self, self._throw, app.table)
        self.wins = LiveWins(self._process, design.source)
        self._odds_done = False
        self.canvas = SheetCanvas(self, self.editor, self.live)
        self.file_actions = FileActions(self, design)
        self._warnings: BackgroundValue[list[str]] = BackgroundValue(self, warnings)
        if not design.grid.techniques and design.grid.regions:
            self.editor.tab = "cells"
        self.after(0, self._watch)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.design.grid.name

    def leave(self, go: Action) -> None:
        self.file_actions.once_safe(go)

    def dropped(self, path: Path) -> None:
        if path.suffix.lower() in PICTURES:
            lay_picture(self.editor, path)
        else:
            super().dropped(path)

    def covered(self) -> None:
        self._process.stop()

    def closed(self) -> None:
        self.design.abandon()
        self._process.shutdown()
        self.live.close()
        if self.file_actions.exporting:
            self.app.background.wait()

    def draw(self, box: Box) -> None:
        ui, canvas = self.ui, self.canvas
        box = self.file_actions.draw_trouble(box)
        side = min(max(box.width * 0.21, 296), 360)
        left, rest = box.cut_left(side)
        right, rest = rest.cut_right(side - 8)
        tools_box, middle = rest.cut_left(62, 4)
        views, middle = middle.cut_top(60, 0)
        status, sheet = middle.cut_bottom(40, 0)
        canvas.draw(sheet)  # first, as the rest tells of what is under the pointer
        self._draw_toolbar()
        self._draw_forms(left)
        toolbox.draw_tools(ui, tools_box, canvas)
        toolbox.draw_views(ui, views, canvas)
        toolbox.draw_status(ui, status, canvas)
        self._follow()
        wins = partial(draw_wins, screen=self, editor=self.editor, wins=self.wins)
        draw_odds(ui, right, self.editor, self.live, self.app.table, self._warnings.value or [], wins)
        if not canvas.held:
            self._bind_keys()

    def _follow(self) -> None:
        """Set the background to work on whatever is out of date."""
        design, live = self.design, self.live
        self.file_actions.keep_draft()
        if self.working(TuningDialog):  # it needs both cores
            self.wins.pause()
            return
        if self.file_actions.exporting:  # it needs the memory
            self._process.stop()
            return
        self.wins.follow(design.grid, live.settings.table, self.ui.now, design.history.gesture, self.canvas.dragging)
        self.wins.fight(spare=self._odds_done)  # before the odds ask, or their job could end up behind the fights
        live.follow(design.grid, design.history.gesture, self.canvas.dragging, with_map=self.canvas.view == "aims")
        self._odds_done = not live.busy
        if self.wins.busy:
            self.ui.again(_WATCH_FIGHTS)
        if live.odds and live.odds.grid == design.grid and not self.canvas.dragging:
            plan = live.settings
            self._warnings.ask(design.grid, max(plan.attack, _POOL), die_named(plan.die), plan.table.die_size)

    def _throw(self, job: Callable[[], object]) -> object:
        """Throwing on a thread slows the window a little, but the odds must not wait for a batch of fights."""
        return job() if self.wins.fighting else self._process.submit(job).result()

    def _watch(self) -> None:
        self.after(_WATCH, self._watch)
        if not self.canvas.held:  # a drag works from the grid that it began on
            self.file_actions.watch()

    def _draw_toolbar(self) -> None:
        ui, design, file_actions = self.ui, self.design, self.file_actions

        def add(label: str, action: Action | None, tip: str, key: str) -> None:
            toolbar(ui, label, action, "primary" if key == "f5" else "plain", tip, "" if self.canvas.held else key)

        add("Try it (F5)", self._try, "Throw dice on this grid in the tray.", "f5")
        exporting = file_actions.exporting
        add(
            "Exporting" if exporting else "Export",
            None if exporting else file_actions.export,
            "Ctrl+E",
            "ctrl+e,ctrl+p",
        )
        add("Save as", file_actions.save_as, "Ctrl+Shift+S", "ctrl+shift+s")
        add("Save", file_actions.save, "Ctrl+S", "ctrl+s")
        add("Open", self._open, "Ctrl+O", "ctrl+o")
        add("New grid", partial(file_actions.once_safe, self._start_again), "Ctrl+N", "ctrl+n")
        ui.toolbar = ui.toolbar.cut_right(8)[1]
        add("Redo", design.redo if design.history.future else None, "Ctrl+Y", "ctrl+y,ctrl+shift+z")
        add("Undo", design.undo if design.history.past else None, "Ctrl+Z", "ctrl+z")
        where = design.path.name if design.path else "a copy" if design.source else "new"
        state = "Saving" if file_actions.saving else "Not saved" if design.unsaved else "Saved" if design.path else ""
        words = f"{state}: {where}" if state and design.path else state or where.capitalize()
        ui.text(ui.toolbar.inset(4, 0).moved(0, 1), words, theme.SMALL, theme.ACCENT if design.unsaved else theme.MUTED)

    def _draw_forms(self, box: Box) -> None:
        editor = self.editor
        column = fixed_panel(self.ui, box)
        first = "Techniques" if editor.grid.kind == "weapon" else "Entries"
        tabs: dict[Tab, str] = {"techniques": first, "cells": "Cells", "sheet": "Sheet"}
        column.choice("", tabs, editor.tab, partial(setattr, editor, "tab"))
        if editor.tab == "techniques":
            draw_techniques(column, editor)
        elif editor.tab == "cells":
            draw_cells(column, editor, self.canvas.caught)
        else:
            draw_sheet_form(column, editor)

    def _bind_keys(self) -> None:
        ui, editor = self.ui, self.editor
        ui.key("n", editor.add_technique, "New technique")
        ui.key("ctrl+v", editor.paste, "Paste shapes")
        ui.key("ctrl+a", editor.select_all, "Select all shapes")
        for place in range(min(len(editor.grid.techniques), 9)):
            ui.key(str(place + 1), partial(editor.choose, place), "Choose that technique")
        if editor.tool != "select":
            ui.key("escape", partial(editor.use, "polygon" if editor.corners else "select"), "Put down the tool")
        elif editor.shapes or editor.cell:
            ui.key("escape", partial(editor.select, ""), "Clear the selection")
            ui.key("delete,backspace", editor.delete, "Remove the shape, or blank the cell")
        if editor.corners:
            ui.key("enter", partial(tools.close_polygon, editor), "Close the polygon")
            ui.key("backspace,ctrl+z", editor.corners.pop, "Take back the last corner")
        else:
            self._bind_shape_keys()

    def _bind_shape_keys(self) -> None:
        editor = self.editor

        def bind(keys: str, action: Action, does: str) -> None:
            self.ui.key(keys, action if editor.shapes and editor.tool == "select" else None, f"Selected shapes: {does}")

        for key, (across, down) in _ARROWS.items():
            bind(key, partial(editor.nudge, across, down), "move 1 mm")
            bind(f"shift+{key}", partial(editor.nudge, 5 * across, 5 * down), "move 5 mm")
        for key, steps in (("pageup", 1), ("pagedown", -1)):
            bind(key, partial(editor.restack, steps), "raise, lower")
        for key, steps in (("home", MAX_REGIONS), ("end", -MAX_REGIONS)):
            bind(key, partial(editor.restack, steps), "to the top, the bottom")
        for key, action in (("ctrl+c", editor.copy), ("ctrl+x", editor.cut), ("ctrl+d", editor.duplicate)):
            bind(key, action, "copy, cut, duplicate")
        bind("m", partial(editor.flip, 0), "mirror across")
        bind("shift+m", partial(editor.flip, 1), "mirror down")

    def _try(self) -> None:
        self.file_actions.keep_draft(even_if_kept=True)
        self.app.open("practice", self.design.grid)

    def _open(self) -> None:
        def pick(path: Path) -> None:
            Design.opened(path)  # so that a fault shows before anything is asked
            self.file_actions.once_safe(partial(self._start_again, path))

        path = self.design.path
        open_file(self.ui, "Open a grid", pick, folder=path.parent if path else None)

    def _start_again(self, path: Path | None = None) -> None:
        """The next screen is opened before this one closes: if that fails, nothing here is lost."""
        self.app.open("designer", path, given_up=self.design.draft_file)
        self.app.screens.remove(self)
        self.closed()
