"""All that crosses the network: JSON, read into these types and nothing else.

A guest says `Hello`, and gets `Welcome` and an `Update`. After that each request gets one `Answer`, behind any update
that it caused. Fields of type `Any` hold a game's own types, which `updates.read` checks in their turn.
"""

from __future__ import annotations

import re
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, TypeAdapter, ValidationError

from diedrop.errors import DiedropError
from diedrop.games.referee import Throw
from diedrop.network import limits
from diedrop.network.link import Room
from diedrop.physics import Knock, Tray

T = TypeVar("T")
PROTOCOL = 1
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@cache
def own_version() -> str:
    """States cross as this release holds them, so both ends run the same one."""
    return f"{version('diedrop')} (protocol {PROTOCOL})"


class Message(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True
    )


class Hello(Message):
    model_config = ConfigDict(extra="ignore")  # so that any later version is told what this one is
    version: str
    secret: str = ""
    watching: bool = True  # bots then play at a pace that the eye can follow


class Play(Message):
    kind: Literal["play"] = "play"
    moves: Annotated[list[Any], Field(min_length=1, max_length=4)]


class ThrowDice(Message):
    kind: Literal["throw"] = "throw"
    throw: Throw
    first: Annotated[list[Any], Field(max_length=3)] = []


class WriteNote(Message):
    kind: Literal["note"] = "note"
    text: str


class Undo(Message):
    kind: Literal["undo"] = "undo"
    to: NonNegativeInt | None = None


class Redo(Message):
    kind: Literal["redo"] = "redo"


class Bring(Message):
    kind: Literal["bring"] = "bring"
    character: dict[str, Any]
    picture: bytes | None = None


class Welcome(Message):
    kind: Literal["welcome"] = "welcome"
    game: str
    seat: int
    table: Any


class Array(Message):
    dtype: Literal["<f4", "<f8", "|i1", "|b1"]
    shape: tuple[NonNegativeInt, ...]
    data: bytes


class Tumble(Message):
    seat: int
    dice: tuple[str, ...]  # those thrown
    kinds: tuple[str, ...]  # those, and then the ones that were lying
    landing: dict[str, Array]
    knocks: list[Knock]
    times: Array
    states: Array
    tray: Tray


class Update(Message):
    """What is new in one seat's view. Each state holds only the fields that differ from the state before."""

    kind: Literal["update"] = "update"
    pictures: list[bytes]
    setup: Any  # None while it is as it was
    kept: NonNegativeInt  # how many of the entries that the guest has still stand
    entries: list[Any]
    states: list[dict[str, Any]]  # after each of those entries
    can_redo: bool
    to_throw: tuple[str, ...]
    room: Room
    tumble: Tumble | None


class Answer(Message):
    kind: Literal["answer"] = "answer"
    refusal: str = ""


Request = Play | ThrowDice | WriteNote | Undo | Redo | Bring
News = Welcome | Update | Answer
HELLO = TypeAdapter(Hello)
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="kind")])
NEWS: TypeAdapter[News] = TypeAdapter(Annotated[News, Field(discriminator="kind")])


def parsed(kind: TypeAdapter[T], received: str | bytes) -> T:
    try:
        return kind.validate_json(received)
    except ValidationError as error:
        raise not_understood(error) from None


def not_understood(error: ValidationError) -> DiedropError:
    first = error.errors()[0]
    cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
    return DiedropError(f"that message was not understood ({_CONTROLS.sub('?', cause)[:200]})")


def check_text(data: object) -> None:
    """Refuse text, anywhere in plain data, that is too long or that a terminal would obey."""
    if isinstance(data, str):
        if len(data) > limits.TEXT or _CONTROLS.search(data):
            raise DiedropError(f"text has at most {limits.TEXT:,} characters, and no control codes")
    elif isinstance(data, dict | list):
        for part in [*data, *data.values()] if isinstance(data, dict) else data:
            check_text(part)
