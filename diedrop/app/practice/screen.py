"""The practice screen: a choice of sheet, the tray, and what to do next."""

from functools import partial
from pathlib import Path

from diedrop.app.drop.screen import new_drop
from diedrop.app.kit import Box, Column, button, panel, theme, toolbar
from diedrop.app.library import picker
from diedrop.app.practice.attack import AttackPractice, Pools
from diedrop.app.practice.handful import HANDFULS, HandfulPractice
from diedrop.app.tray.view import TrayView
from diedrop.app.window import App, Screen
from diedrop.files import SHIPPED, keys_of
from diedrop.grid import Grid, load_grid
from diedrop.grid.store import holds_a_weapon
from diedrop.library.shelves import remember

NO_SHEET = "No sheet: any dice"


def open_practice(app: App, grid: Grid | None = None, source: Path | None = None) -> Screen:
    """A die-drop table has a screen of its own, as what falls on it is kept."""
    return new_drop(app, grid, source) if grid and grid.kind == "table" else Practice(app, grid, source)


class Practice(Screen):
    title = "Practice tray"
    help = ("throwing", "attack", "dice")

    def __init__(self, app: App, grid: Grid | None = None, source: Path | None = None) -> None:
        """A grid with no `source` is on trial from the designer."""
        super().__init__(app)
        self.on_trial = grid is not None and source is None
        self.tray = TrayView(self)
        self.practice: AttackPractice | HandfulPractice
        self.source = source if grid else SHIPPED / "longsword.yaml"
        self._pools = Pools()  # they stay as they are from one sheet to the next
        self._use(grid or load_grid(SHIPPED / "longsword.yaml"))

    def _use(self, grid: Grid | None) -> None:
        self.tray.set(grid)
        if grid:
            self.practice = AttackPractice(self.tray, grid, self._pools)
        else:
            self.practice = HandfulPractice(self.tray, HANDFULS["13 Zombie Dice"])

    def _choose(self) -> None:
        picker.choose(self.ui, "Choose a sheet", self._open, more={NO_SHEET: partial(self._open, None)})

    def dropped(self, path: Path) -> None:
        if self.on_trial or not holds_a_weapon(keys_of(path)):
            super().dropped(path)
        else:
            self._open(path)
            remember(path)

    def _open(self, path: Path | None) -> None:
        grid = load_grid(path) if path else None
        if grid and grid.kind == "table":
            self.app.push(new_drop(self.app, grid, path))
            return
        self._use(grid)
        self.source = path

    def draw(self, box: Box) -> None:
        ui = self.ui
        if self.on_trial:
            toolbar(ui, "Back to the designer (F5)", self.app.back, "primary", key="f5")
        elif self.tray.grid:
            toolbar(ui, "Edit this grid", partial(self.app.open, "designer", self.source))
        toolbar(ui, "Start again", self.practice.begin, tip="Key R", key="r")
        left, rest = box.cut_left(max(box.width * 0.17, 244))
        right, middle = rest.cut_right(max(box.width * 0.22, 290))
        with panel(ui, left, "dice") as column:
            self._draw_sheet_choice(column)
            column.rule()
            self.practice.controls(column)
        with panel(ui, right, "guide") as column:
            self.practice.guide(column)
        self.tray.draw(middle, self.practice.marks)

    def _draw_sheet_choice(self, column: Column) -> None:
        grid = self.tray.grid
        if self.on_trial and grid:
            column.heading(grid.name)
        else:
            column.label("Sheet")
            button(self.ui, column.take(theme.ROW), f"{grid.name if grid else NO_SHEET} ▾", self._choose, name="Sheet")
        if grid and grid.description:
            column.note(grid.description)
