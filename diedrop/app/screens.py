"""The screens that can be opened by name. Each is imported only when it is opened, so the window comes up quickly."""

SCREENS = {
    "saves": "diedrop.app.game.saved:SavedGames",
    "quick fight": "diedrop.app.fight.start:begin",
    "fight setup": "diedrop.app.fight.setup:FightSetup",
    "saved duel": "diedrop.app.fight.start:saved",
    "shooting": "diedrop.app.shooting.setup:ShootingSetup",
    "saved shooting": "diedrop.app.shooting.screen:saved",
    "lumen": "diedrop.app.lumen.setup:LumenSetup",
    "saved lumen": "diedrop.app.lumen.screen:saved",
    "designer": "diedrop.app.designer.start:open_designer",
    "home": "diedrop.app.home:Home",
    "practice": "diedrop.app.practice.screen:Practice",
    "settings": "diedrop.app.settings:Settings",
}
