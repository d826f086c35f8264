"""A character's growth after a fight, and the file that keeps it. What a grid can learn is in `grid.progression`."""

from pathlib import Path

from diedrop.dice import MAX_DICE
from diedrop.files import is_shipped, save
from diedrop.files.folders import characters_folder, unused_path
from diedrop.games.duel.character import Character, holds_a_grid, load_character
from diedrop.games.duel.setup import Seat
from diedrop.games.legal import need
from diedrop.grid import Grid, Technique, load_grid, shipped_grids
from diedrop.grid.progression import learn_from_master
from diedrop.grid.store import with_picture_in

LEVEL_EVERY = 3  # growths


def growths_to_level(character: Character) -> int:
    """How many other growths come before a level is offered."""
    return -(character.growths + 1) % LEVEL_EVERY


def level_up(character: Character) -> Character:
    """One more die. A bot's fixed allocation puts it in offence."""
    need(not growths_to_level(character), "a level is offered at every third growth")
    need(character.pool.dice < MAX_DICE, f"a pool has at most {MAX_DICE} dice")
    split = character.allocation
    pool = character.pool._replace(dice=character.pool.dice + 1)
    return character.but(pool=pool, allocation=split and (split[0], split[1] + 1, split[2]))


def lessons(weapon: Grid) -> list[tuple[Technique, Grid]]:
    """What masters teach: each technique that the weapon lacks, with its source: the weapon or a shipped one."""
    known = {cell.technique.name.casefold() for cell in weapon.cells if cell.technique}
    gained = {name for cell in weapon.cells if cell.technique for name in cell.technique.on_attacker}
    found: dict[str, tuple[Technique, Grid]] = {}
    for source in (weapon, *(load_grid(f"shipped:{name}") for name in shipped_grids())):
        for technique in source.techniques.values():
            usable = source.kind == "weapon" and not technique.hazard and gained.issuperset(technique.needs)
            if usable and technique.name.casefold() not in known:
                found.setdefault(technique.name.casefold(), (technique, source))
    return list(found.values())


def taught(weapon: Grid, cell: str, technique: Technique, source: Grid) -> Grid:
    """A master's technique brings along the statuses that it names."""
    new = {name: source.all_statuses[name] for name in technique.named_statuses if name not in weapon.all_statuses}
    if new:
        weapon = weapon.but(statuses=weapon.statuses | new)
    return learn_from_master(weapon, cell, technique)


def own_file(seat: Seat) -> Path | None:
    """The user's own character file that the seat was filled from. A grid's file or a shipped one is not."""
    path = Path(seat.file)
    return path if path.is_file() and not is_shipped(path) and not holds_a_grid(path) else None


def character_on_file(seat: Seat) -> Character:
    """The character to grow. Its file may have grown or been edited since this fight was set up."""
    path = own_file(seat)
    return load_character(path) if path else seat.character.but(name=seat.character.called[:80], allocation=None)


def file_for(seat: Seat) -> Path:
    """Where the grown character goes: its own file, or else a new one among the user's characters."""
    return own_file(seat) or unused_path(characters_folder(), seat.character.called, ".yaml")


def save_character(character: Character, path: Path, before: Character | None = None) -> None:
    """`before` is what the file holds. A weapon that differs is written into it, as others may share the grid's own."""
    if character.weapon.picture and (before is None or character.weapon != before.weapon):
        character = character.but(weapon=with_picture_in(character.weapon, path.absolute().parent))
    save(path, character)


def save_growth(seat: Seat, grown: Character) -> Seat:
    """Save a grown character, and give its seat for the next fight."""
    path, before = file_for(seat), character_on_file(seat)
    save_character(grown.but(growths=before.growths + 1), path, before if own_file(seat) else None)
    saved = Seat.of(path, seat.player, seat.side)
    return saved.but(character=_as_set_up(saved.character, seat.character, grown.pool.dice - before.pool.dice))


def _as_set_up(saved: Character, fought: Character, more_dice: int) -> Character:
    """What was changed for one fight is not in the file, but holds for the rematch."""
    pool = fought.pool._replace(dice=min(fought.pool.dice + more_dice, MAX_DICE))
    return saved.but(pool=pool, hp=fought.hp, armour=fought.armour, helm=fought.helm, minion=fought.minion)
