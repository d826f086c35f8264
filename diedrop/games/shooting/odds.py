"""The exact odds of an action."""

from fractions import Fraction

from diedrop.dice import DICE
from diedrop.games.shooting.state import OUTCOMES, Outcome, Step


def chances(step: Step) -> dict[Outcome, Fraction]:
    """For a token on this step."""
    outcomes = ["trouble"] if step == "gone" else [OUTCOMES[face] for face in DICE[step].faces]
    return {outcome: Fraction(outcomes.count(outcome), len(outcomes)) for outcome in OUTCOMES.values()}
