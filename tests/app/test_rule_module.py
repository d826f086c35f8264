"""The manual's own small game, on a screen written as the manual says."""

import sys
from pathlib import Path
from types import ModuleType

from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Column
from diedrop.games.log import Log
from tests.test_manual import examples

PAGE = Path(__file__).parents[2] / "docs" / "rule-modules.md"


def test_a_game_with_no_seating_is_thrown_for_undone_and_saved(driver, monkeypatch):
    monkeypatch.setitem(sys.modules, "dare", dare := ModuleType("dare"))
    exec(next(examples(PAGE))[1], vars(dare))

    class Dare(GameScreen):
        def changed(self):
            if self.state.roll:
                self.ask_roll(self.state.roll, self.play)

        def draw_game(self, box):
            tray, log, buttons = box.columns(2, 1, 1)
            self.tray.draw(tray)
            self.log_panel(log)
            Column(self.ui, buttons).button("Stop", lambda: self.play(dare.Stop()))

    log = Log.begin(dare.RULES, dare.Setup("Ada"))
    screen = driver.open(Dare, log)
    screen.play(screen.state.roll.typed([5]))
    driver.frame()
    driver.key("space")
    driver.settle()
    (face,) = screen.tray.lying.face[0]
    assert (log.position, screen.state.total) == (2, 0 if face == 1 else 5 + face)
    driver.click("Undo")
    driver.click("Stop")
    assert Log.load(dare.RULES, log.path).lines == ["Ada has 5.", "(A throw was undone.)", "Ada ends on 5."]
