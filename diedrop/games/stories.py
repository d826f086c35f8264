"""The story games side by side, for commands that take the content or the saves of either."""

import os
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from diedrop.errors import DiedropError
from diedrop.files import Document, atomic_write, find, folded, is_shipped, keys_of, read
from diedrop.games import catalogue, saves
from diedrop.games.export import document
from diedrop.games.legal import among
from diedrop.games.log import Log
from diedrop.games.rules import Event, Rules, Setup, State
from diedrop.games.seating import Seating
from diedrop.games.tagged import Tagged

NAMES = tuple(game.name for game in catalogue.GAMES.values() if game.story)
ContentFile = TypeVar("ContentFile", bound=Document)


class Content(Protocol):
    """A story game's sheets or cards, which are a `Document`."""

    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str: ...


class EndGame(Tagged, kind="end game"):
    """The move that ends a story game. It is saved, so its fields keep their names."""

    epilogue: str = ""


def story_rules(
    name: str, setup: type[Setup], moves: Any, rules: ModuleType, narration: ModuleType, seating: Seating[State, Event]
) -> Rules[Setup, State, Event]:
    """From a module with `start` and `apply`, and one with `tell`, `title`, `status` and `story`."""
    words = narration.tell, narration.title, narration.status
    return Rules(name, setup, moves, rules.start, rules.apply, *words, seating=seating, story=narration.story)


class StoryGame(NamedTuple, Generic[ContentFile]):
    rules: Rules[Any, Any, Any]
    content: type[ContentFile]
    shipped: Path
    keys: tuple[str, ...]  # by which a file is known for this game's content

    @property
    def title(self) -> str:
        return catalogue.GAMES[self.rules.name].title

    def load(self, path: str | os.PathLike[str] | None = None) -> ContentFile:
        return read(path or self.shipped, self.content)

    def copy_content(self, path: Path) -> None:
        """Write out the shipped content, with its comments, for a group to change."""
        if is_shipped(path):
            raise DiedropError("that is one of diedrop's own folders; put the copy somewhere else")
        atomic_write(path, self.shipped.read_bytes())


def game_named(name: str) -> StoryGame[Any]:
    game: StoryGame[Any] = resolve_name(f"diedrop.games.{among(folded(name), NAMES, 'story game')}:STORY")
    return game


def content_named(name: str) -> Content | None:
    """A content file, or a game's shipped content by its name. None for anything else, such as a grid."""
    games = [game_named(each) for each in NAMES]
    shipped = {game.rules.name: game.shipped for game in games}
    try:
        path = find(name, "content", shipped, lambda keys: any(keys.intersection(game.keys) for game in games))
    except DiedropError:
        return None
    keys = keys_of(path)
    fitting = (game for game in games if keys.intersection(game.keys) or (not keys and folded(name) == game.rules.name))
    return next((game.load(path) for game in fitting), None)


def story_of(path: Path) -> str:
    """A saved game as Markdown."""
    name = saves.read(path)[0].game
    rules = catalogue.GAMES[name].rules if name in catalogue.GAMES else None
    if not (rules and rules.story):
        raise DiedropError(f"{path} holds a game of {name}, which cannot be told as a story")
    return document(rules.story(Log.load(rules, path)))


def save_named(name: str) -> Path:
    """A path, or else a game's name for its latest save."""
    if os.path.isfile(name) or folded(name) not in catalogue.GAMES:  # noqa: PTH113
        return Path(name)
    game = catalogue.GAMES[folded(name)]
    for save in saves.list_saves(game.name):
        if not save.fault:
            return save.path
    raise DiedropError(f"there is no saved game of {game.title} in {saves.saves_folder()}")
