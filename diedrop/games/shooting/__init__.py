"""Shooting the Dice: a noir story game for Zombie Dice and a deck of cards."""

from diedrop.games.catalogue import GAMES
from diedrop.games.rules import Rules
from diedrop.games.shooting import moves, narration, rules
from diedrop.games.shooting.narration import markdown
from diedrop.games.shooting.seating import Players
from diedrop.games.shooting.sheets import SHIPPED_SHEETS, SUITS, Sheets, load_sheets
from diedrop.games.shooting.state import Character, Setup, State
from diedrop.games.stories import StoryGame

RULES: Rules[Setup, State, moves.Move] = Rules(
    name="shooting",
    setup_type=Setup,
    event_type=moves.Move,
    start=rules.start,
    apply=rules.apply,
    tell=narration.tell,
    title=narration.title,
    status=narration.status,
    seating=Players(),
)
STORY = StoryGame(GAMES[RULES.name].title, RULES, markdown, Sheets, SHIPPED_SHEETS, SUITS)

__all__ = ["RULES", "STORY", "Character", "Setup", "Sheets", "State", "load_sheets", "markdown", "moves"]
