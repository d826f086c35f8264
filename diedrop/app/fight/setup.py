"""Setting up a fight: who fights, with what, and by which rules."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from diedrop.app.fight.fighters import PLAYERS, draw_weapon
from diedrop.app.fight.start import begin
from diedrop.app.fight.starters import random_opponent
from diedrop.app.game.setup import SetupScreen
from diedrop.app.kit import Box, Column, button, menu, open_file, panel, theme
from diedrop.app.tray.looks import OWNERS
from diedrop.app.window import App
from diedrop.attack import MAX_ARMOUR
from diedrop.dice import MAX_DICE
from diedrop.files import names_in
from diedrop.files.folders import characters_folder
from diedrop.games.duel import Seat, Setup, Variations, shipped_characters
from diedrop.games.duel.setup import MAX_FIGHTERS
from diedrop.grid import load_grid, shipped_grids
from diedrop.physics import SURFACES
from diedrop.solids import SHAPES

_POOLS = {"10d6": "10d6", "Rogue: 13d4": "13d4", "Barbarian: 8d12": "8d12"}
_SIDES = {0: "Alone"} | {side: f"Side {side}" for side in range(1, MAX_FIGHTERS // 2 + 1)}


class FightSetup(SetupScreen):
    title = "Set up a fight"

    def __init__(self, app: App, setup: Setup | None = None) -> None:
        super().__init__(app)
        self.seats = list(setup.seats) if setup else [Seat.of("shipped:soldier"), Seat.of("shipped:rogue", "hard")]
        self.rules = setup.rules if setup else Variations()
        self.table = setup.table if setup else app.table
        self.chosen = 0

    @property
    def seat(self) -> Seat:
        return self.seats[self.chosen]

    def written(self) -> object:
        return tuple(self.seats), self.rules, self.table

    def draw(self, box: Box) -> None:
        roster, fighter, rules = box.centred(1300).columns(27, 62, 29, gap=10)
        with panel(self.ui, roster, "roster") as column:
            self._draw_roster(column)
        with panel(self.ui, fighter, "fighter") as column:
            self._draw_fighter(*column.split(1, 1, gap=20))
        start, rules = rules.cut_bottom(52, 10)
        with panel(self.ui, rules, "rules") as column:
            self._draw_rules(column)
        button(self.ui, start, "Start the fight", self._start, "primary")

    def _draw_roster(self, column: Column) -> None:
        column.heading("Fighters")
        for index, seat in enumerate(self.seats):
            detail = f"{PLAYERS[seat.player]} · {seat.character.weapon.name}"
            if seat.side:
                detail += f" · side {seat.side}"
            name = f"{index + 1}. {seat.character.called}"
            column.item(name, partial(self._choose, index), detail, index == self.chosen, OWNERS[index].tint)
        column.space()
        column.button("Add a fighter", self._add if len(self.seats) < MAX_FIGHTERS else None, tip="Up to six")
        column.button("Remove this one", self._remove if len(self.seats) > 2 else None, "quiet")

    def _draw_fighter(self, form: Column, weapon: Column) -> None:
        seat, character = self.seat, self.seat.character
        form.heading(f"Fighter {self.chosen + 1}")
        form.button("Choose a character…", partial(self._character_menu, form.rest.cut_top(theme.ROW)[0]))
        form.field("Name", character.name, self._rename, hint=character.called, key=self.chosen)
        form.choice("Played by", PLAYERS, seat.player, partial(self._change_seat, "player"))
        form.dropdown("Allies", _SIDES, seat.side, partial(self._change_seat, "side"))
        form.rule()
        pool = character.pool
        form.stepper(
            "Dice", pool.dice, lambda dice: self._change("pool", f"{dice}{pool.die}"), character.armour + 1, MAX_DICE
        )
        form.choice("", SHAPES, pool.die, lambda die: self._change("pool", f"{pool.dice}{die}"))
        actions = {name: partial(self._change, "pool", each) for name, each in _POOLS.items()}
        form.buttons(actions, chosen=[name for name, each in _POOLS.items() if each == str(pool)])
        form.field("Hit points", str(character.hp), partial(self._change, "hp"), key=self.chosen)
        most = min(MAX_ARMOUR, pool.dice - 1)
        form.stepper(
            "Armour", character.armour, self._set_armour, 0, most, tip="Each point costs a die and stops 1 damage"
        )
        helm = partial(self._change, "helm") if character.armour else None
        form.toggle(
            "One point is a helm", character.helm, helm, "It can be dropped between rounds, to get its die back"
        )
        form.toggle("Minion", character.minion, partial(self._change, "minion"), "Falls to any damage")

        weapon.heading(character.weapon.name)
        weapon.button("Choose a weapon…", partial(self._weapon_menu, weapon.rest.cut_top(theme.ROW)[0]))
        draw_weapon(weapon, character.weapon, 480)
        weapon.note(character.description)

    def _draw_rules(self, column: Column) -> None:
        rules = self.rules
        column.heading("Rules")
        column.choice("Surface", {name: name.title() for name in SURFACES}, self._surface(), self._set_surface)
        column.note("Dice scatter least on felt and most on wood. The tray itself is chosen in Settings.")
        column.label("Variations")
        tip = "The initiative dice are rolled, and the highest total goes first"
        column.toggle("Rolled initiative", rules.rolled_initiative, partial(self._rule, "rolled_initiative"), tip)
        tip = "A defender who rolls a cell's exact cost may throw those dice back"
        column.toggle("Ripostes", rules.riposte, partial(self._rule, "riposte"), tip)
        column.rule()
        adds = {"face": "Its face", "one": "One"}
        column.choice("A defence die raises a cost by", adds, rules.defence_adds, partial(self._rule, "defence_adds"))
        fumbles = {"die": "That die", "throw": "The throw"}
        column.choice("A die out of the tray loses", fumbles, rules.fumble, partial(self._rule, "fumble"))
        column.field("Rounds before it is a draw", str(rules.rounds), partial(self._rule, "rounds"))

    def _surface(self) -> str | None:
        """None for a table with a bounce or friction of its own."""
        tray = self.table.tray_for(self.seat.character.weapon.sheet)
        return next((name for name, figures in SURFACES.items() if figures == (tray.bounce, tray.friction)), None)

    def _set_surface(self, surface: str) -> None:
        self.table = self.table.on(surface)

    def _rule(self, name: str, value: object) -> None:
        self.rules = self.rules.but(**{name: value})

    def _choose(self, index: int) -> None:
        self.chosen = index

    def _add(self) -> None:
        self.seats.append(random_opponent(self.seats, "hard", self.app.chance))
        self.chosen = len(self.seats) - 1

    def _remove(self) -> None:
        del self.seats[self.chosen]
        self.chosen = min(self.chosen, len(self.seats) - 1)

    def _character_menu(self, under: Box) -> None:
        folder = characters_folder()
        entries = [(name.title(), partial(self._take, f"shipped:{name}")) for name in shipped_characters()]
        entries += [(f"Yours: {name}", partial(self._take, folder / f"{name}.yaml")) for name in names_in(folder)]
        menu(self.ui, under, [*entries, ("From a file…", partial(open_file, self.ui, "Open a character", self._take))])

    def _weapon_menu(self, under: Box) -> None:
        grids = {name: load_grid(name) for name in (f"shipped:{each}" for each in shipped_grids())}
        entries = [(grid.name, partial(self._arm, name)) for name, grid in grids.items() if grid.kind == "weapon"]
        menu(self.ui, under, [*entries, ("From a file…", partial(open_file, self.ui, "Open a grid", self._arm))])

    def _take(self, name: str | Path) -> None:
        self.seats[self.chosen] = Seat.of(name, self.seat.player, self.seat.side)

    def _arm(self, name: str | Path) -> None:
        self._become(weapon=load_grid(name), description="")

    def _rename(self, name: str) -> None:
        self._become(name=name)

    def _become(self, **changes: object) -> None:
        """With another name or weapon it is another character, whose growth must not touch the first one's file."""
        self.seats[self.chosen] = self.seat.but(character=self.seat.character.but(**changes), file="")

    def _set_armour(self, armour: int) -> None:
        character = self.seat.character
        self._change_seat("character", character.but(armour=armour, helm=character.helm and armour > 0))

    def _change(self, name: str, value: object) -> None:
        self._change_seat("character", self.seat.character.but(**{name: value}))

    def _change_seat(self, name: str, value: object) -> None:
        self.seats[self.chosen] = self.seat.but(**{name: value})

    def _start(self) -> None:
        setup = Setup.from_data({"seats": self.seats, "table": self.table, "rules": self.rules})
        self.app.replace(begin(self.app, setup))
