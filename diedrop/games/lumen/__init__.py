"""Lumen De Tenebris: a story game of frontier soldiers, for cards and d3-1 dice."""

from diedrop.games.lumen import moves, narration, rules
from diedrop.games.lumen.cards import SHIPPED_CARDS, Cards
from diedrop.games.lumen.seating import Squad
from diedrop.games.lumen.state import Character, Setup, State
from diedrop.games.stories import StoryGame, story_rules

RULES = story_rules("lumen", Setup, moves.Move, rules, narration, Squad())
STORY = StoryGame(RULES, Cards, SHIPPED_CARDS, ("skills", "tactics", "injured"))

__all__ = ["RULES", "STORY", "Cards", "Character", "Setup", "State", "moves"]
