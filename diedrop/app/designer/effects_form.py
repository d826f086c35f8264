"""The part of a technique's form for what it does beside damage. All but a status and free text opens on request."""

from collections.abc import Hashable
from functools import partial

from diedrop.app.designer import forms
from diedrop.app.designer.editor import Editor
from diedrop.app.kit import Column, dialogs
from diedrop.grid.effects import EFFECTS, STATUS_CHANGES, STATUS_USES, StatusUse
from diedrop.grid.model import BUILT_IN_STATUSES

_NEW_STATUS = "New status…"
_MOST_CHANGE = 60


def draw_effects(form: Column, editor: Editor, key: str, owner: Hashable) -> None:
    technique, memory = editor.grid.techniques[key], form.ui.memory
    status, *other_uses = STATUS_USES
    further = [*(effect.key for effect in EFFECTS), *(use.key for use in other_uses)]
    if any(getattr(technique, field) for field in further) or technique.worth is not None or technique.status[1:]:
        memory[owner, "more"] = True  # and it stays open while the last of them is being retyped
    more = memory.get((owner, "more"), False)

    def entry(column: Column, label: str, field: str, hint: str) -> None:
        value = getattr(technique, field)
        shown = value if value or value == 0 else ""
        forms.entry(column, owner, label, shown, partial(editor.set_technique, key, field), hint)

    _draw_use(form, editor, key, status, more)
    if more:
        for effect in EFFECTS:
            entry(form, effect.key.capitalize(), effect.key, effect.hint)
        for use in other_uses:
            _draw_use(form, editor, key, use, more)
    for place, name in enumerate(technique.named_statuses):
        with form.card() as card:
            _draw_status(card, editor, name, (owner, place))
    text, last = form.split(2, 1)
    entry(text, "Other effect", "effect", "In your own words")
    if more:
        entry(last, "Worth", "worth", "Auto")
        form.note("Worth is what the statuses and other effect count for, in damage. Left empty, Hard works it out.")
    else:
        last.label("Effects")
        last.button(
            "More…",
            partial(memory.__setitem__, (owner, "more"), True),
            tip="Healing, recoil, piercing, statuses on the attacker, and worth",
        )


def _draw_use(form: Column, editor: Editor, key: str, use: StatusUse, several: bool) -> None:
    """A list to choose from for each status in it, and with `several` one more to add another."""
    names: tuple[str, ...] = getattr(editor.grid.techniques[key], use.key)

    def choose(place: int, name: str) -> None:
        if name == _NEW_STATUS:
            dialogs.prompt(form.ui, "New status", "Name, such as stunned", partial(editor.add_status, key, use.key))
        else:
            editor.set_technique(key, use.key, [*names[:place], name, *names[place + 1 :]])

    for place, name in enumerate([*names, ""] if several or not names else names):
        free = [each for each in editor.grid.all_statuses if each == name or each not in names]
        options = {"": "Add another…" if place and not name else "None"} | {each: each for each in (*free, _NEW_STATUS)}
        form.dropdown("" if place else use.title, options, name, partial(choose, place))


def _draw_status(card: Column, editor: Editor, name: str, owner: Hashable) -> None:
    """What a status does, for every technique that names it. A number is shown once it has been asked for."""
    status, memory = editor.grid.all_statuses[name], card.ui.memory

    def change(field: str, value: int) -> None:
        memory[name, field] = True
        editor.change(
            lambda grid: grid.but(statuses=grid.statuses | {name: status.but(**{field: value})}), (name, field)
        )

    def rename(new: object, gesture: Hashable) -> None:
        editor.rename_status(name, str(new or ""), gesture)

    if name in BUILT_IN_STATUSES:
        card.label(name.capitalize())
    else:
        forms.entry(card, owner, "Status name", name, rename)
    hidden = {}
    for each in STATUS_CHANGES:
        if (amount := getattr(status, each.key)) or memory.get((name, each.key)):
            most = max(_MOST_CHANGE, abs(amount))
            card.stepper(each.title, amount, partial(change, each.key), -most, most)
        else:
            hidden[each.key] = each.title
    card.stepper("For rounds", status.rounds, partial(change, "rounds"), 1, 1000, tip="They begin with the next")
    if hidden:
        card.dropdown("", {"": "It also changes…"} | hidden, "", lambda field: memory.update({(name, field): True}))
    if name not in BUILT_IN_STATUSES:
        card.button("Delete this status", partial(editor.rename_status, name, None), "danger")
