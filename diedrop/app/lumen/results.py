"""An action's cards once their dice are dealt, with the rerolls and choices that they offer."""

from functools import partial

from diedrop.app.kit import Box, Column, Ui, theme
from diedrop.app.lumen.art import die_place, draw_card, explained
from diedrop.app.lumen.card_picker import places
from diedrop.app.lumen.enemy import Play
from diedrop.app.tray.dice import draw_die
from diedrop.games.lumen import State, moves
from diedrop.games.lumen.effects import choices
from diedrop.games.lumen.narration import choice_words
from diedrop.games.lumen.odds import chances
from diedrop.games.lumen.row import BEST, DIE
from diedrop.games.lumen.rules import rerolls
from diedrop.games.lumen.state import Action
from diedrop.wording import capitalised


def draw_row(ui: Ui, box: Box, state: State, action: Action, undealt: set[int]) -> list[Box]:
    """The cards, with their dice but for the places in `undealt`. Returns where they lie."""
    cards, row = state.setup.cards, action.row
    slots = places(box, len(action.cards))
    odds = () if row.dice else chances(row)
    for place, (name, slot) in enumerate(zip(action.cards, slots, strict=False)):
        specialist = name in state.squad[action.who].character.specialities
        score = row.scores[place] if row.dice and place not in undealt else None
        ui.area(slot, f"{name} in the row", tip=explained(cards, name))
        draw_card(ui, slot, cards, name, specialist, odds[place] if odds else (), score)
        if score is not None:
            draw_die(ui, die_place(slot), DIE, row.dice[place])
        if place == action.rerolling or (action.steps and place == action.steps[0].place):
            ui.outline(slot.inset(-3), theme.ACCENT, 12, 3)
    return slots


def worth_offering(state: State, action: Action) -> list[moves.Reroll]:
    """The legal rerolls, but for those that can only throw away a 2."""
    return [move for move in rerolls(state) if move.swap is not None or action.row.dice[move.place] != BEST]


def draw_rerolls(ui: Ui, box: Box, action: Action, offered: list[moves.Reroll], play: Play) -> None:
    """Under each card."""
    row = action.row
    for place, (skill, slot) in enumerate(zip(row.skills, places(box, len(action.cards)), strict=False)):
        column = Column(ui, slot)
        if skill is not None and row.dice[skill] != BEST:
            column.text(f"Scores 0 unless {action.cards[skill]} ends on {BEST}.", theme.SMALL, theme.MUTED, "centre")
        for move in offered:
            if move.place == place:
                label = "Free reroll" if move.free else "★ Reroll"
                tip = "The new result stands, for better or worse."
                if move.swap is not None:
                    other = action.cards[move.swap]
                    label = f"★ Swap with {other}"
                    tip = (
                        f"{other} takes this {row.dice[place]}. Its {row.dice[move.swap]} comes here, and is rerolled."
                    )
                column.button(label, partial(play, move), tip=tip)


def draw_choices(column: Column, state: State, play: Play) -> None:
    labels = {choice_words(choice): choice for choice in choices(state)}
    column.buttons({capitalised(words): partial(play, choice) for words, choice in labels.items()})
