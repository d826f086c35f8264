"""The forms of Shooting the Dice: deals, twists, the cast of a scene, and adjustments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from diedrop.app.kit import Column, Ui, dialogs, theme
from diedrop.app.shooting.art import ROLES
from diedrop.app.story.forms import FormValue, adjust_dialog, choice_row, or_none, prompted_field
from diedrop.app.story.screen import StoryScreen
from diedrop.games.shooting import Setup, State, legal_moves, moves
from diedrop.games.shooting.narration import action_words, part
from diedrop.games.shooting.sheets import SUITS, Suit
from diedrop.games.shooting.state import ESTABLISH, LOCK, OVERTURN, STEPS, TRACKS, Player, Role, Step, Track

Play = Callable[[moves.Move], object]
Screen = StoryScreen[Setup, State, moves.Move]
RECENT_ACTIONS = 10


def named(state: State, player: Player) -> str:
    return "The Joker" if player == "joker" else state.setup.name(player)


def role_rows(column: Column, state: State, roles: dict[Suit, Role], change: Callable[[Suit, Role], object]) -> None:
    offered = {role: words for role, words in ROLES.items() if role != "minor" or not state.setup.joker}
    for suit, role in roles.items():
        column.choice(named(state, suit), offered, role, partial(change, suit))
        if role == "minor":
            sheet = state.setup.sheets[suit]
            ideas = sheet.minor_characters
            idea = f", such as {ideas[state.scenes % len(ideas)]}" if ideas else ""
            column.note(f"Someone to do with {sheet.theme}{idea}.")


def recast(screen: Screen) -> None:
    def body(column: Column) -> None:
        assert screen.state.scene
        role_rows(column, screen.state, dict(screen.state.scene.roles), change)

    def change(suit: Suit, role: Role) -> None:
        if (scene := screen.state.scene) and scene.roles[suit] != role:
            screen.revise(moves.Recast(suit, role), ("part", suit))

    dialogs.Dialog(screen.ui, "Who is in the scene?", body, cancel="Done")


def deal(ui: Ui, state: State, play: Play) -> None:
    legal = legal_moves.deals(state)
    form = FormValue(legal[0])

    def body(column: Column) -> None:
        move = form.value
        partners = {each.partner: part(state, each.partner) for each in legal}
        column.dropdown("With", partners, move.partner, form.setter("partner"))
        tracks = {each.track: f"{each.track} (on {state.tokens[state.turn, each.track]})" for each in legal}
        column.choice("The token that goes up a step", tracks, move.track, form.setter("track"))
        column.field("The terms", move.terms, form.setter("terms"), lines=2, enter=ui.accept, focus=True)
        if move.partner == "joker":
            column.note(f"The Joker draws two {state.turn}s, face up.")
        else:
            column.note(f"{state.setup.name(move.partner)} draws a {state.turn} and a {move.partner}, face down.")

    dialogs.Dialog(ui, "Strike a deal", body, {"Shake on it": lambda: play(form.value)})


def establish(ui: Ui, state: State, twists: Sequence[moves.Move], play: Play) -> None:
    purses = {
        (move.by, move.suit): f"{named(state, move.by)} spends {ESTABLISH} {move.suit}s"
        for move in twists
        if isinstance(move, moves.Establish)
    }
    form = FormValue(moves.Establish(*next(iter(purses)), ""))
    open_actions = [(index, each) for index, each in enumerate(state.actions) if each.outcome and not each.overridden]
    actions = {index: action_words(state.setup, each) for index, each in reversed(open_actions[-RECENT_ACTIONS:])}

    def pay(purse: tuple[Player, Suit]) -> None:
        form.set(by=purse[0], suit=purse[1])

    def body(column: Column) -> None:
        move = form.value
        sheet = state.setup.sheets[move.suit]
        column.dropdown("Who pays", purses, (move.by, move.suit), pay)
        column.label(f"Twists of {sheet.theme}")
        for twist in sheet.twists:
            column.item(twist, partial(form.set, text=twist), chosen=twist == move.text)
        column.space()
        column.field(
            "What is now true? Name names.", move.text, form.setter("text"), lines=2, enter=ui.accept, focus=True
        )
        if actions:
            choices = or_none("No", actions)
            column.dropdown("Does it override an action?", choices, move.overrides, form.setter("overrides"))

    dialogs.Dialog(ui, "A plot twist", body, {"Establish it": lambda: play(form.value)}, width=620)


def change_fact(ui: Ui, state: State, legal: list[moves.Overturn] | list[moves.Lock], play: Play) -> None:
    """Overturn or lock one fact. `legal` has a move for each player who can pay."""
    form, fact = FormValue(legal[0]), state.facts[legal[0].fact]
    verb, cost = ("Lock", LOCK) if isinstance(form.value, moves.Lock) else ("Overturn", OVERTURN)
    if verb == "Overturn":
        form.set(text="")

    def body(column: Column) -> None:
        move = form.value
        column.text(f"“{fact.text}”", theme.ITALIC)
        payers = {each.by: f"{named(state, each.by)} spends {cost} {fact.suit}s" for each in legal}
        column.dropdown("Who pays", payers, move.by, form.setter("by"))
        if isinstance(move, moves.Overturn):
            label, ideas = "What is true instead?", state.setup.sheets[fact.suit].twists
            prompted_field(column, label, move.text, form.setter("text"), ideas, lines=2, enter=ui.accept, focus=True)
        else:
            column.note("No action or twist can ever change it.")

    dialogs.Dialog(ui, f"{verb} a fact", body, {f"{verb} it": lambda: play(form.value)}, width=560)


def adjust(screen: Screen) -> None:
    def form(column: Column, player: Player) -> None:
        if player != "joker":
            _adjust_sheet(column, screen, player)
        for suit in SUITS:
            _adjust_cards(column, screen, player, suit)

    names = {player: named(screen.state, player) for player in screen.state.setup.players}
    first: Player = screen.state.turn
    adjust_dialog(screen.ui, "Player", lambda: names, first, form, 680)


def _adjust_cards(column: Column, screen: Screen, player: Player, suit: Suit) -> None:
    def hold(up: int, down: int) -> None:
        screen.revise(moves.AdjustCards(player, suit, up, down), (player, suit))

    up, down, deck = screen.state.up[player, suit], screen.state.down[player, suit], screen.state.deck(suit)
    left, right = column.split(1, 1, gap=20)
    left.stepper(f"{suit.title()}s face up", up, partial(hold, down=down), high=up + deck)
    if player != "joker":
        right.stepper(f"{suit.title()}s face down", down, partial(hold, up), high=down + deck)


def _adjust_sheet(column: Column, screen: Screen, suit: Suit) -> None:
    def move_token(track: Track, step: Step) -> None:
        screen.revise(moves.AdjustToken(suit, track, step), (suit, track))

    for track in TRACKS:
        choice_row(column, track, STEPS, screen.state.tokens[suit, track], partial(move_token, track))
    if not screen.state.scene and suit != screen.state.turn:
        column.button("Give them the turn", partial(screen.revise, moves.AdjustTurn(suit), "turn"))
