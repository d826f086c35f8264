"""What a batch throws: the grid, the table, the dice and how they are aimed."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from diedrop import defaults
from diedrop.attack import MAX_ARMOUR, HouseRules, default_aim
from diedrop.dice import MAX_DICE, die_named, handful_words
from diedrop.errors import DiedropError
from diedrop.files import Fault, Flag, Length, Model, Number, Text, Whole, one_of, scalars
from diedrop.grid import Condition, Grid, load_grid
from diedrop.grid.effects import EFFECTS
from diedrop.grid.parts import Handful, StatusNames
from diedrop.lab.throwers.attacker import Attacker, best_attack
from diedrop.lab.throwers.defender import STYLES, SWEEP_SHORT, SWEEP_SPEED, Defender
from diedrop.lab.throwers.thrower import Thrower
from diedrop.lab.variants import Variant, from_options
from diedrop.physics import Hand, Tray
from diedrop.physics.hand import SIDEWAYS_ERROR
from diedrop.physics.throwing import checked
from diedrop.table import Table, load_table

Point = tuple[float, float]
_POINT = re.compile(r"\(?\s*([-+.\d][^,;]*)[,;]([^,;)]+)\)?")


def _aim(value: object) -> str | Point | None:
    if isinstance(value, str) and (match := _POINT.fullmatch(value.strip())):
        value = match.groups()
    if not isinstance(value, list | tuple | np.ndarray):
        return scalars.text(value)
    if len(value) != 2:
        raise ValueError("expected X,Y, the name of a cell, or best")
    return scalars.length(value[0]), scalars.length(value[1])


def _grid(value: object) -> object:
    return load_grid(value) if isinstance(value, str | os.PathLike) else value


def _table(value: object) -> object:
    return load_table(value) if isinstance(value, str | os.PathLike) else value


Kind = Annotated[Text, AfterValidator(lambda name: die_named(name).name)]


class Plan(Model):
    """One attack, to be thrown many times. On a die-drop table only the attack dice are thrown.

    Each field is a keyword of `simulate`, `aim` and `tune`. One with a description is an option of their commands
    too, and its title stands for the value in `--help`.
    """

    attack: Whole = Field(defaults.ATTACK, ge=1, le=MAX_DICE, title="N", description="Attack dice.")
    defence: Whole = Field(defaults.DEFENCE, ge=0, le=MAX_DICE, title="N", description="Defence dice; 0 is undefended.")
    die: Kind = Field("d6", title="KIND", description="The attacker's dice: d4, d6, d8, d10, d12 or d20.")
    dice: Handful = ()  # of any kinds, in place of `attack` and `die`
    defence_die: Kind = Field("d6", title="KIND", description="The defender's dice.")
    defence_style: Annotated[str, one_of(*STYLES)] = Field(
        defaults.DEFENCE_STYLE,
        title="STYLE",
        description="best for where the dice lie, sweep along the sheet, or drop from above.",
    )
    aim: Annotated[str | Point | None, PlainValidator(_aim)] = Field(
        None,
        title="X,Y|CELL|best",
        description="Where to drop; by default the middle of the techniques. best is the Hard bot's throw.",
    )
    wobble: Length = defaults.WOBBLE
    speed_error: Number = defaults.SPEED_ERROR
    armour: Whole = Field(0, ge=0, le=MAX_ARMOUR, title="N", description="The target's armour.")
    minion: Flag = Field(False, description="The target is a minion: every cell that beats its cost fires.")
    has: StatusNames = Field((), title="STATUS", description="A status that the attacker has. It may be repeated.")
    grid: Annotated[Grid, BeforeValidator(_grid)]
    table: Annotated[Table, BeforeValidator(_table)] = Table()
    rules: HouseRules = HouseRules()

    hasty: ClassVar[bool] = False  # whether bots learn this attack from fewer throws

    @model_validator(mode="after")
    def _count_the_handful(self) -> Self:
        """With no dice chosen, a die-drop table's own are dropped."""
        chosen = self.dice or self.model_fields_set & {"attack", "die"}
        if dice := self.dice if chosen or self.combat else self.grid.handful:
            self.__dict__.update(dice=dice, attack=len(dice), die=max(dice, key=dice.count))
        return self

    def but(self, **changes: object) -> Self:
        """A new `attack` or `die` ends a mixed handful, and a table's own handful follows the table."""
        if changes.keys() & {"attack", "die"}:
            changes = {"dice": ()} | changes
        elif isinstance(grid := changes.get("grid"), Grid) and grid.kind == "table" and self.dice == self.grid.handful:
            changes = {"dice": grid.handful} | changes
        return super().but(**changes)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Of each of the attacker's dice."""
        return self.dice or (self.die,) * self.attack

    @property
    def combat(self) -> bool:
        return self.grid.kind == "weapon"

    @property
    def unit(self) -> str:
        """What a batch counts."""
        return "attack" if self.combat else "throw"

    @property
    def defended(self) -> bool:
        return self.combat and self.defence > 0

    @cached_property
    def condition(self) -> Condition:
        return self.grid.condition(self.has)

    @cached_property
    def tray(self) -> Tray:
        return self.table.tray_for(self.grid.sheet)

    @cached_property
    def thrower(self) -> Thrower:
        return Thrower(self.tray, self.table.height, self.wobble, self.speed_error)

    @property
    def defender(self) -> Defender:
        return Defender(self.thrower, self.defence_die, self.defence_style, self.rules)

    @property
    def defenders(self) -> list[Defender]:
        """Those who will throw: the defender, or nobody."""
        return [self.defender] if self.defended else []

    def best_attack(self, dice: int, defence: int) -> tuple[Point, Point]:
        """The aim and velocity with which this many dice gain most, against that many if they are thrown well."""
        kinds = self.kinds if dice == self.attack else (self.die,) * dice
        guard = self.defender, defence * self.defender.learns
        attacker = Attacker(
            self.thrower, self.grid, kinds, self.armour, self.minion, self.condition, *guard, self.hasty
        )
        (x, y), (right, down) = best_attack(attacker).tolist()
        return (x, y), (right, down)

    @property
    def aims_best(self) -> bool:
        """A cell that is named Best keeps its name."""
        named = {"best"} - {cell.name.casefold() for cell in self.grid.cells}
        return isinstance(self.aim, str) and self.aim.casefold() in named

    @cached_property
    def point(self) -> Point:
        """Where the attacker aims."""
        if self.aims_best:
            return self.best_attack(self.attack, self.defence)[0]
        if isinstance(self.aim, str):
            return self.grid.cell(self.aim).centre
        return self.aim or default_aim(self.grid)

    @cached_property
    def velocity(self) -> Point:
        return self.best_attack(self.attack, self.defence)[1] if self.aims_best else (0.0, 0.0)

    @property
    def hand(self) -> Hand:
        errors = self.wobble, self.speed_error
        return Hand(self.attack, self.kinds, self.point, self.velocity, self.table.height, *errors)

    @property
    def throw_key(self) -> tuple[object, ...]:
        """All that the attacker's landing depends on. Paper does not move dice, so what the grid says is not in it."""
        return self.thrower, self.kinds, self.point, self.velocity

    def faults(self) -> Iterator[Fault]:
        try:
            self.grid.condition(self.has)
            # Refused now, rather than by the one throw in a batch that leaves every attack die lying.
            defence_dice = self.defence if self.combat else 0
            kinds = [*self.kinds] + [self.defence_die] * defence_dice
            if self.aims_best and not self.combat:
                raise DiedropError(f"{self.grid.name} is a die-drop table, on which no aim is best; give X,Y or a cell")
            aim = self.tray.centre if self.aims_best else self.point
            checked(Hand(len(kinds), kinds, aim, wobble=self.wobble, speed_error=self.speed_error), self.tray, None, 1)
        except DiedropError as error:
            yield Fault((), str(error))

    def as_json(self) -> dict[str, Any]:
        dice = {
            "attack": self.attack,
            "die": self.die,
            "dice": handful_words(self.kinds),
            "aim": self.point,
            "velocity": self.velocity,
            "wobble": self.wobble,
            "speed_error": self.speed_error,
        }
        table = asdict(self.tray) | {"size": self.tray.inside, "height": self.table.height}
        if self.combat:
            others = {"defence", "defence_die", "defence_style", "armour", "minion", "has"}
            dice |= self.model_dump(include=others) | self.rules.model_dump()
        return dice | table

    @property
    def assumptions(self) -> list[str]:
        x, y = self.point
        place = f"{x:.1f}, {y:.1f}"
        if any(self.velocity):
            place += f" at {np.hypot(*self.velocity):,.0f} mm/s, heading {_heading(self.velocity)} (the best throw)"
        elif self.aims_best:
            place += " (the best throw)"
        elif not isinstance(self.aim, tuple):
            place += f" ({self.aim or 'the middle of the techniques'})"
        return self.assumptions_for(place)

    def assumptions_for(self, place: str) -> list[str]:
        grid = self.grid
        reach = "or else the nearest within half its width" if grid.landing == "touch" else "and no other"
        handful = handful_words(self.dice) or f"{self.attack} {self.die}"
        sentences = [
            f"A handful of {handful} comes down on {place}, with a wobble of {self.wobble:g} mm.",
            table_words(self.table, grid.sheet),
            f"A die counts for the cell under its centre, {reach}.",
        ]
        if self.combat:
            sentences += [self._attacker_words(), *self._status_words(), self._defender_words(), *unsimulated([grid])]
        if self.defended or self.aims_best:
            sentences.append(speed_error_words(self.speed_error))
        return [*sentences, "Each ± is a 95% interval for the luck of the throws, not for errors in these settings."]

    def _attacker_words(self) -> str:
        pick = "Every cell that beats its cost fires, as the target is a minion"
        if not self.minion:
            net = (
                ", counting its effects too"
                if any(getattr(each, effect.key) for each in self.grid.techniques.values() for effect in EFFECTS)
                else ""
            )
            pick = f"The attacker picks the cell with the most damage plus worth{net}"
        armour = f"armour takes {self.armour} off" if self.armour else "the target has no armour"
        return f"{pick}; {armour}; a fumble voids that {self.rules.fumble}."

    def _status_words(self) -> list[str]:
        has = [f"The attacker is {', '.join(self.has)}, which leaves the numbers of dice as given."] if self.has else []
        barred = {
            each.name: why for each in self.grid.techniques.values() if (why := each.barred(self.condition.names))
        }
        return [
            *has,
            *(f"{name} never fires here ({why}); --has sets the attacker's statuses." for name, why in barred.items()),
        ]

    def _defender_words(self) -> str:
        if not self.defence:
            return "There is no defence."
        style = "drops them on the pick"
        if self.defender.learns:
            style = "throws them in the direction, at the speed and onto the spot that leave least harm"
        if self.defence_style == "sweep":
            style = f"sweeps them at the pick at {SWEEP_SPEED:,.0f} mm/s, coming down {SWEEP_SHORT:g} mm short"
        adds = "its face" if self.rules.defence_adds == "face" else "1"
        return (
            f"The defender has {self.defence} {self.defence_die} and {style}, or keeps them if there is no pick."
            f" Each adds {adds} to its cell's cost."
        )


