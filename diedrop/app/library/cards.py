"""Grids and characters as cards with thumbnails, shelf by shelf."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from diedrop.app.kit import Action, Box, Column, Ui, dialogs, focus_ring, theme
from diedrop.app.tray.sheet import draw_sheet
from diedrop.grid import Grid
from diedrop.library.shelves import LibraryFile

_NARROWEST, _HEIGHT, _GAP = 132, 214, 8


class ThumbnailCard(NamedTuple):
    name: str
    grid: Grid | None
    action: Action
    details: tuple[str, ...] = ()
    tip: str = ""
    chosen: bool = False


def draw_shelves(
    column: Column,
    shelves: Mapping[str, Sequence[LibraryFile]],
    pick: Callable[[LibraryFile], object],
    chosen: Collection[Path] = (),
) -> None:
    """A click on a file that cannot be read says why."""
    for heading, items in shelves.items():
        if items:
            column.heading(heading)
            draw_cards(column, [_card(column.ui, item, pick, item.path in chosen) for item in items])


def _card(ui: Ui, item: LibraryFile, pick: Callable[[LibraryFile], object], chosen: bool) -> ThumbnailCard:
    if item.grid is None:
        why = partial(dialogs.tell, ui, "The file has faults", item.fault)
        return ThumbnailCard(item.name, None, why, ("Click to see why", item.place))
    kind, about = "Weapon" if item.grid.kind == "weapon" else "Die-drop table", item.grid.description
    if character := item.character:
        kind = f"{character.pool} · {item.grid.name}"
        about = character.description
        if character.growths:
            kind = f"{character.pool} · grown ×{character.growths}"
    return ThumbnailCard(item.name, item.grid, partial(pick, item), (kind, item.place), about, chosen)


def draw_cards(column: Column, cards: Sequence[ThumbnailCard]) -> None:
    across = max(int((column.box.width + _GAP) // (_NARROWEST + _GAP)), 1)
    for card, box in column.tiles(cards, across, _HEIGHT, _GAP):
        _draw_card(column.ui, box, card)
    column.space()


def _draw_card(ui: Ui, box: Box, card: ThumbnailCard) -> None:
    control = ui.area(box, card.name, click=card.action, tip=card.tip, listed=True)
    if not ui.shows(box):
        return
    ui.fill(box, theme.CONTROL if control.hovered or card.chosen else theme.CARD, theme.RADIUS + 4)
    caption, room = box.inset(8).cut_bottom(22 + 16 * len(card.details), 4)
    if grid := card.grid:
        draw_sheet(ui, grid, room.fitted(grid.sheet))
    else:
        ui.text(room, "Has faults", theme.STRONG, theme.BAD, "centre")
    line, caption = caption.cut_top(22, 0)
    ui.text(line, card.name, theme.STRONG, align="centre")
    for detail in card.details:
        line, caption = caption.cut_top(16, 0)
        ui.text(line, detail, theme.TINY, theme.MUTED, "centre")
    if card.chosen:
        ui.outline(box, theme.ACCENT, theme.RADIUS + 4, 3)
        ui.circle(tick := (box.right - 18, box.y + 18), 12, theme.ACCENT)
        ui.text(Box.around(tick, 24, 24), "✓", theme.STRONG, theme.INK, "centre")
    focus_ring(ui, control)
