"""Field types for the story games' content. Their limits keep every sheet and card printable."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from diedrop.files.scalars import reference, text

MAX_NAME = 40
MAX_LINE = 240
MAX_LINES = 12


def _words(most: int) -> BeforeValidator:
    def read(value: object) -> str:
        if isinstance(value, dict) and len(value) == 1:
            raise ValueError("a colon followed by a space starts a key; put the whole text in quotes")
        words = " ".join(text(value).split())
        if len(words) > most:
            raise ValueError(f"this has {len(words):,} characters, and the limit is {most}; shorten it")
        return words

    return BeforeValidator(read)


def _some(lines: tuple[str, ...]) -> tuple[str, ...]:
    """pydantic's own test of length would also report a list whose only entry is faulty."""
    if not lines:
        raise ValueError("this list needs at least 1 entry")
    return lines


def listed(value: object, read: Callable[[object], str] = reference) -> object:
    """Short names may be listed without brackets. Sentences may not: they have commas of their own."""
    return read(value).split(",") if isinstance(value, str) else value


Prose = Annotated[str, _words(MAX_LINE)]  # may be empty
Line = Annotated[str, Field(min_length=1), _words(MAX_LINE)]
Name = Annotated[str, Field(min_length=1), _words(MAX_NAME)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MAX_LINES)]
SomeLines = Annotated[Lines, AfterValidator(_some)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LINES), BeforeValidator(partial(listed, read=text))]
