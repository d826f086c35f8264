"""The entries of a grid file: techniques, statuses, upgrades and regions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Annotated

import shapely
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
)

from diedrop.dice import handful_words, read_handful
from diedrop.files import Colour, Fault, Flag, Length, Model, Number, Reference, Text, Whole, scalars, shown
from diedrop.grid.effects import EFFECTS, STATUS_CHANGES, STATUS_USES, condition_words
from diedrop.grid.formula import MAX_AMOUNT, Formula
from diedrop.grid.geometry import Circle, Ellipse, Outline, Polygon, Rect, Ring
from diedrop.grid.texts import Reading, Texts
from diedrop.notation import DiceRoll, parse_roll

MIN_SHEET, MAX_SHEET = 30, 600
MAX_POINTS = 1_000
SHAPES = ("circle", "rect", "polygon", "ellipse", "ring")  # a region has one of these keys


def _roll(value: object) -> DiceRoll:
    return value if isinstance(value, DiceRoll) else parse_roll(scalars.reference(value))


def _status_names(value: object) -> tuple[str, ...]:
    if isinstance(value, dict):
        raise ValueError("expected the name of a status, or a list as [a, b]; what each does goes under `statuses`")
    listed = value if isinstance(value, list | tuple) else [value]
    names = (scalars.reference(name or "").lower() for name in listed)
    return tuple(dict.fromkeys(filter(None, names)))


def _one_or_list(texts: tuple[str, ...]) -> str | list[str]:
    return texts[0] if len(texts) == 1 else list(texts)


def _numbers(*names: str) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) != len(names):
            fix = "; put the numbers in square brackets, with commas between"
            if isinstance(value, list) and len(value) > len(names):
                fix = "; inside brackets, write decimals with a point"
            raise ValueError(f"expected [{', '.join(names)}], not {shown(value)}{fix}")
        scalars.check_units(value, MAX_SHEET)
        return value

    return BeforeValidator(check)


def _points(value: object) -> object:
    if isinstance(value, list) and value and all(isinstance(each, str) for each in value):
        raise ValueError("expected [[x, y], [x, y], ...]; put each point in square brackets of its own")
    if isinstance(value, list):
        scalars.check_units([each for point in value if isinstance(point, list) for each in point], MAX_SHEET)
    return value


TableText = Annotated[Texts, PlainValidator(Texts.read), PlainSerializer(Texts.as_data)]
TableRoll = Annotated[DiceRoll, PlainValidator(_roll), PlainSerializer(str)]
Handful = Annotated[tuple[str, ...], PlainValidator(read_handful), PlainSerializer(handful_words)]
Amount = Annotated[Formula, PlainValidator(Formula.parse), PlainSerializer(str)]
StatusName = Annotated[Text, AfterValidator(str.lower)]
StatusNames = Annotated[tuple[str, ...], PlainValidator(_status_names), PlainSerializer(_one_or_list)]
DiceChange = Annotated[Whole, Field(ge=-60, le=60)]
Change = Annotated[Whole, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Span = Annotated[Length, Field(gt=0)]
Point = Annotated[tuple[Length, Length], _numbers("x", "y")]
Points = Annotated[tuple[Point, ...], Field(min_length=3, max_length=MAX_POINTS), BeforeValidator(_points)]


class Technique(Model):
    """What a cell does. On a die-drop table only its name, colour, roll and text matter."""

    name: Text = ""
    cost: Annotated[Whole, Field(ge=0, le=MAX_AMOUNT)] = 0
    damage: Amount = Formula()
    heal: Amount = Formula()
    recoil: Amount = Formula()
    pierce: Amount = Formula()
    bonus: Flag = False
    hazard: Flag = False
    status: StatusNames = ()
    gain: StatusNames = ()
    needs: StatusNames = ()
    unless: StatusNames = ()
    effect: Text = ""
    worth: Annotated[Number, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] | None = None
    description: Text = ""
    colour: Colour | None = None
    roll: TableRoll | None = None
    text: TableText = Texts()

    def faults(self) -> Iterator[Fault]:
        if self.bonus and self.hazard:
            yield Fault(("bonus",), "a hazard fires unasked, so it cannot be a bonus action too; remove one")
        for effect in EFFECTS:
            if (formula := getattr(self, effect.key)).negative:
                fix = effect.instead + formula.range_hint
                yield Fault((effect.key,), f"an amount stops at 0, so this would do nothing; {fix}")

    @property
    def deals_nothing(self) -> str:
        """The words for a damage that is never above 0."""
        fix = "; to give the attacker hit points, use `heal`" if self.damage.negative else ""
        return f"damage stops at 0, and {self.damage} is never more{fix}"

    @property
    def damage_warning(self) -> str:
        return f"{self.name} deals nothing: {self.deals_nothing}{self.damage.range_hint}"

    @property
    def on_target(self) -> tuple[str, ...]:
        """The statuses that it puts on the target."""
        return () if self.hazard else self.status

    @property
    def on_attacker(self) -> tuple[str, ...]:
        return (*self.status, *self.gain) if self.hazard else self.gain

    @property
    def named_statuses(self) -> tuple[str, ...]:
        """Every status that it gives, needs or is barred by."""
        return tuple(dict.fromkeys(name for use in STATUS_USES for name in getattr(self, use.key)))

    def barred(self, has: frozenset[str]) -> str:
        """Why it cannot fire for an attacker who has these statuses, or nothing."""
        return condition_words((name for name in self.needs if name not in has), sorted(has.intersection(self.unless)))

    def reading(self, die: str, face: int, chance: Random) -> Reading:
        """What a die of this kind reads here. `chance` throws any further dice."""
        return self.text.reading(die, face, self.roll, chance)

    def upgraded(self, upgrade: Upgrade) -> Technique:
        return self.but(cost=max(0, self.cost + upgrade.cost), damage=self.damage.plus(upgrade.damage))


class Status(Model):
    """What changes for a fighter in each of the next `rounds` rounds."""

    dice: DiceChange = 0
    hp: Change = 0
    initiative: DiceChange = 0
    offence: DiceChange = 0
    defence: DiceChange = 0
    armour: Change = 0
    cost: Change = 0
    damage: Change = 0
    rounds: Annotated[Whole, Field(ge=1, le=1_000)] = 1


@dataclass(frozen=True)
class Condition:
    """All the statuses that a fighter has: their names, and their changes added up."""

    names: frozenset[str]
    change: Status

    @staticmethod
    @lru_cache(256)
    def of(*statuses: tuple[str, Status]) -> Condition:
        sums = {each.key: sum(getattr(status, each.key) for _, status in statuses) for each in STATUS_CHANGES}
        return Condition(frozenset(name for name, _ in statuses), Status.model_construct(None, **sums))


UNAFFECTED = Condition.of()


class Upgrade(Model):
    """One cell's training."""

    damage: Change = 0
    cost: Change = 0


