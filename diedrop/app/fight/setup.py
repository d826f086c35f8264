"""Setting up a fight: who fights, with what, and by which rules."""

from functools import partial
from pathlib import Path

from diedrop.app.fight.character_form import draw_kit
from diedrop.app.fight.fighters import PLAYERS, draw_weapon
from diedrop.app.fight.start import begin
from diedrop.app.fight.starters import latest_character, random_opponent
from diedrop.app.game.setup import SetupScreen
from diedrop.app.kit import Action, Box, Column, button, dialogs, menu, panel, theme, toolbar
from diedrop.app.library import picker
from diedrop.app.tray.looks import OWNERS
from diedrop.app.window import App
from diedrop.files import keys_of
from diedrop.games.duel import Seat, Setup, Variations
from diedrop.games.duel.growth import own_file
from diedrop.games.duel.setup import MAX_FIGHTERS
from diedrop.games.legal import need
from diedrop.grid import load_grid
from diedrop.grid.store import holds_a_weapon
from diedrop.library import parties
from diedrop.library.shelves import remember
from diedrop.physics import SURFACES

_SIDES = {0: "Alone"} | {side: f"Side {side}" for side in range(1, MAX_FIGHTERS // 2 + 1)}


def _first_seats(app: App) -> list[Seat]:
    return [latest_character(app), Seat.of("shipped:rogue", "hard")]


class FightSetup(SetupScreen):
    title = "Set up a fight"
    help = ("fight setup", "fighters", "round")

    def __init__(self, app: App, setup: Setup | None = None) -> None:
        super().__init__(app)
        start = setup or parties.last_party()
        self.seats = list(start.seats) if start else _first_seats(app)
        self.rules = start.rules if start else Variations()
        self.party = ""  # the name of the saved party that these came from
        self.table = setup.table if setup else app.table
        self.chosen = 0
        if isinstance(start, parties.Party):
            self._tell_faults(start)

    @property
    def seat(self) -> Seat:
        return self.seats[self.chosen]

    def choices(self) -> object:
        return tuple(self.seats), self.rules, self.table

    def draw(self, box: Box) -> None:
        roster, fighter, rules = box.centred(1300).columns(27, 62, 29, gap=10)
        under = self.ui.toolbar.cut_right(260)[0]
        toolbar(
            self.ui, "Parties ▾", partial(self._party_menu, under), tip="Save these fighters, or take up a saved party"
        )
        actions, roster = roster.cut_bottom(theme.ROW, 10)
        room = len(self.seats) < MAX_FIGHTERS
        add, copy, remove = actions.columns(1.7, 0.9, 1.1, gap=6)
        button(self.ui, add, "Add a fighter", self._add if room else None, tip=f"Up to {MAX_FIGHTERS}")
        button(self.ui, copy, "Copy", self._copy if room else None, tip="Another like this one")
        button(self.ui, remove, "Remove", self._remove if len(self.seats) > 2 else None)
        with panel(self.ui, roster, "roster") as column:
            self._draw_roster(column)
        with panel(self.ui, fighter, "fighter") as column:
            self._draw_fighter(*column.split(1, 1, gap=20))
        start, rules = rules.cut_bottom(52, 10)
        with panel(self.ui, rules, "rules") as column:
            self._draw_rules(column)
        button(self.ui, start, "Start the fight", self._start, "primary")

    def _draw_roster(self, column: Column) -> None:
        column.heading(self.party or "Fighters")
        for index, seat in enumerate(self.seats):
            detail = f"{PLAYERS[seat.player]} · {seat.character.weapon.name}"
            if seat.side:
                detail += f" · side {seat.side}"
            name = f"{index + 1}. {seat.character.called}"
            column.item(name, partial(setattr, self, "chosen", index), detail, index == self.chosen, OWNERS[index].tint)

    def _draw_fighter(self, form: Column, weapon: Column) -> None:
        seat, character = self.seat, self.seat.character
        form.heading(f"Fighter {self.chosen + 1}")
        form.button(
            "Choose a character…", partial(picker.choose, self.ui, "Choose a character", self._take, picker.fighters)
        )
        form.field("Name", character.name, lambda name: self._become(name=name), hint=character.called, key=self.chosen)
        form.choice("Played by", PLAYERS, seat.player, partial(self._change_seat, "player"))
        form.dropdown("Allies", _SIDES, seat.side, partial(self._change_seat, "side"))
        form.rule()
        draw_kit(form, character, partial(self._change_seat, "character"), self.chosen)

        weapon.heading(character.weapon.name)
        weapon.button("Choose a weapon…", partial(picker.choose, self.ui, "Choose a weapon", self._arm, picker.weapons))
        draw_weapon(weapon, character.weapon, 480)
        weapon.note(character.description)

    def _draw_rules(self, column: Column) -> None:
        rules = self.rules
        column.heading("Rules")
        column.choice("Surface", {name: name.title() for name in SURFACES}, self.table.named_surface, self._set_surface)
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

    def _set_surface(self, surface: str) -> None:
        self.table = self.table.on(surface)

    def _rule(self, name: str, value: object) -> None:
        self.rules = self.rules.but(**{name: value})

    def _add(self, seat: Seat | None = None) -> None:
        self.seats.append(seat or random_opponent(self.seats, "hard", self.app.chance))
        self.chosen = len(self.seats) - 1

    def _remove(self) -> None:
        del self.seats[self.chosen]
        self.chosen = min(self.chosen, len(self.seats) - 1)

    def _copy(self) -> None:
        """The copy is another character, whose growth must not touch the first one's file."""
        self.seats.insert(self.chosen + 1, self.seat.but(file="") if own_file(self.seat) else self.seat)
        self.chosen += 1

    def dropped(self, path: Path) -> None:
        if not holds_a_weapon(keys_of(path)):
            super().dropped(path)
            return
        need(len(self.seats) < MAX_FIGHTERS, f"A fight has at most {MAX_FIGHTERS} fighters.")
        self._add(Seat.of(path))
        remember(path)

    def _party_menu(self, under: Box) -> None:
        saved = [(name, partial(self._load_party, path)) for path, name in parties.saved_parties().items()]
        save = partial(dialogs.prompt, self.ui, "Save this party", "Its name", self._name_party, self.party, "Save")
        entries: list[tuple[str, Action]] = [*saved, ("Save this party…", save)]
        if self.party:
            entries.append((f"Delete {self.party}…", self._delete_party))
        menu(self.ui, under, [*entries, ("Start afresh", self._afresh)], self.party)

    def _afresh(self) -> None:
        self.seats, self.rules, self.chosen, self.party = _first_seats(self.app), Variations(), 0, ""

    def _load_party(self, path: Path) -> None:
        party = parties.load_party(path)
        self.seats, self.rules, self.chosen, self.party = party.seats, party.rules, 0, party.name
        self.shown()
        self._tell_faults(party)

    def _tell_faults(self, party: parties.Party) -> None:
        if faults := party.faults:
            self.app.toast(faults[0], theme.BAD)

    def _name_party(self, name: str) -> None:
        def save() -> None:
            self.seats, self.party = parties.save_party(name.strip(), self.seats, self.rules), name.strip()
            self.shown()
            self.app.toast(f"Saved {self.party}. Each person's character is in your library.", theme.GOOD)

        need(name.strip(), "Give the party a name.")
        if name.strip() != self.party and parties.party_file(name).exists():
            dialogs.ask(self.ui, "Replace the party?", f"There is a party called {name} already.", {"Replace": save})
        else:
            save()

    def _delete_party(self) -> None:
        words, path = f"The characters of {self.party} stay in your library.", parties.party_file(self.party)
        dialogs.ask_to_delete(self.ui, "Delete this party?", words, path, partial(setattr, self, "party", ""))

    def _take(self, name: str | Path) -> None:
        self.seats[self.chosen] = Seat.of(name, self.seat.player, self.seat.side)

    def _arm(self, name: str | Path) -> None:
        self._become(weapon=load_grid(name), description="")

    def _become(self, **changes: object) -> None:
        """With another name or weapon it is another character, whose growth must not touch the first one's file."""
        self.seats[self.chosen] = self.seat.but(character=self.seat.character.but(**changes), file="")

    def _change_seat(self, name: str, value: object) -> None:
        self.seats[self.chosen] = self.seat.but(**{name: value})

    def _start(self) -> None:
        setup = Setup.from_data({"seats": self.seats, "table": self.table, "rules": self.rules})
        parties.remember_party(self.seats, self.rules)
        self.app.replace(begin(self.app, setup))
