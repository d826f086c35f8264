"""Laying out an action's cards, by dragging them or by clicking."""

from dataclasses import dataclass
from functools import partial
from math import dist

import pygame

from diedrop.app.kit import Box, Point, Pointer, Ui, button, focus_ring, theme
from diedrop.app.lumen.art import draw_card, draw_small_card, explained
from diedrop.games.legal import need, refusal
from diedrop.games.lumen import RULES, State, moves
from diedrop.games.lumen.cards import INJURED
from diedrop.games.lumen.odds import chances
from diedrop.games.lumen.rules import broken, row_of
from diedrop.games.lumen.state import PLACES
from diedrop.wording import sentence

_SLACK = 6  # how far a press may wander and still be a click
_ORDINALS = ("First", "Second", "Third", "Fourth")


def places(box: Box, count: int) -> list[Box]:
    return box.columns(*[1] * max(count, PLACES), gap=10)


@dataclass
class _Held:
    name: str
    place: int | None  # in the row, or None from the hand
    start: Point
    moved: bool = False


class CardPicker:
    """One character's row before it is played. It is always one that the rules allow, or else bare."""

    def __init__(self, ui: Ui, state: State, draft: moves.Lay) -> None:
        """It starts from the `draft`, as far as that is still allowed."""
        self.ui, self.state, self.who, self.aim = ui, state, draft.who, draft.aim
        self.cards = state.setup.cards
        self.row = [INJURED] * state.squad[self.who].injuries if self._fault(list(draft.cards)) else list(draft.cards)
        self._held: _Held | None = None
        self._dropped = -1.0  # when; the release that ends a drag is not also a click
        self._places: list[Box] = []

    @property
    def move(self) -> moves.Lay:
        return moves.Lay(self.who, tuple(self.row), self.aim)

    @property
    def objective(self) -> str | None:
        return next((name for name in self.row if name in self.cards.objectives), None)

    @property
    def ready(self) -> bool:
        return not refusal(RULES.apply, self.state, self.move)

    def set_objective(self, name: str | None) -> None:
        self.row = [each for each in self.row if each != self.objective] + ([name] if name else [])

    def _fault(self, row: list[str]) -> str:
        bare = all(name in self.cards.objectives for name in row) and not self.state.squad[self.who].injuries
        return "" if bare else refusal(RULES.apply, self.state, moves.Lay(self.who, tuple(row)))

    def _arrange(self, row: list[str]) -> None:
        fault = self._fault(row)
        need(not fault, sentence(fault))
        self.row = row

    def _with(self, name: str, place: int) -> list[str]:
        """A Tactic brings its Skill."""
        skill = self.cards.skill_of(name)
        return [*self.row[:place], *([skill] if skill and skill not in self.row else []), name, *self.row[place:]]

    def _add(self, name: str) -> None:
        if self._dropped != self.ui.now:
            self._arrange(self._with(name, len(self.row)))

    def _remove(self, place: int) -> None:
        """A Skill takes its Tactics with it."""
        rest = self.row[:place] + self.row[place + 1 :]
        self._arrange([name for name in rest if self.cards.skill_of(name) != self.row[place]])

    def _shifted(self, place: int, to: int) -> list[str]:
        row = list(self.row)
        row.insert(to, row.pop(place))
        return row

    def _press(self, name: str, place: int | None, pointer: Pointer) -> None:
        self._held = _Held(name, place, pointer.at)

    def _drag(self, pointer: Pointer) -> None:
        if self._held and dist(pointer.at, self._held.start) > _SLACK:
            self._held.moved = True

    def _drop(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if not (held and held.moved):
            return
        self._dropped, target = self.ui.now, self._place_at(pointer.at)
        if held.place is None:
            if target is not None:
                self._arrange(self._with(held.name, target))
        elif target is None:
            self._remove(held.place)
        else:
            self._arrange(self._shifted(held.place, target))

    def _place_at(self, point: Point) -> int | None:
        return next((place for place, box in enumerate(self._places) if box.inset(-5).holds(point)), None)

    def _grip(self, box: Box, label: str, name: str, place: int | None, **more: object) -> None:
        press = partial(self._press, name, place)
        hand = pygame.SYSTEM_CURSOR_HAND
        control = self.ui.area(box, label, press=press, drag=self._drag, release=self._drop, cursor=hand, **more)
        focus_ring(self.ui, control)
        if self._held and (self._held.name, self._held.place) == (name, place) and not control.held:
            self._held = None  # a dialog came up mid-drag

    def draw_row(self, box: Box) -> None:
        ui, specialities = self.ui, self.state.squad[self.who].character.specialities
        self._places = places(box, PLACES + bool(self.objective))
        odds = chances(row_of(self.state, self.who, tuple(self.row)))
        target = self._place_at(ui.pointer) if self._held and self._held.moved else None
        for place, slot in enumerate(self._places):
            under, card = slot.cut_bottom(28, 6)
            if place < len(self.row):
                name = self.row[place]
                self._grip(card, f"{name} in the row", name, place, tip=explained(self.cards, name, odds[place]))
                draw_card(ui, card, self.cards, name, name in specialities, odds[place])
                self._draw_handles(under, place)
            else:
                ui.fill(card, theme.WELL, 10)
                ui.outline(card, theme.LINE, 10)
                title, hint = card.centred(card.width - 20, 46).rows(1, 1, gap=0)
                ui.text(title, f"{_ORDINALS[place]} priority", theme.STRONG, theme.MUTED, "centre")
                ui.text(hint, "Drag a card here", theme.SMALL, theme.FAINT, "centre")
            if target is not None and place == min(target, len(self.row)):
                ui.outline(card.inset(-3), theme.ACCENT, 12, 3)

    def _draw_handles(self, box: Box, place: int) -> None:
        name = self.row[place]
        left, middle, right = box.columns(1, 2, 1, gap=4)
        for sign, way, to, spot in (("‹", "earlier", place - 1, left), ("›", "later", place + 1, right)):
            row = self._shifted(place, to)
            legal = 0 <= to < len(self.row) and not self._fault(row)
            button(self.ui, spot, sign, partial(self._arrange, row) if legal else None, "quiet", name=f"{name} {way}")
        remove = None if name == INJURED else partial(self._remove, place)
        button(self.ui, middle, "Take back" if remove else "Must be played", remove, "quiet", name=f"Take back {name}")

    def draw_hand(self, box: Box) -> None:
        trooper, hand = self.state.squad[self.who], self.state.hand(self.who)
        for name, card in zip(hand, box.columns(*[1] * len(hand), gap=6), strict=True):
            fault = self._fault(self._with(name, len(self.row)))
            note = "in the row" if name in self.row else "no room" if fault else ""
            tip = explained(self.cards, name)
            for needed in filter(None, (name, self.cards.skill_of(name))):
                if why := broken(self.state, self.who, needed):
                    note, tip = f"no {self.cards.needs(needed)}", f"{explained(self.cards, name)}\n{why}."
            if fault:
                self.ui.area(card, name, tip=tip)
            else:
                self._grip(card, name, name, None, click=partial(self._add, name), tip=tip)
            draw_small_card(self.ui, card, self.cards, name, name in trooper.character.specialities, note)

    def draw_held(self) -> None:
        """Last, so that it passes over everything."""
        if self._held and self._held.moved:
            card, name = Box.around(self.ui.pointer, 124, 84), self._held.name
            self.ui.fill(card.moved(4, 8), (0, 0, 0, 90), 8)
            draw_small_card(self.ui, card, self.cards, name, name in self.state.squad[self.who].character.specialities)
