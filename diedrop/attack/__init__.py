"""The five steps of an attack, written once for the app, the bots and the batches."""

from diedrop.attack.outcome import Outcome, Score
from diedrop.attack.resolver import MAX_ARMOUR, STANDARD, Attacks, HouseRules, resolve
from diedrop.attack.steps import centres, counting, default_aim, lift_blanks, resolve_landing
from diedrop.attack.wording import harm_words, takes_words

__all__ = [
    "MAX_ARMOUR",
    "STANDARD",
    "Attacks",
    "HouseRules",
    "Outcome",
    "Score",
    "centres",
    "counting",
    "default_aim",
    "harm_words",
    "lift_blanks",
    "resolve",
    "resolve_landing",
    "takes_words",
]
