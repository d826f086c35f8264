"""`diedrop odds`: the exact odds of the story games."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated

from typer import Option, Typer

from diedrop.cli.options import Json
from diedrop.cli.output import show_report, show_table
from diedrop.errors import DiedropError

command = Typer(help="Give the exact odds of the story games.", no_args_is_help=True)

MOST_CARDS = 4


@command.command()
def shooting(as_json: Json = False) -> None:
    """Shooting the Dice: Wise, Legwork and Trouble for each colour of die."""
    from diedrop.games.shooting.odds import chances
    from diedrop.games.shooting.state import STEPS

    odds = {step: chances(step) for step in STEPS}
    assumptions = [
        "The dice are fair, with the faces of the boxed Zombie Dice.",
        "A token that is gone fails unrolled.",
    ]
    shares = {str(step): {outcome: float(chance) for outcome, chance in each.items()} for step, each in odds.items()}
    rows = [(step, *_figures(each.values())) for step, each in odds.items()]
    show = partial(show_table, "An action in Shooting the Dice", ("Token", "Wise", "Legwork", "Trouble"), rows)
    show_report(as_json, lambda: shares, show, assumptions)


@command.command()
def lumen(
    cards: Annotated[int, Option(metavar="N", help="Cards in the row: 1 to 3, or 4 with an Objective.")] = 3,
    speciality: Annotated[
        list[int] | None,
        Option("--speciality", "--specialty", metavar="PLACE", help="The speciality's place, from 1 at the left."),
    ] = None,
    tactic: Annotated[int | None, Option(metavar="PLACE", help="The place of a Tactic.")] = None,
    skill: Annotated[
        int | None, Option(metavar="PLACE", help="The place of that Tactic's Skill; by default just left of it.")
    ] = None,
    reroll_ones: Annotated[bool, Option("--reroll-ones", help="Reroll a 1 as well as a 0.")] = False,
    free_rerolls: Annotated[int, Option(metavar="N", help="Free rerolls earned on the action before.")] = 0,
    as_json: Json = False,
) -> None:
    """Lumen De Tenebris: the chances of 0, 1 and 2 for each card of a row."""
    from diedrop.games.lumen.odds import chances
    from diedrop.games.lumen.row import Row
    from diedrop.games.lumen.state import MAX_REROLLS

    specialities = set(speciality or ())
    if not 1 <= cards <= MOST_CARDS:
        raise DiedropError(f"a row has 1 to 3 cards, or {MOST_CARDS} with an Objective, not {cards}")
    for place in (*specialities, tactic, skill):
        if place is not None and not 1 <= place <= cards:
            raise DiedropError(f"places in this row run from 1 to {cards}, so there is no place {place}")
    if skill and not tactic:
        raise DiedropError("--skill gives the place of a Tactic's Skill; add --tactic")
    if not 0 <= free_rerolls <= MAX_REROLLS:
        raise DiedropError(f"a character has from 0 to {MAX_REROLLS} free rerolls, not {free_rerolls}")
    if reroll_ones and not (specialities or free_rerolls):
        raise DiedropError("nothing here is rerolled; add --speciality or --free-rerolls")
    skill = skill or (tactic and tactic - 1)
    skills = tuple(skill - 1 if skill is not None and place == tactic else None for place in range(1, cards + 1))
    slots = chances(Row(skills, frozenset(place - 1 for place in specialities), free_rerolls), reroll_ones)

    assumptions = ["Each card has one fair d3-1 die, and the highest die goes to the leftmost card."]
    if specialities:
        assumptions.append(f"A speciality rerolls {'a 0 or a 1' if reroll_ones else 'a 0'}, and the new result stands.")
    if tactic:
        assumptions.append("The Tactic scores 0 unless its Skill ends on 2.")
    if skill in specialities:
        assumptions.append(
            "That Skill rerolls a 1 to try for the 2, after swapping it for the Tactic's die if that is 0."
        )
    if free_rerolls:
        low = "a 0 or a 1" if reroll_ones else "a 0, or a 1 that holds back a Tactic" if tactic else "a 0"
        assumptions.append(f"Free rerolls ({free_rerolls}) come last, and each goes to the leftmost card with {low}.")
    rows = []
    for place, slot in enumerate(slots, 1):
        parts = {"Skill": place == skill, "Tactic": place == tactic, "speciality": place in specialities}
        label = ", ".join([str(place), *(part for part, holds in parts.items() if holds)])
        rows.append((label, *_figures(slot), f"{float(slot[1] + 2 * slot[2]):.2f}"))
    show = partial(show_table, "An action in Lumen De Tenebris", ("Card", "0", "1", "2", "Mean"), rows)
    show_report(
        as_json, lambda: {"cards": cards, "slots": [list(map(float, each)) for each in slots]}, show, assumptions
    )


def _figures(chances: Iterable[Fraction]) -> list[str]:
    return [f"({chance}) {float(chance):6.1%}" for chance in chances]
