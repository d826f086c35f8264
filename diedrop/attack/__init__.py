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
from diedrop.attack.wording import harm_words, takes_words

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
    "harm_words",
    "lift_blanks",
    "resolve",
    "resolve_landing",
    "takes_words",
]
