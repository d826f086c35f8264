"""Carrying a change into YAML text, leaving alone every character that the change does not concern."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from diedrop.files.misreadings import tail_at
from diedrop.files.scalars import Tailed
from diedrop.files.tree import Node
from diedrop.files.writing import block, block_value, inline, is_block_text


@dataclass(frozen=True)
class Change:
    """A value before and after, with every field; `brief` is the new value without its defaults."""

    old: Any
    new: Any
    brief: Any

    def __bool__(self) -> bool:
        # As lists of pairs, so that the order of keys counts.
        old, new = json.loads(json.dumps([self.old, self.new]), object_pairs_hook=list)
        return bool(old != new)

    def part(self, was: str | None, name: str) -> Change:
        brief = self.brief if isinstance(self.brief, dict) else {}
        return Change(self.old.get(was), self.new[name], brief.get(name, self.new[name]))


@dataclass(frozen=True)
class _Entry:
    """What becomes of one key of a mapping. With no `key` it is new; with no `name` it goes."""

    key: str | None  # as written
    name: str | None  # to be written
    change: Change = Change(None, None, None)


def spliced(text: str, root: Node, change: Change) -> str:
    """`text` has plain line ends, and one at its end."""
    start, end, middle = _Splicer(text).value(root, change)
    return text[:start] + middle + text[end:]


def comments_among(text: str, leaves: Iterable[Node], start: int, end: int) -> list[str]:
    """The comments in a span of text. `leaves` are its values, in order, in which a # starts none."""
    between = []
    for node in leaves:
        between.append(text[start : node.start])
        start = node.end
    return re.findall(r"(?<!\S)#[^\n\x85\u2028\u2029]*", "\n".join([*between, text[start:end]]))


def _plan(node: Node, change: Change) -> list[_Entry]:
    old, new = change.old, change.new
    renamed = {was: name for was, name in zip(old, new, strict=False) if was not in new and name not in old}
    origins = {name: name for name in new if name in old} | {name: was for was, name in renamed.items()}
    written = {was: key for was in old if (key := node.key_like(was)) in node.keys}
    entries = {key: _Entry(key, key) for key in node.keys} | {key: _Entry(key, None) for key in written.values()}
    ordered, added = [], []
    for name in new:
        was = origins.get(name)
        part = change.part(was, name)
        if was in written:
            key = written[was]
            emptied = part and part.new in (None, "", [], {}) and "<<" not in node.keys
            entries[key] = _Entry(key, None if emptied else key if was == name else name, part)
            ordered.append(entries[key])
        elif part or was != name:
            added.append(_Entry(None, name, part))
    plan = list(entries.values())
    # A model's fields always come in one order, so only keys that the user names can have moved.
    if [renamed.get(was, was) for was in old if was in new or was in renamed] != [n for n in new if n in origins]:
        moved, keys = iter(ordered), {entry.key for entry in ordered}
        plan = [next(moved) if entry.key in keys else entry for entry in plan]
    return plan + added


