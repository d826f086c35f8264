"""The dialog in which a group that throws real dice says where they lie."""

from collections.abc import Callable
from functools import partial

from diedrop.app.fight.fighters import draw_weapon
from diedrop.app.kit import Box, Column, Pointer, Ui, dialogs
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.lid import SheetTransform
from diedrop.app.tray.looks import OWNERS
from diedrop.dice import DICE
from diedrop.errors import DiedropError
from diedrop.files import scalars, shown
from diedrop.games.duel import Fight, typed
from diedrop.games.rolls import Rolled, dice_words


class TypedDice:
    """One fighter's dice on the sheet: for each, its cell and its face as typed."""

    def __init__(self, fight: Fight, seat: int, most: int, label: str) -> None:
        self.seat, self.most, self.label = seat, most, label
        self.die = DICE[fight.setup.characters[seat].pool.die]
        self.faces = {str(face): face for face in self.die.faces}
        self.dice: list[list[str]] = []

    def add(self, cell: str) -> None:
        if len(self.dice) < self.most:
            self.dice.append([cell, ""])

    def read(self) -> list[tuple[str | None, int]]:
        for cell, face in self.dice:
            if scalars.plain(face) not in self.faces:
                wrong = f", not {shown(face)}" if face.strip() else ""
                raise DiedropError(f"Give the die on {cell} a face from 1 to {len(self.faces)}{wrong}.")
        return [(cell, self.faces[scalars.plain(face)]) for cell, face in self.dice]


class TypedThrowDialog:
    """`fight` is waiting for an attack or a defence."""

    def __init__(self, ui: Ui, fight: Fight, done: Callable[[Rolled], object]) -> None:
        assert fight.attack is not None
        self.ui, self.fight, self.done, self.fumbles = ui, fight, done, 0
        self.cells = {cell.name: f"{cell.name}: {cell.technique.name}" for cell in fight.grid.cells if cell.technique}
        self.thrown = TypedDice(fight, fight.actor, fight.to_throw, fight.phase.title())
        self.lying = TypedDice(fight, fight.attack.attacker, len(fight.attack.lying), "Attack")
        self.lying.dice = [[die.cell or "", str(die.face)] for die in fight.attack.lying]
        self._as_they_lay = self.lying.read()
        title = f"{fight.setup.names[fight.actor]} throws {dice_words(fight.to_throw)}"
        dialogs.Dialog(ui, title, self._draw, {"Use this roll": self._accept}, width=860)

    def _accept(self) -> None:
        lying = self.lying.read()
        self.done(typed(self.fight, self.thrown.read(), None if lying == self._as_they_lay else lying, self.fumbles))

    def _draw(self, column: Column) -> None:
        left, right = column.split(3, 4, gap=24)
        sheet = draw_weapon(left, self.fight.grid, 470)
        transform = SheetTransform((sheet.x, sheet.y), sheet.width / self.fight.grid.sheet[0])
        self.ui.area(sheet, "Sheet", release=partial(self._click, transform))
        self._draw_on_sheet(transform)
        right.text("Click the cell that a die lies on, then type its face. Leave out dice on no technique.")
        self._draw_rows(right, self.thrown)
        right.stepper("Left the tray", self.fumbles, partial(setattr, self, "fumbles"), 0, self.thrown.most)
        if self.lying.most:
            right.rule()
            right.text("Change or remove any attack die that was knocked.")
            self._draw_rows(right, self.lying)

    def _draw_on_sheet(self, transform: SheetTransform) -> None:
        before: list[str] = []
        for handful in (self.lying, self.thrown):
            for cell, face in handful.dice:
                x, y = transform.point(*self.fight.grid.cell(cell).centre)
                box = Box.around((x - 12 + 14 * before.count(cell), y + 10), 26, 26)
                before.append(cell)
                if face in handful.faces:
                    draw_die(self.ui, box, handful.die, handful.faces[face], OWNERS[handful.seat])
                else:
                    self.ui.fill(box.inset(2), OWNERS[handful.seat].body, 5)

    def _draw_rows(self, column: Column, handful: TypedDice) -> None:
        for number, die in enumerate(handful.dice, 1):
            cell, face, remove = column.split(5, 2, 2)
            cell.dropdown("", self.cells, die[0], partial(die.__setitem__, 0))
            face.field(
                "",
                die[1],
                partial(die.__setitem__, 1),
                hint="Face",
                enter=self.ui.accept,
                key=(handful.label, id(die)),
                focus=not die[1],
            )
            remove.button("Remove", partial(handful.dice.pop, number - 1), "quiet")
        room = self.cells and len(handful.dice) < handful.most
        add = partial(handful.add, next(iter(self.cells))) if room else None
        column.button(f"Add a die to the {handful.label.lower()}", add)

    def _click(self, transform: SheetTransform, pointer: Pointer) -> None:
        index = int(self.fight.grid.locate(*transform.millimetres(pointer.at), self.fight.tray.die_size))
        if index >= 0 and (name := self.fight.grid.cells[index].name) in self.cells:
            self.thrown.add(name)
