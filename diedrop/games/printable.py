"""What can be printed: a grid, a character, or a story game's sheets or cards."""

from pathlib import Path

from diedrop.files import text_of
from diedrop.games.duel.character import Character, load_character
from diedrop.games.stories import Content, content_named
from diedrop.grid import Grid, find_grid, load_grid
from diedrop.grid.store import is_character

Item = Grid | Character | Content


def load_item(name: str | Path) -> Item:
    """From its file or its name."""
    if content := content_named(str(name)):
        return content
    path = find_grid(name)
    return load_character(path) if is_character(text_of(path)) else load_grid(path)


def title_of(item: Item) -> str:
    return item.called if isinstance(item, Character) else item.name


def grid_of(item: Item) -> Grid | None:
    return item.weapon if isinstance(item, Character) else item if isinstance(item, Grid) else None
