"""What a person most likely got wrong in YAML's own syntax, and how to mend it."""

import re

import yaml

from diedrop.files.faults import Fault
from diedrop.files.misreadings import lost_colour

_BARE_COLOUR = re.compile(r":[ \t]+(#(?:[0-9a-fA-F]{3,8}))[ \t]*(?:[,}#\r\n]|$)")
_BARE_DICE = re.compile(r"""(?:^|[:,])[^"':,]*\[\[ ?\d*[dD][\d%]""")
_ENTRY = "write each entry as `key: value`, with a space after the colon, and start a comment with #"


def syntax_fault(error: yaml.MarkedYAMLError, text: str) -> Fault:
    lines = text.split("\n")
    last = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    first = min(error.context_mark.line, last) if error.context_mark else last
    context, problem = error.context or "", error.problem or ""
    if "flow" in context:
        for number in range(first, last + 1):
            if bare := _BARE_COLOUR.search(lines[number]):
                return Fault((), lost_colour(bare[1]), number + 1)
    line, fix = _fix(lines, first, last, context, problem)
    return Fault((), f"this is not valid YAML ({problem}); {fix}", line + 1)


def _fix(lines: list[str], first: int, last: int, context: str, problem: str) -> tuple[int, str]:
    """The line to mend, and how. The parser began its last item on line `first`, and gave up on `last`."""
    above = next((number for number in reversed(range(first)) if _content(lines[number])), first)
    if "\t" in _indent(lines[last]):
        return last, "indent with spaces, not tabs"
    if lines[last].startswith("```"):
        return last, "remove the ``` lines, which are Markdown's"
    if _BARE_DICE.search(lines[last]):
        return last, 'put a text with dice in quotes, as in "[[1d6]] wolves"'
    if "flow" in context:
        return first, "close the bracket, part its values with commas, and quote text that holds : [ ] { } or #"
    if "quoted" in context:
        return first, "close the quote, and use single quotes round text with a backslash"
    if "simple key" in context:
        return first, "indent the lines that follow a |" if _content(lines[above]).endswith("|") else _ENTRY
    if "block" in context:
        return last, "indent this line like the others of its group, and put any quotes round the whole text"
    if "mapping values" not in problem:
        return last, "put text that starts with a sign in quotes"
    if _colons(lines[last]) > 1:
        return last, "put text that holds a colon in quotes"
    if not _colons(lines[above]):
        return above, _ENTRY
    return last, "indent this line like the one above, or if it goes on with a text, put that in quotes"


def _content(line: str) -> str:
    return line.partition("#")[0].strip()


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _colons(line: str) -> int:
    return len(re.findall(r":(?:\s|$)", _content(line)))
