"""The list of saved games, of every kind."""

from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from diedrop.app.kit import Box, Column, button, dialogs, open_file, panel, theme, toolbar
from diedrop.app.screens import SCREENS
from diedrop.app.window import App, Screen
from diedrop.errors import DiedropError
from diedrop.games import saves
from diedrop.games.catalogue import GAMES
from diedrop.games.log import Log

_ROW = 54


def open_save(app: App, path: Path) -> None:
    """Go on with a saved game, whichever game it is."""
    game = saves.read(path)[0].game
    if f"saved {game}" not in SCREENS:
        raise DiedropError(f"{path} holds a game of {game}, which this diedrop cannot play")
    app.open(f"saved {game}", path)


def saved_game(app: App, path: Path) -> Screen:
    game = GAMES[saves.read(path)[0].game]
    screen: Screen = resolve_name(game.screen("screen"))(app, Log.load(game.rules, path))
    return screen


class SavedGames(Screen):
    title = "Saved games"
    help = ("saves",)

    def shown(self) -> None:
        self.saves = saves.list_saves()

    def draw(self, box: Box) -> None:
        toolbar(
            self.ui, "Open a file", partial(open_file, self.ui, "Open a game", partial(open_save, self.app), [".json"])
        )
        with panel(self.ui, box.centred(860), "saves") as column:
            if not self.saves:
                column.heading("No games yet")
            column.note(f"Every game is saved as it is played, in {saves.saves_folder()}")
            for save in self.saves:
                row = column.take(_ROW, 2)
                if self.ui.shows(row.inset(0, -_ROW)):  # one beyond the edge, so that Tab can reach it
                    self._draw_save(row, save)

    def _draw_save(self, row: Box, save: saves.Save) -> None:
        right, left = row.cut_right(80)
        about = [
            GAMES[save.game].title if save.game in GAMES else save.game,
            save.status,
            f"{save.changed:%d %b %Y, %H:%M}",
        ]
        detail = "Cannot be opened; click to see why" if save.fault else " · ".join(about)
        swatch = theme.BAD if save.fault else theme.FAINT if save.over else theme.ACCENT
        Column(self.ui, left).item(save.title, partial(open_save, self.app, save.path), detail, swatch=swatch)
        button(
            self.ui,
            right.centred(80, 32),
            "Delete",
            partial(self._delete, save),
            "quiet",
            name=f"Delete {save.path.stem}",
        )

    def _delete(self, save: saves.Save) -> None:
        dialogs.ask_to_delete(
            self.ui, "Delete this game?", f"{save.title} will be gone for good.", save.path, self.shown
        )
