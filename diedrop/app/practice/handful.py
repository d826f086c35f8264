"""Any handful of dice, each of which is read: off a die-drop table, or by its face alone."""

from __future__ import annotations

from collections import Counter
from functools import partial
from random import Random

from diedrop.app.kit import Column, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.view import Mark, TrayView
from diedrop.dice import DICE, MAX_DICE, ZOMBIE_SET, Landing

LOOK = OWNERS[0]
HANDFULS = {
    "13 Zombie Dice": Counter(die.name for die in ZOMBIE_SET),
    "Three d3-1": Counter({"d3-1": 3}),
    "One of each": Counter(["d4", "d6", "d8", "d10", "d12", "d20"]),
}


class HandfulPractice:
    def __init__(self, tray: TrayView, counts: Counter[str]) -> None:
        self.tray, self.counts = tray, counts
        self.begin()

    def begin(self) -> None:
        self.cells: list[int] = []
        self.tray.screen.timers.clear()
        self.tray.lay(None)
        self._offer()

    def _offer(self) -> None:
        self.tray.ask([name for name in DICE for _ in range(self.counts[name])], LOOK, self._landed, afresh=True)

    def _landed(self, landing: Landing) -> None:
        grid = self.tray.grid
        self.cells = grid.cells_of(landing, self.tray.tray.die_size)[0].tolist() if grid else []
        self._offer()

    @property
    def marks(self) -> list[Mark]:
        grid = self.tray.grid
        if not grid or not self.tray.lying:
            return []
        return [Mark(cell) for cell in sorted(set(self.cells)) if cell >= 0 and grid.cells[cell].technique]

    def guide(self, column: Column) -> None:
        landing = self.tray.lying
        if landing is None:
            column.text("Throw the dice", theme.TITLE)
            column.text("Pick them up, drag them over the tray and let go.")
            column.note("Let go while moving to throw harder. The cross-hairs show where they will come down.")
        elif self.tray.grid:
            self._read_table(column, landing)
        else:
            self._read_faces(column, landing)

    def _read_table(self, column: Column, landing: Landing) -> None:
        grid = self.tray.grid
        assert grid is not None
        column.text("The dice say", theme.TITLE)
        for die, face, out, cell in zip(
            landing.kind, landing.face[0].tolist(), landing.out[0], self.cells, strict=True
        ):
            entry = grid.cells[cell].technique if cell >= 0 else None
            with column.card(pad=10) as card:
                icon, words = card.split(1, 5.5)
                draw_die(column.ui, icon.take(36), die, None if out else face, LOOK.faceless if out else LOOK)
                if entry:
                    words.text(entry.name, theme.STRONG, gap=0)
                    words.note(entry.reading(die.name, face, Random(0)).text or entry.description, theme.TEXT)
                else:
                    words.note("Out of the tray" if out else "On nothing")

    def _read_faces(self, column: Column, landing: Landing) -> None:
        dice = [
            (die, side) for die, side, out in zip(landing.kind, landing.side[0], landing.out[0], strict=True) if not out
        ]
        numbers = [die.faces[side] for die, side in dice if not die.marks]
        symbols = Counter(die.marks[side] for die, side in dice if die.marks)
        column.text(f"Total {sum(numbers)}" if numbers else "The dice say", theme.TITLE)
        for symbol, count in sorted(symbols.items()):
            column.pair(symbol.capitalize(), str(count))
        if out := int(landing.out.sum()):
            column.pair("Out of the tray", str(out), theme.BAD)
        column.space()
        dice.sort(key=lambda each: (not each[0].marks, -each[0].faces[each[1]]))
        for start in range(0, len(dice), 5):
            for box, (die, side) in zip(column.take(44).columns(*[1] * 5), dice[start:], strict=False):
                draw_die(column.ui, box, die, die.faces[side], LOOK)
        column.note("Pick up the dice to throw again.")

    def controls(self, column: Column) -> None:
        total = self.counts.total()
        for name, die in DICE.items():
            count = self.counts[name]
            column.label("Zombie Dice" if die is ZOMBIE_SET[0] else "")
            label = name.capitalize() if die.marks else name
            column.stepper(label, count, partial(self._count, name), int(count == total), count + MAX_DICE - total)
        column.label("Handfuls")
        column.buttons({label: partial(self._use, counts) for label, counts in HANDFULS.items()})

    def _count(self, name: str, count: int) -> None:
        self._use(Counter({**self.counts, name: count}))

    def _use(self, counts: Counter[str]) -> None:
        self.counts = counts
        self.begin()
