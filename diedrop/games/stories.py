"""The story games side by side, for commands that take the content or the saves of either."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from diedrop.errors import DiedropError
from diedrop.files import atomic_write, folded, is_shipped, keys_of, read
from diedrop.games import lumen, saves, shooting
from diedrop.games.legal import among
from diedrop.games.log import Log
from diedrop.games.lumen.cards import SHIPPED_CARDS
from diedrop.games.rules import Rules
from diedrop.games.shooting.sheets import SHIPPED_SHEETS, SUITS

Content = shooting.Sheets | lumen.Cards


class StoryGame(NamedTuple):
    title: str
    rules: Rules[Any, Any, Any]
    markdown: Callable[[Log[Any, Any, Any]], str]
    content: type[Content]
    shipped: Path
    keys: tuple[str, ...]  # by which a file is known for this game's content

    def load(self, path: str | os.PathLike[str] | None = None) -> Content:
        return read(path or self.shipped, self.content)

    def copy_content(self, path: Path) -> None:
        """Write out the shipped content, with its comments, for a group to change."""
        if is_shipped(path):
            raise DiedropError("that is one of diedrop's own folders; put the copy somewhere else")
        atomic_write(path, self.shipped.read_bytes())


SHOOTING = StoryGame("Shooting the Dice", shooting.RULES, shooting.markdown, shooting.Sheets, SHIPPED_SHEETS, SUITS)
LUMEN = StoryGame(
    "Lumen De Tenebris", lumen.RULES, lumen.markdown, lumen.Cards, SHIPPED_CARDS, ("skills", "tactics", "injured")
)
GAMES = {game.rules.name: game for game in (SHOOTING, LUMEN)}


def game_named(name: str) -> StoryGame:
    return GAMES[among(folded(name), GAMES, "story game")]


def content_named(name: str) -> Content | None:
    """A content file, or a game's shipped content by its name. None for anything else, such as a grid."""
    if not os.path.isfile(name):  # noqa: PTH113 (Path's raises for a name that is too long)
        return GAMES[folded(name)].load() if folded(name) in GAMES else None
    keys = keys_of(name)
    return next((game.load(name) for game in GAMES.values() if keys.intersection(game.keys)), None)


def story_of(path: Path) -> str:
    """A saved game as Markdown."""
    name = saves.read(path)[0].game
    if name not in GAMES:
        raise DiedropError(f"{path} holds a game of {name}, and only the story games are told as stories")
    return GAMES[name].markdown(Log.load(GAMES[name].rules, path))


def save_named(name: str) -> Path:
    """A path, or else a game's name for its latest save."""
    if os.path.isfile(name) or folded(name) not in GAMES:  # noqa: PTH113
        return Path(name)
    game = game_named(name)
    for save in saves.list_saves(game.rules.name):
        if not save.fault:
            return save.path
    raise DiedropError(f"there is no saved game of {game.title} in {saves.saves_folder()}")
