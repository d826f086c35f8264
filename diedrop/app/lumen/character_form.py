"""The form in which a character is made."""

from collections.abc import Collection
from functools import partial
from random import Random

from diedrop.app.kit import Column, button, theme
from diedrop.app.lumen.art import explained
from diedrop.app.story.forms import FormValue, prompted_field
from diedrop.games.lumen import Cards, Character
from diedrop.games.lumen.cards import TRAINED
from diedrop.wording import listing

_ACROSS = 6


def recruit(cards: Cards, taken: Collection[str], chance: Random) -> Character:
    """A legal character to start from, with a name that is not taken."""
    spare = [*cards.names, *(f"Trooper {number}" for number in range(1, len(taken) + 2))]
    own: list[str] = []
    while len(own) < TRAINED:
        own.append(chance.choice([name for name in _learnable(cards, own) if name not in own]))
    return Character(
        next(name for name in spare if name not in taken),
        tuple(own),
        (chance.choice([name for name in own if name in cards.skills] or cards.common),),
    )


def _learnable(cards: Cards, own: Collection[str]) -> list[str]:
    skills = [name for name in cards.skills if name not in cards.common]
    return skills + [name for name in cards.tactics if cards.skill_of(name) in (*cards.common, *own)]


def character_form(column: Column, cards: Cards, form: FormValue[Character], specialities: int) -> None:
    character = form.value
    name, description = column.split(1, 1.6)
    prompted_field(name, "Name", character.name, form.setter("name"), cards.names)
    description.field("In a few words", character.description, form.setter("description"))
    left = TRAINED - len(character.cards)
    count = f"{left} to go." if left else "To change one, click it off first."
    column.text(f"Everyone has {listing(cards.common)}, and picks {TRAINED} cards besides. {count}", theme.SMALL)
    learnable = _learnable(cards, character.cards)
    for label, names in (("Skills", cards.skills), ("Tactics, each of which needs its Skill", cards.tactics)):
        column.label(label)
        offered = [name for name in names if name not in cards.common]
        for card, box in column.tiles(offered, _ACROSS, 32, 5):
            has = card in character.cards
            action = partial(_toggle_card, cards, form, card) if has or (left and card in learnable) else None
            button(column.ui, box, card, action, "chosen" if has else "plain", explained(cards, card))
        column.space(4)
    column.label("★ Speciality: its die may be rerolled")
    boxes = column.take(32).columns(*[1] * (len(cards.common) + TRAINED), gap=5)
    for card, box in zip((*cards.common, *character.cards), boxes, strict=False):
        toggle = partial(_toggle_speciality, form, card, specialities)
        button(column.ui, box, card, toggle, "chosen" if card in character.specialities else "plain", name=f"★ {card}")


def _toggle_card(cards: Cards, form: FormValue[Character], card: str) -> None:
    own = form.value.cards
    own = tuple(each for each in own if card not in (each, cards.skill_of(each))) if card in own else (*own, card)
    form.set(cards=own, specialities=tuple(each for each in form.value.specialities if each in (*cards.common, *own)))


def _toggle_speciality(form: FormValue[Character], card: str, most: int) -> None:
    held = form.value.specialities
    form.set(specialities=tuple(each for each in held if each != card) if card in held else (*held, card)[-most:])
