"""Making the four characters and linking their stories."""

from functools import partial

from diedrop.app.game.setup import SetupScreen
from diedrop.app.kit import Box, Column, panel, theme
from diedrop.app.shooting.art import draw_suit
from diedrop.app.shooting.screen import ShootingScreen
from diedrop.app.story.content import content_toolbar
from diedrop.app.story.forms import FormValue, or_none, prompted_field
from diedrop.app.window import App
from diedrop.games.log import Log
from diedrop.games.shooting import RULES, STORY, Character, Setup, Sheets
from diedrop.games.shooting.sheets import SUITS, Suit
from diedrop.games.shooting.state import LINKS, TRACKS, Link

_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_RING = ((0, 1), (1, 2), (2, 3), (3, 0))
_STAR = ((0, 0), (0, -1.15), (1.15, 0.9), (-1.15, 0.9))
# For each way to link the stories: a question to talk over, and a diagram's four places and the lines between them.
_WAYS = {
    "thread": ("What one event has touched all four lives?", ((-1.5, 0), (-0.5, 0), (0.5, 0), (1.5, 0)), _RING[:3]),
    "ring": ("What ties each of you to the next, all the way round?", _SQUARE, _RING),
    "centre": (
        "Who is at the centre, and what does each of the others want from them?",
        _STAR,
        ((0, 1), (0, 2), (0, 3)),
    ),
    "crossing": ("Who are the two pairs, and where do their paths cross?", _SQUARE, ((0, 2), (1, 3))),
}


class ShootingSetup(SetupScreen):
    title = STORY.title
    help = ("shooting",)

    def __init__(self, app: App, content: Sheets | None = None) -> None:
        super().__init__(app)
        self.game = FormValue(Setup(content or STORY.load(), ()))
        self.first: Suit = SUITS[0]
        self.characters = {suit: FormValue(self._suggested(suit)) for suit in SUITS}

    def _suggested(self, suit: Suit) -> Character:
        sheet, pick = self.game.value.sheets[suit], self.app.chance.choice
        name, description = pick(sheet.names or [f"The {suit.title()}"]), pick(sheet.descriptions or [""])
        return Character(suit, name, pick(sheet.types), description, pick(sheet.stories))

    def _use(self, sheets: Sheets) -> None:
        """What the players have written stays; what the old sheets suggested is replaced."""
        old = self.game.value.sheets
        self.game.set(sheets=sheets)
        for suit, form in self.characters.items():
            fresh, sheet = self._suggested(suit), old[suit]
            ideas = {
                "name": sheet.names,
                "type": sheet.types,
                "description": sheet.descriptions,
                "story": sheet.stories,
            }
            form.set(**{key: getattr(fresh, key) for key, given in ideas.items() if getattr(form.value, key) in given})

    def choices(self) -> object:
        return self.game.value, [form.value for form in self.characters.values()]

    def _start(self) -> None:
        first = SUITS.index(self.first)
        self.game.set(characters=tuple(self.characters[suit].value for suit in SUITS[first:] + SUITS[:first]))
        self.app.replace(ShootingScreen(self.app, Log.begin(RULES, self.game.value)))

    def draw(self, box: Box) -> None:
        sheets = self.game.value.sheets
        content_toolbar(self, STORY, sheets, "sheets", self._use)
        foot, top = box.cut_bottom(200, 6)
        for suit, place in zip(SUITS, top.columns(1, 1, 1, 1), strict=True):
            with panel(self.ui, place, suit) as column:
                self._draw_character(column, suit)
        about, links, start = foot.columns(1, 2, 1)
        with panel(self.ui, about, "about") as column:
            column.heading(sheets.name)
            column.text(sheets.about, theme.ITALIC, theme.MUTED)
        with panel(self.ui, links, "links") as column:
            self._draw_links(column)
        with panel(self.ui, start, "start") as column:
            names = {suit: form.value.name or suit.title() for suit, form in self.characters.items()}
            column.dropdown("First scene", names, self.first, partial(setattr, self, "first"))
            tip = "The Joker has no sheet or turn, plays every minor character, and is the only one to deal with."
            column.toggle("A fifth player is the Joker", self.game.value.joker, self.game.setter("joker"), tip)
            column.space(14)
            column.button("Start the story", self._start, "primary")

    def _draw_character(self, column: Column, suit: Suit) -> None:
        ui, sheet, form = self.ui, self.game.value.sheets[suit], self.characters[suit]
        sign, head = column.take(30, 2).cut_left(28)
        draw_suit(ui, suit, sign.centre, 26, on_paper=False)
        ui.text(head, f"The {suit.title()}: {sheet.theme}", theme.HEADING)
        top = column.y
        column.note(sheet.about)
        column.space(max(42 - (column.y - top), 0))
        character = form.value
        prompted_field(column, "Name", character.name, form.setter("name"), sheet.names)
        prompted_field(column, "You are", character.type, form.setter("type"), sheet.types, lines=2)
        words = character.description
        prompted_field(column, "In a few words", words, form.setter("description"), sheet.descriptions, lines=3)
        prompted_field(column, "Your story is", character.story, form.setter("story"), sheet.stories, lines=2)
        slides = or_none("No: all three on green", {track: f"{track} starts on yellow" for track in TRACKS})
        column.dropdown("Slide a token down, for a card?", slides, character.slide, form.setter("slide"))

    def _draw_links(self, column: Column) -> None:
        game = self.game
        kinds, words = column.split(1, 1.55, gap=14)
        kinds.label("How do the stories meet?")
        for link, name in LINKS.items():
            kinds.item(name, partial(game.set, link=link), chosen=link == game.value.link)
        diagram, question = words.take(66).cut_left(112)
        self._draw_diagram(diagram, game.value.link)
        self.ui.paragraph(question.moved(0, 4), _WAYS[game.value.link][0], theme.SMALL, theme.MUTED)
        words.field(
            "", game.value.connection, game.setter("connection"), hint="Talk it over, and write it here", lines=3
        )

    def _draw_diagram(self, box: Box, link: Link) -> None:
        _, places, lines = _WAYS[link]
        points = [(box.centre[0] + x * 30, box.centre[1] + y * 22) for x, y in places]
        for start, end in lines:
            self.ui.line([points[start], points[end]], theme.ACCENT, 2)
        for suit, point in zip(SUITS, points, strict=True):
            self.ui.circle(point, 11, theme.PANEL)
            draw_suit(self.ui, suit, point, 16, on_paper=False)
