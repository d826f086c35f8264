"""Small parts of the story games' forms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from diedrop.app.kit import Action, Column, Ui, button, dialogs, menu, theme

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


class FormValue(Generic[T]):
    """A frozen dataclass that a form is filling in."""

    def __init__(self, value: T) -> None:
        self.value = value

    def set(self, **changes: Any) -> None:
        self.value = replace(self.value, **changes)  # type: ignore[type-var]

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda new: self.set(**{field: new})


def adjust_dialog(
    ui: Ui, label: str, names: Callable[[], Mapping[T, str]], who: T, form: Callable[[Column, T], object], width: float
) -> None:
    """A choice among the `names`, over the form for whoever is chosen."""

    def pick(new: T) -> None:
        nonlocal who
        who = new

    def body(column: Column) -> None:
        column.note("Each change is logged, and can be undone.")
        column.dropdown(label, names(), who, pick)
        form(column, who)

    dialogs.Dialog(ui, "Adjust", body, cancel="Done", width=width)


def or_none(none: str, options: Mapping[T, str]) -> dict[T | None, str]:
    """The options of a dropdown that may be left empty."""
    return dict([(None, none), *options.items()])


def choice_row(
    column: Column, name: str, options: Sequence[Word], value: Word, change: Callable[[Word], object]
) -> None:
    """A name, and beside it a button for each word. Only another word than `value` is a change."""
    left, right = column.split(1, 3.4)
    column.ui.text(left.take(theme.ROW), name)
    right.choice("", {option: option.title() for option in options}, value, lambda new: new == value or change(new))


def prompted_field(
    column: Column,
    label: str,
    value: str,
    change: Callable[[str], object],
    ideas: Sequence[str],
    *,
    lines: int = 1,
    enter: Action | None = None,
    focus: bool = False,
) -> None:
    """A text field with a menu of ideas from the sheets or cards."""
    ui, top = column.ui, column.rest.cut_top(theme.LABEL.line)[0]
    column.field(label, value, change, lines=lines, enter=enter, focus=focus)
    if ideas:
        entries = [(idea, partial(change, idea)) for idea in ideas]
        open_menu = partial(menu, ui, top, entries, value)
        button(ui, top.cut_right(62)[0].inset(0, -2), "Ideas ▾", open_menu, "quiet", name=f"Ideas for {label}")
