"""Where diedrop's own files and the user's are kept."""

import os
from pathlib import Path

import platformdirs

from diedrop.errors import DiedropError
from diedrop.files.faults import suggestion

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the grids inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "grids" if (_PACKAGE / "grids").is_dir() else _PACKAGE.parent / "grids"


def data_folder() -> Path:
    """For saved games and settings. It is made by the first write."""
    home = os.environ.get("DIEDROP_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("diedrop", appauthor=False)


def cache_folder() -> Path:
    """For what can be worked out again."""
    home = os.environ.get("DIEDROP_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("diedrop", appauthor=False)


def is_shipped(path: str | os.PathLike[str]) -> bool:
    return any(Path(path).resolve().is_relative_to(folder) for folder in (SHIPPED, _PACKAGE))


def names_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def find(name: str | os.PathLike[str], shipped: Path, what: str, folder: Path = Path()) -> Path:
    """The file that a user means: a path from `folder`, or else the name of a file in `shipped`."""
    path, names = folder / os.path.expanduser(name), names_in(shipped)  # noqa: PTH111 (Path's raises for an unknown user)
    if os.path.exists(path) and not path.is_dir():  # noqa: PTH110 (Path's raises for a name that is too long)
        return path
    if (word := str(name).strip().lower()) in names:
        return shipped / f"{word}.yaml"
    if os.path.isfile(f"{path}.yaml"):  # noqa: PTH113
        return Path(f"{path}.yaml")
    fix = f"; for a shipped one, {suggestion(Path(name).stem, names)}" if names else ""
    raise DiedropError(f"there is no {what} file or shipped {what} called '{name}'{fix}")
