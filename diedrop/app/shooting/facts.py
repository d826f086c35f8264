"""The list of established, locked and overturned facts, with the twists that can be paid for."""

from functools import partial

from diedrop.app.kit import Column, theme
from diedrop.app.shooting import dialogs
from diedrop.app.shooting.art import draw_suit
from diedrop.games.shooting import State, moves
from diedrop.games.shooting.narration import LADDER
from diedrop.games.shooting.state import LOCK, OVERTURN

_COLOURS = {"established": theme.INFO, "locked": theme.ACCENT, "overturned": theme.FAINT}


def draw_facts(column: Column, state: State, twists: list[moves.Twist], play: dialogs.Play) -> None:
    """`twists` are those that are legal now."""
    ui = column.ui
    title, button = column.split(1, 1)
    ui.text(title.take(theme.ROW), "Facts", theme.HEADING)
    can = any(isinstance(move, moves.Establish) for move in twists)
    twist = partial(dialogs.establish, ui, state, twists, play) if can else None
    button.button("Plot twist…", twist, "primary", f"Anyone may, at any time. {LADDER}")
    with column.scrolling("facts") as rows:
        if not state.facts:
            rows.note(f"Nothing is certain yet. {LADDER}")
        for index in sorted(range(len(state.facts)), key=lambda i: (state.facts[i].standing == "overturned", -i)):
            with rows.card(pad=9) as card:
                _draw_fact(card, state, index, twists, play)


def _draw_fact(card: Column, state: State, index: int, twists: list[moves.Twist], play: dialogs.Play) -> None:
    ui, fact = card.ui, state.facts[index]
    sign, label = card.take(theme.LABEL.line, 2).cut_left(14, 6)
    draw_suit(ui, fact.suit, sign.centre, 13, on_paper=False)
    ui.text(label, fact.standing.title(), theme.LABEL, _COLOURS[fact.standing])
    card.note(fact.text, theme.FAINT if fact.standing == "overturned" else theme.TEXT)
    overturns = [move for move in twists if isinstance(move, moves.Overturn) and move.fact == index]
    locks = [move for move in twists if isinstance(move, moves.Lock) and move.fact == index]
    if overturns:
        change = partial(dialogs.change_fact, ui, state, play=play)
        lock = partial(change, locks) if locks else None
        card.buttons({f"Overturn for {OVERTURN}…": partial(change, overturns), f"Lock for {LOCK}…": lock})
