"""Field types that read values as people type them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from numbers import Real
from typing import Annotated, Self

from pydantic import BeforeValidator
from pydantic.color import COLORS_BY_NAME

from diedrop.files.faults import either, shown

_SPELLINGS = {"armor": "armour", "center": "centre", "color": "colour", "defense": "defence", "offense": "offence"}
_UNITS = {
    1.0: ("", "mm", "millimetre", "millimetres", "millimeter", "millimeters"),
    10.0: ("cm", "centimetre", "centimetres", "centimeter", "centimeters"),
    1000.0: ("m", "metre", "metres", "meter", "meters"),
    25.4: ("in", "in.", "ins", "inch", "inches", '"', "''", "”", "″", "’’"),
    304.8: ("ft", "foot", "feet"),
}
_MILLIMETRES = {unit: millimetres for millimetres, units in _UNITS.items() for unit in units}
_UNIT = r"""(?:[a-z]+\.?|["”″]|''|’’)?"""
_FRACTION = re.compile(rf"(?:(\d{{1,4}})[ -])? ?(\d{{1,3}})[/⁄]([1-9]\d{{0,2}}) ?({_UNIT})")
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBER = re.compile(r"([+-]?) ?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?" + f"({_UNIT})")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
# Marks of width and direction, which editors of right-to-left text slip in round numbers and keys.
INVISIBLE = "\u200b\ufeff\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_SIGNS = str.maketrans("−–—×", "---*", INVISIBLE)


class Noted(str):
    """A value that YAML may not have read as it was meant, with a note for the field that takes it."""

    note = ""

    @classmethod
    def of(cls, value: str, note: str) -> Self:
        noted = cls(value)
        noted.note = note
        return noted


class Doubtful(Noted):
    """An unquoted value that is sound as a number or a keyword, but as text is not all that was typed.

    The note is the cause to report.
    """


class Tailed(Noted):
    """An unquoted value that a # follows closely: a comment in `cost: 2 #dear`, and text in `Follow #dragons`.

    The note is that tail as written, from the space before the #.
    """


class Joined(Noted):
    """Text written on several lines, which YAML has joined into one. The note is the text with its own line ends."""


def plain(text: str) -> str:
    """Lower case, with the signs and spaces of a word processor turned back into a keyboard's, and its quotes gone."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).translate(_SIGNS).strip()
        if text.startswith(tuple("“”„‘’")):  # one at the end alone is the sign for inches
            text = text.strip("“”„‘’")
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def folded(word: str) -> str:
    """The one spelling of a key or keyword: `Die Size` is `die_size`, and `Color` is `colour`."""
    return "_".join(_SPELLINGS.get(part, part) for part in re.split(r"[ _-]", plain(word)))


def _read_number(value: object, units: dict[str, float]) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        number = math.inf if isinstance(value, int) and value.bit_length() > 999 else float(value)
    elif isinstance(value, str) and (match := _NUMBER.fullmatch(plain(value))) and match[3] in units:
        sign, digits, unit = match.groups()
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
            thousands, decimal = digits.replace(",", ""), digits.replace(",", ".")
            raise ValueError(f"{shown(value)} can be read two ways; write {thousands} or {float(decimal):g}")
        number = float(sign + digits.replace(",", "."))
        if units[unit] != 1:
            number = round(number * units[unit], 9)
    else:
        raise ValueError(f"expected a number, not {shown(value)}")
    if not math.isfinite(number):
        raise ValueError("expected a number of an ordinary size")
    return number


def number(value: object) -> float:
    return _read_number(value, {"": 1.0})


def length(value: object) -> float:
    if isinstance(value, str):
        typed = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), value)
        if (match := _FRACTION.fullmatch(plain(typed))) and match[4] and match[4] in _MILLIMETRES:
            return round((int(match[1] or 0) + int(match[2]) / int(match[3])) * _MILLIMETRES[match[4]], 9)
    return _read_number(value, _MILLIMETRES)


def whole(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", plain(value)):
        raise ValueError(f"{shown(value)} can be read two ways; write a whole number with no point")
    read = number(value)
    if not read.is_integer():
        raise ValueError(f"expected a whole number, not {shown(value)}")
    return int(read)


def flag(value: object) -> bool:
    if value == "":
        raise ValueError("expected yes or no after a colon; if this word ends a text with a comma, put that in quotes")
    if not isinstance(value, str | int) or plain(str(value)) not in _FLAGS:
        raise ValueError(f"expected yes or no, not {shown(value)}")
    return _FLAGS[plain(str(value))]


def text(value: object) -> str:
    if isinstance(value, Doubtful):
        raise ValueError(value.note)
    if isinstance(value, Tailed):
        value += value.note
    if not isinstance(value, str | int | float):
        raise ValueError(f"expected text, not {shown(value)}; put it in quotes if it has a colon or a bracket")
    if control := _CONTROL.search(str(value)):
        raise ValueError(f"the text holds the control character U+{ord(control[0]):04X}; remove it")
    return unicodedata.normalize("NFC", str(value)).replace("\xa0", " ").strip()


def reference(value: object) -> str:
    """The name of a file, a status or the like. It keeps a number, as in `map #2.png`, but not a comment's word."""
    return text(str(value) if isinstance(value, Tailed) and not re.match(r"\s+#\d", value.note) else value)


def colour(value: object) -> str:
    word = plain(reference(value)).replace(" ", "")
    if word in COLORS_BY_NAME:
        return "#" + bytes(COLORS_BY_NAME[word]).hex()
    if not (match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word)):
        raise ValueError(f'{shown(value)} is not a colour; write a name such as teal, or "#c0392b" in quotes')
    return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))


