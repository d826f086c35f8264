"""Making a grid of what can be read of a faulty one, so that its other faults are reported in the same go."""

from typing import Any

from diedrop.files import FileError, Model, folded
from diedrop.files.faults import Where
from diedrop.grid.parts import SHAPES, Region, Status, Technique, Upgrade

_PARTS: dict[str, type[Model]] = {"techniques": Technique, "statuses": Status, "upgrades": Upgrade, "regions": Region}
_SPOT = (1, 1, 1)  # a circle that is on every sheet


def with_stand_ins(data: dict[str, Any], bad: list[Where]) -> dict[str, Any]:
    """The grid with stand-ins for its unreadable entries, chosen so that they cause no further faults."""
    rest = dict(data)
    spoilt: dict[str, set[object]] = {}
    for field, *deeper in bad:
        spoilt.setdefault(str(field), set()).add(deeper[0] if deeper else None)
    places = {(*where[:2], folded(str(where[2]))) for where in bad if len(where) > 2}
    for field, keys in spoilt.items():
        if field in _PARTS and None not in keys and isinstance(data[field], dict):
            rest[field] = data[field] | {key: _stand_in(field, key, data[field].get(key), places) for key in keys}
        else:
            rest.pop(field, None)
    if "sheet" in spoilt:
        rest["sheet"] = [600, 600]
    if spoilt.keys() & {"margin", "gutter"}:
        rest |= {"margin": 0, "gutter": 0}
    if spoilt.keys() & {"layout", "regions"} or None in spoilt.get("techniques", ()):
        rest.pop("upgrades", None)
    if None in spoilt.get("techniques", ()):
        rest |= {"layout": None, "regions": None}
    return {field: value for field, value in rest.items() if value is not None}


def _stand_in(field: str, name: object, entry: object, bad: set[Where]) -> Model:
    """An entry without its bad keys, or failing that the plainest of its kind."""
    typed = {folded(str(key)): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    good = {key: value for key, value in typed.items() if (field, name, key) not in bad}
    if field == "regions" and not good.keys() & set(SHAPES):
        good["circle"] = _SPOT
    try:
        return _PARTS[field].from_data(good)
    except FileError:
        return _PARTS[field].from_data({"circle": _SPOT} if field == "regions" else {})
