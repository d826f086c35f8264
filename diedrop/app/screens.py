"""The screens that can be opened by name. Each is imported only when it is opened, so the window comes up quickly."""

from diedrop.games.catalogue import GAMES, OTHER_GAMES

SCREENS = {
    "saves": "diedrop.app.game.saved:SavedGames",
    "quick fight": "diedrop.app.fight.start:begin",
    "fight setup": "diedrop.app.fight.setup:FightSetup",
    "designer": "diedrop.app.designer.start:open_designer",
    "friends": "diedrop.app.network.friends:Friends",
    "home": "diedrop.app.home:Home",
    "practice": "diedrop.app.practice.screen:open_practice",
    "settings": "diedrop.app.settings:Settings",
    "library": "diedrop.app.library.screen:Library",
    "character": "diedrop.app.library.character:CharacterScreen",
    **{game.name: game.screen("setup") for game in OTHER_GAMES},
    **{f"saved {name}": "diedrop.app.game.saved:saved_game" for name in GAMES},
}
