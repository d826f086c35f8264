"""The base of a game's events."""

from dataclasses import dataclass
from inspect import get_annotations
from typing import Literal, dataclass_transform


@dataclass_transform(frozen_default=True)
class Tagged:
    """`class Stop(Tagged, kind="stop")` is a frozen dataclass with a last field, `kind: Literal["stop"] = "stop"`.

    A save or a message tells its events apart by that field.
    """

    def __init_subclass__(cls, kind: str) -> None:
        cls.__annotations__ = {**get_annotations(cls), "kind": Literal[kind]}
        cls.kind = kind  # type: ignore[attr-defined]
        dataclass(frozen=True)(cls)
