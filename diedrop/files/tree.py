"""YAML text to a tree of text values that remembers where each was written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import yaml

from diedrop.files import misreadings
from diedrop.files.faults import Fault, FileError, Where, shown
from diedrop.files.scalars import Doubtful, Joined, Tailed, folded
from diedrop.files.syntax_hints import syntax_fault
from diedrop.files.writing import block

BOM = "\ufeff"  # the byte order mark
MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 100_000
MAX_TEXT = 4 * MAX_BYTES  # a few aliases of one long text could otherwise fill the memory

# Only the parser's events are used: PyYAML's composer recurses, and expands nothing that could be counted.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_STRUCTURAL_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+|\xa0(?=#)", re.MULTILINE)
_TAB_FIRST = re.compile(r": +\|[-+]? *\r?\n +\t")
_NULLS = ("null", "~")  # as programs write an empty value
_MAY_BE_NULL = ("name", "technique", "text")  # for which those are words like any other
_TOO_DEEP = f"values are nested more than the limit of {MAX_DEPTH} deep"


@dataclass(slots=True)
class Node:
    """A value with its place in the text. A value left empty is None; all other scalars are text."""

    value: str | list[Node] | dict[str, Node] | None
    line: int
    start: int
    end: int
    style: str = ""  # a scalar's quote or block sign; "flow" for brackets; "alias" for a use of an anchor
    # The entries written in this mapping, as against those merged into it: each one's key, and its value.
    keys: dict[str, Node] = field(default_factory=dict)
    written: dict[str, Node] = field(default_factory=dict)
    spellings: dict[str, str] | None = None  # made when first needed
    values: int = 1
    characters: int = 0
    depth: int = 0

    def data(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        return [node.data() for node in self.value] if isinstance(self.value, list) else self.value

    def leaves(self) -> Iterator[Node]:
        """The scalars and aliases that are written in this value."""
        if self.style == "alias" or not isinstance(self.value, dict | list):
            yield self
            return
        for part in self.value if isinstance(self.value, list) else (*self.keys.values(), *self.written.values()):
            yield from part.leaves()

    def key_like(self, word: str) -> str | None:
        """The key of this mapping that reads as `word`."""
        if not isinstance(self.value, dict):
            return None
        if word in self.value:
            return word
        self.spellings = self.spellings or {folded(key): key for key in reversed(self.value)}
        return self.spellings.get(folded(word))

    def line_of(self, where: Where, cause: str = "") -> int:
        """The line of the deepest part of `where` that is in the file, or of the value in it that `cause` doubts."""
        node, line = self, self.line
        for step in where:
            if isinstance(node.value, dict) and (key := node.key_like(str(step))) is not None:
                line = node.keys.get(key, node.value[key]).line
                node = node.value[key]
            elif isinstance(step, int) and isinstance(node.value, list) and step < len(node.value):
                node = node.value[step]
                line = node.line
            elif isinstance(step, int) and isinstance(node.value, str) and node.style == "|":
                rows = [number for number, row in enumerate(node.value.split("\n")) if row.strip()]
                return node.line + 1 + rows[step] if step < len(rows) else line
        doubted = (leaf for leaf in node.leaves() if isinstance(leaf.value, Doubtful) and leaf.value.note == cause)
        return next((leaf.line for leaf in doubted), line)


def decode(data: bytes, source: str) -> str:
    """A file's text, with any byte order mark still on it."""
    if len(data) > MAX_BYTES:
        raise FileError(source, [Fault((), "the file is larger than the limit of 1 MB")])
    try:
        encoding = str(yaml.reader.Reader(data).encoding)
    except yaml.reader.ReaderError as error:
        cause = "this is not plain UTF-8 or UTF-16 text; save the file as UTF-8, with no control characters"
        raise FileError(source, [Fault((), cause, data.count(b"\n", 0, error.position) + 1)]) from None
    return data.decode(encoding)


