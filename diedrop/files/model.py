"""The base of everything that is read from a file: frozen, forgiving of spelling, and strict about meaning."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from diedrop.files.faults import MOST_SHOWN, Fault, FileError, Where, shown, suggestion
from diedrop.files.scalars import folded, whole

VERSION = 1

_EXPECTED = {
    "dict_type": "keys with values, as `key: value`",
    "list_type": "a list, as [a, b]",
    "tuple_type": "a list, as [a, b]",
    "string_type": "text",
    "greater_than": "more than {gt:,g}",
    "greater_than_equal": "at least {ge:,g}",
    "less_than": "less than {lt:,g}",
    "less_than_equal": "at most {le:,g}",
    "too_long": "at most {max_length:,} entries",
    "too_short": "at least {min_length:,} entries",
    "literal_error": "{expected}",
}


class Model(BaseModel):
    """Keys are read in any letter case, a key left empty takes its default, and an unknown key is a fault."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise FileError("", faults_in(error)) from None

    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]  # so that pydantic itself does not call it

    def faults(self) -> Iterable[Fault]:
        """Override to check fields against each other. Each fault's `where` starts from this model."""
        return ()

    @classmethod
    def readable_part(cls, data: dict[str, Any], bad: list[Where]) -> dict[str, Any] | None:
        """Override to give `data` without its `bad` parts, so that `faults` can report on the rest in the same go."""
        return None

    @classmethod
    def from_data(cls, data: object, source: str = "", folder: Path | None = None) -> Self:
        """From plain values, or a FileError. `folder` is where any files that they name are looked for."""
        try:
            return cls.model_validate(data, context={"folder": folder})
        except ValidationError as error:
            raise FileError(source, faults_in(error)) from None

    def to_data(self) -> dict[str, Any]:
        """Plain values that JSON can hold and `from_data` reads back. Defaults are left out."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def but(self, **changes: object) -> Self:
        """A checked copy with some fields changed. They may be given as typed text."""
        return self.from_data(dict(self) | changes)

    def changes_from(self, before: Self) -> dict[str, Any]:
        """The fields that differ, for `but` to carry over to a file that has itself changed since it held `before`."""
        return {name: value for name, value in self if value != getattr(before, name)}

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        # pydantic's own would give the values of cached properties too.
        yield from ((name, getattr(self, name)) for name in type(self).model_fields)

    @classmethod
    def _spelt(cls, data: dict[Any, Any], faults: list[Fault]) -> dict[str, Any]:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        spelt: dict[str, Any] = {}
        empty = ""  # the last key with nothing under it
        for key, value in data.items():
            name = key if key in known else folded(str(key))
            if name in spelt:
                faults.append(Fault((str(key),), f"the key {shown(name)} is repeated; remove one"))
            elif name in known:
                spelt[name], empty = value, "" if value is not None else name
            elif len(faults) <= MOST_SHOWN:
                faults.append(Fault((str(key),), f"unknown key; {_key_fix(str(key), value, known, empty)}"))
        return {name: value for name, value in spelt.items() if value is not None}

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, build: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        if isinstance(data, cls):
            return data
        if not isinstance(data, dict):
            example = next(iter(cls.model_fields))
            fix = "; indent them under this line" if data is None else ""
            raise ValueError(f"expected keys with values, such as `{example}: ...`, not {shown(data)}{fix}")
        faults: list[Fault] = []
        spelt = cls._spelt(data, faults)
        try:
            model = build(spelt)
        except ValidationError as error:
            found = faults_in(error)
            rest = None if len(found) > MOST_SHOWN else cls.readable_part(spelt, [fault.where for fault in found])
            if rest is None:
                raise invalid(faults + found) from None
            faults += found
            try:
                model = build(rest)
            except ValidationError:
                raise invalid(faults) from None
        faults += model.placed_in((info.context or {}).get("folder"))
        faults += islice(model.faults(), MOST_SHOWN + 1)
        if faults:
            raise invalid(faults)
        return model

    def placed_in(self, folder: Path | None) -> Iterable[Fault]:
        """Override to note the folder that this was read from, and to check the files that it names."""
        return ()


class Document(Model):
    """A model that is a whole file, which may say its format version."""

    @classmethod
    def _spelt(cls, data: dict[Any, Any], faults: list[Fault]) -> dict[str, Any]:
        stated = [key for key in data if folded(str(key)) == "version"]
        for key in stated:
            try:
                version = whole(data[key])
            except ValueError:
                version = 0
            if version > VERSION:
                cause = f"this file is in a newer format than this diedrop reads ({VERSION}); upgrade diedrop"
                raise invalid([Fault((key,), cause)])
            if version < 1:
                faults.append(Fault((key,), f"expected the file format's version, {VERSION}, not {shown(data[key])}"))
        return super()._spelt({key: value for key, value in data.items() if key not in stated}, faults)


def invalid(faults: Iterable[Fault]) -> ValidationError:
    """What a field validator raises to report several faults, each at its own place under the field."""
    errors = [
        InitErrorDetails(type=PydanticCustomError("fault", "{cause}", {"cause": cause}), loc=where, input=None)
        for where, cause, _ in faults
    ]
    return ValidationError.from_exception_data("file", errors)


def faults_in(error: ValidationError) -> list[Fault]:
    """One more than are shown, at most, so that a file of nothing but faults is refused quickly."""
    return [Fault(tuple(_steps(each)), _cause(each)) for each in error.errors(include_url=False)[: MOST_SHOWN + 1]]


def _steps(error: ErrorDetails) -> Iterator[str | int]:
    # pydantic adds steps of its own, such as "[key]" and "function-before[...]".
    return (step for step in error["loc"] if not str(step).startswith(("[key]", "function-")))


def _cause(error: ErrorDetails) -> str:
    if error["type"] == "missing":
        return "this is missing; add it" if isinstance(error["loc"][-1], str) else "the list is too short"
    if error["type"] == "string_too_short":
        return "this cannot be empty"
    if error["type"] in _EXPECTED:
        return f"expected {_EXPECTED[error['type']].format(**error.get('ctx', {}))}, not {shown(error['input'])}"
    return error["msg"].removeprefix("Value error, ")


def _key_fix(key: str, value: object, known: list[str], empty: str) -> str:
    if value == "" and ":" in key:
        return "put a space after the colon"
    fix = suggestion(key, known)
    if fix.startswith("did"):
        return fix
    if value == "":
        return "inside { }, a comma ends a value, so put text that holds one in quotes, and a list in [ ]"
    return f"if it belongs under `{empty}`, indent it" if empty else fix
