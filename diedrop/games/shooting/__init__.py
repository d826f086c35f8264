"""Shooting the Dice: a noir story game for Zombie Dice and a deck of cards."""

from diedrop.games.shooting import moves, narration, rules
from diedrop.games.shooting.seating import Players
from diedrop.games.shooting.sheets import SHIPPED_SHEETS, SUITS, Sheets
from diedrop.games.shooting.state import Character, Setup, State
from diedrop.games.stories import StoryGame, story_rules

RULES = story_rules("shooting", Setup, moves.Move, rules, narration, Players())
STORY = StoryGame(RULES, Sheets, SHIPPED_SHEETS, SUITS)

__all__ = ["RULES", "STORY", "Character", "Setup", "Sheets", "State", "moves"]
