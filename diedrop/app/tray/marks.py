"""Cells that are lit up, the notes beside them, and what hovering over a cell says."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np
import pygame
import shapely

from diedrop.app.kit import Action, Box, Point, Ui, focus_ring, theme
from diedrop.app.kit.theme import Colour
from diedrop.app.tray.lid import SheetTransform
from diedrop.grid import Cell, Grid
from diedrop.grid.effects import glossary, status_words
from diedrop.grid.geometry import Geometry, Outline, Rect
from diedrop.render.labels import effect_of
from diedrop.solids import Floats

_WIDEST_NOTE = 210
_MOST_NOTES = 16
_LONGEST_TIP = 24  # lines
_FIRST, _SECOND = theme.Style(15, bold=True), theme.Style(13)


class Mark(NamedTuple):
    """A lit cell. `words` are one or two lines on a note beside it. With an action, it can be clicked."""

    cell: int
    words: str = ""
    colour: Colour = theme.ACCENT
    action: Action | None = None


def light_cell(
    ui: Ui,
    transform: SheetTransform,
    cell: Cell,
    colour: Colour,
    width: float,
    wash: int = 0,
    covers: Sequence[Outline] = (),
) -> None:
    """Outline the part of a cell that is clear of `covers`, and tint it if `wash`, an alpha, is given."""
    edge = theme.mix(colour, theme.INK, 0.6)
    if isinstance(cell.outline, Rect) and not covers:
        box = transform.box(*cell.outline.bounds)
        if wash:
            ui.fill(box, (*colour, wash), 3)
        ui.outline(box.inset(-width), edge, 3 + width, width + 1)
        ui.outline(box.inset(1 - width), colour, 2 + width, width - 1)
        return
    rings = _rings(cell.outline, tuple(covers), transform)
    for ring in rings:
        if wash and len(rings) == 1:
            ui.polygon(ring, (*colour, wash))
        ui.line(ring, edge, width + 2)
        ui.line(ring, colour, width)


def covers_of(geometry: Geometry, index: int) -> tuple[Outline, ...]:
    """The regions that lie on a cell."""
    outlines = (*geometry.layout, *geometry.regions)
    above = outlines[max(index + 1, len(geometry.layout)) :]
    return tuple(each for each in above if each.shape.intersects(outlines[index].shape))


@lru_cache(maxsize=2048)
def _rings(outline: Outline, covers: tuple[Outline, ...], transform: SheetTransform) -> list[list[Point]]:
    clear = outline.shape.difference(shapely.union_all([cover.shape for cover in covers])) if covers else outline.shape
    rings = shapely.get_rings(shapely.get_parts(clear.simplify(0.08)))
    return [[transform.point(x, y) for x, y in shapely.get_coordinates(ring).tolist()] for ring in rings]


def draw_notes(
    ui: Ui, transform: SheetTransform, grid: Grid, marks: Sequence[Mark], dice: Sequence[Box], room: Box
) -> None:
    """Put each mark's words where they hide no die, no lit cell and no other note."""
    noted = [mark for mark in marks if mark.words][:_MOST_NOTES]
    lines = [list(zip(mark.words.split("\n"), (_FIRST, _SECOND), strict=False)) for mark in noted]
    sizes = [(min(max(ui.text_width(*line) for line in own), _WIDEST_NOTE) + 18, 19 * len(own) + 9.0) for own in lines]
    cells = tuple(_heart(transform, grid.cells[mark.cell], dice) for mark in noted)
    places = _places(grid, transform, cells, tuple(sizes), tuple(dice), room)
    for cell, box in zip(cells, places, strict=True):
        ui.line(leader(box, cell, dice), theme.INK, 2)
    for mark, own, box in zip(noted, lines, places, strict=True):
        control = ui.area(box, f"{grid.cells[mark.cell].name}: {own[0][0]}", click=mark.action)
        face = theme.mix(mark.colour, theme.WHITE, 0.3 * control.hovered) if mark.action else theme.BAR
        ui.fill(box.moved(1, 2).inset(-1), (0, 0, 0, 70), theme.RADIUS + 1)
        ui.fill(box, face, theme.RADIUS)
        rows = box.inset(9, 4.5).rows(*[1] * len(own), gap=0)
        for row, (words, style), ink in zip(rows, own, (mark.colour, theme.TEXT), strict=False):
            ui.text(row, words, style, theme.ink_on(face) if mark.action else ink, "centre")
        focus_ring(ui, control)


