"""A character's sheet: their figures, places to keep track of a fight, their techniques and their growth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from diedrop.box import Box
from diedrop.games.duel.character import Character
from diedrop.grid import Grid, Technique
from diedrop.grid.naming import named_for, named_for_its_shape
from diedrop.render.book_style import ACCENT, HAIRLINE, MUTED, TINT, columns, height_of, section, titled_page
from diedrop.render.captions import Size, terms_of
from diedrop.render.drawing import PENCIL
from diedrop.render.fitting import Text, fit_whole
from diedrop.render.fonts import measure
from diedrop.render.labels import effect_of, fills
from diedrop.render.page import Page
from diedrop.render.sheet import draw_miniature
from diedrop.wording import sentence

_SPLIT = {"Initiative": "most dice acts first", "Offence": "dropped on your weapon", "Defence": "thrown at an attack"}
_MOST_TICKS, _TICKS_IN_A_ROW = 90, 30
_ABOUT_HEIGHT, _GROWTH_HEIGHT, _MINIATURE_WIDTH, _TALLEST_ROW = 22, 38, 56, 90


class _Row(NamedTuple):
    fill: str | None
    name: list[Text]
    cost: str
    effect: list[Text]

    def height(self, width: float, size: float) -> float:
        name, _, effect = _cells(Box(0, 0, width, 0))
        parts = (self.name, name), (self.effect, effect)
        return max(height_of(texts, box.width, size, _TALLEST_ROW) for texts, box in parts) + 0.8 * size


def character_pages(character: Character, size: Size) -> list[Page]:
    """One page, and more only for a long description, or a weapon with dozens of techniques."""
    page, area = titled_page(size, "Minion" if character.minion else "Character", character.called)
    pages, about = [page], [Text(character.description)]
    if fit_whole(about, area.width, _ABOUT_HEIGHT, measure, 3.7, 2.8):
        area = area.below(page.write(area._replace(height=_ABOUT_HEIGHT), about, 3.7, colour=MUTED) + 2)
    elif character.description:
        story, room = titled_page(size, "About", character.called)
        story.write(room, about, 3.9)
        pages.append(story)
    area = area.below(1)
    _figures(page, area._replace(height=21), character)
    area = _hit_points(page, area.below(26), character.hp)
    area = _split(page, area, character)
    _growth(page, area.below(area.height - _GROWTH_HEIGHT), character.growths)

    weapon = character.weapon
    area = section(page, area._replace(height=area.height - _GROWTH_HEIGHT - 3), f"Weapon: {weapon.name}")
    corner = Box(area.right - _MINIATURE_WIDTH, area.y + 1, _MINIATURE_WIDTH, area.height - 2)
    draw_miniature(page, weapon, corner, top=True)
    rest = _table(page, area._replace(width=area.width - _MINIATURE_WIDTH - 6), _rows(weapon))
    while rest:
        page, area = titled_page(size, "Techniques, continued", character.called)
        pages.append(page)
        rest = _table(page, area, rest)
    return pages


def _figures(page: Page, box: Box, character: Character) -> None:
    worn = "one is a helm: drop it for a die" if character.helm else "off each attack's damage"
    figures = (
        ("Dice pool", str(character.pool), f"{character.pool.dice - character.armour} to split each round"),
        ("Hit points", f"{character.hp:,}", "falls to any damage" if character.minion else "falls at 0"),
        ("Armour", str(character.armour), worn if character.armour else "each point costs a die"),
        ("Growths", f"{character.growths:,}", "a level at every third"),
    )
    for (label, value, remark), place in zip(figures, columns(box, len(figures)), strict=True):
        page.box(place, TINT, "none", radius=2)
        middle = place.centre[0]
        page.text(middle, place.y + 4.8, label.upper(), 2.5, True, "center", ACCENT)
        page.text(middle, place.y + 13.6, value, 8, True, "center")
        page.write(Box(place.x + 1, place.y + 15.6, place.width - 2, 3.4), [Text(remark)], 2.5, "center", False, MUTED)


def _hit_points(page: Page, box: Box, hp: int) -> Box:
    each = math.ceil(hp / _MOST_TICKS)
    box = section(page, box, "Hit points left", "Keep a token here" + (f"; each box is {each}" if each > 1 else ""))
    side, values = box.width / _TICKS_IN_A_ROW, range(hp, 0, -each)
    for number, value in enumerate(values):
        row, column = divmod(number, _TICKS_IN_A_ROW)
        tick = Box(box.x + column * side, box.y + row * side, side, side).inset(0.3)
        page.box(tick, TINT if value % 5 == 0 else "none", PENCIL, 0.2, radius=0.8)
        page.write(tick, [Text(str(value))], 2.5, "center", False, MUTED)
    return box.below(math.ceil(len(values) / _TICKS_IN_A_ROW) * side + 4)


def _split(page: Page, box: Box, character: Character) -> Box:
    box = section(page, box, "This round's dice", "Split them behind your hand")
    usual = character.allocation or (None,) * len(_SPLIT)
    places = columns(box._replace(height=32), len(_SPLIT))
    for (part, meaning), dice, place in zip(_SPLIT.items(), usual, places, strict=True):
        page.box(place, "none", PENCIL, 0.25, radius=2)
        page.text(place.x + 3, place.y + 5.5, part if dice is None else f"{part} (usually {dice})", 3.4, True)
        page.text(place.x + 3, place.y + 9.3, meaning, 2.5, colour=MUTED)
    return box.below(36)


def _growth(page: Page, box: Box, growths: int) -> None:
    box = section(page, box, "Growth", "Learn in combat, train a cell, learn from a master, or take a level")
    lines = [
        place._replace(y=box.y + (row + 1) * box.height / 3 - 2) for place in columns(box, 2, 8) for row in range(3)
    ]
    for number, line in enumerate(lines, growths + 1):
        page.text(line.x, line.y - 1, f"{number}.", 3, True, colour=MUTED)
        page.line((line.x, line.y), (line.right, line.y), colour=PENCIL, line=0.15)
        if number % 3 == 0:
            page.text(line.right, line.y - 1, "may be a level", 2.3, align="right", colour=PENCIL)


def _rows(weapon: Grid) -> list[_Row]:
    """One for each technique as its cells have it, so that a trained cell has its own. Then the statuses."""
    places: dict[Technique, list[str]] = {}
    colours: dict[Technique, str | None] = {}
    order = {key: place for place, key in enumerate(weapon.techniques)}
    for cell, fill in sorted(
        zip(weapon.cells, fills(weapon), strict=True), key=lambda each: order.get(each[0].key or "", 0)
    ):
        if cell.technique:
            places.setdefault(cell.technique, []).append(cell.name)
            colours[cell.technique] = fill
    rows = []
    for technique, cells in places.items():
        role = "Hazard: " if technique.hazard else "Bonus action: " if technique.bonus else ""
        named_for_it = all(named_for(cell, technique.name) or named_for_its_shape(cell) for cell in cells)
        where = f"{len(cells)} cells" if len(cells) > 6 or named_for_it else ", ".join(cells)
        name = [Text(technique.name, bold=True), Text("" if named_for_it and len(cells) == 1 else where, 0.8)]
        effect = [Text(role + (effect_of(technique) or "no effect")), Text(technique.description, 0.8)]
        rows.append(_Row(colours[technique], name, str(technique.cost), effect))
    return rows + [_Row(None, [], "", [Text(sentence(term), 0.85)]) for term in terms_of(weapon)]


def _cells(row: Box) -> tuple[Box, Box, Box]:
    """Where a row's name, cost and effect go."""
    name = Box(row.x + 5.5, row.y, row.width * 0.29, row.height)
    cost = name._replace(x=name.right, width=13)
    return name, cost, name._replace(x=cost.right, width=row.width * 0.71 - 18.5)


def _table(page: Page, box: Box, rows: Sequence[_Row]) -> Sequence[_Row]:
    """Gives the rows that there was no room for."""
    for title, place in zip(("Technique", "Cost", "Effect"), _cells(box._replace(height=4)), strict=True):
        page.write(place, [Text(title.upper(), bold=True)], 2.3, "center" if title == "Cost" else "left", colour=MUTED)
    box = box.below(4)
    fitting = (size for size in (3.4, 3.1, 2.8) if sum(row.height(box.width, size) for row in rows) <= box.height)
    size = next(fitting, 2.5)
    for number, row in enumerate(rows):
        if (height := row.height(box.width, size)) > box.height + 1e-6:
            return rows[number:]
        name, cost, effect = _cells(Box(box.x, box.y + 0.4 * size, box.width, _TALLEST_ROW))
        if row.fill:
            page.line((box.x, box.y), (box.right, box.y), colour=HAIRLINE, line=0.15)
            page.box(Box(box.x, name.y + 0.1 * size, size, size), row.fill, PENCIL, 0.15, radius=0.6)
        page.write(name, row.name, size)
        page.write(cost, [Text(row.cost, bold=True)], size, "center")
        page.write(effect, row.effect, size)
        box = box.below(height)
    return []
