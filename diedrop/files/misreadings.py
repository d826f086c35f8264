"""Valid YAML that does not say what its writer meant: `Cell #12` is "Cell", and `[1,000 nails]` is two items.

Only a field knows whether it holds text, and `cost: 2 #3 was too dear` is sound. So the tree only marks the value,
as `Tailed` or `Doubtful`, and `scalars.text` completes or refuses it.
"""

import re
from collections.abc import Iterator, Sequence

from diedrop.files.faults import shown
from diedrop.files.scalars import folded

# A comment has a space after its #, or is a word set off by several. A tail runs up to one, or to the line's end.
_TAIL = re.compile(r"(?:(?: #(?=[^\s#])|[ \t]+#(?=\d))\S+(?:[ \t]+[^\s#]\S*)*)+")
_COLOUR = re.compile(r"[ \t]+(#\w+|# [0-9a-fA-F]{6}\b)")
_BULLET = re.compile(r"\s*(?:[-–—•·●◦‣]|\d+[.)]\s)")
_PROSE = ("name", "description", "effect", "text", "credit", "words", "about", "synopsis", "theme")
_PAIRS = {"(": ")", "“": "”", "„": "“”", "‘": "’", "«": "»", "「": "」", "（": "）", '"': '"', "'": "'"}
_PAIRS |= {"¡": "!", "¿": "?"}
# A sign opens at the start of a word and closes at the end of one, which those of Bob's, »Lauf« and :( do not.
_OPENING = r"""(?<![^\s:(])(?:[“„‘"'](?=\S)|«)|(?<![:;-])\(|[「（¡¿]"""
_CLOSING = r"""(?:(?<=\S)[“”’"']|»|(?<![:;-])\))(?!\w)|[」）!?]"""
_SIGN = re.compile(f"(?P<opening>{_OPENING})|{_CLOSING}")
_TAGS = {
    f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "map", "seq", "python/tuple", "python/str")
}


def tail_at(text: str, end: int) -> str:
    """What YAML takes for a comment after the unquoted value that ends here, if it could be more of a text."""
    return tail[0] if (tail := _TAIL.match(text, end)) else ""


def cut_short(tail: str) -> str:
    fix = "put the text in quotes, or a space after the # if it is a comment"
    return f"inside brackets, an unquoted # starts a comment, so {shown(tail.strip())} is lost; {fix}"


def holds_text(key: str) -> bool:
    """For a value that seems to be left empty, which no field sees."""
    return folded(key) in _PROSE or bool(re.match(r"d?\d", folded(key)))


def emptied_colour(key: str, text: str, end: int) -> str:
    colour = folded(key) in ("colour", "colours") and _COLOUR.match(text, end)
    return lost_colour(colour[1].replace(" ", "")) if colour else ""


def lost_colour(colour: str) -> str:
    return f'an unquoted # starts a comment, so the colour is lost; write "{colour}" in quotes'


def tagged(tag: str | None) -> str:
    """The cause, unless the tag is one that programs write and that changes nothing."""
    if tag is None or tag in _TAGS:
        return ""
    return f"{shown(tag.replace('tag:yaml.org,2002:', '!!'))} is read as a YAML tag; put the text in quotes"


def spare_anchor(anchor: str) -> str:
    return (
        f"{shown(f'&{anchor}')} is read as a YAML anchor, which nothing repeats; put the text in quotes, or remove it"
    )


def bare_key(key: str) -> str:
    fix = 'put a range or a text that holds one in quotes, as in "1, 2": Fog'
    return f"inside {{ }}, a comma ends an entry, so {shown(key)} is left with no text; {fix}"


def swallowed_item(written: str) -> str:
    """The cause, if an unquoted text has run on over the next item of its list, or is a list in all but its dashes."""
    if item := re.search(r"\n *(-[ \t].*)", written):
        return f"{shown(item[1])} is read as more of the text above it; line its dash up with the others"
    if "\n" in written and all(map(_BULLET.match, filter(str.strip, written.split("\n")))):
        return "these lines are read as one text; for a list, start each with a plain - and a space"
    return ""


def split_items(items: Sequence[str], gaps: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The place and cause of each unquoted item in [ ] that a comma of its own has cut. `gaps` lie between them."""
    if len(items) == 1 and re.search("[，、،]|;.*;", items[0]):
        yield 0, "this is read as one item; part a list with plain commas, or put one text in quotes"
    evenly_tight = all(gap == "," for gap in gaps)
    unpaired = [_unpaired(item) for item in items]
    closed = {sign: place for place, (closing, _) in enumerate(unpaired) for sign in closing}
    for place, (item, gap, after) in enumerate(zip(items, gaps, items[1:], strict=False)):
        if lost := re.search(r"#\d.*,", gap):
            yield place, cut_short(lost[0].rstrip(","))
        in_number = gap == "," and item[-1:].isdigit() and after[:1].isdigit()
        if evenly_tight:  # as in [10,20,30] and [Room 1,2 rats]
            in_number = in_number and bool(re.match(r"0\d\d\b|\d{3}\b\D", after))
        if in_number or any(closed.get(sign, 0) > place for sign in unpaired[place][1]):
            whole = shown(f"{item}{gap}{after}")
            yield (
                place,
                f"inside [ ], a comma ends an item, so {whole} is read as two; put that item in straight quotes",
            )


def _unpaired(item: str) -> tuple[str, str]:
    """The signs that close what the item has not opened, and those that would close what it leaves open."""
    closing, awaited = "", list[str]()
    for sign in _SIGN.finditer(item):
        if sign["opening"]:
            awaited.append(_PAIRS[sign[0]])
        elif awaited and sign[0] in awaited[-1]:
            awaited.pop()
        else:
            closing += sign[0]
    return closing, "".join(awaited)
