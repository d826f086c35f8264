"""Lumen De Tenebris: a story game of frontier soldiers, for cards and d3-1 dice."""

from diedrop.games.catalogue import GAMES
from diedrop.games.lumen import moves, narration, rules
from diedrop.games.lumen.cards import SHIPPED_CARDS, Cards, load_cards
from diedrop.games.lumen.narration import markdown
from diedrop.games.lumen.seating import Squad
from diedrop.games.lumen.state import Character, Setup, State
from diedrop.games.rules import Rules
from diedrop.games.stories import StoryGame

RULES: Rules[Setup, State, moves.Move] = Rules(
    name="lumen",
    setup_type=Setup,
    event_type=moves.Move,
    start=rules.start,
    apply=rules.apply,
    tell=narration.tell,
    title=narration.title,
    status=narration.status,
    seating=Squad(),
)
STORY = StoryGame(GAMES[RULES.name].title, RULES, markdown, Cards, SHIPPED_CARDS, ("skills", "tactics", "injured"))

__all__ = ["RULES", "STORY", "Cards", "Character", "Setup", "State", "load_cards", "markdown", "moves"]
