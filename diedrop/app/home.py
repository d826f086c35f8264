"""The first screen: where to go, and a tray to throw on meanwhile."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from diedrop.app.kit import Action, Box, Column, focus_ring, theme
from diedrop.app.window import App, Screen
from diedrop.games.catalogue import OTHER_GAMES

if TYPE_CHECKING:
    from diedrop.app.tray.tryout import TryoutTray
    from diedrop.games.saves import Save

_MENU_WIDTH = 500
_OTHERS = "Story games" if all(game.story for game in OTHER_GAMES) else "Other games"
_PLACES = {
    "Die Drop": (
        ("Quick fight", "You against a bot, at once", "quick fight"),
        ("Set up a fight", "Two to twelve, any weapons", "fight setup"),
        ("Practice tray", "Weapons, die-drop tables, dice", "practice"),
        ("Grid designer", "Draw a weapon, see its odds", "designer"),
    ),
    _OTHERS: tuple((game.title, game.about, game.name) for game in OTHER_GAMES),
}
_TILE, _TILE_GAP = 78, 10
_MENU_HEIGHT = 256 + (_TILE + _TILE_GAP) * sum((len(places) + 1) // 2 for places in _PLACES.values())


class Home(Screen):
    help = ("home", "throwing")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tray: TryoutTray | None = None
        self.last_save: Save | None = None
        self._stale = True

    def shown(self) -> None:
        self._stale = True

    def _load_tray_and_saves(self) -> None:
        """These imports take longer than all the rest, so they wait until the window is up."""
        from diedrop.app.tray.tryout import TryoutTray
        from diedrop.games.saves import list_saves
        from diedrop.grid import load_grid

        self.tray = TryoutTray(self, load_grid("shipped:veteran"))
        self.work(list_saves, self._list, "saves")

    def _list(self, saves: list[Save]) -> None:
        self.last_save = next((save for save in saves if not save.fault), None)

    def _continue(self, save: Save) -> None:
        from diedrop.app.game.saved import open_save

        open_save(self.app, save.path)

    def draw(self, box: Box) -> None:
        if self._stale:
            self._stale = False
            self.after(0, self._load_tray_and_saves)
        menu, tray = box.centred(box.height * 1.62).inset(36, 24).cut_left(_MENU_WIDTH, 28)
        self._draw_menu(
            Column(self.ui, menu.centred(_MENU_WIDTH, _MENU_HEIGHT + 116 if self.last_save else _MENU_HEIGHT))
        )
        if self.tray:
            self.tray.draw(tray)

    def _draw_menu(self, column: Column) -> None:
        app = self.app
        column.text("diedrop", theme.DISPLAY, gap=0)
        column.text("Where the dice land matters as much as what they show.", colour=theme.MUTED, gap=26)
        for heading, places in _PLACES.items():
            column.label(heading)
            column.space(3)
            for (name, detail, screen), box in column.tiles(places, 2, _TILE, _TILE_GAP):
                self._tile(box, name, detail, partial(app.open, screen), primary=screen == "quick fight")
            column.space(12)
        if save := self.last_save:
            column.label("Last game")
            column.space(3)
            name = f"{'Look back at' if save.over else 'Continue'}: {save.title}"
            self._tile(column.take(72, 22), name, save.status, partial(self._continue, save))
        column.buttons(
            {
                "Friends": partial(app.open, "friends"),
                "Library": partial(app.open, "library"),
                "Saved games": partial(app.open, "saves"),
                "Settings": partial(app.open, "settings"),
                "Quit": app.close,
            }
        )

    def _tile(self, box: Box, name: str, detail: str, action: Action, primary: bool = False) -> None:
        ui = self.ui
        control = ui.area(box, name, click=action)
        face = theme.mix(theme.ACCENT if primary else theme.CARD, theme.WHITE, 0.1 * control.hovered)
        ui.fill(box, face, theme.RADIUS + 3)
        first, second = box.inset(16, box.height / 2 - 24).cut_top(26, 0)
        ui.text(first, name, theme.HEADING, theme.ink_on(face))
        ui.text(second, detail, theme.SMALL, theme.mix(theme.ink_on(face), face, 0.25))
        focus_ring(ui, control)
