"""A tray with a handful that anyone can throw, again and again."""

from collections.abc import Sequence

from diedrop.app.kit import Box
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.marks import Mark
from diedrop.app.tray.scores import score_marks
from diedrop.app.tray.view import TrayView
from diedrop.app.window import Screen
from diedrop.attack import resolve_landing
from diedrop.dice import Landing
from diedrop.grid import Grid


class TryoutTray(TrayView):
    """On a weapon, it shows what each throw would score."""

    def __init__(self, screen: Screen, grid: Grid | None = None) -> None:
        super().__init__(screen, grid)
        self.marks: list[Mark] = []
        self._landed(None)

    def draw(self, box: Box, marks: Sequence[Mark] = ()) -> None:
        super().draw(box, marks if self.rolling else self.marks)

    def _landed(self, landing: Landing | None) -> None:
        if self.grid and landing:
            self.marks = score_marks(resolve_landing(self.grid, landing, die_size=self.tray.die_size).outcome())
        self.ask(["d6"] * 6, OWNERS[0], self._landed, afresh=True)
