"""Cards as they lie on the table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from diedrop.app.kit import Box, Ui, theme
from diedrop.app.kit.theme import Colour, Style
from diedrop.app.story.signs import draw_sign
from diedrop.games.lumen import Cards
from diedrop.games.lumen.cards import Kind, Result
from diedrop.render.fitting import LEADING, Line, Text, fit, fit_whole
from diedrop.render.fonts import measure

BAND = 54  # the height of a card's heading
BANDS: dict[Kind, Colour] = {
    "Skill": (186, 212, 232),
    "Tactic": (242, 214, 150),
    "Objective": (206, 198, 232),
    "Injured": (238, 172, 162),
}
_SMALLEST = 10
_SCORED = (255, 236, 178)


def write(ui: Ui, box: Box, texts: Sequence[Text], size: float, colour: Colour = theme.INK) -> None:
    """Words in the middle of a box's height, as large as fits."""
    lines = _fitted(tuple(texts), round(box.width), round(box.height), size)
    for line in lines:
        top = box.centre[1] - lines[-1].bottom / 2 + line.top
        ui.text(Box(box.x, top, box.width + 8, line.size * LEADING), line.text, Style(line.size, line.bold), colour)


@lru_cache(1024)
def _fitted(texts: tuple[Text, ...], width: int, height: int, size: float) -> list[Line]:
    """If some words must be cut, the bold ones go first, as they say what happens."""
    room = width, height, measure, size, _SMALLEST
    return fit_whole(texts, *room) or fit(sorted(texts, key=lambda text: not text.bold), *room)


def explained(cards: Cards, name: str, chances: Sequence[Fraction] = ()) -> str:
    """A whole card, for a tooltip."""
    card = cards.by_name[name]
    faces = [f"{face} (chance {chance})" for face, chance in enumerate(chances)] or ["0", "1", "2"]
    results = (f"{face}: {result.text} {result.terms}" for face, result in zip(faces, card.results, strict=True))
    return "\n".join([name, f"{cards.caption(name)}. {card.about}", *results])


def die_place(card: Box) -> Box:
    return card.cut_top(BAND)[0].inset(7).cut_right(BAND - 14)[0]


def draw_card(
    ui: Ui,
    box: Box,
    cards: Cards,
    name: str,
    specialist: bool = False,
    chances: Sequence[Fraction] = (),
    score: int | None = None,
) -> None:
    """With `chances` or a `score` beside its results. If the box is low, it has no room for their words."""
    ui.fill(box.moved(0, 3), (0, 0, 0, 70), 10)
    ui.fill(box, theme.PAPER, 10)
    band, body = box.cut_top(BAND, 2)
    ui.fill(band.inset(3), BANDS[cards.kind(name)], 8)
    title = band.inset(11, 6).cut_left(band.width - 22 - (0 if score is None else BAND - 12))[0]
    if specialist:
        star, title = title.cut_left(16, 5)
        draw_star(ui, star, theme.INK)
    write(ui, title, [Text(name, 1.4, bold=True), Text(cards.caption(name), optional=True)], 12)
    if body.height < 100:
        if not chances:
            card = cards.by_name[name]
            write(ui, body.inset(11, 3), [Text(card.about if score is None else card.results[score].text)], 13)
        for face, (chance, place) in enumerate(zip(chances, body.inset(8, 4).columns(1, 1, 1), strict=False)):
            number, share = place.rows(1, 1, gap=0)
            ui.text(number, str(face), theme.STRONG, theme.INK, "centre")
            ui.text(share, percent(chance), theme.SMALL, theme.PENCIL, "centre")
        return
    rows = body.inset(5, 3).rows(1, 1, 1, gap=2)
    for face, (result, row) in enumerate(zip(cards.by_name[name].results, rows, strict=True)):
        if face:
            ui.fill(Box(row.x + 6, round(row.y) - 2, row.width - 12, 1.2), theme.mix(theme.PAPER, theme.PENCIL, 0.3))
        _draw_result(ui, row, face, result, chances[face] if chances else None, score)


def _draw_result(ui: Ui, row: Box, face: int, result: Result, chance: Fraction | None, score: int | None) -> None:
    ink = theme.INK if score in (None, face) else theme.mix(theme.PAPER, theme.PENCIL, 0.75)
    if score == face:
        ui.fill(row, _SCORED, 7)
        ui.outline(row, theme.INK, 7, 2)
    left, words = row.inset(4, 3).cut_left(22 if chance is None else 38, 6)
    number, share = left.centred(38, 26 if chance is None else 52).cut_top(26, 0)
    ui.text(number, str(face), theme.HEADING, ink, "centre")
    if chance is not None:
        figure, bar = share.cut_top(18, 2)
        ui.text(figure.inset(-3, 0), percent(chance), theme.LABEL, ink, "centre")
        bar = bar.centred(32, 4)
        ui.fill(bar, theme.mix(theme.PAPER, theme.PENCIL, 0.25))
        ui.fill(bar.cut_left(bar.width * float(chance))[0], theme.INK)
    write(ui, words, [Text(result.text), Text(result.terms, bold=True)], 14 if row.height > 80 else 12, ink)


def draw_small_card(ui: Ui, box: Box, cards: Cards, name: str, specialist: bool, note: str = "") -> None:
    """A card in the hand. One with a `note` cannot be played, and is dimmed."""
    face = BANDS[cards.kind(name)]
    ui.fill(box, theme.mix(face, theme.PANEL, 0.8) if note else face, 8)
    ink = theme.MUTED if note else theme.INK
    foot, title = box.inset(8, 6).cut_bottom(17, 0)
    write(ui, title, [Text(name, bold=True)], 15, ink)
    if specialist:
        star, foot = foot.cut_right(14, 2)
        draw_star(ui, star, ink)
    ui.text(foot, note or cards.kind(name), theme.TINY, ink)


def draw_star(ui: Ui, box: Box, colour: Colour) -> None:
    """The mark of a speciality."""
    draw_sign(ui, "joker", box.centre, box.width, colour)


def percent(chance: Fraction) -> str:
    return "<1%" if 0 < chance < 0.005 else f"{float(chance):.0%}"
