"""The tray on the home screen: a sword that anyone can throw at before choosing anything."""

from __future__ import annotations

from diedrop.app.kit import Box
from diedrop.app.tray.looks import OWNERS
from diedrop.app.tray.scores import score_marks
from diedrop.app.tray.view import Mark, TrayView
from diedrop.app.window import Screen
from diedrop.attack import resolve_landing
from diedrop.dice import Landing
from diedrop.files import SHIPPED
from diedrop.grid import load_grid


class HomeTray:
    def __init__(self, screen: Screen) -> None:
        self.grid = load_grid(SHIPPED / "veteran.yaml")
        self.tray = TrayView(screen, self.grid)
        self.marks: list[Mark] = []
        self._offer()

    def draw(self, box: Box) -> None:
        self.tray.draw(box, [] if self.tray.rolling else self.marks)

    def _offer(self) -> None:
        self.tray.ask(["d6"] * 6, OWNERS[0], self._landed, afresh=True)

    def _landed(self, landing: Landing) -> None:
        self.marks = score_marks(resolve_landing(self.grid, landing, die_size=self.tray.tray.die_size).outcome())
        self._offer()
