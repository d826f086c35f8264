"""Opening a file of any kind, on the screen that suits it."""

from functools import partial
from pathlib import Path

from diedrop.app.game.saved import open_save
from diedrop.app.kit import dialogs
from diedrop.app.library.packs import open_pack
from diedrop.app.window import App
from diedrop.defaults import YAML
from diedrop.errors import DiedropError
from diedrop.files import keys_of
from diedrop.games import stories
from diedrop.grid.checks import PICTURES
from diedrop.library.shelves import is_table, remember
from diedrop.table import load_table

SUFFIXES = (*YAML, ".zip", ".json")


def open_any(app: App, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix in PICTURES:
        raise DiedropError("Open a grid in the designer, then drop the picture on it.")
    if suffix not in SUFFIXES or path.is_dir():
        raise DiedropError(f"{path.name} is not a grid, a character, a pack or a saved game.")
    if suffix == ".zip":
        open_pack(app, path)
    elif suffix == ".json":
        open_save(app, path)
    else:
        _open_yaml(app, path, keys_of(path))


def _open_yaml(app: App, path: Path, keys: set[str]) -> None:
    games = [name for name in stories.NAMES if keys.intersection(stories.game_named(name).keys)]
    if "weapon" in keys:
        app.open("character", path)
        remember(path)
    elif games:
        app.open(games[0], content=stories.game_named(games[0]).load(path))
    elif is_table(keys):
        load_table(path)
        words = f"{path.name} describes a tray and its surface. New games will be thrown on it."
        dialogs.ask(app.ui, "Use this table?", words, {"Use it": partial(app.preferences.use_table_file, path)})
    else:
        app.open("designer", path)
