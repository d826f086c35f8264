"""Who fights and by what rules, kept for another day. A member follows their character's file as it grows."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from diedrop.errors import DiedropError
from diedrop.files import atomic_write, data_folder
from diedrop.files.folders import file_stem
from diedrop.files.reading import json_or_none, read_json
from diedrop.games.duel import Seat, Variations, load_character
from diedrop.games.duel.growth import character_on_file, file_for, own_file, save_character
from diedrop.games.duel.setup import MAX_FIGHTERS

_SET_FOR_A_FIGHT = ("pool", "hp", "armour", "helm", "minion")


class Member(BaseModel):
    seat: Seat  # as it was, for when its file cannot be read
    changes: dict[str, Any] = {}  # from the file, made in the set-up

    @classmethod
    def of(cls, seat: Seat) -> Member:
        with suppress(DiedropError):
            if seat.file:
                filed, chosen = (
                    load_character(seat.file).model_dump(mode="json"),
                    seat.character.model_dump(mode="json"),
                )
                return cls(
                    seat=seat, changes={key: chosen[key] for key in _SET_FOR_A_FIGHT if chosen[key] != filed[key]}
                )
        return cls(seat=seat)

    def seated(self) -> tuple[Seat, str]:
        """Their seat, and the reason if it is as it was saved and not as their file is now."""
        if not self.seat.file:
            return self.seat, ""
        try:
            return self.seat.but(character=load_character(self.seat.file).but(**self.changes)), ""
        except DiedropError as error:
            cause = str(error).splitlines()[0].replace(self.seat.file, Path(self.seat.file).name)
            return self.seat, f"{self.seat.character.called} is as the party was saved. {cause}"


class Party(BaseModel):
    version: Literal[1] = 1
    name: str = ""
    members: list[Member] = Field(min_length=2, max_length=MAX_FIGHTERS)
    rules: Variations

    @property
    def seats(self) -> list[Seat]:
        return [member.seated()[0] for member in self.members]

    @property
    def faults(self) -> list[str]:
        return [fault for member in self.members if (fault := member.seated()[1])]


def party_file(name: str) -> Path:
    return data_folder() / "parties" / f"{file_stem(name)}.json"


def _last_file() -> Path:
    return data_folder() / "last-party.json"


def load_party(path: Path) -> Party:
    return read_json(path, Party)


def saved_parties() -> dict[Path, str]:
    """Each one's name."""
    found = {}
    for path in sorted(party_file("").parent.glob("[!.]*.json")):
        try:
            found[path] = load_party(path).name or path.stem
        except DiedropError:
            found[path] = f"{path.stem} (damaged)"
    return found


def save_party(name: str, seats: Sequence[Seat], rules: Variations) -> list[Seat]:
    """Each person's character is given a file, if it has none, so that the party keeps up with its growth."""
    filed = [_filed(seat) if seat.player == "person" and not own_file(seat) else seat for seat in seats]
    _write(party_file(name), name, filed, rules)
    return filed


def _filed(seat: Seat) -> Seat:
    path = file_for(seat)
    save_character(character_on_file(seat), path)
    return Seat.of(path, seat.player, seat.side)


def last_party() -> Party | None:
    return json_or_none(_last_file(), Party)


def remember_party(seats: Sequence[Seat], rules: Variations) -> None:
    with suppress(DiedropError):  # a fight can start without it
        _write(_last_file(), "", seats, rules)


def follow_growth(before: Seat, grown: Seat) -> None:
    """A character who had no file of their own has one now, and stays in the last party as they have become."""
    if (party := last_party()) and before.file != grown.file and before in (seats := party.seats):
        seats[seats.index(before)] = grown
        remember_party(seats, party.rules)


def _write(path: Path, name: str, seats: Sequence[Seat], rules: Variations) -> None:
    atomic_write(path, Party(name=name, members=list(map(Member.of, seats)), rules=rules).model_dump_json())
