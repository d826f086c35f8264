"""The cards and enemy plans, as a group writes them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from diedrop.files import Document, Fault, Model, folded, shown, suggestion
from diedrop.files.faults import Where
from diedrop.files.scalars import reference
from diedrop.games.content_fields import MAX_LINES, Line, Lines, Name, Names, Prose, SomeLines, listed
from diedrop.wording import capitalised, counted

SHIPPED_CARDS = Path(__file__).with_name("cards.yaml")
COMMON = ("Close Combat", "Ranged Combat", "Movement")
INJURED = "Injured"
TRAINED = 4  # cards that a character has besides the common Skills
MAX_CARDS = 100  # of each kind

Kind = Literal["Skill", "Tactic", "Objective", "Injured"]

# Each effect as it reads on a card. Those with {} name a piece of equipment.
EFFECTS = {
    "injured": "be Injured",
    "recover": "lose an injury",
    "treat": "treat anyone's injury",
    "reroll": "a free reroll next action",
    "rally": "give a comrade a free reroll",
    "damage": "{} damaged",
    "scrap": "{} scrapped",
    "lose": "{} lost",
    "fix": "fix any damaged item",
    "replace": "replace any scrapped or lost item",
    "delay": "the enemy's plan goes back a stage",
    "hasten": "the enemy's plan gains a stage",
    "expose": "the enemy is vulnerable",
}


def _effect(value: object) -> str:
    verb, _, item = " ".join(reference(value).rstrip(".").split()).partition(" ")
    if (verb := folded(verb)) not in EFFECTS:
        raise ValueError(f"there is no effect called {shown(verb)}; {suggestion(verb, EFFECTS)}")
    if "{}" in EFFECTS[verb] and not item:
        raise ValueError(f"name the equipment too, as in `{verb} Gun`")
    if item and "{}" not in EFFECTS[verb]:
        raise ValueError(f"{shown(verb)} takes nothing after it; write several effects as a list, [a, b]")
    return f"{verb} {item}".strip()


Item = Annotated[Name, BeforeValidator(lambda value: reference(value).rstrip("."))]  # a full stop makes no new item
Effects = Annotated[tuple[Annotated[str, BeforeValidator(_effect)], ...], Field(max_length=4), BeforeValidator(listed)]


class Result(Model):
    text: Line
    then: Effects = ()  # all of these happen
    either: Effects = ()  # and the player picks one of these

    def faults(self) -> Iterator[Fault]:
        if len(self.either) == 1:
            yield Fault(("either",), "a choice needs two effects or more, as [a, b]; use `then` for one")

    @property
    def terms(self) -> str:
        """Its effects in words."""
        choice = " or ".join(map(_effect_words, self.either))
        words = "; ".join(filter(None, (choice and f"choose: {choice}", *map(_effect_words, self.then))))
        return words and f"{capitalised(words)}."


def _effect_words(effect: str) -> str:
    verb, _, item = effect.partition(" ")
    return EFFECTS[verb].format(item)


Written = Annotated[Result, BeforeValidator(lambda value: {"text": value} if isinstance(value, str) else value)]


class Card(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    about: Prose = ""
    zero: Written = Field(alias="0")
    one: Written = Field(alias="1")
    two: Written = Field(alias="2")

    @property
    def results(self) -> tuple[Result, Result, Result]:
        return self.zero, self.one, self.two


class Skill(Card):
    needs: Item | None = None  # equipment, which whoever has the card is issued


class Tactic(Skill):
    skill: Annotated[Name, BeforeValidator(reference)]


class EnemyPlan(Model):
    synopsis: Prose = ""
    stages: SomeLines


class Cards(Document):
    name: Name
    about: Prose = ""
    kit: Annotated[tuple[Item, ...], Field(max_length=MAX_LINES), BeforeValidator(listed)] = ()  # everyone's equipment
    names: Names = ()
    skills: dict[Name, Skill] = Field(max_length=MAX_CARDS)
    tactics: dict[Name, Tactic] = Field({}, max_length=MAX_CARDS)
    objectives: dict[Name, Card] = Field({}, max_length=MAX_CARDS)
    injured: Card
    plans: dict[Name, EnemyPlan] = Field({}, max_length=MAX_CARDS)
    complications: Lines = ()

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {**self.skills, **self.tactics, **self.objectives, INJURED: self.injured}

    @cached_property
    def common(self) -> tuple[str, ...]:
        """The Skills that everyone has, as this file spells them."""
        return tuple(self._skills[folded(name)] for name in COMMON)

    @cached_property
    def _skills(self) -> dict[str, str]:
        return {folded(name): name for name in self.skills}

    @cached_property
    def _items(self) -> dict[str, str]:
        needed = [card.needs for card in (*self.skills.values(), *self.tactics.values()) if card.needs]
        return {folded(item): item for item in reversed([*self.kit, *needed])}

    @property
    def summary(self) -> str:
        counts = len(self.skills), len(self.tactics), len(self.objectives), len(self.plans)
        return ", ".join(map(counted, counts, ("Skill", "Tactic", "Objective", "plan")))

    def kind(self, name: str) -> Kind:
        if name in self.skills or name in self.tactics:
            return "Skill" if name in self.skills else "Tactic"
        return "Injured" if name == INJURED else "Objective"

    def skill_of(self, name: str) -> str | None:
        """The Skill that a card needs, if it is a Tactic."""
        return self._skills[folded(self.tactics[name].skill)] if name in self.tactics else None

    def item(self, name: str) -> str:
        """The one spelling of a piece of equipment."""
        return self._items.get(folded(name), name)

    def needs(self, name: str) -> str | None:
        card = self.by_name[name]
        return self.item(card.needs) if isinstance(card, Skill) and card.needs else None

    def caption(self, name: str) -> str:
        """What kind of card this is, and what it needs."""
        kind = {"Tactic": f"Tactic of {self.skill_of(name)}", "Injured": "Status"}.get(self.kind(name), self.kind(name))
        return kind + (f" · needs {self.needs(name)}" if self.needs(name) else "")

    def faults(self) -> Iterator[Fault]:
        for name in COMMON:
            if folded(name) not in self._skills:
                yield Fault(("skills",), f"every character has the Skill {shown(name)}; add it")
        if (count := len(self.skills) + len(self.tactics)) < len(COMMON) + TRAINED:
            cause = f"a character has {len(COMMON) + TRAINED} Skills and Tactics, and there are only {count}; add more"
            yield Fault(("skills",), cause)
        for name, tactic in self.tactics.items():
            if folded(tactic.skill) not in self._skills:
                cause = f"there is no Skill called {shown(tactic.skill)}; {suggestion(tactic.skill, self.skills)}"
                yield Fault(("tactics", name, "skill"), cause)
        taken = {folded(INJURED)}
        for group in ("skills", "tactics", "objectives"):
            for name, card in getattr(self, group).items():
                if folded(name) in taken:
                    yield Fault((group, name), f"another card is called {shown(name)}; rename one")
                taken.add(folded(name))
                yield from self._unknown_items((group, name), card)
        yield from self._unknown_items(("injured",), self.injured)

    def _unknown_items(self, where: Where, card: Card) -> Iterator[Fault]:
        for face, result in enumerate(card.results):
            for key in ("then", "either"):
                for effect in getattr(result, key):
                    if (item := effect.partition(" ")[2]) and folded(item) not in self._items:
                        cause = f"{shown(item)} is not in `kit`, and no card `needs` it"
                        yield Fault((*where, str(face), key), f"{cause}; {suggestion(item, self._items.values())}")

    @classmethod
    def readable_part(cls, data: dict[str, Any], bad: list[Where]) -> dict[str, Any] | None:
        """A faulty card gives way to a blank of the same name, Skill and equipment."""
        rest, blank = dict(data), dict.fromkeys("012", "blank")
        for group, *inside in bad:
            if group in ("skills", "tactics", "objectives") and inside and inside[0] in data[group]:
                card = data[group][inside[0]]
                keys = ("skill", "needs") if group == "tactics" else ("needs",) if group == "skills" else ()
                links = {key: card[key] for key in card if folded(str(key)) in keys} if isinstance(card, dict) else {}
                rest[group] = rest[group] | {inside[0]: blank | links}
            elif group in ("name", "injured"):
                rest[group] = blank if group == "injured" else "blank"
            elif group != "kit":
                rest.pop(str(group), None)
        return rest
