"""Where designing starts: a blank sheet, a shipped grid, a file, or work that a crash left unsaved."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from diedrop.app.designer.design import Design
from diedrop.app.designer.drafts import AbandonedDraft, discard, leftovers
from diedrop.app.designer.screen import Designer
from diedrop.app.kit import Action, Box, Column, button, dialogs, focus_ring, open_file, theme, toolbar
from diedrop.app.tray.sheet import draw_sheet
from diedrop.app.window import App, Screen
from diedrop.files import SHIPPED, read
from diedrop.grid import Grid, edits, shipped_grids

_CARD = (156, 250)
_GAP = 10


def open_designer(app: App, path: Path | None = None, given_up: Path | None = None) -> Screen:
    """`given_up` is the draft of work that has just been discarded, and so is not to be offered again."""
    left = [each for each in leftovers() if each.file != given_up]
    if path is None:
        return DesignerStart(app, left)
    designer = Designer(app, Design.opened(path))
    if own := [each for each in left if each.source and each.source.resolve() == path.resolve()]:
        designer.after(-1, partial(_offer, app, own[0]))
    elif left:
        app.toast(f"{left[0].name} has unsaved work, which New grid offers to recover.")
    return designer


def _offer(app: App, leftover: AbandonedDraft) -> None:
    words = f"Changes to {leftover.name} were never saved. They were last made on {leftover.changed:%d %b at %H:%M}."
    answers = {"Recover": partial(_recover, app, leftover), "Discard": partial(discard, leftover.file)}
    dialogs.Dialog(app.ui, "Recover unsaved work?", lambda column: column.text(words), answers, cancel="Later")


def _recover(app: App, leftover: AbandonedDraft) -> None:
    app.replace(Designer(app, Design.recovered(leftover.file)))


@cache
def _shipped() -> dict[Path, Grid]:
    paths = [SHIPPED / f"{name}.yaml" for name in shipped_grids()]
    return {path: read(path, Grid) for path in paths}


class DesignerStart(Screen):
    title = "Designer"

    def __init__(self, app: App, left: list[AbandonedDraft]) -> None:
        super().__init__(app)
        self.leftovers = left
        self.blanks = {"Blank weapon": edits.blank_grid(), "Blank table": edits.blank_grid(kind="table")}

    def draw(self, box: Box) -> None:
        choose = partial(open_file, self.ui, "Open a grid", self._open)
        toolbar(self.ui, "Open a file…", choose, tip="Ctrl+O", key="ctrl+o")
        with Column(self.ui, box.centred(7 * (_CARD[0] + _GAP) - _GAP).inset(0, 8)).scrolling("start") as column:
            for leftover in self.leftovers:
                self._draw_leftover(column, leftover)
            column.heading("Start from nothing")
            column.note("A weapon's cells hold techniques to fight with. A die-drop table's hold things to read.")
            self._draw_cards(column, [(name, grid, partial(self._begin, grid)) for name, grid in self.blanks.items()])
            column.heading("Or from a copy of one of these")
            column.space(4)
            self._draw_cards(
                column, [(grid.name, grid, partial(self._open, path)) for path, grid in _shipped().items()]
            )

    def _draw_leftover(self, column: Column, leftover: AbandonedDraft) -> None:
        with column.card(edge=theme.ACCENT) as card:
            buttons, words = card.take(theme.ROW).cut_right(230)
            self.ui.text(words.inset(6, 0), f"Unsaved work on {leftover.name}. {leftover}.")
            recover, discard = buttons.columns(1, 1)
            button(self.ui, recover, "Recover", partial(_recover, self.app, leftover), "primary")
            button(self.ui, discard, "Discard", partial(self._discard, leftover), "danger")

    def _draw_cards(self, column: Column, cards: Sequence[tuple[str, Grid, Action]]) -> None:
        ui, across = self.ui, int((column.box.width + _GAP) // (_CARD[0] + _GAP))
        for first in range(0, len(cards), across):
            row = column.take(_CARD[1], 18)
            for name, grid, action in cards[first : first + across]:
                box, row = row.cut_left(_CARD[0], _GAP)
                control = ui.area(box, name, click=action, tip=grid.description)
                ui.fill(box, theme.CONTROL if control.hovered else theme.PANEL, theme.RADIUS + 4)
                caption, room = box.inset(10).cut_bottom(24)
                scale = min(room.width / grid.sheet[0], room.height / grid.sheet[1])
                draw_sheet(ui, grid, room.centred(grid.sheet[0] * scale, grid.sheet[1] * scale))
                ui.text(caption, name, theme.STRONG, align="centre")
                focus_ring(ui, control)

    def _begin(self, grid: Grid) -> None:
        self.app.replace(Designer(self.app, Design(grid)))

    def _open(self, path: Path) -> None:
        self.app.replace(open_designer(self.app, path))

    def _discard(self, leftover: AbandonedDraft) -> None:
        def remove() -> None:
            discard(leftover.file)
            self.leftovers = leftovers()

        dialogs.ask(self.ui, "Discard this work?", f"The changes to {leftover.name} will be lost.", {"Discard": remove})
