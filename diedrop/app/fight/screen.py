"""The fight: it asks people for their moves, lets the bots make theirs, and pauses so that each can be seen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from diedrop.app.fight import fighters, tray_contents
from diedrop.app.fight.adjust import Adjustment
from diedrop.app.fight.allocation import Allocation
from diedrop.app.fight.ending import Ending
from diedrop.app.fight.guide import Guide, still_to_attack
from diedrop.app.fight.tray_contents import FightLog, TrayContents
from diedrop.app.fight.typed import TypedThrow
from diedrop.app.game.screen import GameScreen
from diedrop.app.kit import Box, panel, theme, toolbar
from diedrop.app.tray.attack import score_marks, sweep_at
from diedrop.app.tray.looks import OWNERS
from diedrop.app.window import App
from diedrop.dice import Landing
from diedrop.errors import DiedropError
from diedrop.games.duel import Allocate, Defend, Event, Fight, Fire, Grown, Setup, Target, apply, outcome, thrown
from diedrop.games.rolls import Rolled
from diedrop.lab.duel.bots import bot_move, prepare
from diedrop.physics import Hand

# Seconds for which something stays on show. Space cuts any of them short.
LANDED, RESULT, ORDER, BOT_CHOICE = 0.9, 2.0, 1.6, 0.6
FAST = 0.3  # the share of those that is left when hurrying
GRACE = 0.3  # a key that was meant to cut a pause short must not throw the next dice


class FightScreen(GameScreen[Setup, Fight, Event]):
    def __init__(self, app: App, log: FightLog) -> None:
        super().__init__(app, log)
        self.people = [seat for seat, each in enumerate(log.setup.seats) if each.player == "person"]
        self.contents = TrayContents(None)
        self.holding = False  # the last event is still on show
        self.paused = False  # nothing happens unasked
        self.defending = 0  # dice that a person has in hand for the defence
        self.allocation: Allocation | None = None
        self.ending: Ending | None = None
        self._pace = 1.0
        self._fresh = False
        self._changed_at = self._deaf_until = 0.0
        self._guide = Guide(self)
        self.work(partial(prepare, log.state), lambda _: None, "study")  # while the first person splits their dice

    @property
    def asking(self) -> bool:
        """Whether the screen is waiting for a person's move."""
        return self.live and not self.holding and self.needs_a_person(self.state)

    def needs_a_person(self, fight: Fight) -> bool:
        if fight.actor not in self.people:
            return False
        if fight.phase == "allocate":
            return bool(fight.fighters[fight.actor].dice or fight.fighters[fight.actor].helm)
        return fight.phase != "pick" or has_a_choice(fight)

    def play(self, event: Event) -> None:
        self._fresh = True
        try:
            super().play(event)
        finally:
            self._fresh = False

    def undo(self) -> None:
        """Back to a person's last move: a bot would at once make its own again."""
        if isinstance(last := self.log.entries[-1].event, Grown):
            raise DiedropError(f"Growth is not undone: it is already in {Path(last.seat.file).name}.")
        self.log.undo(self.log.position - next(filter(self._is_a_stop, range(self.log.position - 1, 0, -1)), 0))
        self.refresh()

    def redo(self) -> None:
        self.log.redo()
        while self.log.can_redo and not self._is_a_stop(self.log.position):
            self.log.redo()
        self.refresh()

    def _is_a_stop(self, position: int) -> bool:
        fight = self.log.state_at(position)
        return not self.people or fight.over or (self.needs_a_person(fight) and fight.phase != "defence")

    def entry_colour(self, index: int) -> theme.Colour | None:
        before = self.log.state_at(index)
        return None if before.over or self.log.state_at(index + 1) is before else OWNERS[before.actor].tint

    def changed(self) -> None:
        self.allocation, self.ending, self._changed_at = None, None, self.ui.now
        self.paused = self.paused if self._fresh else self.log.can_redo
        seconds = self._worth_seeing() if self._fresh else 0
        self.holding = bool(seconds)
        if self.holding or self.viewing is not None:
            self._show(tray_contents.at(self.log, self.position))
        if self.holding:
            self.after(seconds * self._pace, self._hold_ran_out)
        elif self.viewing is None:
            self.go_on()

    def _worth_seeing(self) -> float:
        event, fight = self.log.entries[-1].event, self.state
        if isinstance(event, Fire):
            return RESULT if event.result and event.result.fired else RESULT * 0.7
        if isinstance(event, Allocate):
            return ORDER if fight.phase != "allocate" or fight.round > self.before.round else 0
        if fight.order and not self.before.order:
            return ORDER
        return LANDED if isinstance(event, Rolled) else 0

    @property
    def before(self) -> Fight:
        """The fight before the last entry on show."""
        return self.log.state_at(max(self.position - 1, 0))

    def _hold_ran_out(self) -> None:
        self._deaf_until = self.ui.now + GRACE
        self.go_on()

    def go_on(self) -> None:
        """Make the tray ready for the next step, and ask for it or take it."""
        self.timers.clear()
        fight, lifting = self.state, self.holding and self.before.phase == "attack"
        rolled = self.log.entries[-1].event if lifting else None
        if fight.attack and isinstance(rolled, Rolled) and not rolled.typed:
            self.tray.lift([die in fight.attack.lying for die in rolled.dice])
        self.holding = False
        self._show(tray_contents.ready(self.log))
        if fight.over:
            self.ending = Ending(self.app, self.log)
        elif self.needs_a_person(fight):
            self.paused = False
            self._ask(fight)
        elif not self.paused:
            self._move_unasked(fight)

    def _show(self, shown: TrayContents) -> None:
        self.contents = shown
        self.tray.set(shown.grid, self.log.setup.table)
        self.tray.lay(shown.dice, shown.looks)

    def _ask(self, fight: Fight) -> None:
        if fight.phase == "allocate":
            self.allocation = Allocation(self.log, self.play, secret=len(self.people) > 1)
        elif fight.phase in ("defend", "defence"):
            # A full hand would show the other people what the defender has in reserve.
            secret = len(self.people) > 1 and still_to_attack(fight)
            self.defend_with(fight.to_throw or (1 if secret else fight.most_defence))
        elif roll := fight.roll:
            self.tray.ask(roll.dice, OWNERS[fight.actor], self._landed)

    def defend_with(self, dice: int) -> None:
        """The number is logged with the throw, so that it can be changed until the dice leave the hand."""
        fight, self.defending = self.state, dice
        die = fight.setup.characters[fight.actor].pool.die
        self.tray.ask([die] * dice, OWNERS[fight.actor], self._landed, *sweep_at(fight.grid, outcome(fight)))

    def _about_to_throw(self) -> Fight:
        return apply(self.state, Defend(self.defending)) if self.state.phase == "defend" else self.state

    def _landed(self, landing: Landing) -> None:
        self._rolled(thrown(self._about_to_throw(), landing))

    def _rolled(self, rolled: Rolled) -> None:
        if self.state.phase == "defend":
            apply(self._about_to_throw(), rolled)  # a roll that is refused must not spend the dice
            self.log.play(Defend(self.defending))
        self.play(rolled)

    def type_throw(self) -> None:
        fight = self._about_to_throw()
        if fight.attack:
            TypedThrow(self.ui, fight, self._rolled)
        elif fight.roll:
            self.type_roll(fight.roll, self.play, OWNERS[fight.actor])

    def _move_unasked(self, fight: Fight) -> None:
        if fight.phase == "pick" and not has_a_choice(fight):
            self.after(0, partial(self.play, Fire()))
        elif fight.actor in self.people:
            self.after(0, partial(self.play, Allocate(fight.actor, 0, 0, 0)))
        else:
            move = partial(bot_move, fight, self.app.chance.getrandbits(63))
            self.work(move, partial(self._decided, fight), "bot", failed=partial(self.pause, True))

    def _decided(self, fight: Fight, step: Event | Hand) -> None:
        if fight is not self.state or not self.live or self.paused:
            return
        self.timers.clear()
        if isinstance(step, Hand):
            if fight.phase == "initiative":  # it is rolled in the bare tray
                step = replace(step, aim=self.tray.tray.centre)
            self.after(0, partial(self.tray.throw, step, OWNERS[fight.actor], self._landed))
        else:
            self.after(0 if fight.phase == "allocate" else BOT_CHOICE * self._pace, partial(self.play, step))

    def _switch_pace(self) -> None:
        self._pace = 1.0 if self._pace == FAST else FAST

    def pause(self, paused: bool) -> None:
        self.paused = paused
        if not (self.holding or self.tray.rolling):
            self.go_on()

    @property
    def pick(self) -> Callable[[int], object] | None:
        """What a click on a lit cell does, while a person is to pick one."""
        return self._fire if self.asking and self.state.phase == "pick" else None

    def _fire(self, cell: int) -> None:
        self.play(Fire(self.state.grid.cells[cell].name))

    def draw_game(self, box: Box) -> None:
        ui, fight = self.ui, self.state
        adjust = partial(Adjustment, ui, fight, self.play) if self.live else None
        toolbar(ui, "Adjust…", adjust, tip="Set hit points, dice or a status")
        toolbar(ui, "Fast", self._switch_pace, "chosen" if self._pace == FAST else "plain", "Shorter pauses (F)", "f")
        if not set(self.people) & set(fight.standing) and not fight.over:
            toolbar(ui, "Pause", None if self.paused or self.viewing is not None else partial(self.pause, True))
        top, box = box.centred(box.height * 1.95).cut_top(fighters.HEIGHT, 10)
        self._draw_fighters(top, fight)
        side = max((box.width - box.height * 0.73 - 170) / 2, 280)
        guide, box = box.cut_left(side + 10)
        log, tray = box.cut_right(side - 10)
        with panel(ui, guide, ("guide", fight.phase, self.holding)) as column:
            self._guide.draw(column)
        self.log_panel(log)
        scored = None if self.tray.rolling else self.contents.outcome
        self.tray.draw(tray, score_marks(scored, self.pick, self.contents.ended is not None) if scored else [])
        if self.ending:
            middle = self.tray.point(*self.tray.tray.centre)[0]
            self.ending.draw_banner(tray.moved(middle - tray.centre[0], 0))
        if ui.now < self._deaf_until:
            ui.key("space,enter", lambda: None)
            ui.again(self._deaf_until - ui.now)

    def _draw_fighters(self, box: Box, fight: Fight) -> None:
        looking_back = self.holding or self.viewing is not None
        pairs = enumerate(zip(self.before.fighters, fight.fighters, strict=True))
        wounds = {seat: old.hp - new.hp for seat, (old, new) in pairs if looking_back and old.hp > new.hp}
        everyone = self.log.state.over or not self.people
        unveiled = range(len(fight.fighters)) if everyone else self.people if len(self.people) == 1 else ()
        active = fight.winners if fight.over else [self.before.actor if looking_back else fight.actor]
        target = (lambda seat: self.play(Target(seat))) if self.asking and fight.phase == "target" else None
        fighters.draw_fighters(self.ui, box, fight, active, unveiled, wounds, self._changed_at, target)


def has_a_choice(fight: Fight) -> bool:
    """Against a minion every cell fires, so there is nothing to pick."""
    assert fight.attack is not None
    return not fight.setup.characters[fight.attack.target].minion and bool(outcome(fight).choices)