def plans_for(grid: Grid | dict[str, Any] | str | os.PathLike[str], **options: Any) -> list[Variant[Plan]]:
    """A plan for each row of a batch. The keywords are the options of `diedrop simulate` that describe the throw."""
    if options.get("dice") and (options.get("attack") is not None or options.get("die")):
        raise DiedropError("--dice names the whole handful, so leave out --attack and --die")
    return from_options(Plan, grid=_grid(grid), **options)


def unsimulated(grids: Iterable[Grid]) -> list[str]:
    """A sentence that names the free-text effects on these weapons, if they have any."""
    techniques = (cell.technique for grid in grids for cell in grid.cells if cell.technique and cell.technique.effect)
    named = dict.fromkeys(f'{each.name} ("{each.effect}")' for each in techniques)
    return [f"Free text is not simulated, so these effects change nothing here: {'; '.join(named)}."] if named else []


def _heading(velocity: Point) -> str:
    names = "right", "down and right", "down", "down and left", "left", "up and left", "up", "up and right"
    return names[round(np.arctan2(velocity[1], velocity[0]) / (np.pi / 4)) % len(names)]


def speed_error_words(error: float) -> str:
    return (
        f"A throw's velocity is off by {100 * error:g}% of its speed along it and {100 * SIDEWAYS_ERROR * error:g}%"
        " across it (one standard deviation: assumed, not measured)."
    )


def table_words(table: Table, sheet: tuple[float, float]) -> str:
    tray = table.tray_for(sheet)
    figures = f"bounce {tray.bounce:g}, friction {tray.friction:g}"
    named = table.bounce is None and table.friction is None
    surface = f"{table.surface} ({figures}: assumed, not measured)" if named else f"a surface of {figures}"
    return (
        f"Dice of {tray.die_size:g} mm fall {table.height:g} mm onto {surface},"
        f" in a tray of {tray.inside[0]:g} by {tray.inside[1]:g} mm with walls {tray.wall:g} mm high."
    )
