"""`--set KEY=VALUE` and `--vary KEY=A,B,C`, over any field of a model and of the models inside it.

A key is a dotted path, such as `grid.techniques.T.cost`. Steps that lead into an inner model may be left out, and a
technique may go by its name: `Thrust.cost`. A short key changes all that it fits, so `hp` is both fighters'.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from os import PathLike
from typing import Any, Generic, TypeVar, get_args

from diedrop.errors import DiedropError
from diedrop.files import FileError, Model, folded, shown, suggestion
from diedrop.files.tree import parse
from diedrop.grid import Grid
from diedrop.table import Table, load_table

M = TypeVar("M", bound=Model)
Path = tuple[str, ...]
Settings = str | Sequence[str] | Mapping[str, object] | None

MAX_ROWS = 200
_VALUE = re.compile(r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\{[^{}]*\}|[^,])+")  # commas in brackets do not part values


@dataclass(frozen=True)
class Variant(Generic[M]):
    """One row of a sweep: the varied keys with their values as typed, and the model that they give."""

    values: dict[str, str]
    model: M

    @property
    def label(self) -> str:
        return ", ".join(self.values.values())

    @property
    def words(self) -> str:
        return ", ".join(f"{key} = {value}" for key, value in self.values.items())


def from_options(
    kind: type[M],
    table: Table | dict[str, object] | str | PathLike[str] | None = None,
    surface: str | None = None,
    set: Settings = None,
    vary: Settings = None,
    **fields: object,
) -> list[Variant[M]]:
    """The rows that a command's options describe, each option under its own name."""
    if table is None or isinstance(table, str | PathLike):
        table = load_table(table)
    if surface:
        table = Table.from_data(table).on(surface)
    return variants(kind.from_data(fields | {"table": table}), as_typed(set), as_typed(vary, several=True))


def as_typed(settings: Settings, several: bool = False) -> list[str]:
    """As for `--set`; or with `several` values for each key, as for `--vary`."""
    if not isinstance(settings, Mapping):
        return [settings] if isinstance(settings, str) else list(settings or ())
    return [f"{key}={_list(value) if several else _value(value)}" for key, value in settings.items()]


def _list(values: object) -> str:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return _value(values)
    return ",".join(map(_value, values))


def _value(value: object) -> str:
    return f"[{_list(value)}]" if isinstance(value, list | tuple) else str(value)


def variants(model: M, sets: Sequence[str] | None = None, varies: Sequence[str] | None = None) -> list[Variant[M]]:
    """Every combination of the varied values, each checked before anything is thrown. With none, there is one row."""
    fixed = [_split(setting, "--set KEY=VALUE") for setting in sets or ()]
    varied = [_split(setting, "--vary KEY=A,B,C") for setting in varies or ()]
    keys = [key for key, _ in fixed + varied]
    if repeated := [key for place, key in enumerate(keys) if key in keys[:place]]:
        raise DiedropError(f"{shown(repeated[0])} is given twice; to try several values, write --vary KEY=A,B,C")
    choices = {key: [value.strip() for value in _VALUE.findall(text) if value.strip()] for key, text in varied}
    if not 1 <= (rows := prod(map(len, choices.values()))) <= MAX_ROWS:
        raise DiedropError(f"--vary must make from 1 to {MAX_ROWS} rows, not {rows:,}")
    combinations = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    return [Variant(values, changed(model, dict(fixed) | values)) for values in combinations]


def changed(model: M, settings: dict[str, str]) -> M:
    """The model with each key set to its value, which is read as it would be in a file."""
    start, taken = model, dict[Path, str]()
    for key in sorted(settings, key=lambda key: _turn(start, key)):
        paths = _paths(model, key)
        if not paths:
            raise DiedropError(f"there is no setting {shown(key)}; {suggestion(key, _keys(model))}")
        for path in paths:
            if taken.setdefault(path, key) != key:
                raise DiedropError(f"{shown(taken[path])} and {shown(key)} both set {'.'.join(path)}; give one")
            try:
                model = _put(model, path, _read(settings[key]))
            except FileError as error:
                causes = "; ".join(fault.cause for fault in error.faults[:3])
                raise DiedropError(f"{key}={settings[key]}: {causes}") from None
    return model