def one_of(*words: str) -> BeforeValidator:
    """For `Annotated[str, one_of("touch", "centre")]`: takes any letter case and gives the word as listed."""
    known = {folded(word): word for word in words}

    def choose(value: object) -> str:
        if not isinstance(value, str) or folded(value) not in known:
            raise ValueError(f"expected {either(words)}, not {shown(value)}")
        return known[folded(value)]

    return BeforeValidator(choose)


def size(value: object, most: float = 2_000, expected: str = "[width, height]") -> object:
    """Lets a pair of lengths, each `most` mm at most, be typed as `22 x 31 cm` as well as `[220, 310]`."""
    if isinstance(value, str) and len(sides := re.split(r" ?(?:x|\*|by) ?", plain(value))) == 2:
        value = [sides[0] if _unit_of(sides[0]) else sides[0] + _unit_of(sides[1]), sides[1]]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"expected {expected}, not {shown(value)}")
    check_units(value, most)
    return value


def check_units(lengths: Sequence[object], most: float) -> None:
    """Refuse lengths of which only some have a unit, unless the rest would be over `most` mm in it."""
    units = [_unit_of(each) for each in lengths]
    unit = next((unit for unit in units if _MILLIMETRES.get(unit, 1) != 1), "")
    bare = [length(each) for each, own in zip(lengths, units, strict=True) if unit and not own]
    if any(bare) and max(bare) * _MILLIMETRES[unit] <= most:
        raise ValueError(f"{max(bare):g} could be in mm or in {unit}; give each of these lengths its unit")


def _unit_of(value: object) -> str:
    match = re.search(rf"[\d¼-¾⅐-⅞] ?({_UNIT})$", plain(value)) if isinstance(value, str) else None
    return match[1] if match else ""


Text = Annotated[str, BeforeValidator(text)]
Reference = Annotated[str, BeforeValidator(reference)]
Whole = Annotated[int, BeforeValidator(whole)]
Number = Annotated[float, BeforeValidator(number)]
Length = Annotated[float, BeforeValidator(length)]
Flag = Annotated[bool, BeforeValidator(flag)]
Colour = Annotated[str, BeforeValidator(colour)]  # always "#rrggbb" once read
