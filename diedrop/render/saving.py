"""Figures and pages to PDF, SVG and PNG. The same drawing always gives the same bytes."""

import warnings
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from diedrop.errors import DiedropError
from diedrop.files import atomic_write, check_writable
from diedrop.files.protection import protecting
from diedrop.render.page import Page
from diedrop.render.pdf_pictures import PicturePages

FORMATS = ("pdf", "svg", "png")
PLOT_DPI = 150
PAGE_DPI = 254  # ten pixels to the millimetre
SETTINGS: dict[Any, Any] = {
    "savefig.bbox": "standard",  # a tight box would change the page's size
    "savefig.transparent": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "diedrop",
    "svg.image_inline": True,
    "pdf.fonttype": 3,  # type 42 cannot hold the Chinese and Japanese fonts
    "pdf.compression": 6,
    "pdf.use14corefonts": False,
}
# For a viewer without Noto Sans: faces of about its width, so that text stays in its cell.
SVG_SETTINGS: dict[Any, Any] = {"font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"]}


def format_of(path: str | Path) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise DiedropError(f"cannot tell the format of {path}: end its name in .pdf, .svg or .png")
    return suffix


def save_figure(figure: Figure, path: str | Path) -> None:
    atomic_write(Path(path), _drawn([figure], format_of(path), PLOT_DPI))


def save_pages(pages: Sequence[Page], path: str | Path, title: str = "", author: str = "") -> list[Path]:
    """Returns the files written. SVG and PNG hold one page, so later ones go in NAME-page-2 and so on."""
    path, kind = Path(path), format_of(path)
    figures = [page.figure for page in pages]
    groups = [figures] if kind == "pdf" else [[one] for one in figures]
    contents = []
    for group in groups:
        contents.append(_drawn(group, kind, PAGE_DPI, title, author))
        for figure in group:
            figure.clear()  # or its words keep a whole page of pixels until Python finds the cycle
    font_manager._get_font.cache_clear()  # type: ignore[attr-defined]  # or each thread that prints leaves its fonts open
    paths = [path, *(path.with_stem(f"{path.stem}-page-{number}") for number in range(2, len(contents) + 1))]
    check_writable(path)
    with protecting():  # nobody chose these names, or was asked about them
        for each in paths[1:]:
            check_writable(each)
        for each, content in zip(paths[1:], contents[1:], strict=True):
            atomic_write(each, content)
    atomic_write(path, contents[0])
    return paths


def _drawn(figures: Sequence[Figure], kind: str, dpi: float, title: str = "", author: str = "") -> bytes:
    content = BytesIO()
    with matplotlib.rc_context(SETTINGS | (SVG_SETTINGS if kind == "svg" else {})), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `Page.missing` names these characters
        if kind != "pdf":
            figures[0].savefig(content, format=kind, dpi=dpi, metadata={"Date": None} if kind == "svg" else None)
        else:
            facts = {"CreationDate": None, "Title": title or None, "Author": author or None}
            with PicturePages(content, metadata=facts) as pdf:
                for figure in figures:
                    pdf.savefig(figure, dpi=dpi)
    return content.getvalue()
