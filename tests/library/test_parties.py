from pathlib import Path

from diedrop.library.parties import load_party


def test_a_party_of_format_1_opens():
    party = load_party(Path(__file__).parent.parent / "formats/party-v1/friday.json")
    seats = [(seat.character.name, seat.character.hp, seat.player, seat.side) for seat in party.seats]
    assert (party.name, party.rules.riposte) == ("Friday", True)
    assert seats == [("Ada", 41, "person", 1), ("Goblin", 3, "easy", 0)]
