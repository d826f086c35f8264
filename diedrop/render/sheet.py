"""A grid drawn on matplotlib axes whose units are the sheet's millimetres."""

from collections.abc import Sequence

import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from diedrop.box import Box
from diedrop.grid import Cell, Grid
from diedrop.grid.geometry import Rect
from diedrop.render.cells import Part, parts_of, plates_under, shapes_of, words_of
from diedrop.render.drawing import INK, PAPER, PENCIL, SMALLEST, Shape, Words, placed
from diedrop.render.fitting import fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import labels
from diedrop.render.page import Lettering, Page, draw_shapes
from diedrop.render.picture import frame_of, laid_in, picture_fault, read_picture
from diedrop.render.picture_artist import PictureArtist

_WORDLESS = 0.15  # a miniature at this scale or less has no words


def draw_grid(axes: Axes, grid: Grid, legible: Box) -> list[Cell]:
    """The sheet as printed, with words only inside `legible`. Returns the cells that had no room for theirs."""
    _draw_picture(axes, grid)
    parts = parts_of(grid, legible)
    written = [words_of(part) for part in parts]
    _draw_parts(axes, parts, [words for words, _ in written])
    wholes = (
        whole for part, (_, whole) in zip(parts, written, strict=True) if part.role not in ("decoration", "words")
    )
    return [cell for cell, whole in zip(grid.cells, wholes, strict=True) if not whole]


def _draw_parts(axes: Axes, parts: Sequence[Part], written: Sequence[tuple[Words, ...]], scale: float = 1) -> None:
    shapes = [shape for part in parts for shape in shapes_of(part.outline, part.fill, part.role, part.plate)]
    shapes += [plate for part, words in zip(parts, written, strict=True) for plate in plates_under(words, part.plate)]
    draw_shapes(axes, shapes, scale)
    Lettering(axes, (line for words in written for line in words))


def draw_miniature(page: Page, grid: Grid, box: Box, top: bool = False) -> Box:
    """The sheet shrunk into a box, in its middle or at its top, with such words as can be read. Gives its place."""
    place = box.fitted(grid.sheet)
    place, scale = place._replace(y=box.y) if top else place, place.width / grid.sheet[0]
    axes = page.window(place, Box(0, 0, *grid.sheet))
    axes.add_artist(Rectangle((0, 0), *grid.sheet, color=PAPER, zorder=-1))
    _draw_picture(axes, grid, scale)
    parts = parts_of(grid)
    written = [
        words_of(_name_only(part), SMALLEST / scale)[0] if scale > _WORDLESS and part.role != "blank" else ()
        for part in parts
    ]
    _draw_parts(axes, parts, written, scale**0.5)
    draw_shapes(axes, [Shape(Rect(*Box(0, 0, *grid.sheet).inset(0.15 / scale)), None, PENCIL, 0.2)])
    return place


def _name_only(part: Part) -> Part:
    label = part.label
    return part._replace(label=label and label._replace(texts=label.texts[:1], brief=label.brief[:1]), listed=False)


def outline_grid(axes: Axes, grid: Grid) -> None:
    """Outlines and names only, to go over a heat map. Sets the axes to the sheet, with y down."""
    faint = [region.shape for region in grid.decorations.values() if not region.words]
    faint += [cell.shape for cell in grid.cells if not cell.technique]
    filled = [cell.shape for cell in grid.cells if cell.technique]
    for shapes, alpha, width in ((faint, 0.25, 0.4), (filled, 1, 0.9 if len(filled) < 100 else 0.3)):
        edges = [shapely.get_coordinates(edge) for shape in shapes for edge in (shape.exterior, *shape.interiors)]
        axes.add_collection(LineCollection(edges, colors=INK, alpha=alpha, linewidths=width, zorder=4))
    lettering, size = Lettering(axes), max(grid.sheet) / 48
    for cell, label in zip(grid.cells, labels(grid), strict=True):
        if cell.technique:
            room = (*label.box.inset(0.5)[2:], measure, size, size * 0.6)
            lines = fit_whole(label.texts[:1], *room) or fit_whole(label.brief[:1], *room)
            lettering.words += placed(lines, label.box)
    axes.set(xlim=(0, grid.sheet[0]), ylim=(grid.sheet[1], 0), aspect="equal")


def _draw_picture(axes: Axes, grid: Grid, scale: float = 1) -> None:
    if (path := grid.picture) and not picture_fault(grid):
        size = grid.sheet[0] * scale, grid.sheet[1] * scale
        PictureArtist(axes, lambda: laid_in(read_picture(path, size), frame_of(grid), grid.image_fit))
