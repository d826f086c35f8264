"""A grid drawn on matplotlib axes whose units are the sheet's millimetres."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from diedrop.grid import Cell, Grid
from diedrop.render.fitting import Box, Text, fit, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import DECORATION, Label, fills, labels, paled
from diedrop.render.page import INK, PENCIL, POINTS, SMALLEST, Lettering
from diedrop.render.picture import picture_fault, read_picture

FAINT = "#bdb8b0"
HAZARD_BORDER = 2.2  # millimetres of stripes inside a hazard's edge


def draw_grid(axes: Axes, grid: Grid, legible: Box) -> list[Cell]:
    """The sheet as printed, with words only inside `legible`. Returns the cells that had no room for theirs."""
    if grid.picture and not picture_fault(grid):
        _draw_picture(axes, grid.picture, grid.sheet)
    decorations = grid.decorations.values()
    colours = [
        paled(region.colour) if region.colour else "none" if grid.picture else DECORATION for region in decorations
    ]
    _draw_shapes(
        axes, [(region.shape, colour, PENCIL, 0.2) for region, colour in zip(decorations, colours, strict=True)]
    )

    # A cell's stripes and inner line go in the same list as the cells, so that a later region covers them too.
    see_through = "c8" if grid.picture else ""
    shapes: list[tuple[shapely.Polygon, str, str, float]] = []
    for cell, fill in zip(grid.cells, fills(grid), strict=True):
        # A blank region hides the cells below it, as it does from the dice.
        colour = fill + see_through if fill else "none" if cell.place else "#ffffff" + (see_through and "80")
        weight = min(0.45, cell.shape.area**0.5 / 40)
        shapes.append((cell.shape, colour, INK, weight) if cell.technique else (cell.shape, colour, FAINT, 0.2))
        if cell.technique and cell.technique.bonus:
            shapes += [(inner, "none", INK, weight / 2) for inner in _polygons(cell.shape.buffer(-2 * weight))]
        if cell.technique and cell.technique.hazard:
            shapes += [(stripe, INK, "none", 0) for stripe in _stripes(cell.shape)]
    _draw_shapes(axes, shapes)

    lettering = Lettering(axes)
    cells = zip(grid.cells, labels(grid), strict=True)
    return [
        cell for cell, label in cells if not _draw_label(lettering, cell, label._replace(box=label.box.within(legible)))
    ]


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
            lettering.place(lines, label.box, colour=colour)
    axes.set(xlim=(0, grid.sheet[0]), ylim=(grid.sheet[1], 0), aspect="equal")


def _draw_label(lettering: Lettering, cell: Cell, label: Label) -> bool:
    """Returns whether the cell shows all that it must."""
    roomy = min(label.box[2:])
    box = label.box.inset(min(1.2, roomy / 20))
    if not cell.technique:
        lines = fit_whole(label.brief, box.width, box.height, measure, 2.2, SMALLEST) if roomy > 8 else []
        lettering.place(lines, box, "left" if cell.place else "center", top=bool(cell.place), colour=PENCIL)
        return True
    if cell.technique.hazard:
        box = box.inset(min(HAZARD_BORDER, roomy / 10))
    elif cell.technique.bonus and cell.place:
        box = box.inset(min(0.6, roomy / 40))  # clear of its inner outline
    if cell.place and roomy > 20:
        corner = Box(box.x, box.y - 0.4, box.width, 3)
        lettering.place(fit([Text(cell.name)], *corner[2:], measure, 2, 2), corner, "left", top=True, colour="#4d4944")
        box = Box(box.x, box.y + 1.8, box.width, box.height - 1.8)
    listed = len(cell.technique.text) > 1
    largest = min(max(4.4, roomy / 6), 5 if listed else 8)
    whole = fit_whole(label.texts, box.width, box.height, measure, largest, SMALLEST)
    lines = whole or fit(label.brief, box.width, box.height, measure, min(largest, 3.2), SMALLEST)
    if whole and listed:  # a list reads best flush left
        width = max(line.width for line in lines)
        lettering.place(lines, box._replace(x=box.x + (box.width - width) / 2), "left")
    else:
        lettering.place(lines, box)
    return bool(whole)


def _draw_shapes(axes: Axes, shapes: Iterable[tuple[shapely.Polygon, str, str, float]]) -> None:
    """Each is a polygon, its fill, its edge's colour and its edge's width in millimetres."""
    if columns := list(zip(*shapes, strict=True)):
        polygons, faces, edges, widths = columns
        corners = [shapely.get_coordinates(polygon.exterior) for polygon in polygons]
        style: dict[str, Any] = {"facecolors": faces, "edgecolors": edges, "joinstyle": "round"}
        axes.add_collection(PolyCollection(corners, linewidths=[width * POINTS for width in widths], **style), False)


def _stripes(shape: shapely.Polygon) -> list[shapely.Polygon]:
    """Warning tape round the inside of a shape: it marks a hazard without colour, and leaves the words clear."""
    width = min(HAZARD_BORDER, shape.area**0.5 / 12)
    border = shape.difference(shape.buffer(-width))
    left, top, right, bottom = shape.bounds
    slant, step = bottom - top, max(2 * width, 1)
    starts = [left + step * count for count in range(int((right - left + slant) / step) + 1)]
    bars = [[(x, top), (x + step / 3, top), (x + step / 3 - slant, bottom), (x - slant, bottom)] for x in starts]
    return _polygons(border.intersection(shapely.MultiPolygon(shapely.polygons(bars).tolist())))


def _polygons(shape: shapely.Geometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and not part.is_empty]


def _draw_picture(axes: Axes, path: Path, sheet: tuple[float, float]) -> None:
    picture = read_picture(path, sheet)
    limits = axes.get_xlim(), axes.get_ylim()
    axes.imshow(picture, extent=(0, sheet[0], sheet[1], 0), aspect="auto", interpolation="none", origin="upper")
    axes.set(xlim=limits[0], ylim=limits[1])
