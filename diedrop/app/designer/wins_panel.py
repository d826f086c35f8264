"""The weapon's chance against an opponent: its lines among the odds, and the dialog that sets and tunes it."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from diedrop.app.designer.editor import Editor
from diedrop.app.designer.live_wins import GAMES, LiveWins, Rivals, Standing
from diedrop.app.designer.tuning_dialog import TuningDialog
from diedrop.app.kit import Column, button, dialogs, theme
from diedrop.app.kit.theme import Colour
from diedrop.app.library import picker
from diedrop.app.window import Screen
from diedrop.games.duel import Character, load_character


def draw_wins(column: Column, screen: Screen, editor: Editor, wins: LiveWins) -> None:
    ui, now = column.ui, wins.now
    fresh = bool(wins.settled and now and now.record.games)
    figure = f"{wins.shown:.0%}" if wins.shown and not (now and now.fault) else "…" if wins.busy else "–"
    top = column.rest
    name = f"Beats {wins.rivals.opponent.called}" if wins.rivals else "Fights won"
    column.pair(name, figure, theme.TEXT if fresh else theme.FAINT)
    ui.area(top.cut_top(theme.BODY.line)[0], "Fights won", tip=_tip(now) if now and fresh else "")
    more, row = column.take(24, 4).cut_right(78, 2)
    words, colour = _news(wins)
    ui.text(row, words, theme.SMALL, colour)
    ui.area(row, "Change in fights won", tip=now.fault if now else "")
    tip = "Choose who fights, or tune the weapon to a share of wins"
    button(ui, more, "Balance…", partial(BalanceDialog, screen, editor, wins), tip=tip)


def _tip(standing: Standing) -> str:
    bots = "Hard bots" if standing.full.games else "Hard bots after a short study"
    more = "; more are being fought" if standing.full.games < GAMES else ""
    return f"From {standing.record.games:,} fights between {bots}, with a draw as half{more}"


def _news(wins: LiveWins) -> tuple[str, Colour]:
    if not wins.on:
        return "Fights are off", theme.FAINT
    if wins.settled and not wins.now:
        return "No cell has a technique", theme.FAINT
    if wins.now and wins.now.fault:
        return "They cannot fight", theme.BAD
    if (change := wins.change) is None:
        fought = wins.now.record.games if wins.now and wins.settled else 0
        return f"{fought:,} fights" if fought else "Fighting…", theme.FAINT
    if change.low == change.high:
        return "No change", theme.MUTED
    points = f"{change:+.0%}".replace("%", "").replace("-", "−")
    if change.within_noise:
        return f"{points}: may be noise", theme.MUTED
    return f"{points} since the edit", theme.GOOD if change.value > 0 else theme.BAD


class BalanceDialog(dialogs.Dialog):
    def __init__(self, screen: Screen, editor: Editor, wins: LiveWins) -> None:
        super().__init__(screen.ui, "Balance", self._draw_body, cancel="Close", width=560)
        self.screen, self.editor, self.wins = screen, editor, wins

    def _draw_body(self, column: Column) -> None:
        wins = self.wins
        if not (rivals := wins.rivals):
            column.note("Reading the characters…")
            wins.find_rivals(self.editor.grid)
            self.ui.again(0.1)
            return
        self.buttons = {"Tune": partial(TuningDialog, self.screen, self.editor, wins, rivals)}
        wielder, opponent = column.split(1, 1)
        wielder.label("Who wields this weapon")
        wielder.button(rivals.wielder.called if rivals.wielder else "A plain fighter", partial(self._wielder, rivals))
        wielder.note(_kit(rivals.wielder or Character(weapon=self.editor.grid)))
        opponent.label("Against")
        opponent.button(rivals.opponent.called, partial(self._opponent, rivals))
        opponent.note(f"{rivals.opponent.weapon.name}, {_kit(rivals.opponent)}")
        column.toggle("Fight after each edit", wins.on, wins.set_on, "Turn it off to spare a battery")
        column.rule()
        column.stepper("Percent of fights to win", wins.target, partial(setattr, wins, "target"), 5, 95, 5)
        column.note(
            "Tune finds the smallest change to costs and damage that wins so many, and checks it in fresh fights."
            " It needs about a minute, and one Undo takes it back."
        )

    def _wielder(self, rivals: Rivals) -> None:
        def take(path: Path | None) -> None:
            self.wins.choose(rivals._replace(wielder=load_character(path) if path else None))

        picker.choose(self.ui, "Who wields it?", take, picker.fighters, {"A plain fighter": partial(take, None)})

    def _opponent(self, rivals: Rivals) -> None:
        def take(path: Path) -> None:
            self.wins.choose(rivals._replace(opponent=load_character(path)))

        picker.choose(self.ui, "Choose the opponent", take, picker.fighters)


def _kit(fighter: Character) -> str:
    health = "a minion" if fighter.minion else f"{fighter.hp} hit points"
    return f"{fighter.pool}, {health}, armour {fighter.armour}" if fighter.armour else f"{fighter.pool}, {health}"
