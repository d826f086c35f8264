"""A die-drop table in the tray: dice stay down, and can be added to, thrown again and kept as a map."""

from __future__ import annotations

from collections import Counter
from functools import partial
from math import dist
from pathlib import Path

from diedrop import defaults
from diedrop.app.drop.readings import draw_numbers, draw_readings
from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Box, Column, Point, panel, save_file, theme, toolbar
from diedrop.app.tray.handful import ask_for_a_throw
from diedrop.app.tray.looks import BY_KIND
from diedrop.app.window import App
from diedrop.dice import MAX_DICE
from diedrop.files.folders import file_stem
from diedrop.games import saves
from diedrop.games.drop import RULES, Drop, DroppedDie, Event, PickUp, Remove, Setup, Take, markdown
from diedrop.games.drop.narration import knocked
from diedrop.games.log import Log, Note
from diedrop.games.rolls import dice_words, landing_of
from diedrop.grid import Grid, load_grid
from diedrop.physics import Flight, Hand
from diedrop.render.bare_sheet import without_lists
from diedrop.solids import SHAPES

_GRIP = 0.7  # a press within this many die widths of a die's centre takes it up


def new_drop(app: App, grid: Grid, source: Path | None = None) -> DropScreen:
    """It is saved from its first throw on. A grid with no `source` is on trial from the designer."""
    file = str(source.absolute()) if source else ""
    log = Log(RULES, Setup.from_data({"grid": grid, "table": app.table, "file": file}))
    if source:
        log.path = saves.new_path(RULES.name)
    return DropScreen(app, log)


