"""The table of Shooting the Dice: the sheets, the turn, the tray, the facts and the log."""

from diedrop.app.kit import Box, fixed_panel, panel
from diedrop.app.shooting import dialogs
from diedrop.app.shooting.art import draw_reminder, draw_sheet
from diedrop.app.shooting.facts import draw_facts
from diedrop.app.shooting.turn_panel import TurnPanel
from diedrop.app.story.screen import StoryScreen
from diedrop.app.window import App
from diedrop.games.log import Log
from diedrop.games.shooting import STORY, Setup, State, legal_moves, moves

_SHEET = 176  # high


class ShootingScreen(StoryScreen[Setup, State, moves.Move]):
    game = STORY
    help = ("shooting", "throwing")

    def __init__(self, app: App, log: Log[Setup, State, moves.Move]) -> None:
        super().__init__(app, log, log.setup.sheets.name)
        self.turn_panel = TurnPanel(self)
        self.twists: list[moves.Twist] = []

    def changed(self) -> None:
        self.twists = [move for move in legal_moves.twists(self.state) if self.turn_panel.is_here(move.by)]
        self.lay_latest_roll()
        if self.state.roll:
            self.ask_roll(self.state.roll, self.play)

    def undo(self) -> None:
        event = self.log.entries[-1].event
        super().undo()
        self.turn_panel.resume(event)

    def adjust(self) -> None:
        dialogs.adjust(self)

    def draw_table(self, box: Box) -> None:
        ui, state = self.ui, self.state
        sheets, box = box.inset(0, 2).cut_top(_SHEET, 12)
        players = state.setup.players
        for player, place in zip(players, sheets.columns(*[1] * len(players), gap=12), strict=True):
            draw_sheet(ui, place, state, player)
        lid = min(box.height * 0.73, box.width * 0.34)
        turn, tray, side = box.columns((box.width - lid) * 0.52, lid, (box.width - lid) * 0.48, gap=10)
        with panel(ui, turn, "turn") as column:
            if self.viewing is not None:
                self.draw_looking_back(column)
            elif state.over:
                self.draw_ending(column)
            else:
                self.turn_panel.draw(column)
        facts, log = side.cut_top(min(132 + 90 * len(state.facts), side.height * 0.52))
        draw_facts(fixed_panel(ui, facts), state, self.twists if self.live else [], self.play)
        self.log_panel(log)
        self.tray.draw(tray)
        if not (state.roll or self.tray.lying):
            draw_reminder(ui, self.tray.transform.box(*self.tray.tray.bounds).inset(4), state)
