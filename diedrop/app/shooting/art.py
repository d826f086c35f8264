"""The play-sheets as they lie on the table, with their tokens and cards."""

from textwrap import shorten

from diedrop.app.kit import Box, Column, Point, Ui, theme
from diedrop.app.kit.theme import Colour
from diedrop.app.story.signs import draw_sign
from diedrop.app.tray.looks import IVORY, look_of
from diedrop.dice import DICE
from diedrop.games.shooting.narration import RESULTS, cards_words
from diedrop.games.shooting.sheets import SUITS, Suit
from diedrop.games.shooting.state import LINKS, STEPS, TRACKS, Player, Role, State, Step, Track
from diedrop.render.suits import RED_SUITS

_CARD_BACK = (58, 78, 112)
_CARD = (25, 36)
ROLES: dict[Role, str] = {"self": "In person", "minor": "Minor part", "watching": "Watching"}


def draw_suit(ui: Ui, player: Player, centre: Point, size: float, on_paper: bool = True) -> None:
    red, black = (theme.RED_INK, theme.INK) if on_paper else (theme.BAD, theme.TEXT)
    draw_sign(ui, player, centre, size, red if player in RED_SUITS else black)


def draw_sheet(ui: Ui, box: Box, state: State, player: Player) -> None:
    active = player == state.turn and not state.over
    if active:
        ui.outline(box.inset(-4), theme.ACCENT, theme.RADIUS + 5, 3)
    ui.fill(box, theme.PAPER if active else theme.mix(theme.PAPER, theme.CARDBOARD, 0.2), theme.RADIUS + 1)
    head, rest = box.inset(11, 8).cut_top(42, 4)
    sign, head = head.cut_left(30)
    draw_suit(ui, player, sign.centre, 28)
    name, under = head.cut_top(23, 0)
    hand, middle = rest.cut_bottom(_CARD[1], 4)
    if player == "joker":
        ui.text(name, "The Joker", theme.STRONG, theme.INK)
        ui.text(under, "the city itself", theme.TINY, theme.PENCIL)
        words = "Plays every minor character, and draws a card whenever anyone is in Trouble."
        ui.paragraph(middle, words, theme.TINY, theme.PENCIL)
    else:
        character, sheet = state.setup.character(player), state.setup.sheets[player]
        ui.text(name, character.name, theme.STRONG, theme.INK)
        ui.text(under, character.type or sheet.theme, theme.TINY, theme.PENCIL)
        story = character.story and f"Story: {character.story}"
        about = (f"The {player.title()}: {sheet.theme}", character.type, character.description, story)
        ui.area(head, character.name, tip="\n".join(filter(None, about)))
        tracks, deck = middle.cut_left(middle.width - 52)
        for track, row in zip(TRACKS, tracks.rows(1, 1, 1, gap=3), strict=True):
            _draw_track(ui, row, track, state.tokens[player, track])
        _draw_deck(ui, deck, player, state.deck(player))
        if active:
            _draw_tag(ui, box, "their turn", theme.ACCENT)
        elif state.scene and not state.over:
            _draw_tag(ui, box, ROLES[state.scene.roles[player]].lower(), theme.CONTROL)
    _draw_hand(ui, hand, state, player)


def _draw_tag(ui: Ui, sheet: Box, words: str, colour: Colour) -> None:
    width = ui.text_width(words, theme.TINY) + 16
    tag = Box(sheet.right - width - 8, sheet.y - 9, width, 18)
    ui.fill(tag, colour, 9)
    ui.text(tag, words, theme.TINY, theme.ink_on(colour), "centre")


def _draw_track(ui: Ui, box: Box, track: Track, step: Step) -> None:
    name, squares = box.cut_left(60, 2)
    ui.area(box, f"{track} track", tip=f"{track}: {TRACKS[track]}")
    ui.text(name, track, theme.LABEL, theme.PENCIL if step == "gone" else theme.INK)
    if step == "gone":
        ui.outline(squares, theme.PENCIL, 5)
        ui.text(squares, "gone for good", theme.TINY, theme.RED_INK, "centre")
        return
    colours = STEPS[:-1]
    for each, square in zip(
        colours, squares.columns(*(3 if each == step else 1 for each in colours), gap=3), strict=True
    ):
        look = look_of(DICE[each], IVORY)
        ui.fill(square, look.body if each == step else theme.mix(look.body, theme.PAPER, 0.72), 5)
        if each == step:
            ui.outline(square, theme.INK, 5, 1.5)
            ui.text(square, each, theme.LABEL, look.ink, "centre")


def _draw_deck(ui: Ui, box: Box, suit: Suit, count: int) -> None:
    label, above = box.cut_bottom(16, 0)
    card = above.centred(32, 46)
    ui.area(box, f"{suit} deck", tip=f"The deck holds {cards_words(count, suit)}.")
    ui.outline(card, theme.PENCIL, 4)
    for layer in range((count + 4) // 5):
        ui.fill(card.moved(-layer * 1.5, -layer * 1.5), _CARD_BACK, 4)
        ui.outline(card.moved(-layer * 1.5, -layer * 1.5), theme.PAPER, 4)
    ui.text(card.moved(-1.5, -1.5), str(count), theme.STRONG, theme.TEXT if count else theme.PENCIL, "centre")
    ui.text(label, "deck", theme.TINY, theme.PENCIL, "centre")


def _draw_hand(ui: Ui, box: Box, state: State, player: Player) -> None:
    facings = ((True, state.up), (False, state.down))
    piles = [(suit, held[player, suit], up) for up, held in facings for suit in SUITS if held[player, suit]]
    if not piles:
        ui.text(box, "No cards held", theme.TINY, theme.PENCIL)
    step = min(_CARD[0] + 5, box.width / max(len(piles), 1))
    for number, (suit, count, up) in enumerate(piles):
        card = Box(box.x + number * step, box.y, min(_CARD[0], step - 1), _CARD[1])
        ui.area(card, "cards", tip=f"{cards_words(count, suit).capitalize()}, face {'up' if up else 'down'}")
        ui.fill(card, theme.WHITE if up else _CARD_BACK, 4)
        ui.outline(card, theme.PENCIL, 4)
        ui.text(card.cut_top(20)[0], str(count), theme.LABEL, theme.INK if up else theme.TEXT, "centre")
        draw_suit(ui, suit, (card.centre[0], card.bottom - 10), 13, on_paper=up)


def draw_reminder(ui: Ui, box: Box, state: State) -> None:
    """A slip that lies in the tray between rolls."""
    setup = state.setup
    parts = {LINKS[setup.link]: shorten(setup.connection, 160, placeholder="…")} if setup.connection.strip() else {}
    parts |= RESULTS | (
        {"Deal": "Before any action, raise a token. The Joker draws two of your cards."} if setup.joker else {}
    )
    with theme.normal_text(), ui.clipped(box), Column(ui, box).card(theme.PAPER, pad=16) as slip:
        for heading, words in parts.items():
            slip.text(heading, theme.LABEL, theme.RED_INK, gap=1)
            slip.text(words, theme.SMALL, theme.INK)
