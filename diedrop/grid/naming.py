"""The names that regions get when nobody gives them one, and how a cell is spoken of."""

import re

from diedrop.grid.parts import Region
from diedrop.wording import numbered

SHAPE_WORDS = {"circle": "Circle", "rect": "Rectangle", "polygon": "Polygon", "ellipse": "Ellipse", "ring": "Ring"}
_FOR_ITS_SHAPE = re.compile(rf"({'|'.join(SHAPE_WORDS.values())}|Text|Region)( \d+)?")


def shape_word(region: Region) -> str:
    return "Text" if region.words else SHAPE_WORDS[region.kind]


def named_for(name: str, stem: str) -> bool:
    """Whether the name is the stem, or the stem and a number."""
    return name == stem or (name.startswith(f"{stem} ") and name[len(stem) + 1 :].isdecimal())


def named_for_its_shape(name: str) -> bool:
    return bool(_FOR_ITS_SHAPE.fullmatch(name))


def names_after_techniques(techniques: dict[str, str]) -> dict[str, str]:
    """From each cell's technique, its name; but Polygon 1 and Polygon 2 become Crush and Crush 2."""
    names = {cell: cell for cell in techniques}
    for cell, technique in techniques.items():
        if technique and named_for_its_shape(cell) and not named_for(cell, technique):
            taken = set(names.values())
            names[cell] = next(name for name in numbered(technique, " ") if name not in taken)
    return names


def cell_words(technique: str, cell: str, role: str = "") -> str:
    """Such as "Chop (C4, bonus)". A region's name is left out where it says nothing, and alone where it says all."""
    subject = cell if named_for(cell, technique) else technique
    asides = [aside for aside in ("" if subject == cell or named_for_its_shape(cell) else cell, role) if aside]
    return f"{subject} ({', '.join(asides)})" if asides else subject