class _Splicer:
    def __init__(self, text: str) -> None:
        self.text = text

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        """Just past the end of the last line that has anything on it before `index`."""
        while self.text[index - 1].isspace():
            index -= 1
        return self.text.index("\n", index) + 1

    def value(self, node: Node, change: Change) -> tuple[int, int, str]:
        """The span that a value's new text replaces, and that text."""
        if not change:
            return node.start, node.start, ""
        if _is_mapping(node, change):
            return (self.flow_mapping if node.style == "flow" else self.block_mapping)(node, change)
        if isinstance(node.value, list) and _is_list(node, change):
            text, done = "", node.start
            for item, *values in zip(node.value, change.old, change.new, change.brief, strict=True):
                start, end, middle = self.value(item, Change(*values))
                text, done = text + self.text[done:start] + middle, end
            return node.start, done, text
        end, new = node.end, "" if change.new is None else inline(change.brief)
        if isinstance(node.value, Tailed) and node.value.note.split()[0] in str(change.old):
            end += len(node.value.note)
        elif node.style and new and new == change.brief and tail_at(self.text, end):
            new = json.dumps(new, ensure_ascii=False)  # or the comment would become more of the text
        return node.start, end, (" " if node.start == node.end else "") + new

    def entry(self, mapping: Node, entry: _Entry, end: int, flow: bool) -> str:
        """An entry's text from its key up to `end`."""
        assert entry.key is not None
        key, node, change = mapping.keys[entry.key], mapping.written[entry.key], entry.change
        name = self.text[key.start : key.end] if entry.name == entry.key else inline(entry.name)
        indent = key.start - self.line_start(key.start)
        if not change:
            return name + self.text[key.end : end]
        if node.style == "|" and is_block_text(change.new) and is_block_text(change.old):
            body = self.text.index("\n", node.start) + 1
            return name + self.text[key.end : body] + _rows(self.text[body:end], change, indent)
        if _is_dashed(node, change):
            start, middle = self.dashed_list(key, node, change)
            return name + self.text[key.end : start] + middle
        one_line = node.style not in ("|", ">") and (node.style or not isinstance(node.value, dict | list))
        fresh = block_value(change.brief, indent)
        if flow or _is_mapping(node, change) or _is_list(node, change) or (one_line and fresh.count("\n") == 1):
            start, stop, middle = self.value(node, change)
            text = name + self.text[key.end : start] + middle + self.text[stop:end]
            if flow or node.style != "flow" or _is_mapping(node, change) or _is_list(node, change):
                return text
            # Brackets over several lines have been written afresh, so their comments follow them.
            inner = comments_among(self.text, node.leaves(), node.start, node.end)
            return text + "".join(f"{' ' * indent}{comment}\n" for comment in inner)
        first_line = self.text[node.end if one_line else key.end : end].partition("\n")[0]
        comment = re.search(r"\s+#.*", first_line)
        return f"{name}:" + fresh.replace("\n", f"{comment[0] if comment else ''}\n", 1)

    def block_mapping(self, node: Node, change: Change) -> tuple[int, int, str]:
        first = next(iter(node.keys.values()))
        start = self.line_start(first.start)
        indent = first.start - start
        # Comments just above an entry move with it, though not the file's own heading.
        while indent and start and self.text[self.line_start(start - 1) : start].lstrip().startswith("#"):
            start = self.line_start(start - 1)
        spans, end = {}, start
        for key in node.keys:
            spans[key] = end, (end := self.line_end(node.written[key].end))
        text = ""
        for entry in _plan(node, change):
            if entry.key is None:
                text += block({str(entry.name): entry.change.brief}, indent)
                continue
            text += self.text[spans[entry.key][0] : self.line_start(node.keys[entry.key].start)]
            if entry.name is not None:
                text += " " * indent + self.entry(node, entry, spans[entry.key][1], flow=False)
        return start, end, text

    def dashed_list(self, key: Node, node: Node, change: Change) -> tuple[int, str]:
        """Where its lines start, and their new text. An item that stays or changes keeps its comments."""
        assert isinstance(node.value, list)
        start, items = self.line_end(key.end), node.value
        ends = [start, *(self.line_end(item.end) for item in items)]
        dash, text = " " * (node.start - self.line_start(node.start)) + "- ", ""
        matcher = SequenceMatcher(None, list(map(repr, change.old)), list(map(repr, change.new)))
        for _, first, last, new_first, new_last in matcher.get_opcodes():
            for was, now in zip_longest(range(first, last), range(new_first, new_last)):
                if was is None:
                    text += f"{dash}{inline(change.brief[now])}\n"
                elif now is not None:
                    left, right, middle = self.value(
                        items[was], Change(change.old[was], change.new[now], change.brief[now])
                    )
                    text += self.text[ends[was] : left] + middle + self.text[right : ends[was + 1]]
        return start, text

    def flow_mapping(self, node: Node, change: Change) -> tuple[int, int, str]:
        starts, ends = [key.start for key in node.keys.values()], [each.end for each in node.written.values()]
        gaps = [self.text[end:start] for end, start in zip(ends, starts[1:], strict=False)]
        entries = [
            self.entry(node, entry, node.written[entry.key].end, flow=True)
            if entry.key is not None
            else f"{inline(entry.name)}: {inline(entry.change.brief)}"
            for entry in _plan(node, change)
            if entry.name is not None
        ]
        joined = zip_longest(entries[:-1], gaps[: len(entries[:-1])], fillvalue=", ")
        return starts[0], ends[-1], "".join(entry + gap for entry, gap in joined) + "".join(entries[-1:])


def _is_mapping(node: Node, change: Change) -> bool:
    """Whether the node can be changed key by key."""
    both = isinstance(change.old, dict) and isinstance(change.new, dict)
    return both and bool(node.keys) and node.style != "alias" and bool(change.brief or node.style == "flow")


def _is_list(node: Node, change: Change) -> bool:
    """Whether the node can be changed item by item."""
    lists = [each for each in (node.value, change.old, change.new, change.brief) if isinstance(each, list)]
    if len(lists) < 4 or len(set(map(len, lists))) > 1 or node.style == "alias":
        return False
    return all(map(_is_inline, lists[0]))


def _is_dashed(node: Node, change: Change) -> bool:
    """Whether the node is a list with a line for each item, so that items can be added and removed too."""
    lists = [each for each in (node.value, change.old, change.new, change.brief) if isinstance(each, list)]
    if len(lists) < 4 or node.style or not change.new or len(lists[0]) != len(change.old):
        return False
    return all(map(_is_inline, lists[0]))


def _is_inline(item: Node) -> bool:
    return not (item.keys and not item.style) and item.style not in ("|", ">")


def _spaced_like(line: str, row: str) -> str:
    """The row with each word in the column where the line has one, or nothing if they do not fit."""
    starts, words = [word.start() for word in re.finditer(r"\S+", line)], row.split()
    if len(starts) != len(words):
        return ""
    spaced = ""
    for start, word in zip(starts, words, strict=True):
        spaced = (f"{spaced} " if spaced else "").ljust(start) + word
    return spaced


def _rows(body: str, change: Change, indent: int) -> str:
    """A block of text with its changed lines rewritten, and the blank lines and comments among them kept."""
    lines, old, new = body.splitlines(), change.old.splitlines(), change.new.splitlines()
    rows = [number for number, line in enumerate(lines) if line.strip()]
    if len(rows) != len(old):
        rows = [number for number in rows if not lines[number].lstrip().startswith("#")]
    if len(rows) != len(old) or "\t" in body:  # tabs may stand for blank cells
        return block_value(change.new, indent).partition("\n")[2]
    margin = " " * min(len(line) - len(line.lstrip()) for line in lines if line.strip())
    for number, was, row in zip(rows, old, new, strict=False):
        if row != was:
            comment = None if "#" in was else re.search(r"\s+# .*", lines[number])
            spaced = _spaced_like(lines[number][: comment.start() if comment else None], row)
            lines[number] = (spaced or margin + row) + (comment[0] if comment else "")
    kept = [line for number, line in enumerate(lines) if number not in rows[len(new) :]]
    return "".join(f"{line}\n" for line in kept + [margin + row for row in new[len(old) :]])
