"""Which file a name stands for."""

import logging
import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from diedrop.defaults import YAML
from diedrop.errors import DiedropError
from diedrop.files.faults import suggestion
from diedrop.files.folders import is_shipped
from diedrop.files.reading import keys_of
from diedrop.files.scalars import plain

SHIPPED_PREFIX = "shipped:"
_LOGGER = logging.getLogger(__name__)


def on_disk(path: Path) -> Path:
    """The path as the disk spells it. Macs store accents decomposed, and Macs and Windows ignore letter case."""
    if os.path.lexists(path) or path.parent == path:
        return path
    folder = on_disk(path.parent)
    with suppress(OSError, ValueError):
        wanted = _spelt(path.name)
        if len(alike := [name for name in os.listdir(folder) if _spelt(name) == wanted]) == 1:  # noqa: PTH208 (quicker)
            return folder / alike[0]
    return folder / path.name


def _spelt(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Stamp(NamedTuple):
    """It differs once the file has been changed."""

    path: Path
    changed: int = 0  # in nanoseconds; 0 for a file that is not there
    size: int = 0


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return Stamp(path)
    return Stamp(path, status.st_mtime_ns, status.st_size)


def files_in(*folders: Path) -> dict[str, Path]:
    """The YAML files of some folders by name, a later folder's in place of an earlier one's."""
    return {path.stem: path for folder in folders for path in sorted(folder.glob("[!.]*.yaml"), key=attrgetter("stem"))}


def find(
    name: str | os.PathLike[str],
    what: str,
    shipped: Mapping[str, Path],
    fits: Callable[[set[str]], bool],
    folders: Sequence[Path] = (Path(),),
) -> Path:
    """A path from the first of `folders`, or NAME.yaml in any of them; else a shipped file.

    A user's file does not hide a shipped one if `fits`, given its outermost keys, finds it to be of another kind.
    """
    word, typed = plain(str(name)), os.path.expanduser(name)  # noqa: PTH111 (Path's raises for unknown users)
    if word.startswith(SHIPPED_PREFIX):
        word = word.removeprefix(SHIPPED_PREFIX).strip()
    elif os.path.exists(path := on_disk(folders[0] / typed)) and not path.is_dir():  # noqa: PTH110 (as for long names)
        return path
    else:
        tried = (on_disk(folder / f"{typed}{suffix}") for folder in folders for suffix in YAML)
        for own in filter(os.path.isfile, tried):
            if word not in shipped or is_shipped(own):
                return own
            # One that cannot be read may well be the one that is meant, and its faults must be seen.
            if (keys := keys_of(own)) and not fits(keys):
                continue
            _LOGGER.info(f"{word} is your own {own}. For the shipped one, write {SHIPPED_PREFIX}{word}.")
            return own
    if word in shipped:
        return shipped[word]
    fix = suggestion(Path(word).stem, {**shipped, **files_in(*folders[1:])})
    raise DiedropError(f"there is no {what} called '{name}'; give a file's path, or {fix}")
