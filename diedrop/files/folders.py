"""Where diedrop's own files and the user's are kept."""

import os
import re
from pathlib import Path

import platformdirs

from diedrop.wording import numbered

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the grids inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "grids" if (_PACKAGE / "grids").is_dir() else _PACKAGE.parent / "grids"
WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)\d"  # no file may have these names
SHIPPED_CHARACTERS = SHIPPED / "characters"


def data_folder() -> Path:
    """For saved games and settings. It is made by the first write."""
    home = os.environ.get("DIEDROP_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("diedrop", appauthor=False)


def characters_folder() -> Path:
    return data_folder() / "characters"


def grids_folder() -> Path:
    return data_folder() / "grids"


def packs_folder() -> Path:
    """Each pack that is unpacked into the library has a folder of its own in here."""
    return data_folder() / "packs"


def library_folders() -> list[Path]:
    """Where the user's own characters and grids are found by name, and listed from."""
    return [characters_folder(), grids_folder(), *sorted(filter(Path.is_dir, packs_folder().glob("[!.]*")))]


def cache_folder() -> Path:
    """For what can be worked out again."""
    home = os.environ.get("DIEDROP_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("diedrop", appauthor=False)


def landings_folder() -> Path:
    return cache_folder() / "landings"


def is_shipped(path: str | os.PathLike[str]) -> bool:
    return any(Path(path).resolve().is_relative_to(folder) for folder in (SHIPPED, _PACKAGE))


def unused_path(folder: Path, name: str, suffix: str = "") -> Path:
    """A path that nothing has yet, made from any words."""
    paths = (folder / each for each in numbered(file_stem(name), ending=suffix))
    return next(path for path in paths if not os.path.lexists(path))


def file_stem(name: str) -> str:
    """Any words as a file's name that every system allows."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "untitled"
    return f"{stem}-1" if re.fullmatch(WINDOWS_DEVICES, stem) else stem