class DropScreen(GameScreen[Setup, Drop, Event]):
    help = ("table", "throwing")

    def __init__(self, app: App, log: Log[Setup, Drop, Event]) -> None:
        super().__init__(app, log, log.setup.table)
        self.grid, self.on_trial = log.setup.grid, log.path is None
        self.source = Path(log.setup.file) if log.setup.file else None
        self.counts = Counter(self.grid.handful or ("d6",) * defaults.ATTACK)
        self.picked: DroppedDie | None = None  # it goes in the log only when it is thrown
        self._taken: list[Event] = []  # likewise, how the dice on offer came to be in hand
        self._newest: int | None = None  # the number of a die that has just been added or thrown again
        self.tray.set(self.grid, log.setup.table)
        self.tray.sheet, self.tray.grab = without_lists(self.grid), self._grab

    def changed(self) -> None:
        self._offer(None)
        thrown = self.before.in_hand
        if thrown and len(thrown) < len(self.state.dice):  # a moment later, the list knows its new length
            self.after(0.1, partial(setattr, self, "_newest", thrown[-1][0]))

    def send_throw(self, hand: Hand, *first: Event) -> Flight:
        return super().send_throw(hand, *self._taken)

    def _offer(self, picked: DroppedDie | None) -> None:
        """Lay the dice out, and hand over the one picked up or else as much of the handful as there is room for."""
        drop, self.picked = self.state, picked
        lying = [die.landed for die in drop.in_tray if die is not picked]
        self.tray.cancel()
        self.tray.lay(landing_of(lying) if lying else None, BY_KIND)
        dice = tuple(die for _, die in drop.in_hand)  # only in a save that was cut short
        more = tuple(die for die in SHAPES for _ in range(self.counts[die]))[: MAX_DICE - len(drop.dice)]
        self._taken = [PickUp(picked.number)] if picked else [Take(more)] if more and not dice else []
        if dice := (*dice, picked.landed.die) if picked else dice or more:
            aim = (picked.landed.x, picked.landed.y) if picked and not picked.landed.out else None
            self.tray.ask(dice, BY_KIND, lambda _: self.moved(), aim)

    def _under(self, point: Point) -> DroppedDie | None:
        """The lying die at a point of the sheet."""
        near = {dist(point, (die.landed.x, die.landed.y)): die for die in self.state.in_tray if die is not self.picked}
        return near[min(near)] if near and min(near) <= _GRIP * self.tray.tray.die_size else None

    def _grab(self, point: Point) -> None:
        if self.live and not self.picked and (die := self._under(point)):
            self._offer(die)

    def draw_game(self, box: Box) -> None:
        ui, drop = self.ui, self.state
        if self.on_trial:
            toolbar(ui, "Back to the designer (F5)", self.app.back, "primary", key="f5")
        elif self.source and self.source.is_file():
            toolbar(ui, "Edit this table", partial(self.app.open, "designer", self.source))
        left, rest = box.cut_left(max(box.width * 0.17, 244))
        right, middle = rest.cut_right(max(box.width * 0.26, 320))
        with panel(ui, left, "dice") as column:
            self._draw_controls(column)
        self.tray.draw(middle)
        over_tray = self.live and middle.holds(ui.pointer) and not ui.popups
        pointed = self._under(self.tray.transform.millimetres(ui.pointer)) if over_tray else None
        with panel(ui, right, "readings") as column:
            self._draw_guide(column)
            actions = (self._offer, lambda die: self.play(Remove(die.number))) if self.live else None
            lit, sought = pointed or self.picked, pointed.number if pointed else self._newest
            moved = knocked(self.before, drop)
            pointed = draw_readings(column, drop.dice, moved, lit, sought, actions) or pointed
            self._newest = None
            for note in self._notes():
                column.text(note, theme.ITALIC)
        if not self.tray.rolling:
            draw_numbers(ui, self.tray, [die for die in drop.in_tray if die is not self.picked], pointed, middle)

    def _notes(self) -> list[str]:
        return [entry.event.text for entry in self.log.entries if isinstance(entry.event, Note)]

    def _draw_guide(self, column: Column) -> None:
        if self.picked:
            column.text(f"Throw die {self.picked.number} again", theme.TITLE)
            column.button("Put it back", partial(self._offer, None) if self.live else None)
        elif self.state.dice:
            column.text("The dice say", theme.TITLE)
            more = "They stay down. Throw more, or" if len(self.state.dice) < MAX_DICE else "The tray is full. You can"
            column.note(f"{more} drag one to throw it again.")
        else:
            ask_for_a_throw(column)

    def _draw_controls(self, column: Column) -> None:
        down = bool(self.state.dice) and self.live
        column.heading(self.grid.name)
        if self.grid.description:
            column.note(self.grid.description)
        column.rule()
        column.label(f"{dice_words(self.counts.total()).capitalize()} to {'add' if self.state.dice else 'throw'}")
        for die in SHAPES:
            most = self.counts[die] + MAX_DICE - self.counts.total()
            column.stepper(die, self.counts[die], partial(self._count, die), 0, most)
        column.rule()
        save_map = partial(self._save, "Save the map", (".pdf", ".svg", ".png"))
        save_text = partial(self._save, "Save as Markdown", (".md",))
        column.button("Save the map…", save_map if down else None, "primary" if down else "plain", "PDF, SVG or PNG")
        column.buttons({"Markdown…": save_text if down else None, "Copy": self._copy if down else None})
        column.button("New drop", partial(self.leave, self._begin_again) if self.live else None, tip="Key R", key="r")
        column.note("A trial is not saved." if self.on_trial else "Each drop is kept under Saved games.")

    def _count(self, die: str, count: int) -> None:
        if self.live:
            self.counts[die] = count
            self._offer(None)

    def _begin_again(self) -> None:
        """With the table as its file now stands."""
        grid = load_grid(self.source) if self.source and self.source.is_file() else self.grid
        screen = new_drop(self.app, grid, self.source)
        if grid.handful == self.grid.handful:
            screen.counts = self.counts
        self.app.replace(screen)

    def _save(self, title: str, suffixes: tuple[str, ...]) -> None:
        def write(path: Path) -> None:
            from diedrop.render.drop_map import save_drop  # matplotlib is slow to load

            kept = save_drop(self.state, path, self._notes())
            self.app.toast(" ".join([f"Wrote {path}.", *kept.notes]))

        save_file(self.ui, title, write, f"{file_stem(self.grid.name)}{suffixes[0]}", suffixes)

    def _copy(self) -> None:
        self.app.copy(markdown(self.state, self._notes()), "Copied the key, as Markdown.")