class Region(Model):
    """A free shape: a cell, blank if it has no technique or text, or else a decoration."""

    technique: Reference = ""
    circle: Annotated[tuple[Length, Length, Span], _numbers("x", "y", "radius")] | None = None
    rect: Annotated[tuple[Length, Length, Span, Span], _numbers("x", "y", "width", "height")] | None = None
    polygon: Points | None = None
    ellipse: Annotated[tuple[Length, Length, Span, Span], _numbers("x", "y", "x radius", "y radius")] | None = None
    ring: Annotated[tuple[Length, Length, Span, Span], _numbers("x", "y", "inner radius", "outer radius")] | None = None
    words: Annotated[Text, Field(max_length=2_000)] = ""  # plain text, written as large as fits the shape
    decoration: Flag = Field(False, validate_default=True)
    colour: Colour | None = None
    roll: TableRoll | None = None
    text: TableText = Texts()

    @field_validator("decoration")
    @classmethod
    def _words_catch_no_dice(cls, decoration: bool, info: ValidationInfo) -> bool:
        return decoration or bool(info.data.get("words"))

    @property
    def kind(self) -> str:
        """Which of `SHAPES` it is."""
        return next(kind for kind in SHAPES if getattr(self, kind))

    @cached_property
    def outline(self) -> Outline:
        if self.ring:
            return Ring(*self.ring)
        if self.ellipse:
            return Ellipse.around(*self.ellipse)
        if self.circle:
            return Circle(*self.circle)
        return Rect(*self.rect) if self.rect else Polygon(self.polygon or ())

    @property
    def shape(self) -> shapely.Polygon:
        return self.outline.shape

    def faults(self) -> Iterator[Fault]:
        if sum(getattr(self, kind) is not None for kind in SHAPES) != 1:
            yield Fault((), "a region needs exactly one shape: circle, rect, polygon, ellipse or ring")
        elif self.ring and self.ring[2] >= self.ring[3]:
            yield Fault(("ring",), "the inner radius must be less than the outer; give the smaller one first")
        elif self.polygon and not self.shape.is_valid:
            yield Fault(
                ("polygon",), "the polygon crosses itself or has no area; list its points in order round the edge"
            )
        if self.words and self.technique:
            yield Fault(("words",), "plain text is no cell, so it cannot hold a technique; give it a region of its own")
        elif self.decoration and self.technique:
            yield Fault(
                ("technique",), "a decoration is no cell, so it cannot hold a technique; remove one or the other"
            )
