"""Any handful of dice, read by their faces alone."""

from collections import Counter
from functools import partial

from diedrop.app.kit import Column, theme
from diedrop.app.tray.dice import draw_die
from diedrop.app.tray.handful import ask_for_a_throw
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.marks import Mark
from diedrop.app.tray.view import TrayView
from diedrop.dice import DICE, MAX_DICE, ZOMBIE_SET, Landing

LOOK = OWNERS[0]
HANDFULS = {
    "13 Zombie Dice": Counter(die.name for die in ZOMBIE_SET),
    "Three d3-1": Counter({"d3-1": 3}),
    "One of each": Counter(["d4", "d6", "d8", "d10", "d12", "d20"]),
}


class HandfulPractice:
    marks: tuple[Mark, ...] = ()

    def __init__(self, tray: TrayView, counts: Counter[str]) -> None:
        self.tray, self.counts = tray, counts
        self.begin()

    def begin(self) -> None:
        self.tray.screen.timers.clear()
        self.tray.lay(None)
        self._offer()

    def _offer(self) -> None:
        dice = [name for name in DICE for _ in range(self.counts[name])]
        self.tray.ask(dice, LOOK, lambda _: self._offer(), afresh=True)

    def guide(self, column: Column) -> None:
        landing = self.tray.lying
        if landing is None:
            ask_for_a_throw(column)
        else:
            self._read_faces(column, landing)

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
        for (die, side), box in column.tiles(dice, 5, 44):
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
