"""Making the squad and giving it a mission."""

from dataclasses import replace
from functools import partial

from diedrop.app.game.setup import SetupScreen
from diedrop.app.kit import Box, Column, panel, theme
from diedrop.app.lumen.art import draw_card
from diedrop.app.lumen.character_form import character_form, recruit
from diedrop.app.lumen.screen import LumenScreen
from diedrop.app.story.content import content_toolbar
from diedrop.app.story.forms import FormValue, or_none
from diedrop.app.window import App
from diedrop.games.legal import refusal
from diedrop.games.log import Log
from diedrop.games.lumen import RULES, STORY, Cards, Character, Setup, State, moves
from diedrop.games.lumen.narration import injury_words
from diedrop.games.lumen.rules import check_character
from diedrop.games.lumen.state import MAX_SQUAD, Veteran
from diedrop.wording import sentence

_FIRST_SQUAD = 3
_MOST_SPECIALITIES = 3


class LumenSetup(SetupScreen):
    title = STORY.title
    help = ("lumen",)

    def __init__(self, app: App, last: State | None = None, content: Cards | None = None) -> None:
        """`last` is the end of a mission whose survivors go on."""
        super().__init__(app)
        self.game = FormValue(replace(last.setup, mission="") if last else Setup(content or STORY.load(), ()))
        self.plan = next(
            (name for name in self.cards.plans if not (last and last.plan and last.plan.name == name)), None
        )
        self.survivors = {FormValue(trooper.character): trooper for trooper in (last.living if last else ())}
        self.rested = False
        self.squad: list[FormValue[Character]] = list(self.survivors)
        while not self.survivors and len(self.squad) < _FIRST_SQUAD:
            self._add()
        self.chosen = self.squad[0]

    @property
    def cards(self) -> Cards:
        return self.game.value.cards

    def _add(self) -> None:
        self.chosen = FormValue(recruit(self.cards, [each.value.name for each in self.squad], self.app.chance))
        self.squad.append(self.chosen)

    def _remove(self) -> None:
        self.squad.remove(self.chosen)
        self.chosen = self.squad[-1]

    def _use(self, cards: Cards) -> None:
        """Characters keep their names, and their training if the new cards allow it."""
        self.game.set(cards=cards)
        self.plan = next(iter(cards.plans), None)
        for form in self.squad:
            if self._fault(form):
                fresh = recruit(cards, (), self.app.chance)
                form.set(cards=fresh.cards, specialities=fresh.specialities)

    def _allow(self, specialities: int) -> None:
        self.game.set(specialities=specialities)
        for form in self.squad:
            form.set(specialities=form.value.specialities[-specialities:])

    def _fault(self, form: FormValue[Character]) -> str:
        return sentence(refusal(check_character, self.game.value, form.value))

    def choices(self) -> object:
        return self.game.value, [form.value for form in self.squad]

    def _veteran(self, form: FormValue[Character]) -> Veteran | None:
        trooper = None if self.rested else self.survivors.get(form)
        return Veteran(form.value.name, trooper.injuries, tuple(trooper.equipment.items())) if trooper else None

    def _about(self, form: FormValue[Character]) -> str:
        words = [f"★ {', '.join(form.value.specialities)}"]
        if veteran := self._veteran(form):
            words += [injury_words(veteran.injuries)] if veteran.injuries else []
            words += [f"{item} {condition}" for item, condition in veteran.equipment if condition != "working"]
        return " · ".join(words)

    def _start(self) -> None:
        veterans = tuple(filter(None, map(self._veteran, self.squad)))
        self.game.set(characters=tuple(form.value for form in self.squad), veterans=veterans)
        log = Log.begin(RULES, self.game.value)
        if self.plan:
            plan = self.cards.plans[self.plan]
            log.play(moves.BeginPlan(self.plan, plan.stages, plan.synopsis))
        self.app.replace(LumenScreen(self.app, log))

    def draw(self, box: Box) -> None:
        ui, character = self.ui, self.chosen.value
        content_toolbar(self, STORY, self.cards, "cards", self._use)
        side, rest = box.cut_left(320)
        foot, side = side.cut_bottom(theme.ROW)
        with panel(ui, side, "squad") as column:
            self._draw_squad(column)
        fault = next(filter(None, map(self._fault, self.squad)), "")
        Column(ui, foot).button("Start the mission", None if fault else self._start, "primary", fault)
        with panel(ui, rest, "character") as column:
            character_form(column, self.cards, self.chosen, self.game.value.specialities)
            column.space(4)
            row = column.take(min(max(column.rest.height - theme.GAP, 230), 420))
            for name, place in zip(character.cards, row.columns(1, 1, 1, 1), strict=False):
                draw_card(ui, place, self.cards, name, name in character.specialities)

    def _draw_squad(self, column: Column) -> None:
        game = self.game
        column.heading(self.cards.name)
        column.note(self.cards.about)
        column.label("The squad")
        for form in self.squad:
            fault, choose = self._fault(form), partial(setattr, self, "chosen", form)
            detail = fault or self._about(form)
            column.item(form.value.name or "No name", choose, detail, form is self.chosen, theme.BAD if fault else None)
        column.space(4)
        add, remove = len(self.squad) < MAX_SQUAD, len(self.squad) > 1
        column.buttons({"Add one": self._add if add else None, "Remove": self._remove if remove else None})
        if self.survivors:
            tip = "Injuries are healed, and everyone has new equipment"
            column.toggle("Rested and refitted", self.rested, partial(setattr, self, "rested"), tip)
        column.field("The mission", game.value.mission, game.setter("mission"), hint="The GM's briefing", lines=3)
        plans = or_none("None yet, or the GM's own", {name: name for name in self.cards.plans})
        column.dropdown("The enemy's plan", plans, self.plan, partial(setattr, self, "plan"))
        tip = "The rules give one; their example captain has two."
        column.stepper("Specialities each", game.value.specialities, self._allow, 1, _MOST_SPECIALITIES, tip=tip)
