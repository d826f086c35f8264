"""The five steps of an attack, written once for the app, the bots and the batches."""

from diedrop.attack.aiming import centres, default_aim
from diedrop.attack.outcome import Outcome, Score
from diedrop.attack.resolver import MAX_ARMOUR, STANDARD, Attacks, HouseRules, resolve
from diedrop.attack.sequence import AttackSequence, Dice, resolve_landing
from diedrop.attack.wording import harm_words, takes_words
