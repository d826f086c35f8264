"""Bringing a newcomer into a fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from diedrop.app.fight.fighters import PLAYERS
from diedrop.app.kit import Column, Ui, dialogs
from diedrop.app.library import picker
from diedrop.games.duel import Fight, Reinforce, Seat
from diedrop.games.duel.setup import MAX_FIGHTERS


def room_in(fight: Fight) -> int:
    return 0 if fight.over else MAX_FIGHTERS - len(fight.fighters) - len(fight.arriving)


class ReinforceDialog:
    """It starts from a goblin for the first bot's side."""

    def __init__(self, ui: Ui, fight: Fight, play: Callable[..., object]) -> None:
        self.ui, self.fight, self.play = ui, fight, play
        self.seat, self.player, self.count = Seat.of("shipped:goblin"), "easy", 1
        self.ally = next((seat for seat in fight.standing if fight.setup.seats[seat].player != "person"), None)
        dialogs.Dialog(ui, "Reinforcements", self._draw, {"Bring them in": self._accept})

    def _draw(self, column: Column) -> None:
        character, names = self.seat.character, self.fight.setup.names
        column.pair(character.called, f"{character.weapon.name}, {character.pool}, {character.hp} hp")
        column.button("Choose a character…", partial(picker.choose, self.ui, "Who comes?", self._take, picker.fighters))
        column.stepper("How many", self.count, partial(setattr, self, "count"), 1, room_in(self.fight))
        column.choice("Played by", PLAYERS, self.player, partial(setattr, self, "player"))
        sides: dict[int | None, str] = {seat: names[seat] for seat in self.fight.standing}
        column.dropdown("On the side of", sides | {None: "Nobody"}, self.ally, partial(setattr, self, "ally"))
        column.note("They join at once." if self.fight.phase == "allocate" else "They join as the next round begins.")

    def _take(self, path: Path) -> None:
        self.seat = Seat.of(path)

    def _accept(self) -> None:
        seat = self.seat.but(player=self.player)
        self.play(*(Reinforce(seat.but(file="") if number else seat, self.ally) for number in range(self.count)))
