"""Lumen De Tenebris: a story game of frontier soldiers, for cards and d3-1 dice."""

from diedrop.games.lumen import moves, rules, telling
from diedrop.games.lumen.cards import Cards, load_cards
from diedrop.games.lumen.state import Character, Setup, State
from diedrop.games.lumen.telling import markdown
from diedrop.games.rules import Rules

RULES: Rules[Setup, State, moves.Move] = Rules(
    name="lumen",
    setup_type=Setup,
    event_type=moves.Move,
    start=rules.start,
    apply=rules.apply,
    tell=telling.tell,
    title=telling.title,
    status=telling.status,
    over=lambda state: state.over,
)

__all__ = ["RULES", "Cards", "Character", "Setup", "State", "load_cards", "markdown", "moves"]
