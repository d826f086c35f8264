"""A die-drop table's sheet as it is shown under dice that are read elsewhere."""

from diedrop.grid import Grid

_NO_WORDS = {"1": ""}  # with no text at all, a region would be a blank and lose its name


def without_lists(grid: Grid) -> Grid:
    """The same cells with their names, and nothing about how to drop and read the dice."""
    changed = {}
    for field, parts in (("techniques", grid.techniques), ("regions", grid.regions)):
        changed[field] = {
            key: each.but(text=_NO_WORDS, roll=None) if len(each.text) > 1 else each for key, each in parts.items()
        }
    return grid.but(handful=None, description=None, **changed)
