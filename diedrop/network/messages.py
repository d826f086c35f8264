"""All that crosses the network: JSON, read into these types and nothing else.

A guest says `Hello`, and gets `Welcome` and an `Update`. After that each request gets one `Answer`, behind any update
that it caused. Fields of type `Any` hold a game's own types, which `updates.from_wire` checks in their turn.
"""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, TypeAdapter, ValidationError

from diedrop.errors import DiedropError
from diedrop.games.permissions import Allowed
from diedrop.games.referee import Throw
from diedrop.games.saves import first_cause
from diedrop.network import limits
from diedrop.physics import Knock, Tray
from diedrop.wording import CONTROL_CODES

T = TypeVar("T")
PROTOCOL = 1
# Who plays a seat. "empty" is a guest who is not connected, "bot" is the set-up's own, and the rest stand in.
Holder = Literal["host", "guest", "empty", "bot", "easy", "hard"]


@cache
def own_version() -> str:
    """States cross as this release holds them, so both ends run the same one."""
    return f"{version('diedrop')} (protocol {PROTOCOL})"


@dataclass(frozen=True)
class Room:
    """Who is there, who is waited for, and what they may do. It is no secret from anyone."""

    holders: tuple[Holder, ...]
    asked: tuple[int, ...]
    onlookers: int
    allowed: Allowed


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
    moves: Annotated[list[Any], Field(min_length=1, max_length=10)]  # as many reinforcements as a fight has room for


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


class PackedFlight(Message):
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
    tumble: PackedFlight | None


class Answer(Message):
    kind: Literal["answer"] = "answer"
    refusal: str = ""


RefereeRequest = Play | ThrowDice | WriteNote | Undo | Redo
Request = RefereeRequest | Bring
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
    return DiedropError(f"that message was not understood ({CONTROL_CODES.sub('?', first_cause(error))[:200]})")


def check_text(data: object) -> None:
    """Refuse text, anywhere in plain data, that is too long or that a terminal would obey."""
    if isinstance(data, str):
        if len(data) > limits.TEXT or CONTROL_CODES.search(data):
            raise DiedropError(f"text has at most {limits.TEXT:,} characters, and no control codes")
    elif isinstance(data, dict | list):
        for part in [*data, *data.values()] if isinstance(data, dict) else data:
            check_text(part)
