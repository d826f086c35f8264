"""One growth for each fighter and fight, however many windows or copies of its save there are."""

import hashlib
from pathlib import Path

from pydantic import TypeAdapter

from diedrop.files import atomic_write, data_folder
from diedrop.files.reading import json_or_none
from diedrop.games.duel.events import Event, Grown
from diedrop.games.duel.setup import Setup
from diedrop.games.duel.state import Fight
from diedrop.games.export import Record
from diedrop.games.log import Note


def earlier_growth(log: Record[Setup, Fight, Event], fighter: int) -> Grown | None:
    return json_or_none(_receipt(log, fighter), Grown)


def record_growth(log: Record[Setup, Fight, Event], grown: Grown) -> None:
    atomic_write(_receipt(log, grown.fighter), TypeAdapter(Grown).dump_json(grown))


def _receipt(log: Record[Setup, Fight, Event], fighter: int) -> Path:
    """A fight with no token is known by how it went."""
    moves = (entry.told for entry in log.entries if not isinstance(entry.event, Note | Grown))
    fight = log.setup.token or repr([log.setup.title, *moves])
    return data_folder() / "grown" / f"{hashlib.sha256(fight.encode()).hexdigest()[:32]}-{fighter}.json"
