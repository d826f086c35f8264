"""The character screen: make, edit, grow, copy and print one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from diedrop.app.fight.character_form import draw_kit
from diedrop.app.fight.fighters import draw_weapon
from diedrop.app.fight.growth import GrowthScreen
from diedrop.app.fight.start import against_a_bot
from diedrop.app.kit import Action, Box, Column, dialogs, panel, theme, toolbar
from diedrop.app.library import picker
from diedrop.app.library.packs import ask_to_pack
from diedrop.app.printing import PrintDialog
from diedrop.app.window import App, Screen
from diedrop.files import is_shipped
from diedrop.files.folders import characters_folder, unused_path
from diedrop.games.duel import Character, Seat, growth, load_character
from diedrop.games.duel.splits import scaled
from diedrop.grid import load_grid
from diedrop.library.shelves import in_library


class CharacterScreen(Screen):
    """With no `path` it is a new character. That one, or a shipped one, is saved as a new file in the library."""

    help = ("character", "growth", "fighters")

    def __init__(self, app: App, path: Path | None = None) -> None:
        super().__init__(app)
        self.path = path.absolute() if path and not is_shipped(path) else None
        self.saved = (
            load_character(path) if path else Character(name="New fighter", weapon=load_grid("shipped:longsword"))
        )
        self.character = self.saved

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.character.called

    @property
    def unsaved(self) -> bool:
        return self.character != self.saved

    def shown(self) -> None:
        with self.app.reporting():
            self._take_in_the_file()

    def _take_in_the_file(self) -> None:
        """It may have grown or been edited elsewhere. What was changed here stays changed."""
        if self.path and self.path.exists():
            filed = load_character(self.path)
            self.character, self.saved = filed.but(**self.character.changes_from(self.saved)), filed

    def leave(self, go: Action) -> None:
        if self.unsaved:
            words = f"{self.character.called} has changes that are not saved."
            dialogs.ask(
                self.ui, "Save your changes?", words, {"Save": partial(self._once_saved, lambda _: go()), "Discard": go}
            )
        else:
            go()

    def draw(self, box: Box) -> None:
        ui, character = self.ui, self.character
        toolbar(ui, "Save", self._save if self.unsaved or not self.path else None, "primary", "Ctrl+S", "ctrl+s")
        form, weapon, actions = box.centred(1180).columns(34, 40, 26, gap=10)
        with panel(ui, form, "form") as column:
            column.field("Name", character.name, partial(self._change, "name"), hint=character.called)
            column.field("Description", character.description, partial(self._change, "description"), lines=3)
            column.rule()
            draw_kit(column, character, partial(setattr, self, "character"))
        with panel(ui, weapon, "weapon") as column:
            column.heading(character.weapon.name)
            column.buttons(
                {
                    "Choose a weapon…": partial(picker.choose, ui, "Choose a weapon", self._arm, picker.weapons),
                    "Edit the weapon": partial(self._once_saved, partial(self.app.open, "designer")),
                }
            )
            draw_weapon(column, character.weapon, max(weapon.height - 130, 300))
        with panel(ui, actions, "actions") as column:
            self._draw_actions(column)

    def _draw_actions(self, column: Column) -> None:
        character = self.character
        column.pair("Times grown", str(character.growths))
        others = growth.growths_to_level(character)
        column.note(f"A level is offered at growth {character.growths + others + 1}.")
        column.button("Grow…", self._grow, tip="Learn in combat, train or find a master, between fights")
        column.button("Fight a bot", partial(self._once_saved, self._fight))
        column.rule()
        column.button("Print…", partial(PrintDialog, self, [character]), tip="The character sheet, then the weapon")
        column.button("Pack…", partial(self._once_saved, lambda path: ask_to_pack(self.app, [path])), tip="To share")
        column.button("Make a copy", self._copy)
        if self.path and in_library(self.path):
            column.button("Delete…", partial(self._ask_to_delete, self.path), "danger")
        column.rule()
        column.note(
            f"Kept in {self.path}" if self.path else "Not yet in your library. Saving makes a file of your own."
        )

    def _change(self, field: str, value: object) -> None:
        self.character = self.character.but(**{field: value})

    def _arm(self, path: Path) -> None:
        self._change("weapon", load_grid(path))

    def _save(self) -> Path:
        self._take_in_the_file()
        path = self.path or unused_path(characters_folder(), self.character.called, ".yaml")
        if self.unsaved or not path.exists():
            growth.save_character(_fit_for_a_file(self.character), path, self.saved if path.exists() else None)
            self.app.toast(f"Saved {path.name}.", theme.GOOD)
        self.path = path
        self.character = self.saved = load_character(path)
        return path

    def _once_saved(self, then: Callable[[Path], object]) -> None:
        then(self._save())

    def _grow(self) -> None:
        seat = Seat.of(self._save()) if self.path else Seat(character=self.character)
        self.app.push(GrowthScreen(self.app, seat, self._grown))

    def _grown(self, seat: Seat, lesson: str) -> None:
        self.path = Path(seat.file)
        self.character = self.saved = load_character(self.path)

    def _fight(self, path: Path) -> None:
        self.app.open("quick fight", against_a_bot(self.app, Seat.of(path)))

    def _copy(self) -> None:
        if self.path:
            self._save()
        self.path, self.character = None, self.character.but(name=f"{self.character.called[:73]} (copy)")
        self.app.toast("This is the copy. Give it a name, and save it.")

    def _ask_to_delete(self, path: Path) -> None:
        dialogs.ask_to_delete(
            self.ui, "Delete this character?", f"{path.name} will be gone for good.", path, self.app.pop
        )


def _fit_for_a_file(character: Character) -> Character:
    """In a file, a bot's fixed allocation adds up to the dice that there are."""
    split = character.allocation
    return character.but(allocation=split and scaled(split, character.pool.dice - character.armour))
