"""Turns a wrong argument to a public function, class or method into a `DiedropError` that names it."""

import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, wraps
from inspect import Parameter, Signature, isfunction, signature
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import ArrayLike, NDArray

from diedrop.errors import DiedropError

T = TypeVar("T", bound=Callable[..., object])

_LEAST = {"seed": 0, "throws": 1, "games": 1, "workers": 1}  # these names mean the same everywhere
_ARRAY_LIKE = set(get_args(ArrayLike)) or {ArrayLike}  # a union, or in later releases of numpy an alias
_WORDS: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    str: "text",
    NoneType: "None",
    PathLike: "a path",
    ArrayLike: "an array of numbers",
    Mapping: "a dict",
    Callable: "a function",
    np.ndarray: "an array",
}


def checked_arguments(public: T) -> T:
    """Hold a function's arguments to its annotations; for a class, those of its constructor and its public methods.

    Calls from within diedrop go straight through: mypy has checked them, and the engine makes many.
    """
    if not isinstance(public, type):
        return cast("T", _guarded(public, public.__name__))
    for name, member in list(vars(public).items()):
        if name.startswith(("_", "model_")):  # pydantic keeps `model_` for its own
            continue
        if isinstance(member, classmethod):
            setattr(public, name, classmethod(_guarded(member.__func__, f"{public.__name__}.{name}")))
        elif isfunction(member):
            setattr(public, name, _guarded(member, f"{public.__name__}.{name}"))
    public.__init__ = _guarded(public.__init__, public.__name__)  # type: ignore[misc]
    return public


def _guarded(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*arguments: object, **keywords: object) -> object:
        if sys._getframe(1).f_globals.get("__name__", "").startswith(("diedrop.", "dataclasses")):
            return function(*arguments, **keywords)
        try:
            _check(function, name, arguments, keywords)
            return function(*arguments, **keywords)
        except DiedropError:
            raise
        except (TypeError, ValueError, IndexError, OverflowError) as error:
            # What annotations cannot say, such as that two arrays must be of one shape, numpy finds.
            raise DiedropError(f"{name} cannot use these arguments: {error}") from error

    return guarded


def _check(function: Callable[..., Any], name: str, arguments: tuple[object, ...], keywords: dict[str, object]) -> None:
    declared, hints = _declaration(function)
    given = declared.bind(*arguments, **keywords)
    for key, value in given.arguments.items():
        if declared.parameters[key].kind in (Parameter.VAR_KEYWORD, Parameter.VAR_POSITIONAL):
            continue
        hint = hints.get(key, Any)
        if not _fits(value, hint):
            raise DiedropError(f"{name}: {key} must be {_words(hint)}, not {reprlib.repr(value)}")
        if key in _LEAST and isinstance(value, Integral) and int(value) < _LEAST[key]:
            raise DiedropError(f"{name}: {key} must be a whole number, {_LEAST[key]} or more, not {value}")


@cache
def _declaration(function: Callable[..., Any]) -> tuple[Signature, dict[str, Any]]:
    return signature(function), get_type_hints(function)


def _choices(hint: Any) -> list[Any]:
    """The members of a union, with all those of `ArrayLike` as one."""
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    if not _ARRAY_LIKE.issubset(members):
        return list(members)
    return [*(each for each in members if each not in _ARRAY_LIKE), ArrayLike]


def _kind(hint: Any) -> Any:
    kind = get_origin(hint) or hint
    return np.ndarray if kind is NDArray else kind  # in later releases of numpy, that is an alias too


def _fits(value: object, hint: Any) -> bool:
    return any(_fits_one(value, each) for each in _choices(hint))


def _fits_one(value: Any, hint: Any) -> bool:
    kind, inner = _kind(hint), get_args(hint)
    if hint is ArrayLike:
        try:
            return np.asarray(value).dtype.kind in "biuf"
        except ValueError:  # rows of different lengths
            return False
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if kind in (int, float):
        return isinstance(value, Integral if kind is int else Real) and not isinstance(value, bool)
    if kind is bool:
        return isinstance(value, bool | np.bool_)
    if kind in (tuple, Sequence, Iterable):
        if not isinstance(value, Sequence | np.ndarray):
            return kind is Iterable and isinstance(value, Iterable)  # looking into it could use it up
        if isinstance(value, str | bytes):
            return False
        if kind is tuple and inner[-1] is not ...:
            return len(value) == len(inner) and all(map(_fits, value, inner))
        return all(_fits(each, inner[0]) for each in value)
    return kind is Any or not isinstance(kind, type) or isinstance(value, kind)


def _words(hint: Any) -> str:
    *others, last = dict.fromkeys(map(_words_of_one, _choices(hint)))
    return f"{', '.join(others)} or {last}" if others else last


def _words_of_one(hint: Any) -> str:
    kind, inner = _kind(hint), get_args(hint)
    if hint is ArrayLike:
        return _WORDS[hint]
    if kind is tuple and inner[-1] is not ...:
        return f"({', '.join(map(_words, inner))})"
    if kind in (tuple, Sequence, Iterable):
        return f"a list (each {_words(inner[0])})"
    return _WORDS.get(kind) or f"a {kind.__name__}"
