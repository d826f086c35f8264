"""The story games' play-sheets and cards as pages to print."""

from collections.abc import Sequence
from itertools import product

from matplotlib.patches import Polygon

from diedrop.box import Box
from diedrop.errors import DiedropError
from diedrop.games.lumen.cards import INJURED, Cards
from diedrop.games.shooting.narration import LADDER, RESULTS
from diedrop.games.shooting.sheets import SUITS, Sheets, Suit
from diedrop.games.shooting.state import STEPS, TRACKS
from diedrop.games.stories import Content
from diedrop.render.drawing import INK, PENCIL, SMALLEST
from diedrop.render.fitting import LEADING, Text, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.page import Page
from diedrop.render.suits import RED_SUITS, suit_outline

RED = "#a8302a"
MARGIN = 14.0
STEP_FILLS = {"green": "#cfe8cd", "yellow": "#fbf1c2", "red": "#eab5ae"}
CARD = (63.0, 88.0)  # a playing card's, so that sleeves fit
ACROSS = DOWN = 3
BANDS = {"Skill": "#d3e4f0", "Tactic": "#f6e3b9", "Objective": "#dcd7ec", "Injured": "#f0c6c0", "Plan": "#dcdcd6"}


def content_pages(content: Content, size: tuple[float, float]) -> tuple[list[Page], list[str]]:
    """The pages, and notes for whoever prints them."""
    press = _StoryPages(size)
    if isinstance(content, Sheets):
        notes = []
        for suit in SUITS:
            press.play_sheet(content, suit)
    elif isinstance(content, Cards):
        notes = ["The first page has the common Skills of three characters; print it again for a larger squad."]
        press.cards(content)
    else:
        raise DiedropError(f"{content.name} has no pages to print")
    if press.cut_short:
        notes.append(f"Some words did not fit and were cut short: {', '.join(press.cut_short)}.")
    return press.pages, notes


