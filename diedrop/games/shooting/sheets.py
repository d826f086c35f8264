"""The four play-sheets, as a group writes them."""

from pathlib import Path
from typing import Literal, get_args

from diedrop.files import Document, Model
from diedrop.games.content_fields import Lines, Name, Names, Prose, SomeLines

Suit = Literal["club", "diamond", "heart", "spade"]
SUITS: tuple[Suit, ...] = get_args(Suit)
SHIPPED_SHEETS = Path(__file__).with_name("sheets.yaml")


class Sheet(Model):
    theme: Name
    about: Prose = ""
    types: SomeLines
    stories: SomeLines
    twists: SomeLines
    minor_characters: Lines = ()
    names: Names = ()
    descriptions: Lines = ()


class Sheets(Document):
    name: Name
    about: Prose = ""
    club: Sheet
    diamond: Sheet
    heart: Sheet
    spade: Sheet

    def __getitem__(self, suit: Suit) -> Sheet:
        sheet: Sheet = getattr(self, suit)
        return sheet

    @property
    def summary(self) -> str:
        return f"play-sheets of {', '.join(self[suit].theme for suit in SUITS)}"
