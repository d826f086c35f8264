"""Valid YAML that does not say what its writer meant: `Cell #12` is "Cell", and `[1,000 nails]` is two items.

Only a field knows whether it holds text, and `cost: 2 #3 was too dear` is sound. So these functions only give the
cause, the tree marks the value as `Doubtful` with it, and `scalars.text` refuses it.
"""

import re
from collections.abc import Iterator, Sequence

from diedrop.files.faults import shown
from diedrop.files.scalars import folded

# A remark is a word, as in #cheap. These are labels: #12, #A3, #B, #c0ffee.
_LABEL = re.compile(r"[ \t]+(#(?:\w*\d\w*|[A-Z]\b))")
_ANY_WORD = re.compile(r"[ \t]+(#\w+|# [0-9a-fA-F]{6}\b)")
_BULLET = re.compile(r"\s*(?:[-–—•·●◦‣]|\d+[.)]\s)")
_PROSE = ("name", "description", "effect", "text", "credit", "words")
_WORD_AFTER_TEXT = re.compile(r" (#\w+)")
_PAIRS = {"(": ")", "“": "”", "„": "“”", "‘": "’", "«": "»", "「": "」", "（": "）", '"': '"', "'": "'"}
# A sign opens at the start of a word and closes at the end of one, which those of Bob's, »Lauf« and :( do not.
_OPENING = r"""(?<![^\s:(])(?:[“„‘"'](?=\S)|«)|(?<![:;-])\(|[「（]"""
_CLOSING = r"""(?:(?<=\S)[“”’"']|»|(?<![:;-])\))(?!\w)|[」）]"""
_SIGN = re.compile(f"(?P<opening>{_OPENING})|{_CLOSING}")
_TAGS = {
    f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "map", "seq", "python/tuple", "python/str")
}


def cut_short(text: str, end: int) -> str:
    """The cause, if the unquoted value that ends here goes on after a #."""
    if lost := _LABEL.match(text, end):
        fix = "put the text in quotes, or a space after the # if it is a comment"
        return f"an unquoted # starts a comment, so {shown(lost[1])} is lost; {fix}"
    return ""


def perhaps_cut_short(key: str | None, text: str, end: int) -> str:
    """A remark on `Follow #dragons`. It cannot be a fault, as `Fog #todo` is a sound text with a comment."""
    if _holds_text(key) and (lost := _WORD_AFTER_TEXT.match(text, end)):
        fix = "put the text in quotes to keep it, or a space after the # if it is a comment"
        return f"{shown(lost[1])} is read as a comment; {fix}"
    return ""


def _holds_text(key: str | None) -> bool:
    return key is None or folded(key) in _PROSE or bool(re.match(r"d?\d", folded(key)))


def emptied(key: str | None, text: str, end: int) -> str:
    """The cause, if a value that seems to be left empty starts with a #. An item of a list has no key."""
    if key and folded(key) in ("colour", "colours") and (colour := _ANY_WORD.match(text, end)):
        return lost_colour(colour[1].replace(" ", ""))
    return cut_short(text, end) if _holds_text(key) else ""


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
        if re.search(r"#\d.*,", gap):
            yield place, cut_short(gap, gap.index(",") + 1)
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