def parse(text: str, source: str) -> tuple[Node, list[Fault]]:
    """The tree of one YAML document, and the faults that did not stop it being read. Places count from after a BOM."""
    # Word processors and web pages put no-break spaces where YAML needs plain ones.
    text = _STRUCTURAL_SPACES.sub(lambda spaces: " " * len(spaces[0]), text.removeprefix(BOM))
    builder = _Builder(text, source)
    try:
        return builder.document(), builder.faults
    except yaml.MarkedYAMLError as error:
        fault = syntax_fault(error, text)
        if "nesting depth" in (error.problem or ""):  # the parser has looked ahead to a limit of its own
            fault = Fault((), _TOO_DEEP, error.problem_mark.line + 1 if error.problem_mark else 0)
        raise FileError(source, [*builder.faults, fault]) from None
    except (yaml.YAMLError, UnicodeError):
        raise FileError(source, [Fault((), "the text holds a character that YAML does not allow")]) from None


class _Builder:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.anchors: dict[str, Node] = {}
        self.spare: dict[str, Node] = {}  # unquoted values whose anchor no alias has used
        self.split: list[tuple[Node, str]] = []  # items in [ ] that seem to be half of one, with the cause
        self.faults: list[Fault] = []
        self.values = self.characters = self.brackets = 0

    def refuse(self, cause: str, line: int) -> FileError:
        return FileError(self.source, [*self.faults, Fault((), cause, line)])

    def document(self) -> Node:
        # The quick parser refuses a pasted layout whose first cell is empty.
        self.events = yaml.parse(self.text, yaml.BaseLoader if _TAB_FIRST.search(self.text) else _LOADER)
        found = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        for anchor, node in self.spare.items():
            self.doubt(node, misreadings.spare_anchor(anchor))
        found = [node for node in found if node.value is not None]
        if not found:
            raise self.refuse("the file is empty", 1)
        if len(found) > 1:
            raise self.refuse("a second document starts here; remove the --- above, or split the file", found[1].line)
        if self.split and not self.saved_by_first_release(found[0]):
            for node, cause in self.split:
                self.doubt(node, cause)
        return found[0]

    def saved_by_first_release(self, root: Node) -> bool:
        """0.1.0 wrote the two items `(a` and `b)` with no quotes. Later ones leave a blank line after the version."""
        if not isinstance(root.value, dict) or "version" not in root.value:
            return False
        written, own = (re.sub(r"""(?m)^#.*\n|["'\\\r]""", "", text) for text in (self.text, block(root.data())))
        return written == own

    def node(self, event: Any, depth: int) -> Node:
        node = Node(None, event.start_mark.line + 1, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"{shown(f'*{event.anchor}')} repeats an anchor that is not set above; if it is text, quote it"
                raise self.refuse(cause, node.line)
            self.spare.pop(event.anchor, None)
            node = replace(self.anchors[event.anchor], line=node.line, start=node.start, end=node.end, style="alias")
            self.count(node, depth)
            return node
        if cause := misreadings.tagged(event.tag):
            self.faults.append(Fault((), cause, node.line))
        if isinstance(event, yaml.ScalarEvent):
            self.scalar(node, event)
            self.count(node, depth)
        else:
            node.depth, node.style = 1, "flow" if event.flow_style else ""
            self.count(node, depth)
            self.brackets += bool(event.flow_style)
            self.collection(node, depth + 1, isinstance(event, yaml.MappingStartEvent))
            self.brackets -= bool(event.flow_style)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def doubt(self, node: Node, cause: str) -> None:
        if cause and node.value:
            node.value = Doubtful.of(str(node.value), cause)
        elif cause:  # an empty value takes its default, and no field sees it
            self.faults.append(Fault((), cause, node.line))

    def count(self, node: Node, depth: int) -> None:
        self.values += node.values
        self.characters += node.characters
        if depth + node.depth > MAX_DEPTH:
            raise self.refuse(_TOO_DEEP, node.line)
        if self.values > MAX_VALUES:
            raise self.refuse(
                f"the file holds more than the limit of {MAX_VALUES:,} values, aliases included", node.line
            )
        if self.characters > MAX_TEXT:
            raise self.refuse("the file's aliases expand to more than the limit of 4 MB of text", node.line)

    def scalar(self, node: Node, event: Any) -> None:
        node.style, node.characters = event.style or "", len(event.value)
        written = self.text[node.start : node.end].strip()
        # Programs write a text of several lines in quotes, with a blank line or a \n for each of its own line ends.
        dumped = node.style in ("'", '"') and "\n" in event.value
        dumped = dumped and ("\n" in event.value.strip() or not re.search(r"\S *\n *\S", written))
        if node.style != "|" and "\n" in written and not dumped:
            body = written.partition("\n")[2] if node.style == ">" else written.strip(node.style)
            node.value = Joined.of(event.value, body)
        elif event.value or node.style:
            node.value = event.value
        if not node.style and node.value:
            self.add_tail(node)
            self.doubt(node, misreadings.swallowed_item(written))
        if not node.style and event.anchor:
            self.spare[event.anchor] = node

    def add_tail(self, node: Node) -> None:
        if not (tail := misreadings.tail_at(self.text, node.end)):
            return
        if self.brackets and "," in tail:  # it may hold further items
            self.doubt(node, misreadings.cut_short(tail))
        elif isinstance(node.value, Joined):
            node.value, node.end = Joined.of(node.value + tail, node.value.note + tail), node.end + len(tail)
        elif node.value is None:
            node.value, node.end = tail.lstrip(), node.end + len(tail)
            node.start = node.end - len(node.value)
        else:
            node.value = Tailed.of(str(node.value), tail)

    def collection(self, node: Node, depth: int, mapping: bool) -> None:
        parts = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            part = self.node(event, depth)
            parts.append(part)
            node.values += part.values
            node.characters += part.characters
            node.depth = max(node.depth, part.depth + 1)
        node.end = event.end_mark.index if node.style == "flow" else parts[-1].end  # type: ignore[union-attr]
        node.value = self.entries(node, parts) if mapping else self.items(node, parts)

    def items(self, node: Node, parts: list[Node]) -> list[Node]:
        if node.style == "flow":
            plain = [part.value if isinstance(part.value, str) and not part.style else "" for part in parts]
            gaps = [self.text[part.end : after.start] for part, after in pairwise(parts)]
            self.split += [(parts[place], cause) for place, cause in misreadings.split_items(plain, gaps)]
        for part in parts:
            if part.value is None:
                self.add_tail(part)
        return parts

    def entries(self, node: Node, parts: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key.value, str):
                self.faults.append(Fault((), "a key is missing here, or is not plain text", key.line))
            elif key.value == "<<" and not key.style:
                node.keys["<<"], node.written["<<"] = key, value
                for other in value.value if isinstance(value.value, list) else [value]:
                    if isinstance(other.value, dict):
                        merged = _over(merged, other.value)
                    else:
                        self.faults.append(Fault((), "<< needs an alias of a set of keys, such as *plain", key.line))
            elif key.value in own:
                cause = f"the key {shown(key.value)} is repeated (first on line {node.keys[key.value].line})"
                self.faults.append(Fault((), f"{cause}; rename or remove one", key.line))
            else:
                node.keys[key.value] = key
                own[key.value] = node.written[key.value] = value
                if value.value is None and ":" not in self.text[key.end : value.end + 1]:
                    # `{hazard}` has no colon, so it is a slip and not a default.
                    value.value = Doubtful.of("", misreadings.bare_key(key.value)) if key.value[:1].isdigit() else ""
                elif value.value is None and misreadings.holds_text(key.value):
                    self.add_tail(value)
                elif value.value is None:
                    self.doubt(value, misreadings.emptied_colour(key.value, self.text, value.end))
                elif value.value in _NULLS and not value.style and folded(key.value) not in _MAY_BE_NULL:
                    value.value = None
        return _over(own, merged) if merged else own


def _over(top: dict[str, Node], beneath: dict[str, Node]) -> dict[str, Node]:
    taken = {folded(key) for key in top}
    return {key: node for key, node in beneath.items() if folded(key) not in taken} | top
