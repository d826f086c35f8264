"""The tray as a part of a screen: it shows a grid and its dice, and takes a throw from a person or a bot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pygame

from diedrop.app.kit import Action, Box, Point, Pointer, theme
from diedrop.app.kit.mouse_watch import MouseWatch
from diedrop.app.preferences import LOUDEST
from diedrop.app.tray import sound
from diedrop.app.tray.arrows import draw_arrows
from diedrop.app.tray.dice_layer import DiceLayer, nearness
from diedrop.app.tray.gesture import Gesture
from diedrop.app.tray.handful import draw_handful, draw_marker, draw_waiting
from diedrop.app.tray.layout import Layout, lay_out
from diedrop.app.tray.lid import SheetTransform, draw_lid
from diedrop.app.tray.looks import IVORY, Look
from diedrop.app.tray.marks import Mark, covers_of, draw_notes, explain, light_cell
from diedrop.app.tray.sheet import draw_sheet
from diedrop.app.window import Screen
from diedrop.attack import default_aim
from diedrop.dice import Die, Landing
from diedrop.grid import Grid
from diedrop.grid.geometry import Outline
from diedrop.lab.throwers.thrower import Thrower
from diedrop.physics import Flight, Hand, record
from diedrop.physics.tray import A4
from diedrop.table import Table

PACE = 0.7  # a throw is shown a little slower than life, so that the eye can follow it
WIND_UP = 0.7  # seconds for which a bot's hand is seen moving in
LIFT = 0.45
_ARROW_KEYS = {"left": (-10, 0), "right": (10, 0), "up": (0, -10), "down": (0, 10)}


@dataclass
class _Throw:
    """One throw, from being asked for until its dice are at rest."""

    hand: Hand  # until it is let go, what the keyboard would throw
    look: Look
    done: Callable[[Landing], object]
    afresh: bool = False
    gesture: Gesture | None = None  # while the mouse holds the dice
    aiming: bool = False  # by the arrow keys
    released: float | None = None  # when the hand opens
    flight: Flight | None = None
    knocks_heard: int = 0


class TrayView:
    def __init__(self, screen: Screen, grid: Grid | None = None, table: Table | None = None) -> None:
        self.screen, self.ui = screen, screen.ui
        self.transform = SheetTransform((0, 0), 1)
        self.thrower: Callable[[Hand], Flight] | None = None  # a game's referee, in place of the tray's own throw
        self.grab: Callable[[Point], object] | None = None  # told of a press on the sheet, before dice are taken up
        self._throw: _Throw | None = None
        self._lifted: tuple[Landing, list[Look], float] | None = None
        self.lying: Landing | None = None
        self.looks: list[Look] = []
        self.set(grid, table)
        sound.available()  # opening the device mid-throw would show as a stutter

    def set(self, grid: Grid | None, table: Table | None = None) -> None:
        """Put another sheet in the tray, or none. The table is by default that of the settings."""
        table = table or self.screen.app.table
        self.sheet = grid  # what is drawn, which a screen may make plainer
        self._covers: dict[int, tuple[Outline, ...]] = {}
        self.grid, self.table, self.tray = grid, table, table.tray_for(grid.sheet if grid else A4)

    def lay(self, landing: Landing | None, looks: Look | Sequence[Look] = IVORY) -> None:
        """Show dice at rest, with one look for all or one for each."""
        self.lying = landing
        self.looks = [looks] * len(landing.kind if landing else ()) if isinstance(looks, Look) else list(looks)

    def lift(self, keep: np.typing.ArrayLike = False) -> None:
        """Take up the lying dice, but for those where `keep` is true. They are seen to rise for LIFT seconds."""
        if self.lying:
            self._lifted = self.lying.keeping(~np.asarray(keep, bool)), self.looks, self.ui.now
            self.lying = self.lying.keeping(keep) if np.any(keep) else None

    def ask(
        self,
        dice: Sequence[Die | str],
        look: Look,
        done: Callable[[Landing], object],
        aim: Point | None = None,
        velocity: Point = (0, 0),
        afresh: bool = False,
    ) -> None:
        """Let a person throw these dice at those lying, or `afresh`, lifting those as the new ones are let go.

        `aim` and `velocity` are for a throw by key.
        """
        aim = aim or (default_aim(self.grid) if self.grid else self.tray.centre)
        hand = Thrower(self.tray, self.table.height).hand(len(dice), dice, aim, velocity)
        self._throw = _Throw(hand, look, done, afresh)

    def throw(self, hand: Hand, look: Look, done: Callable[[Landing], object]) -> None:
        """Show a throw that a bot has decided on."""
        self._throw = _Throw(hand, look, done)
        self._release(hand, WIND_UP)

    def replay(self, hand: Hand, flight: Flight, look: Look, done: Callable[[Landing], object], afresh: bool) -> None:
        """Show a throw that was made on another computer."""
        if afresh:
            self.lift()
        self._throw = _Throw(hand, look, done)
        self._play(self._throw, flight)

    def toss(self) -> None:
        """Throw the dice that were asked for, as the space bar does."""
        if self._throw and self.asking:
            self._release(self._throw.hand)

    def cancel(self) -> None:
        """Forget the throw that is asked for or in the air."""
        self._throw = None

    @property
    def asking(self) -> bool:
        return self._throw is not None and self._throw.released is None

    @property
    def rolling(self) -> bool:
        return self._throw is not None and self._throw.released is not None

    def point(self, x: float, y: float) -> Point:
        """Where a point of the sheet is on the screen."""
        return self.transform.point(x, y)

    def draw(self, box: Box, marks: Sequence[Mark] = ()) -> None:
        ui, grid = self.ui, self.grid
        layout = lay_out(self.tray, box)
        self.transform = transform = layout.transform
        floor = transform.box(*self.tray.bounds)
        scene = DiceLayer(ui, transform, self.tray.die_size, layout.out)
        with ui.clipped(box.inset(-8)):
            draw_lid(ui, floor, transform.scale, self.table.surface)
            if self.sheet:
                with ui.clipped(floor):
                    draw_sheet(ui, self.sheet, transform.box(0, 0, *self.sheet.sheet))
            held = self._draw_cells(box, marks)
            self._draw_dice(scene)
            if grid and self.lying and not self.rolling:
                draw_arrows(ui, transform, grid, self.lying, self.tray.die_size)
            if grid and marks:
                taken = scene.boxes(self.lying) if self.lying else []
                draw_notes(ui, transform, grid, marks, [*taken, layout.dish, layout.caption], box)
            if self._throw and self.asking:
                held |= self._offer(self._throw, layout)
                if self._throw.gesture and not held:  # a dialog came up mid-drag
                    self._throw.gesture, ui.unsettled = None, True
        if self._throw:
            self._draw_held(self._throw, box)

    def _draw_cells(self, box: Box, marks: Sequence[Mark]) -> bool:
        """Light the marked cells and the one under the pointer, and say whether the mouse has hold of the tray."""
        ui, grid = self.ui, self.grid
        free = box.holds(ui.pointer) and not (ui.popups or self.rolling or (self._throw and self._throw.gesture))
        under = self._cell_at(ui.pointer) if free else -1
        cursor = pygame.SYSTEM_CURSOR_HAND if _action(marks, under) else None
        area = ui.area(box, "Tray", tip=explain(grid, under) if grid and under >= 0 else "", cursor=cursor)
        area.press, area.drag, area.release = partial(self._press, marks), self._drag, partial(self._let_go, marks)
        if under >= 0 and area.hovered:
            self._light(under, theme.PENCIL, 2)
        for mark in marks:
            wash = 0 if not mark.action else 130 if mark.cell == under else 60
            self._light(mark.cell, mark.colour, 4 if mark.action else 3, wash)
        return area.held

    def _light(self, index: int, colour: theme.Colour, width: float, wash: int = 0) -> None:
        if grid := self.grid:
            if index not in self._covers:
                self._covers[index] = covers_of(grid.geometry, index)
            light_cell(self.ui, self.transform, grid.cells[index], colour, width, wash, self._covers[index])

    def _cell_at(self, point: Point) -> int:
        """The cell that a die there would count on."""
        return int(self.grid.locate(*self.transform.millimetres(point), self.tray.die_size)) if self.grid else -1

    def _draw_dice(self, scene: DiceLayer) -> None:
        ui, throw = self.ui, self._throw
        if self._lifted and (share := (ui.now - self._lifted[2]) / LIFT) < 1:
            scene.draw_lying(*self._lifted[:2], lifted=max(share, 0.01))
            ui.again()
        if throw and throw.flight and throw.released is not None and ui.now >= throw.released:
            time = min((ui.now - throw.released) * PACE, throw.flight.seconds)
            scene.draw_flight(throw.flight, self._looks_after(throw), time)
            self._sound(throw, throw.flight, time)
            ui.again()
        elif self.lying:
            scene.draw_lying(self.lying, self.looks)

    def _sound(self, throw: _Throw, flight: Flight, time: float) -> None:
        due = [knock for knock in flight.knocks[throw.knocks_heard :] if knock.time <= time]
        throw.knocks_heard += len(due)
        fresh = sorted((knock for knock in due if time - knock.time < 0.1), key=lambda knock: -knock.speed)
        for knock in fresh[:3]:
            sound.clack(knock.on, knock.speed, knock.die, self.screen.app.preferences.volume / LOUDEST)

    def _offer(self, throw: _Throw, layout: Layout) -> bool:
        """Draw the handful where it waits, and say whether the mouse has hold of it."""
        ui, size = self.ui, self.tray.die_size * self.transform.scale
        grip = ui.area(layout.dish, "Handful", cursor=pygame.SYSTEM_CURSOR_HAND)
        grip.press, grip.drag, grip.release = partial(self._press, ()), self._drag, partial(self._let_go, ())
        if not throw.gesture:
            draw_waiting(ui, layout.dish, layout.caption, throw.hand.kind, throw.look, size, grip.hovered)
            ui.key("space", self.toss, "Throw without the mouse")
            for key, step in _ARROW_KEYS.items():
                ui.key(key, partial(self._nudge, throw, step), "Move the aim of that throw")
        return grip.held

    def _draw_held(self, throw: _Throw, box: Box) -> None:
        """The handful in the air before it is let go, and where it will come down."""
        ui, released = self.ui, throw.released
        if (throw.flight and released is not None and ui.now >= released) or not (
            throw.gesture or throw.aiming or released is not None
        ):
            return
        hand = self._hand_of(throw, throw.gesture, ui.now) if throw.gesture else throw.hand
        aim = np.reshape(hand.aim, 2)
        start = self.point(*(aim - np.reshape(hand.velocity, 2) * hand.fall(self.tray)))
        if not throw.gesture:  # a sweep may begin beyond the window
            start = Box.around(start, 80, 80).kept_in(box).centre
        if throw.gesture or released is not None:
            behind = (max(released - ui.now, 0) / WIND_UP) ** 3 if released is not None else 0
            at = start[0] + (box.right - start[0]) * behind, start[1] + (box.bottom - start[1]) * behind
            size = self.tray.die_size * self.transform.scale * nearness(hand.height)
            draw_handful(ui, hand.kind, throw.look, at, size, hand.height * self.transform.scale)
            if released is not None or np.any(hand.velocity):
                ui.again()
        draw_marker(ui, start, self.point(*aim), self._inside(*aim))

    def _inside(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.tray.bounds
        return left <= x <= right and top <= y <= bottom

    def _nudge(self, throw: _Throw, step: Point) -> None:
        bounds = self.tray.bounds
        aim = np.clip(np.add(throw.hand.aim, step if throw.aiming else 0), bounds[:2], bounds[2:])
        throw.hand, throw.aiming = replace(throw.hand, aim=aim), True

    def _press(self, marks: Sequence[Mark], pointer: Pointer) -> None:
        free = pointer.button == pygame.BUTTON_LEFT and not _action(marks, self._cell_at(pointer.at))
        if self.grab and free:
            self.grab(self.transform.millimetres(pointer.at))
        if self._throw and self.asking and free:
            watch = MouseWatch(lambda position: self.transform.millimetres(self.ui.mouse_point(position))).start()
            self._throw.gesture = Gesture(self.transform.millimetres(pointer.at), pointer.when.end, watch)

    def _drag(self, pointer: Pointer) -> None:
        if self._throw and self._throw.gesture:
            self._throw.gesture.move(self.transform.millimetres(pointer.at), pointer.when)

    def _let_go(self, marks: Sequence[Mark], pointer: Pointer) -> None:
        throw = self._throw
        if throw and throw.gesture:
            hand, at, throw.gesture = self._hand_of(throw, throw.gesture, pointer.when.end), throw.gesture.at, None
            if self._inside(*at) or self._inside(*np.reshape(hand.aim, 2)):  # elsewhere, they are put back
                self._release(hand)
        elif pointer.button == pygame.BUTTON_LEFT and (action := _action(marks, self._cell_at(pointer.at))):
            action()

    def _hand_of(self, throw: _Throw, gesture: Gesture, time: float) -> Hand:
        velocity = gesture.velocity(time)
        aim = np.add(gesture.at, np.multiply(velocity, throw.hand.fall(self.tray)))
        return replace(throw.hand, aim=aim.clip(-5000, 5000), velocity=velocity, wobble=0, speed_error=0)

    def _release(self, hand: Hand, delay: float = 0) -> None:
        """The whole flight is worked out first and then played back, so nothing on the screen can change it."""
        throw = self._throw
        assert throw is not None
        if throw.afresh:
            self.lift()
        throw.hand, throw.gesture, throw.released = hand, None, self.ui.now + delay
        own = partial(record, tray=self.tray, lying=self.lying, seed=self.screen.app.chance.getrandbits(63))
        self.screen.work(partial(self.thrower or own, hand), partial(self._play, throw), failed=self.cancel)

    def _play(self, throw: _Throw, flight: Flight) -> None:
        throw.flight, throw.released = flight, max(throw.released or 0, self.ui.now)
        self.screen.after(throw.released - self.ui.now + flight.seconds / PACE, partial(self._land, throw, flight))

    def _land(self, throw: _Throw, flight: Flight) -> None:
        if throw is self._throw:
            self.lay(flight.landing, self._looks_after(throw))
            self._throw = None
            throw.done(flight.landing)

    def _looks_after(self, throw: _Throw) -> list[Look]:
        return [throw.look] * len(throw.hand.kind) + (self.looks if self.lying else [])


def _action(marks: Sequence[Mark], cell: int) -> Action | None:
    return next((mark.action for mark in marks if mark.cell == cell and mark.action), None)
