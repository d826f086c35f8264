"""The five steps of an attack, written once for the app, the bots and the batches."""

from diedrop.attack.outcome import Outcome, Score
from diedrop.attack.resolver import MAX_ARMOUR, STANDARD, Attacks, HouseRules, resolve
from diedrop.attack.steps import (
    DEFENCE_STYLES,
    centres,
    counting,
    default_aim,
    defence_throw,
    lift_blanks,
    resolve_landing,
)

__all__ = [
    "DEFENCE_STYLES",
    "MAX_ARMOUR",
    "STANDARD",
    "Attacks",
    "HouseRules",
    "Outcome",
    "Score",
    "centres",
    "counting",
    "default_aim",
    "defence_throw",
    "lift_blanks",
    "resolve",
    "resolve_landing",
]