def leader(note: Box, cell: Box, dice: Sequence[Box]) -> list[Point]:
    """The line from a note to its cell. It stops at a die on that cell, so as not to cross its face."""
    end = _nearest(cell.inset(1), note.centre)
    start = _nearest(note.inset(3), end)
    for die in dice:
        if die.holds(end) and (across := pygame.FRect(die.x, die.y, die.width, die.height).clipline(start, end)):
            end = across[0]
    return [start, end]


def _heart(transform: SheetTransform, cell: Cell, dice: Sequence[Box]) -> Box:
    """What a note points at: the cell, or in a large or odd one, a die on it."""
    box = transform.box(*cell.outline.bounds)
    if max(box.width, box.height) < 130:
        return box if isinstance(cell.outline, Rect) else box.inset(box.width * 0.12, box.height * 0.12)
    on = (die for die in dice if shapely.intersects_xy(cell.shape, *transform.millimetres(die.centre)))
    return next(on, Box.around(transform.point(*cell.centre), 30, 30))


def _nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box.x), box.right), min(max(point[1], box.y), box.bottom)


@lru_cache(maxsize=4)
def _places(
    grid: Grid,
    transform: SheetTransform,
    cells: tuple[Box, ...],
    sizes: tuple[Point, ...],
    dice: tuple[Box, ...],
    room: Box,
) -> list[Box]:
    taken, places = [*dice, *cells], []
    written = [transform.box(*cell.outline.bounds) for cell in grid.cells if cell.technique][: _MOST_NOTES * 2]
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
        hidden = _overlaps(tries, taken) + 0.03 * _overlaps(tries, written)
        reach = [dist(_nearest(box, cell.centre), cell.centre) + 0.2 * dist(box.centre, cell.centre) for box in tries]
        places.append(tries[int(np.argmin(hidden + reach))])
        taken.append(places[-1].inset(-4))
    return places


def _overlaps(boxes: Sequence[Box], others: Sequence[Box]) -> Floats:
    """How much of the others each box covers."""
    own, theirs = (np.reshape([(b.x, b.y, b.right, b.bottom) for b in each], (-1, 4)) for each in (boxes, others))
    shared = np.minimum(own[:, None, 2:], theirs[:, 2:]) - np.maximum(own[:, None, :2], theirs[:, :2])
    return np.asarray(shared.clip(0).prod(axis=2).sum(axis=1))


def explain(grid: Grid, index: int) -> str:
    """A heading, then what the cell does."""
    cell = grid.cells[index]
    technique = cell.technique
    if technique is None:
        return f"{cell.name}: blank\nA die that lands here counts for nothing."
    lines = [grid.cell_words(cell.name)]
    if grid.kind == "table":
        lines += [line for line, _ in technique.text.lines(technique.roll)]
        if len(lines) > _LONGEST_TIP:
            lines[_LONGEST_TIP - 1 :] = [f"and {len(lines) - _LONGEST_TIP + 1} more lines"]
    else:
        lines.append(f"Cost {technique.cost}: the attack dice here must add up to more than that.")
        if effect := effect_of(technique):
            lines.append(f"Effect: {effect}.")
        if technique.damage.negative:
            lines.append(f"{technique.damage_warning}.")
        lines += glossary(technique)
        lines += (f"{status_words(name, grid.all_statuses[name]).capitalize()}." for name in technique.named_statuses)
        if technique.hazard:
            lines.append("A hazard: it fires unasked and harms the attacker.")
        if technique.bonus:
            lines.append("A bonus action: it fires as well as the pick.")
    return "\n".join(filter(None, [*lines, technique.description]))
