"""After a fight: choose one of the four ways to grow, on the grid itself, and keep it in the character's file."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from diedrop.app.fight.fighters import summary
from diedrop.app.kit import Box, Column, button, dialogs, panel, theme
from diedrop.app.tray.marks import Mark
from diedrop.app.tray.view import TrayView
from diedrop.app.window import App, Screen
from diedrop.dice import MAX_DICE
from diedrop.games.duel import Character, Seat, growth
from diedrop.grid import Grid, edits, progression
from diedrop.grid.naming import named_for, named_for_its_shape

WAYS = {
    "Combat": "A blank cell copies its neighbour",
    "Training": "1 more damage, or 1 less cost",
    "Master": "A new technique, on its own",
    "Level": "One more die",
}
_NO_CELL = {
    "Combat": "No blank cell of this weapon shares a side with a technique.",
    "Training": "This weapon has no technique to train.",
    "Master": "A master needs a blank cell with no filled neighbour, and a technique that is new.",
}


class Option(NamedTuple):
    name: str
    detail: str
    lesson: str  # for the log
    grow: Callable[[], Character]


class GrowthScreen(Screen):
    """`done` is given the seat for the next fight, and what was learnt. `too_late` is asked before saving."""

    help = ("growth",)

    def __init__(
        self, app: App, seat: Seat, done: Callable[[Seat, str], object], too_late: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(app)
        self.seat, self.done, self.too_late = seat, done, too_late
        self._offer(growth.character_on_file(seat))

    def _offer(self, character: Character) -> None:
        self.character, self.path = character, growth.file_for(self.seat)
        self.title = f"{self.character.called} grows"
        weapon = self.weapon = self.character.weapon
        self.combat, self.training = progression.combat_options(weapon), progression.training_options(weapon)
        self.lessons = growth.lessons(weapon)
        self.cells: dict[str, Collection[str]] = {
            "Combat": self.combat,
            "Training": self.training,
            "Master": progression.master_options(weapon) if self.lessons else (),
            "Level": (),
        }
        self.tray = TrayView(self, weapon)
        self._choose_way(next((way for way, cells in self.cells.items() if cells), "Level"))

    def _choose_way(self, way: str) -> None:
        self.way = way
        self._choose_cell(None)

    def _choose_cell(self, cell: str | None) -> None:
        self.cell, self.options = cell, self._options(cell)
        self._choose(self.options[0] if self.options else None)

    def _choose(self, option: Option | None) -> None:
        self.option = option
        self.grown = option.grow() if option else self.character
        self.tray.set(self.grown.weapon)

    def _options(self, cell: str | None) -> list[Option]:
        if self.way == "Level":
            return self._level()
        if cell is None:
            return []
        ways = {"Combat": self._in_combat, "Training": self._by_training, "Master": self._from_a_master}
        return list(ways[self.way](cell))

    def _level(self) -> list[Option]:
        if self.character.pool.dice == MAX_DICE or growth.growths_to_level(self.character):
            return []
        grow = partial(growth.level_up, self.character)
        pool = grow().pool
        return [Option("One more die", f"{self.character.pool} becomes {pool}", f"gains a level, to {pool}", grow)]

    def _in_combat(self, cell: str) -> Iterator[Option]:
        for key in self.combat[cell]:
            technique = self.weapon.techniques[key]
            grow = self._learning(progression.learn_in_combat, cell, key)
            yield Option(technique.name, summary(technique), f"learns {_at(technique.name, cell)}, in combat", grow)

    def _by_training(self, cell: str) -> Iterator[Option]:
        now = self.weapon.cell(cell).technique
        assert now is not None
        changes = {
            "damage": ("More damage", f"{now.damage} becomes {now.damage.plus(1)}"),
            "cost": ("Less cost", f"{now.cost} becomes {now.cost - 1}"),
        }
        for what in self.training[cell]:
            name, change = changes[what]
            grow = self._learning(progression.train, cell, what)
            yield Option(name, change, f"trains {_at(now.name, cell)}: {what} {change}", grow)

    def _from_a_master(self, cell: str) -> Iterator[Option]:
        for technique, source in self.lessons:
            grow = self._learning(growth.taught, cell, technique, source)
            yield Option(technique.name, summary(technique), f"learns {_at(technique.name, cell)}, from a master", grow)

    def _learning(self, learn: Callable[..., Grid], *what: object) -> Callable[[], Character]:
        """A new grid is slow to check, so it is made only for the option that is chosen."""

        def grow() -> Character:
            weapon = learn(self.weapon, *what)
            return self.character.but(weapon=edits.rename_regions(weapon, edits.names_to_match(weapon, self.weapon)))

        return grow

    def draw(self, box: Box) -> None:
        ways, box = box.centred(box.height * 1.9).cut_left(290)
        choices, tray = box.cut_right(300)
        with panel(self.ui, ways, "ways") as column:
            column.text("Choose one way to grow", theme.TITLE)
            for way, detail in WAYS.items():
                about = self._level_words() if way == "Level" else detail
                column.item(way, partial(self._choose_way, way), about, way == self.way)
            column.rule()
            column.note(f"{self.character.called} is kept in {self.path}")
        learn, choices = choices.cut_bottom(52, 10)
        with panel(self.ui, choices, ("choices", self.way)) as column:
            self._draw_choices(column)
        button(self.ui, learn, "Learn and save", self.option and partial(self._learn, self.option), "primary")
        marks = [
            Mark(self.weapon.index(cell), colour=theme.GOOD)
            if cell == self.cell
            else Mark(self.weapon.index(cell), action=partial(self._choose_cell, cell))
            for cell in self.cells[self.way]
        ]
        self.tray.draw(tray, marks)

    def _level_words(self) -> str:
        others = growth.growths_to_level(self.character)
        return (WAYS["Level"], "Offered at the next growth", "Offered two growths from now")[others]

    def _draw_choices(self, column: Column) -> None:
        column.heading(self.way)
        if cells := self.cells[self.way]:
            column.text("Click a lit cell." if self.cell is None else "The sheet shows how it will be.")
            column.dropdown("Cell", list(cells), self.cell, self._choose_cell)
        elif not self.options:
            column.text(_NO_CELL.get(self.way, f"A level is offered at every third growth, up to {MAX_DICE} dice."))
        for option in self.options:
            column.item(option.name, partial(self._choose, option), option.detail, option is self.option)

    def _still_on_offer(self, option: Option) -> bool:
        """Take in edits made to the file since it was read, and choose the same again for what it now holds."""
        way, cell, character = self.way, self.cell, growth.character_on_file(self.seat)
        if character == self.character:
            return True
        self._offer(character)
        self._choose_way(way)
        self._choose_cell(cell if cell in self.cells[way] else None)
        same = [each for each in self.options if each.lesson == option.lesson or way == "Level"]
        self._choose(same[0] if same else self.option)
        return bool(same)

    def _learn(self, option: Option) -> None:
        if self.too_late():
            self.app.pop()
            return
        if not self._still_on_offer(option):
            words = f"{self.path.name} has changed, and that is no longer on offer. Nothing was saved: choose again."
            dialogs.tell(self.ui, "The file has changed", words)
            return
        seat = growth.save_growth(self.seat, self.grown)
        self.done(seat, (self.option or option).lesson)
        self.app.pop()
        self.app.toast(f"Saved in {Path(seat.file).name}.", theme.GOOD)


def _at(technique: str, cell: str) -> str:
    """With its cell, unless that has no name of its own."""
    return technique if named_for(cell, technique) or named_for_its_shape(cell) else f"{technique} at {cell}"
