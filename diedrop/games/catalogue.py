"""The one list of games. Their parts are named, not imported, so that the window comes up before any is loaded."""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Game(NamedTuple):
    name: str  # of its rules, and of its package in `diedrop.games`
    title: str
    screen: str  # under `diedrop.app`; it is given the app and a log
    setup: str = ""  # the screen that its tile on the home screen opens; with none it has no such tile
    about: str = ""  # a few words for the tile
    story: bool = False

    @property
    def rules(self) -> Any:
        return resolve_name(f"diedrop.games.{self.name}:RULES")


_LISTED = (
    Game("duel", "Die Drop", "fight.screen:FightScreen"),
    Game(
        "shooting",
        "Shooting the Dice",
        "shooting.screen:ShootingScreen",
        "shooting.setup:ShootingSetup",
        "Four lives, on Zombie Dice",
        story=True,
    ),
    Game(
        "lumen",
        "Lumen De Tenebris",
        "lumen.screen:LumenScreen",
        "lumen.setup:LumenSetup",
        "A card and a die an action",
        story=True,
    ),
)
GAMES = {game.name: game for game in _LISTED}
