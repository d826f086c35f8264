"""Making a pack: a ZIP file of grids and characters, with every weapon and picture that they name."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from diedrop.errors import DiedropError
from diedrop.files import is_shipped, keys_of, replacing, text_of
from diedrop.files.folders import file_stem
from diedrop.files.tree import BOM, Node, parse
from diedrop.files.writing import inline
from diedrop.games.duel import load_character
from diedrop.games.stories import content_named
from diedrop.grid import find_grid
from diedrop.grid.checks import PICTURES
from diedrop.grid.store import find_weapon, read_grid
from diedrop.library.shelves import is_table
from diedrop.library.unpacking import check_limits, name_fault
from diedrop.table import load_table
from diedrop.wording import numbered


def pack(files: Iterable[str | os.PathLike[str]], output: str | os.PathLike[str]) -> list[str]:
    """Write the pack, and give the names in it. None of them says where a file was on this computer."""
    if Path(output).suffix.lower() != ".zip":
        raise DiedropError(f"a pack is a ZIP file, so end the name of {output} in .zip")
    contents, paths = _Contents(), [find_grid(name, "file") for name in files]
    if not paths:
        raise DiedropError("name at least one file to pack")
    for path in paths:  # these have the first claim to their names
        contents.name_for(path, path.name)
    for path in paths:
        contents.add(path)
    with replacing(output) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, data in contents.data.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return list(contents.data)


class _Contents:
    def __init__(self) -> None:
        self.data: dict[str, bytes] = {}
        self._names: dict[Path, str] = {}

    def name_for(self, path: Path, wanted: str) -> str:
        if path.resolve() not in self._names:
            name = PurePosixPath(unicodedata.normalize("NFC", wanted))
            suffix = name.suffix if name.suffix.lower() in PICTURES else ".yaml"
            stem = (
                file_stem(name.stem)
                if name_fault(str(name)) or str(name).startswith(".")
                else str(name.with_suffix(""))
            )
            taken = {each.casefold() for each in self._names.values()}
            names = numbered(stem, ending=suffix)
            self._names[path.resolve()] = next(each for each in names if each.casefold() not in taken)
        return self._names[path.resolve()]

    def add(self, path: Path) -> str:
        # Under its own name, a shipped weapon's copy would stand in for the shipped one wherever it was unpacked.
        name = self.name_for(path, f"{path.stem}-weapon.yaml" if is_shipped(path) else path.name)
        if name not in self.data:
            self._put(name, self._text_for(path).encode())
        return name

    def _put(self, name: str, data: bytes) -> None:
        self.data[name] = data
        check_limits(len(self.data), sum(map(len, self.data.values())), "this pack")

    def _text_for(self, path: Path) -> str:
        """The file's text, naming its weapon or picture as the pack does."""
        text, keys = text_of(path).removeprefix(BOM), keys_of(path)
        if "format" in keys:
            raise DiedropError(f"{path.name} is a saved game, which names files on this computer; export it instead")
        if is_table(keys):
            load_table(path)
            return text
        if content_named(str(path)):
            return text
        grid, tree = load_character(path).weapon if "weapon" in keys else read_grid(path), parse(text, str(path))[0]
        weapon = _under(tree, "weapon")
        if weapon and isinstance(weapon.value, str):
            return _naming(text, weapon, self.add(find_weapon(weapon.value, path.parent)))
        if not (grid.image and (image := _under(weapon or tree, "image"))):
            return text
        if not grid.picture:
            raise DiedropError(f"{path.name}: {grid.missing_picture}; put it back, or remove the `image` line")
        check_limits(1, grid.picture.stat().st_size, grid.image)
        self._put(name := self.name_for(grid.picture, grid.image), grid.picture.read_bytes())
        return _naming(text, image, name)


def _under(node: Node, word: str) -> Node | None:
    key = node.key_like(word)
    return node.value[key] if key and isinstance(node.value, dict) else None


def _naming(text: str, node: Node, name: str) -> str:
    if node.value in (name, name.removesuffix(".yaml")):
        return text
    end = re.search(r"\s*\Z", text[: node.end])  # a block of text ends with its line
    return text[: node.start] + inline(name) + text[end.start() if end else node.end :]