def fits(model: Model, key: str) -> bool:
    """Whether the model has such a setting."""
    return bool(_paths(model, key))


def _split(setting: str, form: str) -> tuple[str, str]:
    key, _, value = (part.strip() for part in setting.partition("="))
    if not key or not value:
        raise DiedropError(f"{shown(setting)} needs a key and a value, as in {form}")
    return key, value


def _read(value: str) -> object:
    if not value.startswith(("[", "{")):
        return value
    tree, faults = parse(value, "")
    if faults:
        raise FileError("", faults)
    return tree.data()


def _turn(model: Model, key: str) -> tuple[bool, int, bool]:
    """A whole grid is set before a part of it, and a surface before its bounce, so that neither undoes the other."""
    paths = _paths(model, key)
    return not paths, min(map(len, paths), default=0), not any(path[-1] == "surface" for path in paths)


def _paths(model: Model, key: str) -> list[Path]:
    word, _, rest = key.partition(".")
    fields = dict(model)
    if folded(word) in fields:
        field, value = folded(word), fields[folded(word)]
        if not rest:
            return [(field,)]
        if isinstance(value, dict):
            return [(field, *path) for path in _entry_paths(model, field, rest)]
        if isinstance(value, Model):
            return [(field, *path) for path in _paths(value, rest)]
    if isinstance(model, Grid):
        return [("techniques", *path) for path in _entry_paths(model, "techniques", key)]
    inner = {field: value for field, value in fields.items() if isinstance(value, Model)}
    found = [(field, *path) for field, value in inner.items() for path in _paths(value, key)]
    return [path for path in found if len(path) == min(map(len, found))]


def _entry_paths(model: Model, field: str, key: str) -> list[Path]:
    name, _, last = key.rpartition(".")
    entries: dict[str, Model] = getattr(model, field)
    if folded(last) not in _entry_type(model, field).model_fields or not name:
        return []
    alike = [each for each in entries if folded(name) in (folded(each), folded(getattr(entries[each], "name", each)))]
    # Any cell may be given an upgrade, and a built-in status may be redefined.
    new = isinstance(model, Grid) and (
        field == "upgrades" or (field == "statuses" and name.lower() in model.all_statuses)
    )
    return [(each, folded(last)) for each in ([name] if name in entries or (new and not alike) else alike)]


def _entry_type(model: Model, field: str) -> type[Model]:
    entry: type[Model] = get_args(type(model).model_fields[field].annotation)[1]
    return entry


def _put(model: M, path: Path, value: object) -> M:
    field, *rest = path
    if isinstance(model, Table) and field == "surface":
        return model.but(surface=value, bounce=None, friction=None)
    if not rest:
        return model.but(**{field: value})
    inner: Any = getattr(model, field)
    if isinstance(inner, Model):
        return model.but(**{field: _put(inner, tuple(rest), value)})
    name, last = rest
    known = model.all_statuses if isinstance(model, Grid) and field == "statuses" else inner
    entry = known.get(name) or known.get(name.lower()) or _entry_type(model, field)()
    return model.but(**{field: inner | {name: entry.but(**{last: value})}})


def _keys(model: Model) -> Iterator[str]:
    """Keys to suggest in place of an unknown one, the plainest first."""
    fields = dict(model)
    yield from fields
    if isinstance(model, Grid):
        yield from (f"{each.name}.{field}" for each in model.techniques.values() for field in ("cost", "damage"))
    inner = {field: list(_keys(value)) for field, value in fields.items() if isinstance(value, Model)}
    yield from (key for keys in inner.values() for key in keys)
    yield from (f"{field}.{key}" for field, keys in inner.items() for key in keys)
