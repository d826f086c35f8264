"""A grid drawn on matplotlib axes whose units are the sheet's millimetres."""

from __future__ import annotations

from pathlib import Path

import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from diedrop.grid import Cell, Grid
from diedrop.grid.geometry import Rect
from diedrop.render.cells import Part, parts_of, shapes_of, words_of
from diedrop.render.drawing import INK, PAPER, PENCIL, SMALLEST, Shape, placed
from diedrop.render.fitting import Box, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import labels
from diedrop.render.page import Lettering, Page, draw_shapes
from diedrop.render.picture import picture_fault, read_picture

_WORDLESS = 0.15  # a miniature at this scale or less has no words


def draw_grid(axes: Axes, grid: Grid, legible: Box) -> list[Cell]:
    """The sheet as printed, with words only inside `legible`. Returns the cells that had no room for theirs."""
    if grid.picture and not picture_fault(grid):
        _draw_picture(axes, grid.picture, grid.sheet)
    parts = parts_of(grid, legible)
    draw_shapes(axes, [shape for part in parts for shape in shapes_of(part.outline, part.fill, part.role)])
    written = [words_of(part) for part in parts if part.label]
    Lettering(axes, (line for words, _ in written for line in words))
    return [cell for cell, (_, whole) in zip(grid.cells, written, strict=True) if not whole]


def draw_miniature(page: Page, grid: Grid, box: Box, top: bool = False) -> Box:
    """The sheet shrunk into a box, in its middle or at its top, with such words as can be read. Gives its place."""
    scale = min(box.width / grid.sheet[0], box.height / grid.sheet[1])
    width, height = grid.sheet[0] * scale, grid.sheet[1] * scale
    place = Box(box.x + (box.width - width) / 2, box.y if top else box.y + (box.height - height) / 2, width, height)
    axes = page.window(place, Box(0, 0, *grid.sheet))
    axes.add_artist(Rectangle((0, 0), *grid.sheet, color=PAPER, zorder=-1))
    if grid.picture and not picture_fault(grid):
        _draw_picture(axes, grid.picture, grid.sheet)
    parts = parts_of(grid)
    shapes = [shape for part in parts for shape in shapes_of(part.outline, part.fill, part.role)]
    draw_shapes(axes, [*shapes, Shape(Rect(0, 0, *grid.sheet), None, PENCIL, 0.5 / scale**0.5)], scale**0.5)
    if scale > _WORDLESS:
        named = (_name_only(part) for part in parts if part.role != "blank")
        Lettering(axes, (line for part in named for line in words_of(part, SMALLEST / scale)[0]))
    return place


def _name_only(part: Part) -> Part:
    label = part.label
    return part._replace(label=label and label._replace(texts=label.texts[:1], brief=label.brief[:1]), listed=False)


def outline_grid(axes: Axes, grid: Grid, colour: str = INK) -> None:
    """Outlines and names only, to go over a heat map. Sets the axes to the sheet, with y down."""
    faint = [region.shape for region in grid.decorations.values()]
    faint += [cell.shape for cell in grid.cells if not cell.technique]
    filled = [cell.shape for cell in grid.cells if cell.technique]
    for shapes, alpha, width in ((faint, 0.25, 0.4), (filled, 1, 0.9 if len(filled) < 100 else 0.3)):
        edges = [shapely.get_coordinates(shape.exterior) for shape in shapes]
        axes.add_collection(LineCollection(edges, colors=colour, alpha=alpha, linewidths=width, zorder=4))
    lettering, size = Lettering(axes), max(grid.sheet) / 48
    for cell, label in zip(grid.cells, labels(grid), strict=True):
        if cell.technique:
            room = (*label.box.inset(0.5)[2:], measure, size, size * 0.6)
            lines = fit_whole(label.texts[:1], *room) or fit_whole(label.brief[:1], *room)
            lettering.words += placed(lines, label.box, colour=colour)
    axes.set(xlim=(0, grid.sheet[0]), ylim=(grid.sheet[1], 0), aspect="equal")


def _draw_picture(axes: Axes, path: Path, sheet: tuple[float, float]) -> None:
    picture = read_picture(path, sheet)
    limits = axes.get_xlim(), axes.get_ylim()
    axes.imshow(picture, extent=(0, sheet[0], sheet[1], 0), aspect="auto", interpolation="none", origin="upper")
    axes.set(xlim=limits[0], ylim=limits[1])
