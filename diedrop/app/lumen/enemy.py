"""The GM's side of the table: the enemy's plan, its weakness and the complications."""

from collections.abc import Callable
from functools import partial

from diedrop.app.kit import Column, Ui, button, dialogs, menu, theme
from diedrop.app.story.forms import FormValue, prompted_field
from diedrop.games.legal import refusal
from diedrop.games.lumen import RULES, State, moves

Play = Callable[[moves.Move], object]


def draw_enemy(column: Column, state: State, play: Play, live: bool) -> None:
    ui, plan = column.ui, state.plan

    def legal(move: moves.Move) -> bool:
        return live and not refusal(RULES.apply, state, move)

    right, title = column.take(28, 4).cut_right(64)
    ui.text(title, plan.name if plan else "The enemy", theme.HEADING)
    entries = [
        ("Roll for the enemy now", partial(play, moves.EnemyActs()) if legal(moves.EnemyActs()) else None),
        ("Begin a new plan…", partial(begin_plan, ui, state, play) if legal(moves.BeginPlan("…", ("…",))) else None),
        ("The squad foils this plan", partial(play, moves.FoilPlan()) if legal(moves.FoilPlan()) else None),
    ]
    free = any(action for _, action in entries)
    button(ui, right, "GM ▾", partial(menu, ui, right, entries) if free else None, tip="Between actions", name="GM")
    if not plan:
        column.note("No plan is under way. The GM may begin one.")
    else:
        if plan.synopsis:
            column.note(plan.synopsis)
        for number, stage in enumerate(plan.stages):
            _draw_stage(column, number, stage, plan.done)
        column.space(4)
        if plan.succeeded:
            column.text("The plan has succeeded.", theme.STRONG, theme.BAD)
    if state.round in state.vulnerable:
        action = partial(ploy, ui, state, play) if live and state.living and not state.over else None
        column.button("Vulnerable: who has a ploy?", action, "primary", "The first ploy this round simply works.")
    if state.round + 1 in state.vulnerable:
        column.note("They will be open to a ploy next round.", theme.GOOD)
    for index, complication in enumerate(state.complications):
        words, cross = column.split(9, 1, gap=2)
        words.note(complication, theme.ACCENT)
        clear = moves.ClearComplication(index)
        done = partial(play, clear) if legal(clear) else None
        button(ui, cross.take(22), "×", done, "quiet", "This has been dealt with", f"Clear complication {index + 1}")


def _draw_stage(column: Column, number: int, stage: str, done: int) -> None:
    ui = column.ui
    mark, words = column.take(22, 3).cut_left(22)
    ui.circle(mark.centre, 10, theme.BAD if number <= done else theme.LINE, 0 if number < done else 2)
    ink = theme.INK if number < done else theme.TEXT
    ui.text(mark, "✓" if number < done else str(number + 1), theme.LABEL, ink, "centre")
    ui.area(words, f"Stage {number + 1}", tip=stage)
    ui.text(words, stage, theme.SMALL._replace(bold=number == done), theme.TEXT if number == done else theme.MUTED)


def begin_plan(ui: Ui, state: State, play: Play) -> None:
    plans = state.setup.cards.plans
    form = FormValue(moves.BeginPlan("", ()))

    def take(name: str) -> None:
        form.set(name=name, stages=plans[name].stages, synopsis=plans[name].synopsis)

    def body(column: Column) -> None:
        move = form.value
        if plans:
            column.dropdown("Take one from the cards", [*plans], move.name if move.name in plans else None, take)
        column.field("Name", move.name, form.setter("name"))
        column.field("Synopsis", move.synopsis, form.setter("synopsis"), lines=2)
        stages = "\n".join(move.stages)
        column.field("Stages, one a line", stages, lambda new: form.set(stages=tuple(new.split("\n"))), lines=4)

    def begin() -> None:
        move = form.value
        play(moves.BeginPlan(move.name, tuple(filter(None, map(str.strip, move.stages))), move.synopsis))

    if plans:
        take(next((name for name in plans if not state.plan or name != state.plan.name), next(iter(plans))))
    dialogs.Dialog(ui, "The enemy's plan", body, {"Begin it": begin}, width=580)


def make_objective(ui: Ui, play: Callable[[moves.MakeObjective], object]) -> None:
    form = FormValue(moves.MakeObjective(""))

    def reword(face: int, words: str) -> None:
        form.set(results=tuple(words if each == face else old for each, old in enumerate(form.value.results)))

    def body(column: Column) -> None:
        column.field("What is at stake?", form.value.name, form.setter("name"), hint="Hold the door", focus=True)
        for face, words in enumerate(form.value.results):
            column.field(f"On a {face}", words, partial(reword, face))

    dialogs.Dialog(ui, "A new Objective", body, {"Add it": lambda: play(form.value)})


def ploy(ui: Ui, state: State, play: Play) -> None:
    form = FormValue(moves.Ploy(state.living[0].name, ""))

    def body(column: Column) -> None:
        column.dropdown("Whose ploy", [each.name for each in state.living], form.value.who, form.setter("who"))
        label = "What weakness, and how is it used?"
        column.field(label, form.value.text, form.setter("text"), lines=3, enter=ui.accept, focus=True)
        column.note("It works with no roll, and does not use up their action.")

    dialogs.Dialog(ui, "A ploy", body, {"Carry it through": lambda: play(form.value)})


def draw_complicating(column: Column, state: State, form: FormValue[moves.Complicate], play: Play) -> None:
    def add() -> None:
        play(form.value)
        form.set(text="")

    ideas = [idea for idea in state.setup.cards.complications if idea not in state.complications]
    text = form.value.text
    prompted_field(column, "What goes wrong?", text, form.setter("text"), ideas, lines=2, enter=add, focus=True)
    column.button("Add the complication", add if text.strip() else None, "primary")
