"""Unpacking a pack, which may come from anyone. All of it is checked before any of it is written."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from diedrop.defaults import YAML
from diedrop.errors import DiedropError
from diedrop.files import atomic_write, check_writable, is_shipped, on_disk, shown
from diedrop.files.folders import WINDOWS_DEVICES, file_stem, packs_folder
from diedrop.grid.checks import PICTURES
from diedrop.wording import first_few

MAX_FILES = 500
MAX_MEGABYTES = 200


class WouldReplaceError(DiedropError):
    """The folder has other files of the same names."""


class Unpacked(NamedTuple):
    folder: Path
    files: list[Path]
    left_out: list[str]  # neither YAML nor pictures


def unpack(pack: str | os.PathLike[str], folder: str | os.PathLike[str] | None = None, force: bool = False) -> Unpacked:
    """Into `folder`, or else the pack's own in the library. A file that differs is replaced only with `force`."""
    target = Path(folder) if folder else packs_folder() / file_stem(Path(pack).stem)
    if is_shipped(target):
        raise DiedropError("that is one of diedrop's own folders; unpack somewhere else")
    contents, left_out = _read(Path(pack))
    new, clashes, files = {}, [], []
    for name, data in _without_top_folder(contents).items():
        files.append(path := on_disk(target / name))
        if path.is_symlink() or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(target)):
            raise DiedropError(f"{path} leads elsewhere through a link; nothing was unpacked")
        if not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
            check_writable(path)
            new[path] = data
            clashes += [name] if path.exists() else []
    if clashes and not force:
        raise WouldReplaceError(f"{target} has its own {first_few(clashes, 5)}; nothing was unpacked")
    for path, data in new.items():
        atomic_write(path, data)
    return Unpacked(target, files, left_out)


def check_limits(files: int, size: int, what: str) -> None:
    if files > MAX_FILES:
        raise DiedropError(f"{what} has more than {MAX_FILES} files, the limit for a pack")
    if size > MAX_MEGABYTES * 10**6:
        raise DiedropError(f"{what} comes to more than {MAX_MEGABYTES} MB, the limit for a pack")


def name_fault(name: str) -> str:
    """Why a name in a pack is not safe on every system, or nothing."""
    parts = name.split("/")
    if not parts[0] or ".." in parts or re.match("[A-Za-z]:", name):
        return "would lie outside the folder"
    for part in filter(None, parts):
        device = re.fullmatch(WINDOWS_DEVICES, part.partition(".")[0].strip().lower())
        if device or re.search(r'[\x00-\x1f<>:"|?*\\]|[^.][. ]+$|^\.\.', part) or len(part.encode()) > 200:
            return "is not a name that every system allows"
    return "lies too many folders deep" if len(parts) > 10 else ""


def _read(pack: Path) -> tuple[dict[str, bytes], list[str]]:
    try:
        check_limits(0, pack.stat().st_size, pack.name)
        with zipfile.ZipFile(pack) as archive:
            entries, left_out = _wanted(archive.infolist(), pack.name)
            # No more is read than was declared and counted, whatever the entry really holds.
            return {name: _declared_bytes(archive, entry) for name, entry in entries.items()}, left_out
    except DiedropError:
        raise
    except OSError as error:
        raise DiedropError(f"cannot read {pack}: {error.strerror or error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise DiedropError(f"{pack.name} is not a pack, or is damaged ({error})") from None


def _declared_bytes(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _wanted(entries: list[zipfile.ZipInfo], pack: str) -> tuple[dict[str, zipfile.ZipInfo], list[str]]:
    entries = [entry for entry in entries if not entry.filename.endswith(("/", "\\"))]
    check_limits(len(entries), sum(entry.file_size for entry in entries), pack)
    wanted, left_out, seen = {}, [], set()
    for entry in entries:
        name = unicodedata.normalize("NFC", entry.filename.replace("\\", "/"))
        if fault := name_fault(name) or _entry_fault(entry):
            raise DiedropError(f"{pack} holds {shown(name)}, which {fault}; nothing was unpacked")
        path = PurePosixPath(name)
        if any(part.startswith(".") or part == "__MACOSX" for part in path.parts):
            continue
        if path.suffix.lower() not in (*YAML, *PICTURES):
            left_out.append(name)
        elif str(path).casefold() in seen:
            raise DiedropError(f"{pack} holds {shown(name)} twice; nothing was unpacked")
        else:
            seen.add(str(path).casefold())
            wanted[str(path)] = entry
    if any(str(folder) in seen for name in seen for folder in PurePosixPath(name).parents):
        raise DiedropError(f"{pack} holds a file and a folder of one name; nothing was unpacked")
    if not any(name.endswith(YAML) for name in seen):
        raise DiedropError(f"{pack} holds no grid or character")
    return wanted, left_out


def _entry_fault(entry: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "is a link"
    if entry.flag_bits & 1:
        return "needs a password"
    return "" if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else "is not compressed by Deflate"


def _without_top_folder(contents: dict[str, bytes]) -> dict[str, bytes]:
    """Zipping a folder by hand puts all its files under its name."""
    if len({name.partition("/")[0] for name in contents}) == 1 and all("/" in name for name in contents):
        return {name.partition("/")[2]: data for name, data in contents.items()}
    return contents
