"""The rules of Die Drop on one page, with diedrop's rulings where the source leaves a point open."""

from collections.abc import Sequence

from diedrop.box import Box
from diedrop.games.duel.summary import ATTACK, DICE, GROWTH, OPENING, OPTIONS, ROUND, SOURCE, Entries
from diedrop.grid.geometry import Rect
from diedrop.render.book_style import ACCENT, MUTED, TINT, columns, die, height_of, section, titled_page
from diedrop.render.captions import Size
from diedrop.render.cells import Role, shapes_of
from diedrop.render.drawing import Drawing
from diedrop.render.fitting import Text
from diedrop.render.labels import PALETTE, WARNING
from diedrop.render.page import Page

_SECTIONS = (
    (("A round", ROUND), ("An attack", ATTACK), ("After a fight, grow in one way", GROWTH)),
    (("Reading the dice", DICE), ("Variations", OPTIONS)),
)
_EXAMPLE_HEIGHT, _MARKS_HEIGHT, _SECTION_GAP = 42, 27, 2.5


def rules_page(size: Size) -> Page:
    page, area = titled_page(size, "The rules on one page", "How to play Die Drop")
    area = area.below(page.write(area._replace(height=24), [Text(OPENING)], 3.5) + 4)
    page.write(area.below(area.height - 7), [Text(SOURCE)], 2.5, top=False, colour=MUTED)
    _example(page, area.below(area.height - 9 - _EXAMPLE_HEIGHT)._replace(height=_EXAMPLE_HEIGHT))
    left, right = columns(area._replace(height=area.height - 11 - _EXAMPLE_HEIGHT), 2, 8)
    rooms = left, right._replace(height=right.height - _MARKS_HEIGHT)
    type_size = min(_largest_type(sections, room) for sections, room in zip(_SECTIONS, rooms, strict=True))
    for sections, box in zip(_SECTIONS, rooms, strict=True):
        for title, entries in sections:
            box = _list(page, section(page, box, title), entries, type_size).below(_SECTION_GAP)
    _marks(page, box._replace(height=_MARKS_HEIGHT - 3))
    return page


def _indent(entries: Entries, size: float) -> float:
    return size * (1.6 if entries[0][0].isdigit() else 6.4)


def _entry_heights(entries: Entries, width: float, size: float) -> list[float]:
    return [height_of([Text(words)], width - _indent(entries, size), size, 99) + size / 2 for _, words in entries]


def _largest_type(sections: Sequence[tuple[str, Entries]], box: Box) -> float:
    def height(size: float) -> float:
        return sum(8 + _SECTION_GAP + sum(_entry_heights(entries, box.width, size)) for _, entries in sections)

    return next((tenths / 10 for tenths in range(36, 20, -1) if height(tenths / 10) <= box.height), 2)


def _list(page: Page, box: Box, entries: Entries, size: float) -> Box:
    indent = _indent(entries, size)
    for (mark, words), height in zip(entries, _entry_heights(entries, box.width, size), strict=True):
        page.write(box._replace(height=height), [Text(mark, bold=True)], size)
        page.write(Box(box.x + indent, box.y, box.width - indent, height), [Text(words)], size)
        box = box.below(height)
    return box


def _marks(page: Page, box: Box) -> None:
    marks: dict[Role, tuple[str, str, str]] = {
        "bonus": (PALETTE[3], "Bonus action", "If it beats its cost, it fires as well as your pick."),
        "hazard": (WARNING, "Hazard", "If it beats its cost, it harms you, whatever your armour."),
    }
    for (role, (fill, name, meaning)), place in zip(marks.items(), columns(box, 2), strict=True):
        page.draw(Drawing(shapes_of(Rect(*place), fill, role)))
        page.write(place.inset(3), [Text(name, 1.2, bold=True), Text(meaning)], 2.8, "center", top=False)


def _example(page: Page, box: Box) -> None:
    page.box(box, TINT, "none", radius=2)
    words, *scenes = columns(box.inset(4), 3, 5)
    page.text(words.x, words.y + 3.6, "For example", 4.2, True, colour=ACCENT)
    story = (
        "A 1 lands on Thrust and a 6 on Chop, so you could deal 3 or 16. The defender's die lands on Chop with a 2."
        " That makes its cost 6, and your 6 no longer beats it. You fire Thrust for 3."
    )
    page.write(words.below(6), [Text(story)], 3)
    for scene, caption in zip(scenes, ("You attack", "They defend"), strict=True):
        page.text(scene.centre[0], scene.bottom, caption, 2.8, True, "center", MUTED)
        thrust, chop = columns(scene._replace(height=scene.height - 5), 2, 3)
        for cell, fill, name, *lines in (
            (thrust, PALETTE[0], "Thrust", "cost 0", "SUM + 2"),
            (chop, PALETTE[1], "Chop", "cost 4", "SUM + 10"),
        ):
            page.draw(Drawing(shapes_of(Rect(*cell), fill, "plain")))
            page.write(cell.inset(1.5), [Text(name, 1.25, bold=True), *map(Text, lines)], 2.7, "center")
        page.draw(die(thrust.x + 12, thrust.y + 20, 9, 1, -14))
        page.draw(die(chop.x + 7, chop.y + 21, 9, 6, 10))
    page.draw(die(chop.x + 18.5, chop.y + 20, 9, 2, -20, dark=True))
