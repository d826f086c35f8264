"""Where diedrop's own files and the user's are kept."""

import os
from pathlib import Path

import platformdirs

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
    return sorted(path.stem for path in folder.glob("[!.]*.yaml"))
