"""Cells that are lit up, the notes beside them, and what hovering over a cell says."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np
import shapely

from diedrop.app.kit import Action, Box, Point, Ui, theme
from diedrop.app.kit.theme import Colour
from diedrop.app.kit.widgets import focus_ring
from diedrop.app.tray.lid import Placing
from diedrop.grid import Cell, Grid
from diedrop.grid.geometry import Rect
from diedrop.render.labels import effect_of, status_words

_WIDEST_NOTE = 210
_MOST_NOTES = 16
_FIRST, _SECOND = theme.Style(15, bold=True), theme.Style(13)


class Mark(NamedTuple):
    """A lit cell. `words` are one or two lines on a note beside it. With an action, it can be clicked."""

    cell: int
    words: str = ""
    colour: Colour = theme.ACCENT
    action: Action | None = None


def light_cell(ui: Ui, placing: Placing, cell: Cell, colour: Colour, width: float, wash: int = 0) -> None:
    edge = theme.mix(colour, theme.INK, 0.22)
    if isinstance(cell.outline, Rect):
        box = placing.box(*cell.outline.bounds)
        if wash:
            ui.fill(box, (*colour, wash), 3)
        ui.outline(box.inset(1 - width), edge, 3 + width, width)
    else:
        points = [placing.point(x, y) for x, y in shapely.get_coordinates(cell.shape).tolist()]
        if wash:
            ui.polygon(points, (*colour, wash))
        ui.line(points, edge, width)


def draw_notes(ui: Ui, placing: Placing, grid: Grid, marks: Sequence[Mark], dice: Sequence[Box], room: Box) -> None:
    """Put each mark's words where they hide no die, no lit cell and no other note."""
    noted = [mark for mark in marks if mark.words][:_MOST_NOTES]
    lines = [list(zip(mark.words.split("\n"), (_FIRST, _SECOND), strict=False)) for mark in noted]
    sizes = [(min(max(ui.text_width(*line) for line in own), _WIDEST_NOTE) + 18, 19 * len(own) + 9.0) for own in lines]
    cells = tuple(_heart(placing, grid.cells[mark.cell], dice) for mark in noted)
    places = _places(cells, tuple(sizes), tuple(dice), room)
    for mark, cell, box in zip(noted, cells, places, strict=True):
        end = _nearest(cell.inset(1), box.centre)
        ui.line([_nearest(box.inset(3), end), end], theme.mix(mark.colour, theme.INK, 0.22), 2)
    for mark, own, box in zip(noted, lines, places, strict=True):
        control = ui.area(box, f"{grid.cells[mark.cell].name}: {own[0][0]}", click=mark.action)
        face = theme.mix(mark.colour, theme.WHITE, 0.3 * control.hovered) if mark.action else theme.BAR
        ui.fill(box.moved(1, 2).inset(-1), (0, 0, 0, 70), theme.RADIUS + 1)
        ui.fill(box, face, theme.RADIUS)
        rows = box.inset(9, 4.5).rows(*[1] * len(own), gap=0)
        for row, (words, style), ink in zip(rows, own, (mark.colour, theme.TEXT), strict=False):
            ui.text(row, words, style, theme.ink_on(face) if mark.action else ink, "centre")
        focus_ring(ui, control)


def _heart(placing: Placing, cell: Cell, dice: Sequence[Box]) -> Box:
    """What a note points at: the cell, or in a large or odd one, a die on it."""
    box = placing.box(*cell.outline.bounds)
    if max(box.width, box.height) < 130:
        return box if isinstance(cell.outline, Rect) else box.inset(box.width * 0.12, box.height * 0.12)
    on = (die for die in dice if shapely.intersects_xy(cell.shape, *placing.millimetres(die.centre)))
    return next(on, Box.around(placing.point(*cell.centre), 30, 30))


def _nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box.x), box.right), min(max(point[1], box.y), box.bottom)


@lru_cache(maxsize=4)
def _places(cells: tuple[Box, ...], sizes: tuple[Point, ...], dice: tuple[Box, ...], room: Box) -> list[Box]:
    taken, places = [*dice, *cells], []
    for cell, (width, height) in zip(cells, sizes, strict=True):
        x, y = cell.centre
        across, down = (cell.width + width) / 2 + 12, (cell.height + height) / 2 + 12
        centres = [
            (x + side * (across + 40 * far), y + 24 * up) for side in (1, -1) for far in range(4) for up in range(-4, 5)
        ]
        centres += [
            (x + 30 * along, y + side * (down + 30 * far))
            for side in (-1, 1)
            for far in range(3)
            for along in range(-2, 3)
        ]
        tries = [Box.around(centre, width, height).kept_in(room) for centre in centres]
        own, others = (np.array([(b.x, b.y, b.right, b.bottom) for b in boxes]) for boxes in (tries, taken))
        shared = np.minimum(own[:, None, 2:], others[:, 2:]) - np.maximum(own[:, None, :2], others[:, :2])
        hidden = shared.clip(0).prod(axis=2).sum(axis=1)
        reach = [dist(_nearest(box, cell.centre), cell.centre) + 0.2 * dist(box.centre, cell.centre) for box in tries]
        places.append(tries[int(np.argmin(hidden + reach))])
        taken.append(places[-1].inset(-4))
    return places


def explain(grid: Grid, index: int) -> str:
    """A heading, then what the cell does."""
    cell = grid.cells[index]
    technique = cell.technique
    if technique is None:
        return f"{cell.name}: blank\nA die that lands here counts for nothing."
    lines = [technique.name if technique.name == cell.name else f"{technique.name} ({cell.name})"]
    if grid.kind == "table":
        lines += (
            technique.text if len(technique.text) == 1 else [f"{i}. {each}" for i, each in enumerate(technique.text, 1)]
        )
    else:
        lines.append(f"Cost {technique.cost}: the attack dice here must add up to more than that.")
        if effect := effect_of(technique):
            lines.append(f"Effect: {effect}.")
        if technique.damage.per_sum:
            lines.append("SUM is those dice added up.")
        if technique.damage.per_die:
            lines.append("DICE is how many they are.")
        if technique.status in grid.all_statuses:
            lines.append(status_words(technique.status, grid.all_statuses[technique.status]).capitalize() + ".")
        if technique.hazard:
            lines.append("A hazard: it fires unasked and harms the attacker.")
        if technique.bonus:
            lines.append("A bonus action: it fires as well as the pick.")
    return "\n".join(filter(None, [*lines, technique.description]))
