"""The GM's forms for putting things right, and for bringing in a new character."""

from dataclasses import replace
from functools import partial
from typing import Any

from diedrop.app.kit import Column, dialogs
from diedrop.app.lumen.character_form import character_form, recruit
from diedrop.app.story.forms import FormValue, adjust_dialog, choice_row
from diedrop.app.story.screen import StoryScreen
from diedrop.games.lumen import Setup, State, moves
from diedrop.games.lumen.state import CONDITIONS, FATAL, MAX_REROLLS, MAX_SQUAD, Condition, Trooper

Screen = StoryScreen[Setup, State, moves.Move]


def adjust(screen: Screen, first: str) -> None:
    ui, revise = screen.ui, screen.revise

    def form(column: Column, who: str) -> None:
        state = screen.state
        _adjust_trooper(column, screen, state.squad[who])
        ask = partial(dialogs.prompt, ui, f"Equipment for {who}", "What is it?", partial(_equip, screen, who))
        new = partial(enlist, screen) if len(state.living) < MAX_SQUAD else None
        column.buttons({"Give equipment…": ask, "A new character…": new})
        if (plan := state.plan) and state.enemy != "rolling":
            column.rule()
            label = f"Stages done of {plan.name}"
            column.stepper(label, plan.done, lambda done: revise(moves.AdjustPlan(done), "plan"), high=len(plan.stages))

    adjust_dialog(ui, "Character", lambda: {name: name for name in screen.state.squad}, first, form, 620)


def _equip(screen: Screen, who: str, item: str, condition: Condition = "working") -> None:
    screen.revise(moves.AdjustEquipment(who, item, condition), (who, item))


def _adjust_trooper(column: Column, screen: Screen, trooper: Trooper) -> None:
    def change(field: str, value: Any) -> None:
        screen.revise(replace(now, **{field: value}), (trooper.name,))

    now = moves.AdjustTrooper(trooper.name, trooper.injuries, trooper.free_rerolls, trooper.acted)
    left, right = column.split(1, 1, gap=20)
    left.stepper("Injuries", now.injuries, partial(change, "injuries"), high=FATAL)
    right.stepper("Free rerolls", now.free_rerolls, partial(change, "free_rerolls"), high=MAX_REROLLS)
    column.toggle("Has acted this round", now.acted, partial(change, "acted"))
    for item, condition in trooper.equipment.items():
        choice_row(column, item, CONDITIONS, condition, partial(_equip, screen, trooper.name, item))


def enlist(screen: Screen) -> None:
    state, play = screen.state, screen.play
    form = FormValue(recruit(state.setup.cards, state.squad, screen.app.chance))
    body = partial(character_form, cards=state.setup.cards, form=form, specialities=state.setup.specialities)
    dialogs.Dialog(
        screen.ui, "A new character", body, {"Join the squad": lambda: play(moves.Enlist(form.value))}, width=880
    )
