"""Where designing starts: a blank sheet, a grid in the library, a file, or work that a crash left unsaved."""

from functools import partial
from pathlib import Path

from diedrop.app.designer.design import Design
from diedrop.app.designer.drafts import AbandonedDraft, discard, leftovers
from diedrop.app.designer.screen import Designer
from diedrop.app.kit import Box, Column, button, dialogs, open_file, theme, toolbar
from diedrop.app.library import picker
from diedrop.app.library.cards import ThumbnailCard, draw_cards, draw_shelves
from diedrop.app.window import App, Screen
from diedrop.grid import Grid, edits
from diedrop.library.shelves import remember


def open_designer(app: App, path: Path | None = None, given_up: Path | None = None) -> Screen:
    """`given_up` is the draft of work that has just been discarded, and so is not to be offered again."""
    left = [each for each in leftovers() if each.file != given_up]
    if path is None:
        return DesignerStart(app, left)
    designer = Designer(app, Design.opened(path))
    remember(path)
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


class DesignerStart(Screen):
    title = "Designer"
    help = ("designer",)

    def __init__(self, app: App, left: list[AbandonedDraft]) -> None:
        super().__init__(app)
        self.leftovers = left
        self.blanks = {"Blank weapon": edits.blank_grid(), "Blank table": edits.blank_grid(kind="table")}

    def shown(self) -> None:
        self.shelves = picker.shelves_of(picker.any_grid)
        self.shelves["Or from a copy of one of these"] = self.shelves.pop("Shipped")

    def draw(self, box: Box) -> None:
        choose = partial(open_file, self.ui, "Open a grid", self._open)
        toolbar(self.ui, "Open a file…", choose, tip="Ctrl+O", key="ctrl+o")
        with Column(self.ui, box.centred(1150).inset(0, 8)).scrolling("start") as column:
            for leftover in self.leftovers:
                self._draw_leftover(column, leftover)
            column.heading("Start from nothing")
            column.note("A weapon's cells hold techniques to fight with. A die-drop table's hold things to read.")
            draw_cards(
                column, [ThumbnailCard(name, grid, partial(self._begin, grid)) for name, grid in self.blanks.items()]
            )
            draw_shelves(column, self.shelves, lambda item: self._open(item.path))

    def _draw_leftover(self, column: Column, leftover: AbandonedDraft) -> None:
        with column.card(edge=theme.ACCENT) as card:
            buttons, words = card.take(theme.ROW).cut_right(230)
            self.ui.text(words.inset(6, 0), f"Unsaved work on {leftover.name}. {leftover}.")
            recover, discard = buttons.columns(1, 1)
            button(self.ui, recover, "Recover", partial(_recover, self.app, leftover), "primary")
            button(self.ui, discard, "Discard", partial(self._discard, leftover), "danger")

    def _begin(self, grid: Grid) -> None:
        self.app.replace(Designer(self.app, Design(grid)))

    def _open(self, path: Path) -> None:
        self.app.replace(open_designer(self.app, path))

    def _discard(self, leftover: AbandonedDraft) -> None:
        def remove() -> None:
            discard(leftover.file)
            self.leftovers = leftovers()

        dialogs.ask(self.ui, "Discard this work?", f"The changes to {leftover.name} will be lost.", {"Discard": remove})
