"""What only a fight has over a network: characters that guests bring, and bots for people's seats."""

from pydantic import TypeAdapter

from diedrop.games.duel import Character, Event, Fight, Seat, Setup
from diedrop.games.legal import need
from diedrop.games.log import Log
from diedrop.lab.duel.bots import bot_move
from diedrop.network import art
from diedrop.network.messages import Bring
from diedrop.network.updates import from_wire
from diedrop.physics import Hand


def bringing(seat: Seat) -> Bring:
    character = _without_art(seat.character)
    return Bring(character=character.model_dump(mode="json"), picture=art.packed(seat.character.weapon))


def bring(log: Log[Setup, Fight, Event], seat: int, brought: Bring) -> None:
    """Put a guest's character in their seat. Whatever it says of a picture's file is passed over."""
    character = _without_art(from_wire(TypeAdapter(Character), brought.character))
    fight, seats = log.state, list(log.setup.seats)
    need(0 <= seat < len(seats), "only those who begin a fight can bring a character")
    if character == _without_art(seats[seat].character):
        return
    unseen = not log.can_redo and not any(entry.undone or entry.reveals_undone for entry in log.entries)
    early = (fight.round, fight.phase) == (1, "allocate") and not fight.fighters[seat].allocated
    need(early and unseen, "a character is brought before that seat's first split")
    if brought.picture:
        weapon = character.weapon.but(image=art.store(brought.picture))
        list(weapon.placed_in(art.art_folder()))
        character = character.but(weapon=weapon)
    seats[seat] = Seat.from_data({"character": character, "side": seats[seat].side})
    setup = log.setup.but(seats=seats)
    need(setup.trays, "")  # refuses a sheet that no tray fits
    log.set_up_again(setup)
    about = f"{character.hp} hp, {character.pool}, armour {character.armour}, {character.weapon.name}"
    log.note(f"A guest brings {setup.names[seat]} ({about}) in place of {fight.setup.names[seat]}.")


def _without_art(character: Character) -> Character:
    return character.but(weapon=character.weapon.but(image=""))


def stand_in(level: str, seat: int, fight: Fight, seed: int) -> Event | Hand:
    """What a bot of that level does in a person's seat, which must be one of those waited for."""
    seats = [each.but(player=level) if number == seat else each for number, each in enumerate(fight.setup.seats)]
    fight = fight._replace(setup=fight.setup.but(seats=seats))
    return bot_move(fight._replace(waiting=(seat,)) if fight.phase == "allocate" else fight, seed)


def winning_side(fight: Fight) -> int | None:
    """Sides count from 1. One that the set-up numbered keeps its number; a lone fighter takes the next that is free."""
    seats = fight.setup.seats
    free = (number for number in range(1, len(seats) + 1) if all(seat.side != number for seat in seats))
    numbers = [seat.side or next(free) for seat in seats]
    return numbers[fight.winners[0]] if fight.winners else None
