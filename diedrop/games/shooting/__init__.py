"""Shooting the Dice: a noir story game for Zombie Dice and a deck of cards."""

from diedrop.games.rules import Rules
from diedrop.games.shooting import moves, rules, telling
from diedrop.games.shooting.sheets import Sheets, load_sheets
from diedrop.games.shooting.state import Character, Setup, State
from diedrop.games.shooting.telling import markdown

RULES: Rules[Setup, State, moves.Move] = Rules(
    name="shooting",
    setup_type=Setup,
    event_type=moves.Move,
    start=rules.start,
    apply=rules.apply,
    tell=telling.tell,
    title=telling.title,
    status=telling.status,
    over=lambda state: state.over,
)

__all__ = ["RULES", "Character", "Setup", "Sheets", "State", "load_sheets", "markdown", "moves"]