class _StoryPages:
    def __init__(self, size: tuple[float, float]) -> None:
        self.size = size
        self.pages: list[Page] = []
        self.cut_short: dict[str, None] = {}  # the sheets and cards that hold too much, in order

    def write(self, owner: str, box: Box, texts: Sequence[Text], size: float, top: bool = True) -> None:
        """Words from the content, which may be too long for their place."""
        if any(text.text for text in texts) and not fit_whole(texts, box.width, box.height, measure, size, SMALLEST):
            self.cut_short[owner] = None
        self.pages[-1].write(box, texts, max(size, SMALLEST), top=top)

    def _list(self, owner: str, box: Box, bullet: str, lines: Sequence[str]) -> None:
        """Each line has a share of the box in step with its length, so that none is cut while there is room."""
        shares = [1 + measure(line, False) * 3.7 // (box.width - 5) + 0.6 for line in lines]
        unit, y = min(box.height / max(sum(shares), 1), 4.6), box.y
        for line, share in zip(lines, shares, strict=True):
            self.pages[-1].write(Box(box.x, y, 5, unit * share), [Text(bullet)], min(3.7, unit / LEADING))
            self.write(
                owner, Box(box.x + 5, y, box.width - 5, unit * share), [Text(line)], min(3.7, unit / LEADING * 1.3)
            )
            y += unit * share

    def play_sheet(self, sheets: Sheets, suit: Suit) -> None:
        self.pages.append(page := Page(self.size))
        sheet, title, colour = sheets[suit], f"The {suit.title()}", RED if suit in RED_SUITS else INK
        area = Box(0, 0, *self.size).inset(MARGIN)
        page.axes.add_artist(Polygon(suit_outline(suit, (area.x + 10, area.y + 10), 20), color=colour, linewidth=0))
        heading = [Text(f"{title}: {sheet.theme}", 2.2, bold=True), Text(sheet.about)]
        self.write(title, Box(area.x + 26, area.y, area.width - 26, 21), heading, 3.8, top=False)
        for row, label in enumerate(("Name", "In a few words", "How my story meets theirs")):
            page.text(area.x, y := area.y + 33 + 9 * row, label, 3.2, bold=True)
            page.line((area.x + measure(label, True) * 3.2 + 2, y), (area.right, y), colour=PENCIL, line=0.2)

        half, top = (area.width - 8) / 2, area.y + 58
        tall = (area.height - 58 - 98) / 2
        lists = {
            "You are (pick one)": sheet.types,
            "Your story is": sheet.stories,
            "Minor characters that you might play": sheet.minor_characters,
            f"Twists that anyone may buy with {suit}s": sheet.twists,
        }
        for (row, column), (label, lines) in zip(product(range(2), repeat=2), lists.items(), strict=True):
            box = _titled(page, Box(area.x + column * (half + 8), top + row * tall, half, tall - 3), label, colour)
            self._list(title, box, "•", lines)

        foot = Box(area.x, top + 2 * tall, half, 90)
        _tracks(page, _titled(page, foot, "Tracks", colour))
        rules = [text for name, words in RESULTS.items() for text in (Text(name, bold=True), Text(words))]
        rules += [Text("Twist", bold=True), Text(LADDER)]
        page.write(_titled(page, foot._replace(x=area.x + half + 8), "At the table", colour), rules, 4)
        page.write(Box(area.x, area.bottom - 3, area.width, 5), [Text(f"Shooting the Dice · {sheets.name}")], 2.6)

    def cards(self, cards: Cards) -> None:
        per_page = ACROSS * DOWN
        others = [name for name in cards.by_name if name not in (*cards.common, INJURED)]
        # The last page is filled with Injured cards, of which there are at least six.
        injured = 6 + -(len(others) + len(cards.plans) + 6) % per_page
        names = [*cards.common * DOWN, *others, *[INJURED] * injured]
        for number, name in enumerate(names):
            self._card(cards, name, self._place(number))
        for number, (name, plan) in enumerate(cards.plans.items(), len(names)):
            body = self._band(self._place(number), name, "Enemy plan", BANDS["Plan"])
            self.write(name, body._replace(height=22), [Text(plan.synopsis)], 3.3)
            self._list(name, body.below(23), "☐", plan.stages)

    def _place(self, number: int) -> Box:
        row, column = divmod(number % (ACROSS * DOWN), ACROSS)
        if row == column == 0:
            self.pages.append(Page(self.size))
        width, height = CARD
        left, top = (self.size[0] - ACROSS * width) / 2, (self.size[1] - DOWN * height) / 2
        return Box(left + column * width, top + row * height, width, height)

    def _band(self, box: Box, name: str, kind: str, fill: str) -> Box:
        """A card's edge and heading. Returns the room under them."""
        page, inner = self.pages[-1], box.inset(2.5)
        page.box(box, edge=PENCIL, line=0.15)
        page.box(band := inner._replace(height=15), fill, "none", radius=2)
        self.write(name, band.inset(1.8), [Text(name, 1.8, bold=True), Text(kind)], 2.9, top=False)
        return Box(inner.x + 1.5, inner.y + 17, inner.width - 3, inner.height - 18)

    def _card(self, cards: Cards, name: str, box: Box) -> None:
        page, card, kind = self.pages[-1], cards.by_name[name], cards.kind(name)
        body = self._band(box, name, cards.caption(name), BANDS[kind])
        if kind in ("Skill", "Tactic"):
            page.text(body.right, box.bottom - 3, "☐ Specialist", 2.4, align="right")
        self.write(name, body._replace(height=8), [Text(card.about)], 2.9)
        tall = (body.height - 11) / len(card.results)
        for face, result in enumerate(card.results):
            y = body.y + 9 + face * tall
            page.line((body.x, y), (body.right, y), colour=PENCIL, line=0.1)
            page.box(Box(body.x, y + tall / 2 - 3.5, 7, 7), radius=1.4)
            page.text(body.x + 3.5, y + tall / 2 + 1.6, str(face), 4.4, bold=True, align="center")
            words = [Text(result.text), Text(result.terms, bold=True)]
            self.write(name, Box(body.x + 9.5, y + 0.6, body.width - 9.5, tall - 1.2), words, 2.9, top=False)


def _titled(page: Page, box: Box, title: str, colour: str) -> Box:
    page.text(box.x, box.y + 4, title, 3.8, bold=True, colour=colour)
    page.line((box.x, box.y + 6), (box.right, box.y + 6), colour=colour)
    return box.below(8)


def _tracks(page: Page, box: Box) -> None:
    width, height = box.width / len(TRACKS), (box.height - 10) / len(STEP_FILLS)
    for column, (track, meaning) in enumerate(TRACKS.items()):
        x = box.x + column * width
        page.write(Box(x, box.y, width, 10), [Text(track, 1.35, bold=True), Text(meaning)], 2.9, "center")
        for row, step in enumerate(STEPS[:-1]):
            square = Box(x, box.y + 10 + row * height, width, height).inset(1.2)
            page.box(square, STEP_FILLS[step], PENCIL, 0.2, radius=2)
            page.write(square, [Text(step.title())], 3.2, "center", top=False)
