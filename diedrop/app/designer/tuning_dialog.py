"""Tunes the weapon to a share of wins while the designer waits, and makes the changes as one edit."""

from concurrent.futures import CancelledError
from contextlib import suppress

from diedrop.app.designer.editor import Editor
from diedrop.app.designer.live_wins import LiveWins, Rivals
from diedrop.app.kit import Column, dialogs, theme
from diedrop.app.window import Screen
from diedrop.errors import DiedropError
from diedrop.lab.duel.matches import Match
from diedrop.lab.duel.tune_wins import GAMES, WinTuning, tune_wins
from diedrop.lab.runner import Runner
from diedrop.stopping import only_while
from diedrop.wording import capitalised


class TuningDialog(dialogs.Dialog):
    def __init__(self, screen: Screen, editor: Editor, wins: LiveWins, rivals: Rivals) -> None:
        if not (standing := wins.standing(editor.grid, rivals)):
            raise DiedropError("Give some cell a technique first.")
        super().__init__(
            screen.ui, f"Tuning to beat {rivals.opponent.called} {wins.target}% of the time", self._draw_body
        )
        self.editor, self.wins, self.rivals = editor, wins, rivals
        self.fought = 0
        self.lines: list[str] = []  # what came of it
        # The standing's own grid may differ from this one in its names and colours.
        match, seed = standing.match.but(a=standing.match.a.but(weapon=editor.grid)), screen.app.chance.getrandbits(32)
        screen.work(lambda: self._tuned(match, seed), self._take, TuningDialog)

    def _tuned(self, match: Match, seed: int) -> WinTuning | DiedropError | None:
        runner = Runner(advance=self._advance, partner=self.wins.process)
        try:
            with only_while(lambda: self.is_open), suppress(CancelledError):
                return tune_wins([match], self.wins.target / 100, seed, runner=runner)
        except DiedropError as error:
            return error
        return None

    def _advance(self, games: int) -> None:
        self.fought += games

    def _take(self, tuning: WinTuning | DiedropError | None) -> None:
        if tuning is None or not self.is_open:
            return
        self.cancel = "OK"
        if isinstance(tuning, DiedropError):
            self.title, self.lines = "Nothing was changed", [f"{capitalised(str(tuning))}."]
            return
        for trial in {tuning.before, tuning.after}:
            if standing := self.wins.standing(trial.grid, self.rivals):
                standing.full += trial.records[0]
        wins = f"It beats {self.rivals.opponent.called} in {tuning.after.wins:.0%} of fights"
        if tuning.changes:
            self.editor.change(lambda _: tuning.grid)
            undo = f"{wins}; before, {tuning.before.wins:.0%}. Undo takes all of this back."
            self.title, self.lines = "Tuned", [*map(str, tuning.changes), undo]
        else:
            self.title, self.lines = "It needs no change", [f"{wins}."]

    def _draw_body(self, column: Column) -> None:
        for line in self.lines:
            column.text(line)
        if not self.lines:
            step = "Fighting with the weapon as it is" if self.fought < GAMES else "Trying changes in fresh fights"
            column.text(f"{step}…")
            column.meter(1 - 0.95 * 0.5 ** (self.fought / GAMES))  # how many rounds it will take is not known
            column.note(f"{self.fought:,} fights so far", theme.MUTED)
            self.ui.again(0.25)
