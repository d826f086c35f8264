"""Lumen De Tenebris: a story game of frontier soldiers, for cards and d3-1 dice."""

from diedrop.games.lumen import moves, narration, rules
from diedrop.games.lumen.cards import Cards, load_cards
from diedrop.games.lumen.narration import markdown
from diedrop.games.lumen.state import Character, Setup, State
from diedrop.games.rules import Rules

RULES: Rules[Setup, State, moves.Move] = Rules(
    name="lumen",
    setup_type=Setup,
    event_type=moves.Move,
    start=rules.start,
    apply=rules.apply,
    tell=narration.tell,
    title=narration.title,
    status=narration.status,
    over=lambda state: state.over,
)

__all__ = ["RULES", "Cards", "Character", "Setup", "State", "load_cards", "markdown", "moves"]
