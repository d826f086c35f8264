"""The help's dialog. Its keys are read from the frame on show, so they cannot go out of date."""

import re
import sys
from collections.abc import Mapping, Sequence

from diedrop.app.help.topics import TOPICS
from diedrop.app.kit import Column, Ui, theme
from diedrop.app.kit.dialogs import Dialog
from diedrop.games.duel.summary import Entries

ON_A_MAC = sys.platform == "darwin"
_NAMES = {"pageup": "Page Up", "pagedown": "Page Down", "plus": "+", "-": "−"}


def show_help(ui: Ui, topics: Sequence[str]) -> Dialog:
    keys = [*key_rows(ui.meanings), ("Tab", "Go to the next control, which Enter then presses")]
    if any(control.listed and control.click for control in ui.controls) and "down" not in ui.meanings:
        keys.append(("Arrows", "Go through the list"))
    if ui.caret:
        keys += [(_spelt("alt+left" if ON_A_MAC else "ctrl+left") + ", Right", "Move by a word")]
    rules = [TOPICS[topic] for topic in topics]

    def body(column: Column) -> None:
        left, right = column.split(2, 3, gap=36)
        _section(left, "Keys", keys, 0.42)
        for title, entries in rules:
            _section(right, title, entries, 0.035 if entries[0][0].isdigit() else 0.2)

    return Dialog(ui, "Keys and rules", body, cancel="Close", width=1120)


def key_rows(meanings: Mapping[str, str]) -> list[tuple[str, str]]:
    """Keys that do the same share a row."""
    keys: dict[str, list[str]] = {}
    for key, does in meanings.items():
        keys.setdefault(does.rstrip("…"), []).append(key)
    return [(_listed(names), does) for does, names in keys.items()]


def _listed(keys: Sequence[str]) -> str:
    if len(keys) > 2 and all(key.isdigit() for key in keys):
        return f"{keys[0]} to {keys[-1]}"
    arrows = {re.sub(r"\b(up|down|left|right)$", "arrows", key) for key in keys}
    if len(keys) == 4 and len(arrows) == 1:
        return _spelt(arrows.pop())
    return ", ".join(map(_spelt, keys))


def _spelt(key: str) -> str:
    names = _NAMES | {"ctrl": "Command", "alt": "Option"} if ON_A_MAC else _NAMES
    return "+".join(names.get(part, part.capitalize()) for part in key.split("+"))


def _section(column: Column, title: str, entries: Entries, share: float) -> None:
    column.text(title, theme.STRONG, theme.ACCENT, gap=6)
    for term, words in entries:
        left, right = column.split(share, 1 - share)
        left.text(term, theme.SMALL._replace(bold=True), gap=5)
        right.text(words, theme.SMALL, theme.mix(theme.TEXT, theme.MUTED, 0.4), gap=5)
    column.space(14)
