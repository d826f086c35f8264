"""Field types that read values as people type them."""

import math
import re
import unicodedata
from functools import lru_cache
from numbers import Real
from typing import Annotated

from pydantic import BeforeValidator
from pydantic.color import COLORS_BY_NAME

from diedrop.files.faults import either, shown

_SPELLINGS = {"armor": "armour", "center": "centre", "color": "colour", "defense": "defence", "offense": "offence"}
_MILLIMETRES = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4}
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBER = re.compile(r"([+-]?) ?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?([a-z]*)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "\u200b": None, "\ufeff": None})


def plain(text: str) -> str:
    """Lower case, with the signs and spaces of a word processor turned back into a keyboard's, and its quotes gone."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).translate(_SIGNS).strip("“”„‘’")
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
    if not isinstance(value, str | int | float):
        raise ValueError(f"expected text, not {shown(value)}; put it in quotes if it has a colon or a bracket")
    if control := _CONTROL.search(str(value)):
        raise ValueError(f"the text holds the control character U+{ord(control[0]):04X}; remove it")
    return unicodedata.normalize("NFC", str(value)).replace("\xa0", " ").strip()


def colour(value: object) -> str:
    word = plain(text(value)).replace(" ", "")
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


def size(value: object) -> object:
    """Lets a pair of lengths be typed as `220 x 310` as well as `[220, 310]`."""
    if isinstance(value, str) and (match := re.fullmatch(r"([^x*]+)[x*]([^x*]+?)(mm|cm|in)?", plain(value))):
        first, unit = match[1].strip(), match[3] or ""
        return [first + unit if first[-1:].isdigit() else first, match[2] + unit]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"expected [width, height], not {shown(value)}")
    return value


Text = Annotated[str, BeforeValidator(text)]
Whole = Annotated[int, BeforeValidator(whole)]
Number = Annotated[float, BeforeValidator(number)]
Length = Annotated[float, BeforeValidator(length)]
Flag = Annotated[bool, BeforeValidator(flag)]
Colour = Annotated[str, BeforeValidator(colour)]  # always "#rrggbb" once read
