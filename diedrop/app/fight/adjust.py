"""The dialog in which whoever runs the fight sets a fighter's numbers."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from diedrop.app.kit import Column, Ui, dialogs
from diedrop.errors import DiedropError
from diedrop.files import scalars
from diedrop.games.duel import Adjust, Fight, Flee, known_statuses

What = Literal["hp", "armour", "helm", "pool", "defence", "status"]
_NUMBERS: dict[What, str] = {
    "hp": "Hit points",
    "armour": "Armour",
    "helm": "Helm (1 or 0)",
    "pool": "Dice in the pool",
    "defence": "Defence dice left",
}


class AdjustDialog:
    def __init__(self, ui: Ui, fight: Fight, play: Callable[[Adjust | Flee], object]) -> None:
        self.fight, self.play = fight, play
        self.options: dict[tuple[What, str], str] = {(what, ""): name for what, name in _NUMBERS.items()}
        self.options |= {("status", name): f"Rounds {name}" for name in known_statuses(fight)}
        self._choose(max(fight.actor, 0), ("hp", ""))
        self.dialog = dialogs.Dialog(ui, "Adjust a fighter", self._draw, {"Set": self._accept, "They flee": self._flee})

    def _choose(self, seat: int, option: tuple[What, str]) -> None:
        self.seat, self.option = seat, option
        fighter, (what, status) = self.fight.fighters[seat], option
        if what == "status":
            self.value = "0" if any(each.name == status for each in fighter.statuses) else "1"
        else:
            self.value = "" if what == "defence" else str(int(getattr(fighter, what)))  # defence dice are secret

    def _draw(self, column: Column) -> None:
        column.choice(
            "Who", dict(enumerate(self.fight.setup.names)), self.seat, partial(self._choose, option=self.option)
        )
        column.dropdown("What", self.options, self.option, partial(self._choose, self.seat))
        column.field(
            "New value", self.value, self._type, enter=column.ui.accept, key=(self.seat, self.option), focus=True
        )
        column.note("The change goes in the log, and can be undone.")

    def _type(self, value: str) -> None:
        self.value, self.dialog.error = value, ""

    def _flee(self) -> None:
        self.play(Flee(self.seat))

    def _accept(self) -> None:
        try:
            value = scalars.whole(self.value)
        except ValueError as error:
            raise DiedropError(str(error)) from error
        self.play(Adjust(self.seat, self.option[0], value, self.option[1]))
