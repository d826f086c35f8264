"""The settings screen: the table that dice are thrown on, the size of text, and the sound."""

from functools import partial

from diedrop.app.kit import Box, Column, open_file, panel, save_file, theme
from diedrop.app.preferences import LOUDEST, TEXT_SIZES
from diedrop.app.tray import sound
from diedrop.app.tray.tryout import TryoutTray
from diedrop.app.window import App, Screen
from diedrop.errors import DiedropError
from diedrop.files import FileError, save
from diedrop.physics import SURFACES
from diedrop.table import Table

_LENGTHS = {"wall": "Wall height, mm", "height": "Drop height, mm", "die_size": "Edge of a d6, mm"}


class Settings(Screen):
    title = "Settings"
    help = ("settings", "throwing")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.preferences = app.preferences
        self.tray = TryoutTray(self)

    def draw(self, box: Box) -> None:
        if self.tray.table is not self.app.table:
            self.tray = TryoutTray(self)
        side, tray = box.centred(1240).cut_left(470, 24)
        with panel(self.ui, side, "settings") as column:
            column.choice("Text size", TEXT_SIZES, self.preferences.text_size, self._set_text_size)
            column.stepper("Volume", self.preferences.volume, self._set_volume, 0, LOUDEST)
            if not sound.available():
                column.note("No sound device was found, so the dice are silent.")
            column.rule()
            self._draw_table(column, self.app.table)
            column.rule()
            self._draw_file(column)
        self.tray.draw(tray)

    def _draw_table(self, column: Column, table: Table) -> None:
        tray = table.tray_for()
        column.heading("The table")
        column.note("It decides how far dice scatter. Try it in the tray. Changes are kept, and apply to new games.")
        surfaces = {name: name.capitalize() for name in SURFACES}
        column.choice("Surface", surfaces, table.named_surface, self._set_surface)
        left, right = column.split(1, 1)
        left.field("Bounce", f"{tray.bounce:g}", partial(self._set, "bounce"))
        right.field("Friction", f"{tray.friction:g}", partial(self._set, "friction"))
        for part, (name, label) in zip(column.split(1, 1, 1), _LENGTHS.items(), strict=True):
            part.field(label, f"{getattr(table, name):g}", partial(self._set, name))
        size = "{:g} x {:g}".format(*table.tray) if table.tray else ""
        column.field(
            "Inside of the tray, mm", size, partial(self._set, "tray"), hint="To fit the sheet; or such as 220 x 310"
        )

    def _draw_file(self, column: Column) -> None:
        ui, path = self.ui, self.preferences.table_file
        column.heading("Table file")
        column.note(f"In use: {path}" if path else "None is in use: this is the default table.")
        column.note("The command diedrop calibrate makes one that fits your real dice and tray.")
        column.buttons(
            {
                "Open…": partial(open_file, ui, "Open a table file", self.preferences.use_table_file),
                "Save a copy…": partial(
                    save_file, ui, "Save the table", partial(save, value=self.app.table), "table.yaml"
                ),
                "Use the default": partial(self.preferences.use_table_file, None) if path else None,
            }
        )

    def _set(self, name: str, typed: str) -> None:
        try:
            self.preferences.change_table(**{name: typed.strip() or None})
        except FileError as error:
            raise DiedropError(error.faults[0].cause) from None

    def _set_surface(self, name: str) -> None:
        self.preferences.change_table(surface=name, bounce=None, friction=None)

    def _set_text_size(self, size: int) -> None:
        theme.enlarge_text(size / 100)
        self.preferences.store(text_size=size)

    def _set_volume(self, volume: int) -> None:
        self.preferences.store(volume=volume)
        sound.clack("die", 1000, volume, volume / LOUDEST)
