"""The GM's forms for putting things right, and for bringing in a new character."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from diedrop.app.kit import Action, Column, Ui, dialogs
from diedrop.app.lumen.character_form import character_form, recruit
from diedrop.app.lumen.enemy import Play
from diedrop.app.story.forms import FormValue, choice_row
from diedrop.games.lumen import State, moves
from diedrop.games.lumen.state import CONDITIONS, FATAL, MAX_REROLLS, MAX_SQUAD, Condition, Trooper

Revise = Callable[[moves.Move, Hashable], object]  # see StoryScreen.revise


def adjust(ui: Ui, current: Callable[[], State], revise: Revise, who: str, enlist: Action) -> None:
    def pick(name: str) -> None:
        nonlocal who
        who = name

    def give(item: str) -> None:
        revise(moves.AdjustEquipment(who, item, "working"), (who, item))

    def body(column: Column) -> None:
        state = current()
        column.note("Each change is logged, and can be undone.")
        column.dropdown("Character", [*state.squad], who, pick)
        _adjust_trooper(column, state.squad[who], revise)
        ask = partial(dialogs.prompt, ui, f"Equipment for {who}", "What is it?", give)
        column.buttons({"Give equipment…": ask, "A new character…": enlist if len(state.living) < MAX_SQUAD else None})
        if (plan := state.plan) and state.enemy != "rolling":
            column.rule()
            label = f"Stages done of {plan.name}"
            column.stepper(label, plan.done, lambda done: revise(moves.AdjustPlan(done), "plan"), high=len(plan.stages))

    dialogs.Dialog(ui, "Adjust", body, cancel="Done", width=620)


def _adjust_trooper(column: Column, trooper: Trooper, revise: Revise) -> None:
    def change(field: str, value: Any) -> None:
        revise(replace(now, **{field: value}), (trooper.name,))

    def wear(item: str, condition: Condition) -> None:
        revise(moves.AdjustEquipment(trooper.name, item, condition), (trooper.name, item))

    now = moves.AdjustTrooper(trooper.name, trooper.injuries, trooper.free_rerolls, trooper.acted)
    left, right = column.split(1, 1, gap=20)
    left.stepper("Injuries", now.injuries, partial(change, "injuries"), high=FATAL)
    right.stepper("Free rerolls", now.free_rerolls, partial(change, "free_rerolls"), high=MAX_REROLLS)
    column.toggle("Has acted this round", now.acted, partial(change, "acted"))
    for item, condition in trooper.equipment.items():
        choice_row(column, item, CONDITIONS, condition, partial(wear, item))


def enlist(ui: Ui, state: State, play: Play, chance: Random) -> None:
    cards = state.setup.cards
    form = FormValue(recruit(cards, state.squad, chance))
    body = partial(character_form, cards=cards, form=form, specialities=state.setup.specialities)
    dialogs.Dialog(ui, "A new character", body, {"Join the squad": lambda: play(moves.Enlist(form.value))}, width=880)
