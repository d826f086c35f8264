"""The one list of games. Their parts are found by name, so that the window comes up before any is loaded."""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Game(NamedTuple):
    name: str  # of its rules, of its package in `diedrop.games`, and of its package in `diedrop.app`
    title: str
    about: str = ""  # a few words for its tile on the home screen
    story: bool = False
    app_package: str = ""  # if that has another name

    @property
    def rules(self) -> Any:
        return resolve_name(f"diedrop.games.{self.name}:RULES")

    def screen(self, which: str) -> str:
        """Where the class of its "setup" or its "screen" is, such as `diedrop.app.lumen.setup:LumenSetup`."""
        package = self.app_package or self.name
        return f"diedrop.app.{package}.{which}:{package.title()}{which.title()}"


OTHER_GAMES = (
    Game("shooting", "Shooting the Dice", "Four lives, on Zombie Dice", story=True),
    Game("lumen", "Lumen De Tenebris", "A card and a die an action", story=True),
)
_WITHOUT_A_TILE = (Game("duel", "Die Drop", app_package="fight"), Game("drop", "Die-drop table"))
GAMES = {game.name: game for game in (*_WITHOUT_A_TILE, *OTHER_GAMES)}
